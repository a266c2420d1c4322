/* The mass of dynamic bodies. It is kept as sums over their shapes, so that a change to one shape
 * takes no look at the others. */
#include "modules/physics/state.h"

/* Within these, the products of a solver fit in floats. */
static const double lightest = 1e-6;
static const double least_inertia_per_mass = 1e-9;

/* A solid's volume or area, and the mean square of its points along each of its axes. */
typedef struct measure {
    double size;
    rw_vec3 spread;
} measure;

static measure measure_capsule(double radius, double half_length, bool is_flat) {
    double square = radius * radius;
    double shaft = (is_flat ? 2 * radius : RW_PI * square) * 2 * half_length;
    double caps = is_flat ? RW_PI * square : 4 * RW_PI * square * radius / 3;
    double shaft_across = square / (is_flat ? 3 : 4);
    double caps_across = square / (is_flat ? 4 : 5);
    double to_centroid = is_flat ? 4 * radius / (3 * RW_PI) : 3 * radius / 8;
    double size = shaft + caps;
    double across = (shaft * shaft_across + caps * caps_across) / size;
    double along = (shaft * half_length * half_length / 3 +
                    caps * (half_length * (half_length + 2 * to_centroid) + caps_across)) /
                   size;
    return (measure){size, {across, along, is_flat ? 0 : across}};
}

/* A hull counts as the box around it. */
static measure measure_solid(const rw_solid *solid, bool is_flat) {
    if (solid->kind == RW_SOLID_BALL || solid->kind == RW_SOLID_CAPSULE)
        return measure_capsule(solid->radius, solid->half_length, is_flat);
    rw_vec3 half = solid->half_extents;
    return (measure){4 * half.x * half.y * (is_flat ? 1 : 2 * half.z),
                     {half.x * half.x / 3, half.y * half.y / 3, is_flat ? 0 : half.z * half.z / 3}};
}

static rw_vec3 squared(rw_vec3 vector) {
    return (rw_vec3){vector.x * vector.x, vector.y * vector.y, vector.z * vector.z};
}

static double weight_of(const rw_simulation *simulation, const rw_sim_shape *shape) {
    return measure_solid(&shape->def.solid, simulation->backend->is_flat).size * shape->def.density;
}

void rw_mass_count(const rw_simulation *simulation, const rw_sim_shape *shape, int sign) {
    if (!rw_shape_is_dynamic(shape) || shape->def.is_sensor)
        return;
    const rw_shape_def *def = &shape->def;
    measure solid = measure_solid(&def->solid, simulation->backend->is_flat);
    rw_quat turn = def->offset.rotation;
    rw_vec3 centre = rw_pose_point(&def->offset, def->solid.middle);
    centre.z = simulation->backend->is_flat ? 0 : centre.z;
    rw_vec3 second = squared(centre);
    second = rw_vec3_add_times(second, squared(rw_quat_rotate(turn, (rw_vec3){1, 0, 0})),
                               solid.spread.x);
    second = rw_vec3_add_times(second, squared(rw_quat_rotate(turn, (rw_vec3){0, 1, 0})),
                               solid.spread.y);
    second = rw_vec3_add_times(second, squared(rw_quat_rotate(turn, (rw_vec3){0, 0, 1})),
                               solid.spread.z);
    double weight = solid.size * def->density;
    rw_sim_body *body = def->body;
    rw_mass_sums *sums = &body->sums;
    sums->weight += sign * weight;
    sums->first = rw_vec3_add_times(sums->first, centre, sign * weight);
    sums->second = rw_vec3_add_times(sums->second, second, sign * weight);
    sums->heaviest = fmax(sums->heaviest, sums->weight);
    sums->removals += sign < 0;
    if (sign > 0 && (!body->core || weight > weight_of(simulation, body->core)))
        body->core = shape;
}

/* Taking shapes out leaves rounding behind. A fresh sum every so many costs each of them little. */
static void sum_afresh_if_due(const rw_simulation *simulation, rw_sim_body *body) {
    const rw_mass_sums *sums = &body->sums;
    if (sums->removals == 0 ||
        (body->core && sums->removals < body->shape_count && sums->weight > 1e-3 * sums->heaviest))
        return;
    body->sums = (rw_mass_sums){0};
    body->core = NULL;
    for (const rw_sim_shape *shape = body->shapes; shape; shape = shape->next)
        rw_mass_count(simulation, shape, 1);
}

static rw_dynamics dynamics_of(const rw_sim_body *body) {
    const rw_mass_sums *sums = &body->sums;
    rw_dynamics dynamics = {.mass = body->given_mass, .has_gravity = body->has_gravity};
    rw_vec3 spread = {1.0 / 12, 1.0 / 12, 1.0 / 12};
    if (body->core) {
        dynamics.centre = rw_vec3_times(sums->first, 1 / sums->weight);
        spread = rw_vec3_subtract(rw_vec3_times(sums->second, 1 / sums->weight),
                                  squared(dynamics.centre));
    }
    if (dynamics.mass == 0)
        dynamics.mass = body->core ? sums->weight : 1;
    dynamics.mass = rw_clamp(dynamics.mass, lightest, RW_HEAVIEST_BODY);
    dynamics.inertia = rw_vec3_times((rw_vec3){fmax(spread.y + spread.z, least_inertia_per_mass),
                                               fmax(spread.x + spread.z, least_inertia_per_mass),
                                               fmax(spread.x + spread.y, least_inertia_per_mass)},
                                     dynamics.mass);
    for (int axis = 0; axis < 3; axis++) {
        dynamics.lock_position[axis] = body->locks >> axis & 1;
        dynamics.lock_rotation[axis] = body->locks >> (3 + axis) & 1;
    }
    return dynamics;
}

/* With its riders, and what it has borrowed. */
static rw_dynamics loaded(const rw_sim_body *body, double borrowed) {
    rw_dynamics dynamics = body->dynamics;
    double mass = dynamics.mass + body->load.mass;
    dynamics.mass = mass + borrowed;
    dynamics.inertia =
        rw_vec3_times(rw_vec3_add(dynamics.inertia, body->load.inertia), dynamics.mass / mass);
    return dynamics;
}

void rw_mass_commit_load(rw_simulation *simulation, rw_sim_body *body) {
    /* It may have become lighter since it lent. */
    body->borrowed = fmax(body->borrowed, -0.5 * (body->dynamics.mass + body->load.mass));
    rw_dynamics dynamics = loaded(body, body->borrowed);
    simulation->backend->commit(simulation->library, body->object, &dynamics);
}

void rw_mass_commit(rw_simulation *simulation, rw_sim_body *body) {
    if (body->kind != RW_BODY_DYNAMIC) {
        simulation->backend->commit(simulation->library, body->object, NULL);
        return;
    }
    sum_afresh_if_due(simulation, body);
    body->dynamics = dynamics_of(body);
    rw_mass_commit_load(simulation, body);
    simulation->backend->set_velocity(body->object, &body->velocity);
}

double rw_body_mass(const rw_sim_body *body) {
    if (body->kind == RW_BODY_DYNAMIC)
        return body->dynamics.mass;
    return body->given_mass > 0 ? body->given_mass : 1;
}

rw_vec3 rw_body_centre(const rw_sim_body *body) {
    return rw_pose_point(&body->track.pose, body->dynamics.centre);
}

static rw_vec3 unless_locked(rw_vec3 vector, const bool locks[3]) {
    return (rw_vec3){locks[0] ? 0 : vector.x, locks[1] ? 0 : vector.y, locks[2] ? 0 : vector.z};
}

rw_velocity rw_body_response(const rw_simulation *simulation, const rw_sim_body *body,
                             rw_vec3 impulse, rw_vec3 point) {
    /* A lender may be on its way off, and then has all its mass again. */
    const rw_dynamics borrowing = loaded(body, fmax(body->borrowed, 0));
    const rw_dynamics *dynamics = &borrowing;
    rw_vec3 inertia = dynamics->inertia;
    rw_quat turn = body->track.pose.rotation;
    rw_vec3 spin =
        unless_locked(rw_vec3_cross(rw_vec3_subtract(point, rw_body_centre(body)), impulse),
                      dynamics->lock_rotation);
    if (simulation->backend->is_flat) {
        spin = (rw_vec3){0, 0, spin.z / inertia.z};
    } else {
        spin = rw_quat_rotate(rw_quat_inverse(turn), spin);
        spin = rw_quat_rotate(
            turn, (rw_vec3){spin.x / inertia.x, spin.y / inertia.y, spin.z / inertia.z});
    }
    rw_vec3 linear = rw_vec3_times(impulse, 1 / dynamics->mass);
    return (rw_velocity){unless_locked(linear, dynamics->lock_position),
                         unless_locked(spin, dynamics->lock_rotation)};
}
