/* Which pieces collide, and how their two surfaces meet. */
#include "modules/physics/box2d/box2d.hpp"

#include <algorithm>
#include <cmath>

namespace rw_box2d {
namespace {

/* What is deeper in a one-way platform, or rises faster from it, is on its way through. */
constexpr double deepest_landing = 0.04;
constexpr float fastest_landing_rise = 0.1F;

bool bore_weight(const b2Manifold &manifold) {
    return std::any_of(manifold.points, manifold.points + manifold.pointCount,
                       [](const b2ManifoldPoint &point) { return point.normalImpulse > 0; });
}

b2Vec2 velocity_against(const Piece &piece, const Piece &other, b2Vec2 point) {
    return object_of(piece).body->GetLinearVelocityFromWorldPoint(point) -
           object_of(other).body->GetLinearVelocityFromWorldPoint(point);
}

/* It is judged by whole pieces, or a capsule would hang from its upper circle. */
bool lets_through(const World &world, const Piece &platform, const Piece &visitor,
                  const b2Manifold &old_manifold) {
    if (!platform.one_way)
        return false;
    rw_outline below = in_world(platform);
    rw_outline above = in_world(visitor);
    rw_hit hit = rw_outline_meet(&above, &below);
    if (!rw_outline_is_top(&below, hit.normal))
        return true;
    b2Vec2 velocity =
        velocity_against(visitor, platform, world.to_box2d({hit.point.x, hit.point.y}));
    return !bore_weight(old_manifold) &&
           (hit.depth > deepest_landing ||
            b2Dot(velocity, to_floats(below.up)) > fastest_landing_rise);
}

b2Vec2 acceleration_of(const World &world, const Object &object) {
    if (object.kind != RW_OBJECT_DYNAMIC)
        return b2Vec2_zero;
    return object.body->GetGravityScale() * world.dynamics.GetGravity() +
           (1 / object.mass.mass) * object.force;
}

/* Box2D adds a step's forces after it has found the contacts, but before those that it finds by
 * time of impact. */
float gain_to_come(const World &world, const Object &object, b2Vec2 normal) {
    bool is_to_come = object.moves() && object.body->GetLinearVelocity() == object.velocity_before;
    return is_to_come ? b2Dot(acceleration_of(world, object), normal) * world.substep : 0;
}

/* Box2D would bounce that gain too, so that a ball never came to rest. */
double restitution_of(const World &world, b2Contact &contact, const Piece &first,
                      const Piece &second) {
    double restitution = rw_mixed_restitution(&first.collider->surface, &second.collider->surface);
    if (restitution == 0)
        return 0;
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    b2Vec2 normal = manifold.normal;
    double closing = 0;
    for (int32 i = 0; i < contact.GetManifold()->pointCount; i++)
        closing = std::max<double>(
            closing, b2Dot(velocity_against(first, second, manifold.points[i]), normal));
    double pull = std::max(std::fabs(b2Dot(acceleration_of(world, object_of(first)), normal)),
                           std::fabs(b2Dot(acceleration_of(world, object_of(second)), normal)));
    if (closing <= rw_least_bounce(pull, world.tick))
        return 0;
    double gain = gain_to_come(world, object_of(first), normal) -
                  gain_to_come(world, object_of(second), normal);
    return restitution * closing / (closing + std::max(gain, 0.0));
}

} // namespace

/* Box2D's own masks have only 16 bits. */
bool World::ShouldCollide(b2Fixture *first, b2Fixture *second) {
    const Piece &one = piece_of(first);
    const Piece &other = piece_of(second);
    return one.outline.form != RW_OUTLINE_POLYGON && other.outline.form != RW_OUTLINE_POLYGON &&
           (object_of(one).filter.layer_bit & object_of(other).filter.collides_with) != 0;
}

void World::PreSolve(b2Contact *contact, const b2Manifold *old_manifold) {
    const Piece &one = piece_of(contact->GetFixtureA());
    const Piece &other = piece_of(contact->GetFixtureB());
    if (object_of(one).passed == &object_of(other) || object_of(other).passed == &object_of(one) ||
        lets_through(*this, one, other, *old_manifold) ||
        lets_through(*this, other, one, *old_manifold) || !smooth_seam(*this, *contact)) {
        contact->SetEnabled(false);
        return;
    }
    contact->SetFriction(
        static_cast<float>(rw_mixed_friction(&one.collider->surface, &other.collider->surface)));
    contact->SetRestitution(static_cast<float>(restitution_of(*this, *contact, one, other)));
    contact->SetRestitutionThreshold(0);
}

} // namespace rw_box2d
