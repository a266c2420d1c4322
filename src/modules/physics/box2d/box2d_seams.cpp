/* What slides over the seam between two flush pieces of ground lies a little deep in them, and so
 * meets the side of the next, which would stop or trip it. Where another piece covers that side,
 * the contact is worked out as though the box went on beneath the neighbour. */
#include "modules/physics/box2d/box2d.hpp"

#include <algorithm>
#include <cmath>

namespace rw_box2d {
namespace {

/* Pieces that are nearer than this to being flush count as that. */
constexpr double flush = 0.005;
constexpr float least_lean = 0.01F;
constexpr float overhang = 0.1F;

struct Contact {
    World &world;
    const Piece &ground, &rider;
};

double dot(rw_vec2 first, rw_vec2 second) {
    return first.x * second.x + first.y * second.y;
}

rw_vec2 add_times(rw_vec2 base, rw_vec2 direction, double amount) {
    return {base.x + direction.x * amount, base.y + direction.y * amount};
}

/* A one-way platform covers a side only for what is on top of it. */
bool is_covered(const Contact &contact, rw_vec2 place, rw_vec2 top) {
    const Object &rider = object_of(contact.rider);
    rw_outline point = {place, {0, 1}, {0, 0}, 0, RW_OUTLINE_ROUNDED, {}};
    bool is_found = false;
    each_piece_within(contact.world, contact.world.bounds_of(point, 0), [&](const Piece &other) {
        const Object &object = object_of(other);
        if (is_found || &other == &contact.ground || other.outline.form == RW_OUTLINE_EDGE ||
            !object.is_ground() || !(object.filter.layer_bit & rider.filter.collides_with))
            return;
        rw_outline outline = in_world(other);
        is_found = (!other.one_way || dot(outline.up, top) > 0.7) &&
                   rw_outline_meet(&point, &outline).depth > 0;
    });
    return is_found;
}

/* The outward normal of a side of the box that the rider meets although it is covered, or zero. */
rw_vec2 covered_side(const Contact &contact, rw_vec2 normal) {
    rw_outline box = in_world(contact.ground);
    rw_vec2 middle = add_times(in_world(contact.rider).centre, box.centre, -1);
    const rw_vec2 axes[] = {{box.up.y, -box.up.x}, box.up};
    const double halves[] = {box.half_extents.x, box.half_extents.y};
    for (int side = 0; side < 2; side++) {
        int top = 1 - side;
        double lean = dot(normal, axes[side]);
        double height = dot(middle, axes[top]);
        if (std::fabs(lean) < least_lean || std::fabs(height) <= halves[top])
            continue;
        rw_vec2 outward = add_times({0, 0}, axes[side], std::copysign(1, lean));
        rw_vec2 upward = add_times({0, 0}, axes[top], std::copysign(1, height));
        rw_vec2 corner =
            add_times(add_times(box.centre, outward, halves[side]), upward, halves[top]);
        if (is_covered(contact, add_times(add_times(corner, outward, flush), upward, -flush),
                       upward))
            return outward;
    }
    return {0, 0};
}

b2PolygonShape stretched(const b2Fixture &fixture, rw_vec2 outward) {
    b2PolygonShape box = *static_cast<const b2PolygonShape *>(fixture.GetShape());
    b2Vec2 direction = b2MulT(fixture.GetBody()->GetTransform().q, to_floats(outward));
    for (int32 i = 0; i < box.m_count; i++) {
        if (b2Dot(box.m_vertices[i] - box.m_centroid, direction) > 0)
            box.m_vertices[i] += overhang * direction;
    }
    return box;
}

/* Of a polygon and a circle, the polygon is always the first. */
bool collide_stretched(b2Contact &contact, bool is_ground_first, rw_vec2 outward) {
    const b2Fixture &first = *contact.GetFixtureA();
    const b2Fixture &second = *contact.GetFixtureB();
    b2PolygonShape box = stretched(is_ground_first ? first : second, outward);
    const b2Shape *rider = (is_ground_first ? second : first).GetShape();
    const b2Transform &one = first.GetBody()->GetTransform();
    const b2Transform &other = second.GetBody()->GetTransform();
    b2Manifold manifold;
    if (rider->GetType() == b2Shape::e_circle) {
        b2CollidePolygonAndCircle(&manifold, &box, one, static_cast<const b2CircleShape *>(rider),
                                  other);
    } else {
        const auto *polygon = static_cast<const b2PolygonShape *>(rider);
        b2CollidePolygons(&manifold, is_ground_first ? &box : polygon, one,
                          is_ground_first ? polygon : &box, other);
    }
    for (int32 i = 0; i < manifold.pointCount; i++) {
        manifold.points[i].normalImpulse = 0;
        manifold.points[i].tangentImpulse = 0;
    }
    if (manifold.pointCount > 0)
        *contact.GetManifold() = manifold;
    return manifold.pointCount > 0;
}

/* The end of a tile map's ground, where a collider goes on from it. */
bool is_edge_covered(const Contact &contact, rw_vec2 normal) {
    rw_outline edge = in_world(contact.ground);
    rw_vec2 along = {edge.up.y, -edge.up.x};
    double height = dot(add_times(in_world(contact.rider).centre, edge.centre, -1), along);
    if (std::fabs(height) <= edge.half_extents.x || dot(normal, edge.up) < least_lean)
        return false;
    rw_vec2 upward = add_times({0, 0}, along, std::copysign(1, height));
    rw_vec2 end = add_times(edge.centre, upward, edge.half_extents.x - flush);
    return is_covered(contact, add_times(end, edge.up, flush), upward);
}

} // namespace

bool smooth_seam(World &world, b2Contact &contact) {
    const Piece &first = piece_of(contact.GetFixtureA());
    const Piece &second = piece_of(contact.GetFixtureB());
    bool is_ground_first = object_of(first).is_ground();
    Contact pieces{world, is_ground_first ? first : second, is_ground_first ? second : first};
    if (!object_of(pieces.ground).is_ground() || pieces.ground.outline.radius > 0)
        return true;
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    rw_vec2 normal =
        add_times({0, 0}, {manifold.normal.x, manifold.normal.y}, is_ground_first ? 1 : -1);
    if (pieces.ground.outline.form == RW_OUTLINE_EDGE)
        return !is_edge_covered(pieces, normal);
    rw_vec2 outward = covered_side(pieces, normal);
    return dot(outward, outward) == 0 || collide_stretched(contact, is_ground_first, outward);
}

} // namespace rw_box2d
