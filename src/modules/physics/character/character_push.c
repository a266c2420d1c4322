/* What a character does to the dynamic bodies that it walks into and stands on. */
#include "modules/physics/character/character.h"

/* A side that leans less than this from the other shape lies flat against it. */
static const double flat_sine = 0.05;

/* On what resists, it leans with at most this many times that one's weight. That beats any
 * friction, and a blow in every tick would shake a pinned crate along its wall. */
static const double leaning = 3;
static const double least_pull = 10;

static double onto_side(double place, double half, double direction) {
    return fabs(direction) > flat_sine ? copysign(half, direction) : rw_clamp(place, -half, half);
}

/* The point nearest to `wanted` of the face, edge or corner that a solid turns toward `direction`.
 */
static rw_vec3 onto_leading_feature(const rw_solid *solid, const rw_pose *pose, rw_vec3 direction,
                                    rw_vec3 wanted) {
    rw_vec3 along = rw_quat_rotate(rw_quat_inverse(pose->rotation), direction);
    rw_vec3 place = rw_pose_inverse_point(pose, wanted);
    rw_vec3 half = solid->radius > 0 ? (rw_vec3){0, solid->half_length, 0} : solid->half_extents;
    place = (rw_vec3){onto_side(place.x, half.x, along.x), onto_side(place.y, half.y, along.y),
                      onto_side(place.z, half.z, along.z)};
    return rw_pose_point(pose, rw_vec3_add_times(place, along, solid->radius));
}

/* Where two shapes touch along a line or a face, a sweep gives any one point of that. But a push
 * spreads over all of it, and so acts as near to the body's centre of mass as it reaches. */
static rw_vec3 point_of_contact(const rw_mover *mover) {
    const rw_sim_shape *own = mover->hit_by;
    const rw_sim_shape *other = rw_shape_hit(&mover->hit);
    rw_vec3 normal = mover->hit.normal;
    if (own->def.solid.kind == RW_SOLID_MESH || other->def.solid.kind == RW_SOLID_MESH)
        return mover->hit.point;
    rw_pose own_pose = rw_pose_compose(
        &(rw_pose){mover->position, mover->body->track.pose.rotation}, &own->slide.pose);
    rw_pose other_pose = rw_shape_pose(other);
    rw_vec3 point = rw_body_centre(other->def.body);
    for (int round = 0; round < 3; round++) {
        point = onto_leading_feature(&own->def.solid, &own_pose, rw_vec3_times(normal, -1), point);
        point = onto_leading_feature(&other->def.solid, &other_pose, normal, point);
    }
    return point;
}

static double speed_at(const rw_sim_body *body, rw_velocity velocity, rw_vec3 point,
                       rw_vec3 direction) {
    return rw_vec3_dot(rw_velocity_at(velocity, rw_vec3_subtract(point, rw_body_centre(body))),
                       direction);
}

/* One over the mass that the body shows to a push at that point. */
static double give_of(const rw_mover *mover, const rw_sim_body *other, rw_vec3 point,
                      rw_vec3 direction) {
    return speed_at(other, rw_body_response(mover->simulation, other, direction, point), point,
                    direction);
}

static double closing_speed(const rw_mover *mover, const rw_sim_body *other, rw_vec3 point,
                            rw_vec3 direction) {
    return rw_vec3_dot(mover->body->velocity.linear, direction) -
           speed_at(other, rw_velocity_add(other->velocity, other->shove), point, direction);
}

/* It waits for the next tick, so that the game sees only a velocity that the body has had. */
static void shove(const rw_mover *mover, rw_sim_body *other, rw_vec3 point, rw_vec3 direction,
                  double impulse) {
    if (impulse > 0)
        other->shove = rw_velocity_add(
            other->shove,
            rw_body_response(mover->simulation, other, rw_vec3_times(direction, impulse), point));
}

/* It gives the point at most its own speed, and less if the body is the heavier there. */
double rw_mover_push(const rw_mover *mover, rw_vec3 normal) {
    rw_sim_body *other = rw_shape_hit(&mover->hit)->def.body;
    double speed = -rw_vec3_dot(mover->body->velocity.linear, normal);
    if (mover->is_rehearsal)
        return speed;
    rw_vec3 point = point_of_contact(mover);
    rw_vec3 direction = rw_vec3_times(normal, -1);
    double give = give_of(mover, other, point, direction);
    double impulse =
        closing_speed(mover, other, point, direction) / fmax(give, 1 / rw_body_mass(mover->body));
    double yield = speed_at(other, other->velocity, point, direction);
    bool resists = other->shoved_in == mover->simulation->tick && 2 * yield < speed;
    double tick = rw_engine_time(mover->simulation->engine)->tick;
    double pull = rw_vec3_length(rw_simulation_gravity(mover->simulation));
    if (resists)
        impulse = fmin(impulse, (leaning * fmax(pull, least_pull) * tick - fmin(yield, 0)) / give);
    shove(mover, other, point, direction, impulse);
    return resists ? fmax(yield, 0) : speed;
}

/* A landing leaves the two at one speed. */
static void land(const rw_mover *mover, rw_sim_body *other, rw_vec3 point) {
    rw_vec3 down = rw_vec3_times(mover->up, -1);
    double give = give_of(mover, other, point, down) + 1 / rw_body_mass(mover->body);
    shove(mover, other, point, down, closing_speed(mover, other, point, down) / give);
}

void rw_mover_bear_down(const rw_mover *mover, bool lands) {
    rw_sim_body *other = rw_shape_hit(&mover->hit)->def.body;
    if (mover->is_rehearsal || !mover->body->has_gravity)
        return;
    rw_vec3 point = point_of_contact(mover);
    if (lands)
        land(mover, other, point);
    double mass = rw_body_mass(mover->body);
    rw_vec3 arm = rw_vec3_subtract(point, rw_body_centre(other));
    arm.z = mover->simulation->backend->is_flat ? 0 : arm.z;
    rw_vec3 own = rw_quat_rotate(rw_quat_inverse(other->track.pose.rotation), arm);
    rw_load *load = &other->next_load;
    load->mass += mass;
    load->moment = rw_vec3_add_times(load->moment, arm, mass);
    load->inertia =
        rw_vec3_add_times(load->inertia,
                          (rw_vec3){own.y * own.y + own.z * own.z, own.x * own.x + own.z * own.z,
                                    own.x * own.x + own.y * own.y},
                          mass);
}
