/* From pieces to Box2D's fixtures. One that is there already is changed in place, and so keeps its
 * contacts. */
#include "modules/physics/box2d/box2d.hpp"

#include <algorithm>
#include <cmath>

namespace rw_box2d {
namespace {

/* Box2D rests polygons this far apart on each side, so they are made smaller by as much. */
constexpr double polygon_inset = b2_polygonRadius - b2_linearSlop / 2;
/* Box2D cannot keep anything smaller apart. */
constexpr double least_size = b2_linearSlop / 2;

/* Box2D itself brings only all of a body's fixtures up to date in the broadphase. */
struct Synchronizer : b2Fixture {
    static void run(World &world, b2Fixture &fixture) {
        auto &tree = const_cast<b2BroadPhase &>(world.dynamics.GetContactManager().m_broadPhase);
        const b2Transform &transform = fixture.GetBody()->GetTransform();
        (fixture.*&Synchronizer::Synchronize)(&tree, transform, transform);
    }
};

/* Destroying a fixture makes Box2D work out the body's mass from densities, which it has none of.
 */
void drop(World &world, Piece &piece, size_t index) {
    Object &object = object_of(piece);
    if (!piece.fixtures[index])
        return;
    b2Vec2 velocity = object.body->GetLinearVelocity();
    prepare_removal(world);
    object.body->DestroyFixture(piece.fixtures[index]);
    piece.fixtures[index] = nullptr;
    if (object.kind == RW_OBJECT_DYNAMIC)
        restore_mass(object, velocity);
}

template <class Shape> void give(World &world, Piece &piece, size_t index, const Shape &shape) {
    b2Fixture *fixture = piece.fixtures[index];
    world.fresh_proxies++;
    if (fixture && fixture->GetType() == shape.GetType()) {
        *static_cast<Shape *>(fixture->GetShape()) = shape;
        Synchronizer::run(world, *fixture);
        return;
    }
    drop(world, piece, index);
    b2FixtureDef def;
    def.shape = &shape;
    def.userData.pointer = reinterpret_cast<uintptr_t>(&piece);
    piece.fixtures[index] = object_of(piece).body->CreateFixture(&def);
}

b2PolygonShape box_of(const rw_outline &outline, double half_width, double half_height) {
    b2PolygonShape box;
    b2Vec2 half = to_floats({std::max(half_width, least_size), std::max(half_height, least_size)});
    box.SetAsBox(half.x, half.y, to_floats(outline.centre),
                 static_cast<float>(std::atan2(-outline.up.x, outline.up.y)));
    return box;
}

b2CircleShape circle_of(const rw_outline &outline, double height) {
    b2CircleShape circle;
    circle.m_radius = static_cast<float>(std::max(outline.radius, least_size));
    circle.m_p = to_floats(
        {outline.centre.x + outline.up.x * height, outline.centre.y + outline.up.y * height});
    return circle;
}

/* Its skin ends where that of an inset box does. */
b2EdgeShape edge_of(const rw_outline &outline) {
    const rw_vec2 *corners = outline.corners;
    bool is_reversed = corners[2].y * outline.up.x - corners[2].x * outline.up.y < 0;
    auto corner = [&](int index) {
        rw_vec2 offset = corners[is_reversed ? 3 - index : index];
        return to_floats({outline.centre.x + offset.x, outline.centre.y + offset.y});
    };
    b2EdgeShape edge;
    edge.SetOneSided(corner(0), corner(1), corner(2), corner(3));
    edge.m_radius = b2_polygonRadius - polygon_inset;
    return edge;
}

/* Nothing collides with a polygon, whose edges do that. It is only there for queries to find. */
b2PolygonShape box_around(const rw_outline &outline) {
    rw_vec2 low;
    rw_vec2 high;
    rw_outline_bounds(&outline, &low, &high);
    rw_outline upright = {};
    upright.centre = {(low.x + high.x) / 2, (low.y + high.y) / 2};
    upright.up = {0, 1};
    return box_of(upright, (high.x - low.x) / 2, (high.y - low.y) / 2);
}

/* Gives the number of fixtures that it needs. */
size_t give_shapes(World &world, Piece &piece, const rw_outline &outline) {
    rw_vec2 half = outline.half_extents;
    if (outline.form == RW_OUTLINE_EDGE) {
        b2EdgeShape edge = edge_of(outline);
        if (edge.m_vertex1 == edge.m_vertex2)
            return 0;
        give(world, piece, 0, edge);
    } else if (outline.form == RW_OUTLINE_POLYGON) {
        give(world, piece, 0, box_around(outline));
    } else if (outline.radius == 0) {
        give(world, piece, 0, box_of(outline, half.x - polygon_inset, half.y - polygon_inset));
    } else {
        give(world, piece, 0, circle_of(outline, -half.y));
    }
    if (outline.radius == 0 || half.y == 0)
        return 1;
    give(world, piece, 1, circle_of(outline, half.y));
    /* With its skin it is as wide as the circles, so its corners catch on nothing. */
    give(world, piece, 2, box_of(outline, outline.radius - b2_polygonRadius, half.y));
    return 3;
}

rw_flat_pose pose_within_body(const Object &object) {
    rw_flat_pose pose = object.flat_put;
    if (object.moves())
        return {{pose.is_mirrored ? object.pivot.x : -object.pivot.x, -object.pivot.y},
                0,
                pose.is_mirrored};
    pose.position = {pose.position.x - object.holder->position.x,
                     pose.position.y - object.holder->position.y};
    return pose;
}

void fit_sensor(World &world, Piece &piece) {
    b2AABB bounds = world.bounds_of(in_world(piece), 0);
    if (piece.proxy == b2_nullNode)
        piece.proxy = world.sensors.CreateProxy(bounds, &piece);
    else
        world.sensors.MoveProxy(piece.proxy, bounds, b2Vec2_zero);
}

} // namespace

/* Box2D looks for each proxy that it removes among all that wait to be paired. */
void prepare_removal(World &world) {
    constexpr size_t most_waiting = 256;
    if (world.fresh_proxies <= most_waiting)
        return;
    const_cast<b2ContactManager &>(world.dynamics.GetContactManager()).FindNewContacts();
    world.fresh_proxies = 0;
}

void fit(World &world, Piece &piece) {
    if (object_of(piece).kind == RW_OBJECT_SENSOR) {
        fit_sensor(world, piece);
        return;
    }
    rw_flat_pose pose = pose_within_body(object_of(piece));
    size_t count = give_shapes(world, piece, rw_outline_placed(&piece.outline, &pose));
    for (size_t index = piece.fixtures.size(); index-- > count;)
        drop(world, piece, index);
}

void fit_all(World &world, Object &object) {
    for (const auto &collider : object.colliders) {
        for (Piece &piece : collider->pieces)
            fit(world, piece);
    }
}

/* Backwards, since Box2D looks for a fixture from the newest on. */
void drop_fixtures(World &world, Collider &collider) {
    for (auto piece = collider.pieces.rbegin(); piece != collider.pieces.rend(); ++piece) {
        if (piece->proxy != b2_nullNode)
            world.sensors.DestroyProxy(piece->proxy);
        piece->proxy = b2_nullNode;
        for (size_t index = piece->fixtures.size(); index-- > 0;)
            drop(world, *piece, index);
    }
}

} // namespace rw_box2d
