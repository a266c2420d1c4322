/* Objects, and where they are. */
#include "modules/physics/box2d/box2d.hpp"

#include <cmath>
#include <new>

namespace rw_box2d {
namespace {

constexpr size_t pieces_per_holder = 128;

/* Null when memory runs out. */
Holder *join_holder(World &world, rw_vec2 place) {
    rw_vec2 cell = world.nearest_on_grid(place);
    try {
        Holder *&holder = world.holders[{cell.x, cell.y}];
        if (!holder || holder->pieces >= pieces_per_holder) {
            holder = new Holder{nullptr, cell, 0, 0};
            b2BodyDef body;
            body.position = world.to_box2d(holder->position);
            body.userData.pointer = reinterpret_cast<uintptr_t>(holder);
            holder->body = world.dynamics.CreateBody(&body);
        }
        holder->objects++;
        return holder;
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
}

void leave_holder(World &world, Object &object) {
    Holder *holder = object.holder;
    if (holder->objects > 1) {
        for (const auto &collider : object.colliders)
            drop_fixtures(world, *collider);
        holder->objects--;
        return;
    }
    for (const auto &collider : object.colliders) {
        for (Piece &piece : collider->pieces)
            piece.fixtures = {};
    }
    auto open = world.holders.find({holder->position.x, holder->position.y});
    if (open != world.holders.end() && open->second == holder)
        world.holders.erase(open);
    world.dynamics.DestroyBody(holder->body);
    delete holder;
}

/* With no memory for a nearer one, it stays with the holder that it has. */
void change_holder_if_far(World &world, Object &object) {
    rw_vec2 place = object.flat_put.position;
    rw_vec2 home = object.holder->position;
    bool is_far = std::fmax(std::fabs(place.x - home.x), std::fabs(place.y - home.y)) > cell_size;
    Holder *nearer = is_far ? join_holder(world, place) : nullptr;
    if (!nearer)
        return;
    leave_holder(world, object);
    object.holder = nearer;
    object.body = nearer->body;
    for (const auto &collider : object.colliders)
        nearer->pieces += collider->pieces.size();
}

b2Body *create_body(World &world, Object &object) {
    b2BodyDef body;
    body.type = object.kind == RW_OBJECT_DYNAMIC ? b2_dynamicBody : b2_kinematicBody;
    body.position = world.to_box2d(object.flat_put.position);
    body.angle = static_cast<float>(object.flat_put.angle);
    body.userData.pointer = reinterpret_cast<uintptr_t>(&object);
    object.position = object.flat_put.position;
    object.rounded = body.position;
    return world.dynamics.CreateBody(&body);
}

void wake_around(World &world, const Object &object) {
    for (const auto &collider : object.colliders)
        wake_around(world, *collider);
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

/* Within a step the body is ahead of `position`. */
rw_flat_pose Object::pose() const {
    if (kind != RW_OBJECT_DYNAMIC && !is_steered)
        return flat_put;
    b2Vec2 now = body->GetWorldCenter();
    double turn = static_cast<double>(body->GetAngle()) - static_cast<float>(flat_put.angle);
    rw_flat_pose flat = {position, flat_put.angle + turn, flat_put.is_mirrored};
    flat.position.x += locks_x ? 0 : static_cast<double>(now.x) - rounded.x;
    flat.position.y += locks_y ? 0 : static_cast<double>(now.y) - rounded.y;
    flat.position = rw_flat_pose_point(&flat, {-centre.x, -centre.y});
    return flat;
}

rw_pose pose_of(const Object &object) {
    rw_flat_pose now = object.pose();
    return {{now.position.x, now.position.y, object.put.position.z},
            turned_about_z(object.put.rotation, now.angle - object.flat_put.angle)};
}

void move_to(World &world, Object &object, const rw_pose &pose) {
    rw_flat_pose flat = rw_flat_pose_of(&pose);
    bool flips = flat.is_mirrored != object.flat_put.is_mirrored;
    object.put = pose;
    object.flat_put = flat;
    if (object.holder)
        change_holder_if_far(world, object);
    if (!object.moves() || flips)
        fit_all(world, object);
    if (!object.moves())
        return;
    world.fresh_proxies++;
    if (flips && object.kind == RW_OBJECT_DYNAMIC)
        restore_mass(object, object.body->GetLinearVelocity());
    object.body->SetTransform(world.to_box2d(rw_flat_pose_point(&flat, object.pivot)),
                              static_cast<float>(flat.angle));
    object.position = rw_flat_pose_point(&flat, object.centre);
    object.rounded = object.body->GetWorldCenter();
    lock_in_place(world, object);
}

rw_object *add(void *library, rw_object_kind kind, const rw_pose *pose, rw_layer_filter filter) {
    World &world = world_of(library);
    std::unique_ptr<Object> object(new (std::nothrow) Object());
    if (!object)
        return nullptr;
    object->kind = kind;
    object->filter = filter;
    object->put = *pose;
    object->flat_put = rw_flat_pose_of(pose);
    object->thinnest = INFINITY;
    if (!world.grid_start)
        world.grid_start = world.origin = object->flat_put.position;
    object->mass = {1, b2Vec2_zero, 1};
    if (object->moves()) {
        object->body = create_body(world, *object);
    } else if (kind == RW_OBJECT_STATIC) {
        object->holder = join_holder(world, object->flat_put.position);
        if (!object->holder)
            return nullptr;
        object->body = object->holder->body;
    }
    return reinterpret_cast<rw_object *>(object.release());
}

/* Box2D wakes what loses a contact. */
void remove(void *library, rw_object *handle) {
    World &world = world_of(library);
    std::unique_ptr<Object> object(&object_of(handle));
    prepare_removal(world);
    if (object->moves())
        world.dynamics.DestroyBody(object->body);
    else if (object->holder)
        leave_holder(world, *object);
    else if (!object->colliders.empty())
        drop_fixtures(world, *object->colliders[0]);
}

void set_filter(void *library, rw_object *handle, rw_layer_filter filter) {
    Object &object = object_of(handle);
    object.filter = filter;
    wake_around(world_of(library), object);
    for (const auto &collider : object.colliders) {
        for (const Piece &piece : collider->pieces) {
            for (b2Fixture *fixture : piece.fixtures) {
                if (fixture)
                    fixture->Refilter();
            }
        }
    }
}

void place(void *library, rw_object *handle, const rw_pose *pose) {
    World &world = world_of(library);
    Object &object = object_of(handle);
    wake_around(world, object);
    move_to(world, object, *pose);
    wake_around(world, object);
    if (object.moves())
        object.body->SetAwake(true);
}

void preview(void *library, rw_object *handle, const rw_pose *pose) {
    move_to(world_of(library), object_of(handle), *pose);
}

void steer(void *library, rw_object *handle, const rw_pose *from, const rw_pose *to,
           double seconds) {
    Object &object = object_of(handle);
    rw_flat_pose start = rw_flat_pose_of(from);
    rw_flat_pose end = rw_flat_pose_of(to);
    const rw_flat_pose &now = object.flat_put;
    if (start.position.x != now.position.x || start.position.y != now.position.y ||
        start.angle != now.angle || start.is_mirrored != now.is_mirrored)
        move_to(world_of(library), object, *from);
    object.target = *to;
    object.is_steered = true;
    rw_velocity velocity = {{(end.position.x - start.position.x) / seconds,
                             (end.position.y - start.position.y) / seconds, 0},
                            {0, 0, std::remainder(end.angle - start.angle, 2 * M_PI) / seconds}};
    set_velocity(handle, &velocity);
}

void finish_steering(World &world, Object &object) {
    object.is_steered = false;
    object.body->SetLinearVelocity(b2Vec2_zero);
    object.body->SetAngularVelocity(0);
    move_to(world, object, object.target);
}

void pass_through(rw_object *handle, const rw_object *other) {
    object_of(handle).passed = other ? &object_of(other) : nullptr;
}

} // namespace rw_box2d
