/* The step and its contacts. */
#include "plugins/physics2d/box2d.hpp"

#include <algorithm>
#include <cmath>
#include <new>

namespace rw_box2d {
namespace {

constexpr int velocity_iterations = 12;
constexpr int position_iterations = 4;

/* One body that falls for ever must not slow the game without end. */
constexpr double most_substeps = 16;
/* Box2D cuts the speed of what reaches its limit, and a body gains some within a step. */
constexpr double headroom = 1.25;

/* Box2D would put to sleep what drifts at under 1 cm/s. */
constexpr float resting_speed = 1e-4F;
constexpr double strongest_gravity = 1e6;

/* What is deeper in a one-way platform, or rises faster from it, is on its way through. */
constexpr double deepest_landing = 0.04;
constexpr float fastest_landing_rise = 0.1F;
constexpr double top_cosine = 0.7;

bool bore_weight(const b2Manifold &manifold) {
    return std::any_of(manifold.points, manifold.points + manifold.pointCount,
                       [](const b2ManifoldPoint &point) { return point.normalImpulse > 0; });
}

/* It is judged by whole pieces, or a capsule would hang from its upper circle. */
bool lets_through(const Piece &platform, const Piece &visitor, const b2Manifold &old_manifold) {
    if (!platform.one_way)
        return false;
    rw_outline below = in_world(platform);
    rw_outline above = in_world(visitor);
    rw_hit hit = rw_outline_meet(&above, &below);
    if (hit.normal.x * below.up.x + hit.normal.y * below.up.y < top_cosine)
        return true;
    b2Vec2 point = to_box2d({hit.point.x, hit.point.y});
    b2Vec2 velocity = visitor.object->body->GetLinearVelocityFromWorldPoint(point) -
                      platform.object->body->GetLinearVelocityFromWorldPoint(point);
    return !bore_weight(old_manifold) &&
           (hit.depth > deepest_landing ||
            b2Dot(velocity, to_box2d(below.up)) > fastest_landing_rise);
}

template <class Visit> void each_awake(World &world, Visit visit) {
    for (b2Body *body = world.dynamics.GetBodyList(); body; body = body->GetNext()) {
        if (body->GetType() != b2_staticBody && body->IsAwake())
            visit(*reinterpret_cast<Object *>(body->GetUserData().pointer));
    }
}

template <class Visit> void each_touch(World &world, Visit visit) {
    for (b2Contact *contact = world.dynamics.GetContactList(); contact;
         contact = contact->GetNext()) {
        if (!contact->IsTouching() || !contact->IsEnabled())
            continue;
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        b2Vec2 point =
            0.5F * (manifold.points[0] + manifold.points[contact->GetManifold()->pointCount - 1]);
        const Object &second = *piece_of(contact->GetFixtureA()).object;
        rw_hit hit{};
        hit.user = second.user;
        hit.point = {point.x, point.y, second.put.position.z};
        hit.normal = {manifold.normal.x, manifold.normal.y, 0};
        hit.depth = -manifold.separations[0];
        visit(Touch{piece_of(contact->GetFixtureB()).object->user, hit});
    }
}

/* Gives the number of substeps that the object needs. */
double prepare(Object &object, double seconds) {
    spend_force(object, seconds);
    b2Body &body = *object.body;
    double speed = body.GetLinearVelocity().Length();
    double spin = std::fabs(body.GetAngularVelocity());
    if (object.is_weightless && std::max(speed, spin) > resting_speed)
        body.SetAwake(true);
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

void step(void *library, double seconds) {
    World &world = world_of(library);
    double needed = 1;
    each_awake(world, [&](Object &object) { needed = std::max(needed, prepare(object, seconds)); });
    auto substeps = static_cast<int>(std::min(needed, most_substeps));
    world.early_touches.clear();
    for (int i = 0; i < substeps; i++) {
        if (i > 0)
            keep_touches(world);
        world.dynamics.Step(static_cast<float>(seconds / substeps), velocity_iterations,
                            position_iterations);
    }
    for (b2Body *body = world.dynamics.GetBodyList(); body; body = body->GetNext()) {
        auto *object = reinterpret_cast<Object *>(body->GetUserData().pointer);
        if (body->GetType() == b2_kinematicBody && object->is_steered)
            finish_steering(world, *object);
    }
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
    return new (std::nothrow) World(to_box2d({gravity.x * share, gravity.y * share}));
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

/* Box2D's own masks have only 16 bits. */
bool World::ShouldCollide(b2Fixture *first, b2Fixture *second) {
    const Piece &one = piece_of(first);
    const Piece &other = piece_of(second);
    return one.outline.form != RW_OUTLINE_POLYGON && other.outline.form != RW_OUTLINE_POLYGON &&
           (one.object->layer_bit & other.object->collides_with) != 0;
}

void World::PreSolve(b2Contact *contact, const b2Manifold *old_manifold) {
    const Piece &one = piece_of(contact->GetFixtureA());
    const Piece &other = piece_of(contact->GetFixtureB());
    if (lets_through(one, other, *old_manifold) || lets_through(other, one, *old_manifold))
        contact->SetEnabled(false);
}

extern "C" const rw_backend rw_box2d_backend = {
    true,         true, create, add,  destroy, remove,   place,   steer,
    set_velocity, push, read,   mass, step,    contacts, overlap, sweep,
};

} // namespace rw_box2d
