/* Keeps floats from showing: the origin follows the bodies, and what a step rounds off a free
 * movement is kept. */
#include "modules/physics/box2d/box2d.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <new>

namespace rw_box2d {
namespace {

/* Beyond this, floats are a millimetre apart. */
constexpr double widest = 8192;
/* What flies this fast, as a body that has fallen off the world does, minds no millimetre. */
constexpr float careless_speed = 30;
/* A float angle that has grown this far would swallow slow turns. */
constexpr float largest_angle = 100;

bool needs_precision(const Object &object) {
    return object.kind == RW_OBJECT_DYNAMIC && object.body->IsAwake() &&
           !object.colliders.empty() &&
           object.body->GetLinearVelocity().LengthSquared() < careless_speed * careless_speed;
}

double distance_from_origin(const World &world, const Object &object) {
    return std::max(std::fabs(object.position.x - world.origin.x),
                    std::fabs(object.position.y - world.origin.y));
}

/* It stays where it is while most of the bodies are near it. */
double middle_of(std::vector<double> &places, double origin) {
    auto upper = places.begin() + static_cast<ptrdiff_t>(places.size() / 2);
    std::nth_element(places.begin(), upper, places.end());
    double lower = places.size() % 2 ? *upper : *std::max_element(places.begin(), upper);
    double middle = std::fabs(lower - origin) < std::fabs(*upper - origin) ? lower : *upper;
    return std::fabs(middle - origin) > cell_size ? middle : origin;
}

rw_vec2 best_origin(World &world) {
    std::vector<double> across;
    std::vector<double> up;
    try {
        each_mover(world, [&](const Object &object) {
            if (!needs_precision(object))
                return;
            across.push_back(object.position.x);
            up.push_back(object.position.y);
        });
    } catch (const std::bad_alloc &) {
        return world.origin;
    }
    return world.nearest_on_grid(
        {middle_of(across, world.origin.x), middle_of(up, world.origin.y)});
}

/* The tree must not change while it is searched. */
void fit_sensors(World &world) {
    struct Lister {
        bool QueryCallback(int32 proxy) {
            proxies.push_back(proxy);
            return true;
        }
        std::vector<int32> proxies;
    } lister;
    world.sensors.Query(&lister, {{-FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX}});
    for (int32 proxy : lister.proxies)
        fit(world, *static_cast<Piece *>(world.sensors.GetUserData(proxy)));
}

/* Box2D's own shift keeps what floats have lost, so each thing is put in its place anew. */
void shift_origin(World &world, rw_vec2 origin) {
    b2Vec2 shift = world.to_box2d(origin);
    world.origin = origin;
    each_mover(world, [](Object &object) { object.put = pose_of(object); });
    world.dynamics.ShiftOrigin(shift);
    world.sensors.ShiftOrigin(shift);
    world.anchor->SetTransform(b2Vec2_zero, 0);
    for (b2Body *body = world.dynamics.GetBodyList(); body; body = body->GetNext()) {
        const auto *holder = reinterpret_cast<const Holder *>(body->GetUserData().pointer);
        if (body->GetType() == b2_staticBody && holder)
            body->SetTransform(world.to_box2d(holder->position), 0);
    }
    each_mover(world, [&](Object &object) { move_to(world, object, object.put); });
    fit_sensors(world);
}

const Object *farthest_body(World &world, double beyond) {
    const Object *farthest = nullptr;
    each_mover(world, [&](const Object &object) {
        if (needs_precision(object) && distance_from_origin(world, object) > beyond) {
            beyond = distance_from_origin(world, object);
            farthest = &object;
        }
    });
    return farthest;
}

double moved_along(float before, float after, float speed, float seconds) {
    float step = seconds * speed;
    return after == before + step ? static_cast<double>(seconds) * speed
                                  : static_cast<double>(after) - before;
}

} // namespace

b2AABB World::bounds_of(const rw_outline &outline, double margin) const {
    rw_vec2 low;
    rw_vec2 high;
    rw_outline_bounds(&outline, &low, &high);
    margin += 4 * FLT_EPSILON * (std::fabs(low.x - origin.x) + std::fabs(low.y - origin.y));
    return {to_box2d({low.x - margin, low.y - margin}),
            to_box2d({high.x + margin, high.y + margin})};
}

const Object *follow_bodies(World &world) {
    if (!farthest_body(world, cell_size))
        return nullptr;
    rw_vec2 origin = best_origin(world);
    if (origin.x != world.origin.x || origin.y != world.origin.y)
        shift_origin(world, origin);
    return farthest_body(world, widest);
}

/* Where only its velocity has moved it, that says how far, better than floats do. */
void integrate(World &world, Object &object) {
    b2Body &body = *object.body;
    b2Vec2 now = body.GetWorldCenter();
    b2Vec2 velocity = body.GetLinearVelocity();
    auto seconds = static_cast<float>(world.substep);
    if (!object.locks_x)
        object.position.x += moved_along(object.rounded.x, now.x, velocity.x, seconds);
    if (!object.locks_y)
        object.position.y += moved_along(object.rounded.y, now.y, velocity.y, seconds);
    object.rounded = now;
    if (object.kind != RW_OBJECT_DYNAMIC)
        return;
    b2Vec2 drift = b2Abs(world.to_box2d(object.position) - now);
    float most = std::max(1e-3F, 4 * FLT_EPSILON * (std::fabs(now.x) + std::fabs(now.y)));
    if ((!object.locks_x && drift.x > most) || (!object.locks_y && drift.y > most) ||
        std::fabs(body.GetAngle()) > largest_angle)
        move_to(world, object, pose_of(object));
}

} // namespace rw_box2d
