/* What the files of the Box2D adapter share. */
#ifndef RW_PLUGINS_PHYSICS2D_BOX2D_HPP
#define RW_PLUGINS_PHYSICS2D_BOX2D_HPP

#include "plugins/physics2d/outline.h"

#include <box2d/box2d.h>

#include <array>
#include <vector>

namespace rw_box2d {

struct Object;

/* One solid. It is the user data of its fixtures, or of its proxy among the sensors. */
struct Piece {
    Object *object;
    rw_outline outline; /* within the object */
    float friction, restitution;
    bool one_way;
    std::array<b2Fixture *, 3> fixtures;
    int32 proxy;
};

struct Object {
    /* Where it was last put, and what its body has moved since; so an axis that it does not move
     * along is never rounded to a float. */
    rw_flat_pose pose() const;

    rw_object_kind kind;
    void *user;
    uint32_t layer_bit, collides_with;
    std::vector<Piece> pieces;
    rw_pose put, target;
    rw_flat_pose flat_put;

    /* Its origin is the centre of mass. Fixed objects share theirs, and a sensor has none. */
    b2Body *body;
    rw_vec2 centre;
    b2MassData mass;
    double thinnest;
    bool is_steered, is_weightless, locks_x, locks_y;
    b2Joint *lock;
    rw_vec2 force;
    double torque;

    bool moves() const {
        return kind != RW_OBJECT_FIXED && kind != RW_OBJECT_SENSOR;
    }
};

struct Touch {
    void *first;
    rw_hit second;
};

struct World : b2ContactFilter, b2ContactListener {
    explicit World(b2Vec2 gravity);
    bool ShouldCollide(b2Fixture *first, b2Fixture *second) override;
    void PreSolve(b2Contact *contact, const b2Manifold *old_manifold) override;

    b2World dynamics;
    b2DynamicTree sensors;            /* apart from `dynamics`, so that a step never sees them */
    b2Body *anchor;                   /* of position locks */
    b2Body *holder = nullptr;         /* takes the next fixed object */
    std::vector<Touch> early_touches; /* of the latest step's substeps before the last */
};

inline World &world_of(void *world) {
    return *static_cast<World *>(world);
}

/* Each backend has an object of its own, so the interface's type stays incomplete here. */
inline Object &object_of(rw_object *object) {
    return *reinterpret_cast<Object *>(object);
}

inline const Object &object_of(const rw_object *object) {
    return *reinterpret_cast<const Object *>(object);
}

inline const Piece &piece_of(b2Fixture *fixture) {
    return *reinterpret_cast<const Piece *>(fixture->GetUserData().pointer);
}

inline b2Vec2 to_box2d(rw_vec2 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

inline rw_outline in_world(const Piece &piece) {
    rw_flat_pose pose = piece.object->pose();
    return rw_outline_placed(&piece.outline, &pose);
}

inline b2AABB bounds_of(const rw_outline &outline, double margin) {
    rw_vec2 low;
    rw_vec2 high;
    rw_outline_bounds(&outline, &low, &high);
    return {to_box2d({low.x - margin, low.y - margin}),
            to_box2d({high.x + margin, high.y + margin})};
}

/* box2d_fixtures.cpp: an object's pieces, at the pose where it was put. */
void attach_pieces(World &world, Object &object);
void detach_pieces(World &world, Object &object);

/* box2d_objects.cpp */
rw_object *add(void *library, const rw_object_def *def);
void remove(void *library, rw_object *handle);
void place(void *library, rw_object *handle, const rw_pose *pose);
void steer(void *library, rw_object *handle, const rw_pose *pose, double seconds);
void set_velocity(rw_object *handle, const rw_velocity *velocity);
void push(rw_object *handle, rw_vec3 amount, const rw_vec3 *point, bool is_impulse);
bool read(const rw_object *handle, rw_pose *pose, rw_velocity *velocity);
double mass(const rw_object *handle);
void spend_force(Object &object, double seconds);
void finish_steering(World &world, Object &object);

/* box2d_queries.cpp */
void overlap(void *library, const rw_probe *probe, double margin);
void sweep(void *library, const rw_probe *probe, rw_vec3 motion);

} // namespace rw_box2d

#endif
