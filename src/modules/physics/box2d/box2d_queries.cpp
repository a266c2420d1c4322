/* Box2D's trees find what is near a probe, and outline.c says how near. */
#include "modules/physics/box2d/box2d.hpp"

namespace rw_box2d {
namespace {

/* A shorter ray may have no length in floats, and one from farther out may pass beside its mark.
 * The box around them serves instead. */
constexpr float shortest_ray = 2;
constexpr float farthest_ray = 1e5;

const Piece &piece_in(const b2BroadPhase &tree, int32 proxy) {
    return piece_of(static_cast<b2FixtureProxy *>(tree.GetUserData(proxy))->fixture);
}

const Piece &piece_in(const b2DynamicTree &tree, int32 proxy) {
    return *static_cast<const Piece *>(tree.GetUserData(proxy));
}

/* Calls `visit` with each piece that a tree finds and the probe accepts. */
template <class Tree, class Visit> struct Finder {
    bool QueryCallback(int32 proxy) {
        const Piece &piece = piece_in(tree, proxy);
        if (probe.accepts(probe.context, piece.collider->user))
            visit(piece);
        return true;
    }

    float RayCastCallback(const b2RayCastInput &input, int32 proxy) {
        QueryCallback(proxy);
        return input.maxFraction;
    }

    const Tree &tree;
    const rw_probe &probe;
    Visit &visit;
};

/* Calls `search` with a Finder for each of the world's trees. */
template <class Visit, class Search>
void search_trees(const World &world, const rw_probe &probe, Visit visit, Search search) {
    search(
        Finder<b2BroadPhase, Visit>{world.dynamics.GetContactManager().m_broadPhase, probe, visit});
    search(Finder<b2DynamicTree, Visit>{world.sensors, probe, visit});
}

template <class Visit> void each_outline(const rw_probe &probe, Visit visit) {
    rw_flat_pose pose = rw_flat_pose_of(&probe.pose);
    if (!probe.fixture) {
        visit(rw_outline{pose.position, {0, 1}, {0, 0}, probe.radius, RW_OUTLINE_ROUNDED, {}});
        return;
    }
    for (const Piece &piece : collider_of(probe.fixture).pieces) {
        if (piece.outline.form != RW_OUTLINE_EDGE)
            visit(rw_outline_placed(&piece.outline, &pose));
    }
}

void report(const rw_probe &probe, const Piece &piece, const rw_outline &placed, rw_hit hit) {
    hit.user = piece.collider->user;
    hit.one_way = piece.one_way;
    hit.is_on_top = piece.one_way && rw_outline_is_top(&placed, hit.normal);
    hit.point.z = object_of(piece).put.position.z;
    probe.found(probe.context, &hit);
}

void overlap_outline(const World &world, const rw_probe &probe, const rw_outline &outline,
                     double margin) {
    auto visit = [&](const Piece &piece) {
        if (piece.outline.form == RW_OUTLINE_EDGE)
            return;
        rw_outline other = in_world(piece);
        rw_hit hit = rw_outline_meet(&outline, &other);
        if (hit.depth > -margin)
            report(probe, piece, other, hit);
    };
    search_trees(world, probe, visit, [&](auto finder) {
        finder.tree.Query(&finder, world.bounds_of(outline, margin));
    });
}

/* A ray that starts within the ground must not hit the seams between its polygons, so it meets the
 * outsides of edges instead. A one-way platform has edges only on top. */
bool can_be_hit(const Piece &piece, const rw_outline &placed, bool is_ray, rw_vec2 motion) {
    bool uses_edges = is_ray && !piece.one_way;
    if (placed.form == RW_OUTLINE_EDGE)
        return uses_edges && placed.up.x * motion.x + placed.up.y * motion.y < 0;
    return placed.form == RW_OUTLINE_ROUNDED || !uses_edges;
}

void sweep_outline(const World &world, const rw_probe &probe, const rw_outline &outline,
                   rw_vec2 motion) {
    bool is_ray = !probe.fixture && probe.radius == 0;
    auto visit = [&](const Piece &piece) {
        rw_outline other = in_world(piece);
        rw_hit hit;
        if (can_be_hit(piece, other, is_ray, motion) &&
            rw_outline_sweep(&outline, motion, &other, &hit) && !(is_ray && hit.depth > 0))
            report(probe, piece, other, hit);
    };
    rw_outline end = outline;
    end.centre = {outline.centre.x + motion.x, outline.centre.y + motion.y};
    b2RayCastInput ray = {world.to_box2d(outline.centre), world.to_box2d(end.centre), 1};
    b2AABB bounds = world.bounds_of(outline, 0);
    bounds.Combine(world.bounds_of(end, 0));
    if (is_ray && b2Distance(ray.p1, ray.p2) > shortest_ray && ray.p1.Length() < farthest_ray)
        search_trees(world, probe, visit, [&](auto finder) { finder.tree.RayCast(&finder, ray); });
    else
        search_trees(world, probe, visit, [&](auto finder) { finder.tree.Query(&finder, bounds); });
}

} // namespace

void overlap(void *library, const rw_probe *probe, double margin) {
    each_outline(*probe, [&](const rw_outline &outline) {
        overlap_outline(world_of(library), *probe, outline, margin);
    });
}

void sweep(void *library, const rw_probe *probe, rw_vec3 motion) {
    each_outline(*probe, [&](const rw_outline &outline) {
        sweep_outline(world_of(library), *probe, outline, {motion.x, motion.y});
    });
}

} // namespace rw_box2d
