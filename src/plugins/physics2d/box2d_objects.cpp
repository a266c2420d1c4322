#include "plugins/physics2d/box2d.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>

namespace rw_box2d {
namespace {

/* A step goes through every body several times, and removing a fixture goes through those of its
 * body. So fixed objects share bodies, but not just one. */
constexpr uintptr_t pieces_per_holder = 128;

/* Within these, the solver's products fit in floats. */
constexpr double lightest = 1e-6;
constexpr double heaviest = 1e12;
constexpr double fastest = 1e5;
/* A speck is larger in Box2D than it was given, and with less its skin would spin it. */
constexpr double least_inertia_per_mass = b2_polygonRadius * b2_polygonRadius;

double within(double value, double low, double high) {
    return std::min(std::max(value, low), high);
}

b2Vec2 centre_at(const Object &object, const rw_flat_pose &pose) {
    return to_box2d(rw_flat_pose_point(&pose, object.centre));
}

void weigh(Object &object, const rw_object_def &def) {
    double total = 0;
    rw_vec2 moment = {0, 0};
    for (size_t i = 0; i < def.solid_count; i++) {
        const rw_outline &outline = object.pieces[i].outline;
        double share = rw_outline_area(&outline) * def.solids[i].density;
        total += share;
        moment = {moment.x + outline.centre.x * share, moment.y + outline.centre.y * share};
    }
    object.centre = total > 0 ? rw_vec2{moment.x / total, moment.y / total} : moment;
    double inertia_per_mass = total > 0 ? 0 : 1.0 / 6;
    for (size_t i = 0; i < def.solid_count; i++) {
        const rw_outline &outline = object.pieces[i].outline;
        double arm =
            std::hypot(outline.centre.x - object.centre.x, outline.centre.y - object.centre.y);
        inertia_per_mass += (rw_outline_inertia(&outline) + rw_outline_area(&outline) * arm * arm) *
                            def.solids[i].density / total;
    }
    inertia_per_mass = std::max(inertia_per_mass, least_inertia_per_mass);
    double from_densities = total > 0 ? total : 1;
    double kilograms = within(def.mass > 0 ? def.mass : from_densities, lightest, heaviest);
    object.mass = {
        static_cast<float>(kilograms), {0, 0}, static_cast<float>(kilograms * inertia_per_mass)};
}

void describe(Object &object, const rw_object_def &def) {
    object.kind = def.kind;
    object.user = def.user;
    object.layer_bit = def.layer_bit;
    object.collides_with = def.collides_with;
    object.put = def.pose;
    object.flat_put = rw_flat_pose_of(&def.pose);
    object.thinnest = INFINITY;
    object.pieces.reserve(def.solid_count);
    for (size_t i = 0; i < def.solid_count; i++) {
        const rw_solid &solid = def.solids[i];
        object.pieces.push_back({&object,
                                 rw_outline_of(&solid),
                                 static_cast<float>(solid.friction),
                                 static_cast<float>(solid.restitution),
                                 solid.one_way,
                                 {},
                                 b2_nullNode});
        object.thinnest = std::min({object.thinnest, solid.half_extents.x, solid.half_extents.y});
    }
    if (def.kind != RW_OBJECT_DYNAMIC)
        return;
    object.locks_x = def.lock_position[0];
    object.locks_y = def.lock_position[1];
    weigh(object, def);
}

b2Body *create_body(World &world, Object &object, const rw_object_def &def) {
    b2BodyDef body;
    body.type = def.kind == RW_OBJECT_DYNAMIC ? b2_dynamicBody : b2_kinematicBody;
    body.position = centre_at(object, object.flat_put);
    body.angle = static_cast<float>(object.flat_put.angle);
    body.fixedRotation = def.lock_rotation[2];
    body.gravityScale = def.has_gravity ? 1 : 0;
    body.userData.pointer = reinterpret_cast<uintptr_t>(&object);
    object.is_weightless = !def.has_gravity || world.dynamics.GetGravity().LengthSquared() == 0;
    return world.dynamics.CreateBody(&body);
}

/* A holder's user data counts its pieces. */
b2Body *join_holder(World &world, const Object &object) {
    if (!world.holder || world.holder->GetUserData().pointer >= pieces_per_holder) {
        b2BodyDef body;
        world.holder = world.dynamics.CreateBody(&body);
    }
    world.holder->GetUserData().pointer += object.pieces.size();
    return world.holder;
}

void leave_holder(World &world, const Object &object) {
    b2Body *holder = object.body;
    holder->GetUserData().pointer -= object.pieces.size();
    if (holder->GetUserData().pointer == 0 && holder != world.holder)
        world.dynamics.DestroyBody(holder);
}

b2Joint *create_lock(World &world, const Object &object) {
    b2Vec2 centre = object.body->GetPosition();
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

void lock_in_place(World &world, Object &object) {
    if (object.lock)
        world.dynamics.DestroyJoint(object.lock);
    if (object.locks_x || object.locks_y)
        object.lock = create_lock(world, object);
}

void wake_around(World &world, const Object &object) {
    struct Waker : b2QueryCallback {
        bool ReportFixture(b2Fixture *fixture) override {
            fixture->GetBody()->SetAwake(true);
            return true;
        }
    } waker;
    if (object.kind == RW_OBJECT_SENSOR)
        return;
    for (const Piece &piece : object.pieces)
        world.dynamics.QueryAABB(&waker, bounds_of(in_world(piece), 0));
}

void move_to(World &world, Object &object, const rw_pose &pose) {
    rw_flat_pose flat = rw_flat_pose_of(&pose);
    bool needs_new_pieces = !object.moves() || flat.is_mirrored != object.flat_put.is_mirrored;
    object.put = pose;
    object.flat_put = flat;
    if (needs_new_pieces)
        detach_pieces(world, object);
    if (object.moves())
        object.body->SetTransform(centre_at(object, flat), static_cast<float>(flat.angle));
    if (needs_new_pieces)
        attach_pieces(world, object);
}

void give_velocity(Object &object, rw_vec2 linear, double angular) {
    object.body->SetAwake(true);
    object.body->SetLinearVelocity(
        to_box2d({object.locks_x ? 0 : within(linear.x, -fastest, fastest),
                  object.locks_y ? 0 : within(linear.y, -fastest, fastest)}));
    object.body->SetAngularVelocity(object.body->IsFixedRotation()
                                        ? 0
                                        : static_cast<float>(within(angular, -fastest, fastest)));
}

void give_impulse(Object &object, rw_vec2 linear, double angular) {
    b2Vec2 velocity = object.body->GetLinearVelocity();
    give_velocity(
        object,
        {velocity.x + linear.x / object.mass.mass, velocity.y + linear.y / object.mass.mass},
        object.body->GetAngularVelocity() + angular / object.mass.I);
}

rw_quat turned_about_z(rw_quat rotation, double angle) {
    double sine = std::sin(angle / 2);
    double cosine = std::cos(angle / 2);
    return {static_cast<float>(cosine * rotation.x - sine * rotation.y),
            static_cast<float>(cosine * rotation.y + sine * rotation.x),
            static_cast<float>(cosine * rotation.z + sine * rotation.w),
            static_cast<float>(cosine * rotation.w - sine * rotation.z)};
}

} // namespace

rw_flat_pose Object::pose() const {
    if (kind != RW_OBJECT_DYNAMIC && !is_steered)
        return flat_put;
    rw_vec2 from = rw_flat_pose_point(&flat_put, centre);
    b2Vec2 rounded = to_box2d(from);
    double turn = static_cast<double>(body->GetAngle()) - static_cast<float>(flat_put.angle);
    rw_flat_pose now = {from, flat_put.angle + turn, flat_put.is_mirrored};
    now.position.x += locks_x ? 0 : static_cast<double>(body->GetPosition().x) - rounded.x;
    now.position.y += locks_y ? 0 : static_cast<double>(body->GetPosition().y) - rounded.y;
    now.position = rw_flat_pose_point(&now, {-centre.x, -centre.y});
    return now;
}

rw_object *add(void *library, const rw_object_def *def) {
    World &world = world_of(library);
    std::unique_ptr<Object> object;
    try {
        object = std::make_unique<Object>();
        describe(*object, *def);
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
    if (object->moves())
        object->body = create_body(world, *object, *def);
    else if (def->kind == RW_OBJECT_FIXED)
        object->body = join_holder(world, *object);
    wake_around(world, *object);
    attach_pieces(world, *object);
    lock_in_place(world, *object);
    return reinterpret_cast<rw_object *>(object.release());
}

/* Box2D wakes what loses a contact. */
void remove(void *library, rw_object *handle) {
    World &world = world_of(library);
    std::unique_ptr<Object> object(&object_of(handle));
    if (object->moves())
        world.dynamics.DestroyBody(object->body);
    else
        detach_pieces(world, *object);
    if (object->kind == RW_OBJECT_FIXED)
        leave_holder(world, *object);
}

void place(void *library, rw_object *handle, const rw_pose *pose) {
    World &world = world_of(library);
    Object &object = object_of(handle);
    wake_around(world, object);
    move_to(world, object, *pose);
    lock_in_place(world, object);
    wake_around(world, object);
    if (object.moves())
        object.body->SetAwake(true);
}

void steer(void *, rw_object *handle, const rw_pose *pose, double seconds) {
    Object &object = object_of(handle);
    rw_flat_pose to = rw_flat_pose_of(pose);
    const rw_flat_pose &from = object.flat_put;
    object.target = *pose;
    object.is_steered = true;
    give_velocity(
        object,
        {(to.position.x - from.position.x) / seconds, (to.position.y - from.position.y) / seconds},
        std::remainder(to.angle - from.angle, 2 * M_PI) / seconds);
}

void finish_steering(World &world, Object &object) {
    object.is_steered = false;
    give_velocity(object, {0, 0}, 0);
    move_to(world, object, object.target);
}

void set_velocity(rw_object *handle, const rw_velocity *velocity) {
    give_velocity(object_of(handle), {velocity->linear.x, velocity->linear.y}, velocity->angular.z);
}

void push(rw_object *handle, rw_vec3 amount, const rw_vec3 *point, bool is_impulse) {
    Object &object = object_of(handle);
    b2Vec2 centre = object.body->GetPosition();
    double turning =
        point ? (point->x - centre.x) * amount.y - (point->y - centre.y) * amount.x : 0;
    if (is_impulse) {
        give_impulse(object, {amount.x, amount.y}, turning);
        return;
    }
    object.force = {object.force.x + amount.x, object.force.y + amount.y};
    object.torque += turning;
    object.body->SetAwake(true);
}

/* As an impulse before the step, so that the speed it gives counts toward the substeps. */
void spend_force(Object &object, double seconds) {
    if (object.force.x == 0 && object.force.y == 0 && object.torque == 0)
        return;
    give_impulse(object, {object.force.x * seconds, object.force.y * seconds},
                 object.torque * seconds);
    object.force = {0, 0};
    object.torque = 0;
}

bool read(const rw_object *handle, rw_pose *pose, rw_velocity *velocity) {
    const Object &object = object_of(handle);
    rw_flat_pose now = object.pose();
    b2Vec2 linear = object.body->GetLinearVelocity();
    pose->position = {now.position.x, now.position.y, object.put.position.z};
    pose->rotation = turned_about_z(object.put.rotation, now.angle - object.flat_put.angle);
    velocity->linear = {object.locks_x ? 0 : linear.x, object.locks_y ? 0 : linear.y, 0};
    velocity->angular = {0, 0, object.body->GetAngularVelocity()};
    return object.body->IsAwake();
}

double mass(const rw_object *handle) {
    return object_of(handle).mass.mass;
}

} // namespace rw_box2d
