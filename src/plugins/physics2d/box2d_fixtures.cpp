#include "plugins/physics2d/box2d.hpp"

#include <algorithm>
#include <cmath>

namespace rw_box2d {
namespace {

/* Box2D rests polygons this far apart on each side, so they are made smaller by as much. */
constexpr double polygon_inset = b2_polygonRadius - b2_linearSlop / 2;
/* Box2D cannot keep anything smaller apart. */
constexpr double least_size = b2_linearSlop / 2;

b2Fixture *attach_shape(const Piece &piece, const b2Shape &shape) {
    b2FixtureDef def;
    def.shape = &shape;
    def.friction = piece.friction;
    def.restitution = piece.restitution;
    def.userData.pointer = reinterpret_cast<uintptr_t>(&piece);
    return piece.object->body->CreateFixture(&def);
}

b2Fixture *attach_box(const Piece &piece, const rw_outline &outline, double half_width,
                      double half_height) {
    b2PolygonShape box;
    b2Vec2 half = to_box2d({std::max(half_width, least_size), std::max(half_height, least_size)});
    box.SetAsBox(half.x, half.y, to_box2d(outline.centre),
                 static_cast<float>(std::atan2(-outline.up.x, outline.up.y)));
    return attach_shape(piece, box);
}

b2Fixture *attach_circle(const Piece &piece, const rw_outline &outline, double height) {
    b2CircleShape circle;
    circle.m_radius = static_cast<float>(std::max(outline.radius, least_size));
    circle.m_p = to_box2d(
        {outline.centre.x + outline.up.x * height, outline.centre.y + outline.up.y * height});
    return attach_shape(piece, circle);
}

/* Its skin ends where that of an inset box does. */
b2Fixture *attach_edge(const Piece &piece, const rw_outline &outline) {
    const rw_vec2 *corners = outline.corners;
    bool is_reversed = corners[2].y * outline.up.x - corners[2].x * outline.up.y < 0;
    auto corner = [&](int index) {
        rw_vec2 offset = corners[is_reversed ? 3 - index : index];
        return to_box2d({outline.centre.x + offset.x, outline.centre.y + offset.y});
    };
    b2EdgeShape edge;
    edge.SetOneSided(corner(0), corner(1), corner(2), corner(3));
    edge.m_radius = b2_polygonRadius - polygon_inset;
    return edge.m_vertex1 == edge.m_vertex2 ? nullptr : attach_shape(piece, edge);
}

/* Nothing collides with a polygon, whose edges do that. It is only there for queries to find. */
b2Fixture *attach_bounds(const Piece &piece, const rw_outline &outline) {
    b2AABB bounds = bounds_of(outline, least_size);
    b2PolygonShape box;
    box.SetAsBox(bounds.GetExtents().x, bounds.GetExtents().y, bounds.GetCenter(), 0);
    return attach_shape(piece, box);
}

void attach_fixtures(Piece &piece, const rw_outline &outline) {
    rw_vec2 half = outline.half_extents;
    if (outline.form != RW_OUTLINE_ROUNDED) {
        piece.fixtures[0] = outline.form == RW_OUTLINE_EDGE ? attach_edge(piece, outline)
                                                            : attach_bounds(piece, outline);
        return;
    }
    if (outline.radius == 0) {
        piece.fixtures[0] =
            attach_box(piece, outline, half.x - polygon_inset, half.y - polygon_inset);
        return;
    }
    piece.fixtures[0] = attach_circle(piece, outline, -half.y);
    if (half.y == 0)
        return;
    piece.fixtures[1] = attach_circle(piece, outline, half.y);
    /* With its skin it is as wide as the circles, so its corners catch on nothing. */
    piece.fixtures[2] = attach_box(piece, outline, outline.radius - b2_polygonRadius, half.y);
}

rw_flat_pose pose_within_body(const Object &object) {
    if (!object.moves())
        return object.flat_put;
    bool is_mirrored = object.flat_put.is_mirrored;
    return {{is_mirrored ? object.centre.x : -object.centre.x, -object.centre.y}, 0, is_mirrored};
}

} // namespace

void attach_pieces(World &world, Object &object) {
    rw_flat_pose pose = pose_within_body(object);
    for (Piece &piece : object.pieces) {
        rw_outline outline = rw_outline_placed(&piece.outline, &pose);
        if (object.kind == RW_OBJECT_SENSOR)
            piece.proxy = world.sensors.CreateProxy(bounds_of(outline, 0), &piece);
        else
            attach_fixtures(piece, outline);
    }
    if (object.kind == RW_OBJECT_DYNAMIC)
        object.body->SetMassData(&object.mass);
}

/* Backwards, since Box2D looks for a fixture from the newest on. */
void detach_pieces(World &world, Object &object) {
    for (auto piece = object.pieces.rbegin(); piece != object.pieces.rend(); ++piece) {
        if (object.kind == RW_OBJECT_SENSOR)
            world.sensors.DestroyProxy(piece->proxy);
        for (auto fixture = piece->fixtures.rbegin(); fixture != piece->fixtures.rend();
             ++fixture) {
            if (*fixture)
                object.body->DestroyFixture(*fixture);
        }
        piece->fixtures = {};
    }
}

} // namespace rw_box2d
