/* What the files of the Box2D adapter share.
 *
 * Box2D works in floats, about an origin that follows the bodies. Where things really are is kept
 * here, in doubles. */
#ifndef RW_MODULES_PHYSICS_BOX2D_BOX2D_HPP
#define RW_MODULES_PHYSICS_BOX2D_BOX2D_HPP

#include "modules/physics/box2d/outline.h"

#include <box2d/box2d.h>

#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace rw_box2d {

/* The origin, and the bodies that hold static objects, stand on a grid that floats hold exactly. It
 * starts from the first object, so that a game is rounded alike wherever it is. */
constexpr double cell_size = 256;

struct Object;
struct Collider;

/* One convex outline. It is the user data of its fixtures, or of its proxy among the sensors. */
struct Piece {
    Collider *collider;
    rw_outline outline; /* within the object */
    bool one_way;
    std::array<b2Fixture *, 3> fixtures;
    int32 proxy;
};

/* What the simulation calls a fixture: one piece, or all those of a tile map's chunk. */
struct Collider {
    Object *object;
    void *user;
    rw_surface surface;
    std::vector<Piece> pieces;
    size_t index; /* among the object's */
};

/* A step goes through every body several times, and removing a fixture goes through those of its
 * body. So static objects share bodies, but each only with a few that are near. */
struct Holder {
    b2Body *body;
    rw_vec2 position;
    size_t objects, pieces;
};

struct Object {
    rw_flat_pose pose() const;

    bool moves() const {
        return kind != RW_OBJECT_STATIC && kind != RW_OBJECT_SENSOR;
    }

    bool is_ground() const {
        return kind == RW_OBJECT_STATIC || kind == RW_OBJECT_KINEMATIC;
    }

    rw_object_kind kind;
    rw_layer_filter filter;
    std::vector<std::unique_ptr<Collider>> colliders;
    rw_pose put, target; /* where it was last put, and where it is being steered */
    rw_flat_pose flat_put;

    b2Body *body; /* its own if it moves, its holder's if it is static, and none for a sensor */
    Holder *holder;
    rw_vec2 pivot, centre; /* the body's origin and its centre of mass, within the object */
    rw_vec2 position;      /* of that centre */
    b2Vec2 rounded;        /* the same as the body had it, when that was last brought up to date */

    b2MassData mass;
    double thinnest;
    bool is_steered, locks_x, locks_y;
    b2Joint *lock;
    b2Vec2 force;
    b2Vec2 velocity_before; /* at the start of the step in hand */
    const Object *passed;   /* which it does not stop; only ever compared */
};

struct Touch {
    void *first;
    rw_hit second;
};

struct World : b2ContactFilter, b2ContactListener {
    explicit World(b2Vec2 gravity);
    bool ShouldCollide(b2Fixture *first, b2Fixture *second) override;
    void PreSolve(b2Contact *contact, const b2Manifold *old_manifold) override;

    b2Vec2 to_box2d(rw_vec2 place) const {
        return {static_cast<float>(place.x - origin.x), static_cast<float>(place.y - origin.y)};
    }

    rw_vec2 from_box2d(b2Vec2 place) const {
        return {place.x + origin.x, place.y + origin.y};
    }

    rw_vec2 nearest_on_grid(rw_vec2 place) const {
        return {grid_start->x + std::round((place.x - grid_start->x) / cell_size) * cell_size,
                grid_start->y + std::round((place.y - grid_start->y) / cell_size) * cell_size};
    }

    /* Around an outline in the world, whatever the rounding. */
    b2AABB bounds_of(const rw_outline &outline, double margin) const;

    b2World dynamics;
    b2DynamicTree sensors; /* apart from `dynamics`, so that a step never sees them */
    b2Body *anchor;        /* of position locks */
    std::optional<rw_vec2> grid_start;
    rw_vec2 origin{0, 0};
    std::map<std::pair<double, double>, Holder *> holders; /* that take the next static object */
    double tick = 0, substep = 0;                          /* in seconds */
    size_t fresh_proxies = 0;         /* made or moved since Box2D last looked for pairs */
    std::vector<Touch> early_touches; /* of the latest step's substeps before the last */
};

inline World &world_of(void *world) {
    return *static_cast<World *>(world);
}

/* Each backend has types of its own, so those of the interface stay incomplete here. */
inline Object &object_of(const rw_object *object) {
    return *reinterpret_cast<Object *>(const_cast<rw_object *>(object));
}

inline Collider &collider_of(const rw_fixture *fixture) {
    return *reinterpret_cast<Collider *>(const_cast<rw_fixture *>(fixture));
}

inline Object &object_of(const Piece &piece) {
    return *piece.collider->object;
}

inline const Piece &piece_of(b2Fixture *fixture) {
    return *reinterpret_cast<const Piece *>(fixture->GetUserData().pointer);
}

inline b2Vec2 to_floats(rw_vec2 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

inline rw_outline in_world(const Piece &piece) {
    rw_flat_pose pose = object_of(piece).pose();
    return rw_outline_placed(&piece.outline, &pose);
}

/* Calls `visit` with each object that has a body of its own. */
template <class Visit> void each_mover(World &world, Visit visit) {
    for (b2Body *body = world.dynamics.GetBodyList(); body; body = body->GetNext()) {
        if (body->GetType() != b2_staticBody)
            visit(*reinterpret_cast<Object *>(body->GetUserData().pointer));
    }
}

/* Calls `visit` with each piece, other than of a sensor, whose bounds meet a box. */
template <class Visit> void each_piece_within(World &world, const b2AABB &bounds, Visit visit) {
    struct Callback : b2QueryCallback {
        explicit Callback(Visit &given) : visit(given) {
        }
        bool ReportFixture(b2Fixture *fixture) override {
            visit(piece_of(fixture));
            return true;
        }
        Visit &visit;
    } callback(visit);
    world.dynamics.QueryAABB(&callback, bounds);
}

/* box2d_fixtures.cpp. `fit` gives a piece fixtures for where its object was put. */
void fit(World &world, Piece &piece);
void fit_all(World &world, Object &object);
void drop_fixtures(World &world, Collider &collider);
void prepare_removal(World &world); /* of a fixture, or of a body */

/* box2d_colliders.cpp */
rw_fixture *attach(void *library, rw_object *handle, const rw_fixture_def *def);
void detach(void *library, rw_fixture *handle);
bool update(void *library, rw_fixture *handle, const rw_fixture_def *def, unsigned changes);
void wake_around(World &world, const Collider &collider);

/* box2d_objects.cpp */
rw_object *add(void *library, rw_object_kind kind, const rw_pose *pose, rw_layer_filter filter);
void remove(void *library, rw_object *handle);
void set_filter(void *library, rw_object *handle, rw_layer_filter filter);
void place(void *library, rw_object *handle, const rw_pose *pose);
void preview(void *library, rw_object *handle, const rw_pose *pose);
void steer(void *library, rw_object *handle, const rw_pose *from, const rw_pose *to,
           double seconds);
void pass_through(rw_object *handle, const rw_object *other);
void finish_steering(World &world, Object &object);
void move_to(World &world, Object &object, const rw_pose &pose);
rw_pose pose_of(const Object &object);

/* box2d_dynamics.cpp */
void commit(void *library, rw_object *handle, const rw_dynamics *dynamics);
void set_velocity(rw_object *handle, const rw_velocity *velocity);
void wake(rw_object *handle);
void apply_force(rw_object *handle, rw_vec3 force, rw_vec3 torque);
bool read(const rw_object *handle, rw_pose *pose, rw_velocity *velocity);
void restore_mass(Object &object, b2Vec2 velocity);
void lock_in_place(World &world, Object &object);

/* box2d_origin.cpp. The first gives a body that is too far from the others, or null. */
const Object *follow_bodies(World &world);
void integrate(World &world, Object &object);

/* box2d_seams.cpp. False if the contact is with a side that another piece of ground covers. */
bool smooth_seam(World &world, b2Contact &contact);

/* box2d_queries.cpp */
void overlap(void *library, const rw_probe *probe, double margin);
void sweep(void *library, const rw_probe *probe, rw_vec3 motion);

} // namespace rw_box2d

#endif
