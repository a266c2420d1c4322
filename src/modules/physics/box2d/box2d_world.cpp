/* The world and its step. */
#include "modules/physics/box2d/box2d.hpp"

#include <algorithm>
#include <cmath>
#include <new>

namespace rw_box2d {
namespace {

constexpr int velocity_iterations = 12;
constexpr int position_iterations = 4;
/* Under a strain they are multiplied, as far as that costs no more than so many bodies would. */
constexpr int most_effort = 5;
constexpr int affordable_bodies = 200;

/* One body that falls for ever must not slow the game without end. */
constexpr double most_substeps = 16;
/* Box2D cuts the speed of what reaches its limit, and a body gains some within a step. */
constexpr double headroom = 1.25;

constexpr double strongest_gravity = 1e6;

template <class Visit> void each_touch(World &world, Visit visit) {
    for (b2Contact *contact = world.dynamics.GetContactList(); contact;
         contact = contact->GetNext()) {
        if (!contact->IsTouching() || !contact->IsEnabled())
            continue;
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        b2Vec2 point =
            0.5F * (manifold.points[0] + manifold.points[contact->GetManifold()->pointCount - 1]);
        const Collider &second = *piece_of(contact->GetFixtureA()).collider;
        rw_vec2 place = world.from_box2d(point);
        rw_hit hit{};
        hit.user = second.user;
        hit.point = {place.x, place.y, second.object->put.position.z};
        hit.normal = {manifold.normal.x, manifold.normal.y, 0};
        hit.depth = -manifold.separations[0];
        visit(Touch{piece_of(contact->GetFixtureB()).collider->user, hit});
    }
}

/* Gives the number of substeps that the object needs. */
double prepare(Object &object, double seconds) {
    b2Body &body = *object.body;
    double speed =
        body.GetLinearVelocity().Length() + object.force.Length() * seconds / object.mass.mass;
    double spin = std::fabs(body.GetAngularVelocity());
    /* Only a bullet is kept from passing through other dynamic bodies. */
    body.SetBullet(object.kind == RW_OBJECT_DYNAMIC && speed * seconds > object.thinnest);
    return std::ceil(headroom * seconds *
                     std::max(speed / b2_maxTranslation, spin / b2_maxRotation));
}

/* A bounce may be over before the last substep. With no memory for it, it goes unreported. */
bool keep_touches(World &world) {
    try {
        each_touch(world, [&](const Touch &touch) { world.early_touches.push_back(touch); });
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    }
}

void run_substep(World &world, int effort) {
    each_mover(world,
               [](Object &object) { object.velocity_before = object.body->GetLinearVelocity(); });
    world.dynamics.Step(static_cast<float>(world.substep), effort * velocity_iterations,
                        effort * position_iterations);
    each_mover(world, [&](Object &object) {
        if (object.body->IsAwake() || object.body->GetWorldCenter() != object.rounded)
            integrate(world, object);
    });
}

void *step(void *library, double seconds, bool is_strained) {
    World &world = world_of(library);
    const Object *stray = follow_bodies(world);
    double needed = 1;
    int awake = 0;
    each_mover(world, [&](Object &object) {
        if (!object.body->IsAwake())
            return;
        needed = std::max(needed, prepare(object, seconds));
        awake++;
    });
    int effort = is_strained ? std::clamp(affordable_bodies / (awake + 1), 1, most_effort) : 1;
    auto substeps = static_cast<int>(std::min(needed, most_substeps));
    world.tick = seconds;
    world.substep = seconds / substeps;
    world.early_touches.clear();
    for (int i = 0; i < substeps; i++) {
        if (i > 0)
            keep_touches(world);
        run_substep(world, effort);
    }
    world.dynamics.ClearForces();
    world.fresh_proxies = 0;
    each_mover(world, [&](Object &object) {
        object.force = b2Vec2_zero;
        if (object.is_steered)
            finish_steering(world, object);
    });
    return stray ? stray->colliders[0]->user : nullptr;
}

void contacts(void *library, void (*found)(void *context, void *first, const rw_hit *second),
              void *context) {
    World &world = world_of(library);
    auto report = [&](const Touch &touch) { found(context, touch.first, &touch.second); };
    std::for_each(world.early_touches.begin(), world.early_touches.end(), report);
    each_touch(world, report);
}

void *create(rw_vec3 gravity) {
    double share =
        strongest_gravity / std::max(std::hypot(gravity.x, gravity.y), strongest_gravity);
    return new (std::nothrow) World(to_floats({gravity.x * share, gravity.y * share}));
}

void destroy(void *library) {
    delete static_cast<World *>(library);
}

} // namespace

World::World(b2Vec2 gravity) : dynamics(gravity) {
    b2BodyDef fixed;
    anchor = dynamics.CreateBody(&fixed);
    dynamics.SetContactFilter(this);
    dynamics.SetContactListener(this);
    dynamics.SetAutoClearForces(false);
}

extern "C" const rw_backend rw_box2d_backend = {
    true,         true,       5,           create, add,    attach,   destroy, remove,
    detach,       set_filter, place,       update, commit, preview,  steer,   pass_through,
    set_velocity, wake,       apply_force, read,   step,   contacts, overlap, sweep,
};

} // namespace rw_box2d
