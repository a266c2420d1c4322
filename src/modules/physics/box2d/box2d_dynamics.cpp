/* What only a dynamic object has: mass, locks, forces and a velocity of its own. */
#include "modules/physics/box2d/box2d.hpp"

#include <algorithm>
#include <cmath>

namespace rw_box2d {
namespace {

/* Within this, the solver's products fit in floats. */
constexpr double fastest = 1e5;
/* A speck is larger in Box2D than it was given, and with less its skin would spin it. */
constexpr double least_inertia_per_mass = b2_polygonRadius * b2_polygonRadius;
/* Box2D takes the inertia about a body's origin, from which floats get that about its centre back
 * only if the two are no farther apart than this many radii of gyration. */
constexpr double farthest_centre = 30;

float limited(double speed) {
    return static_cast<float>(std::clamp(speed, -fastest, fastest));
}

b2Joint *create_lock(World &world, const Object &object) {
    b2Vec2 centre = object.body->GetWorldCenter();
    if (object.locks_x && object.locks_y) {
        b2RevoluteJointDef pin;
        pin.Initialize(world.anchor, object.body, centre);
        return world.dynamics.CreateJoint(&pin);
    }
    /* Unlike a prismatic joint, a wheel with no spring leaves the body free to turn. */
    b2WheelJointDef rail;
    rail.Initialize(world.anchor, object.body, centre,
                    object.locks_x ? b2Vec2(0, 1) : b2Vec2(1, 0));
    return world.dynamics.CreateJoint(&rail);
}

} // namespace

void lock_in_place(World &world, Object &object) {
    if (object.lock)
        world.dynamics.DestroyJoint(object.lock);
    object.lock = object.locks_x || object.locks_y ? create_lock(world, object) : nullptr;
}

/* Box2D changes the velocity along with the centre. */
void restore_mass(Object &object, b2Vec2 velocity) {
    b2MassData mass = object.mass;
    double across = object.centre.x - object.pivot.x;
    mass.center = to_floats(
        {object.flat_put.is_mirrored ? -across : across, object.centre.y - object.pivot.y});
    mass.I += mass.mass * mass.center.LengthSquared();
    object.body->SetMassData(&mass);
    object.rounded = object.body->GetWorldCenter();
    if (object.body->GetLinearVelocity() != velocity)
        object.body->SetLinearVelocity(velocity);
}

void commit(void *library, rw_object *handle, const rw_dynamics *dynamics) {
    if (!dynamics)
        return;
    World &world = world_of(library);
    Object &object = object_of(handle);
    b2Body &body = *object.body;
    rw_pose pose = pose_of(object);
    rw_flat_pose flat = object.pose();
    b2Vec2 velocity = body.GetLinearVelocity();
    rw_vec2 centre = {dynamics->centre.x, dynamics->centre.y};
    double spread = std::max(dynamics->inertia.z / dynamics->mass, least_inertia_per_mass);
    bool needs_new_pivot = std::hypot(centre.x - object.pivot.x, centre.y - object.pivot.y) >
                           farthest_centre * std::sqrt(spread);
    bool needs_new_lock = centre.x != object.centre.x || centre.y != object.centre.y ||
                          dynamics->lock_position[0] != object.locks_x ||
                          dynamics->lock_position[1] != object.locks_y;
    if (centre.x != object.centre.x || centre.y != object.centre.y)
        object.position = rw_flat_pose_point(&flat, centre);
    object.centre = centre;
    object.pivot = needs_new_pivot ? centre : object.pivot;
    object.locks_x = dynamics->lock_position[0];
    object.locks_y = dynamics->lock_position[1];
    object.mass = {static_cast<float>(dynamics->mass), b2Vec2_zero,
                   static_cast<float>(dynamics->mass * spread)};
    body.SetGravityScale(dynamics->has_gravity ? 1 : 0);
    body.SetFixedRotation(dynamics->lock_rotation[2]);
    restore_mass(object, velocity);
    if (needs_new_pivot) {
        fit_all(world, object);
        move_to(world, object, pose);
    } else if (needs_new_lock) {
        lock_in_place(world, object);
    }
}

void set_velocity(rw_object *handle, const rw_velocity *velocity) {
    Object &object = object_of(handle);
    b2Body &body = *object.body;
    body.SetAwake(true);
    body.SetLinearVelocity({object.locks_x ? 0 : limited(velocity->linear.x),
                            object.locks_y ? 0 : limited(velocity->linear.y)});
    body.SetAngularVelocity(body.IsFixedRotation() ? 0 : limited(velocity->angular.z));
}

void wake(rw_object *handle) {
    object_of(handle).body->SetAwake(true);
}

void apply_force(rw_object *handle, rw_vec3 force, rw_vec3 torque) {
    Object &object = object_of(handle);
    if (!object.body->IsAwake())
        return;
    double most = fastest * object.mass.I / b2_linearSlop;
    object.force = to_floats({force.x, force.y});
    object.body->ApplyForceToCenter(object.force, false);
    object.body->ApplyTorque(static_cast<float>(std::clamp(torque.z, -most, most)), false);
}

bool read(const rw_object *handle, rw_pose *pose, rw_velocity *velocity) {
    const Object &object = object_of(handle);
    b2Vec2 linear = object.body->GetLinearVelocity();
    *pose = pose_of(object);
    velocity->linear = {object.locks_x ? 0 : linear.x, object.locks_y ? 0 : linear.y, 0};
    velocity->angular = {0, 0, object.body->GetAngularVelocity()};
    return object.body->IsAwake();
}

} // namespace rw_box2d
