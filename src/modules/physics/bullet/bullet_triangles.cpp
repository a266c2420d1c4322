/* Sweeps and overlaps of a ball or a capsule with a mesh or a terrain. Bullet's test of one
 * triangle is slow, so it is given only those that a quick bound cannot rule out. The result is its
 * own. */
#include "modules/physics/bullet/bullet.hpp"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <algorithm>

namespace rw_bullet {
namespace {

/* Bullet's sweeps end a millimetre early. */
constexpr double sweep_tolerance = 0.0011;
constexpr double overlap_tolerance = 0.0001;
constexpr double step = 0.5; /* how far down a character looks for its ground, as a rule */
constexpr double never = 2;  /* as a fraction of a sweep */

/* All that is within a radius of a segment, in the triangles' space. */
struct Round {
    Round(const btCollisionShape &shape, const btTransform &transform, double more)
        : centre(transform.getOrigin()), half(0, 0, 0), radius(shape.getMargin() + more) {
        if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE)
            half = transform.getBasis().getColumn(1) *
                   static_cast<const btCapsuleShape &>(shape).getHalfHeight();
    }

    btVector3 centre, half;
    double radius;
};

btVector3 nearest_on_segment(const btVector3 &from, const btVector3 &along,
                             const btVector3 &point) {
    double reach = (point - from).dot(along);
    return reach <= 0 ? from : from + along * btMin(reach / along.length2(), 1.0);
}

btVector3 nearest_on_triangle(const btVector3 *corners, const btVector3 &normal,
                              const btVector3 &point) {
    btVector3 nearest = point - normal * normal.dot(point - corners[0]);
    double least = BT_LARGE_FLOAT;
    for (int i = 0; i < 3; i++) {
        btVector3 edge = corners[i == 2 ? 0 : i + 1] - corners[i];
        if (edge.cross(normal).dot(point - corners[i]) <= 0)
            continue;
        btVector3 on_edge = nearest_on_segment(corners[i], edge, point);
        if (on_edge.distance2(point) < least) {
            least = on_edge.distance2(point);
            nearest = on_edge;
        }
    }
    return nearest;
}

/* How far apart the two are along a direction of length 1: never more than their distance. */
double gap_along(const btVector3 &axis, const Round &round, const btVector3 *corners) {
    double top =
        btMax(axis.dot(corners[0] - round.centre),
              btMax(axis.dot(corners[1] - round.centre), axis.dot(corners[2] - round.centre)));
    return -top - btFabs(axis.dot(round.half)) - round.radius;
}

btVector3 unit_or_zero(const btVector3 &vector) {
    return vector.length2() > 1e-24 ? vector.normalized() : btVector3(0, 0, 0);
}

/* From a point of the triangle to one of the segment: the shortest such way, or nearly. */
btVector3 way_across(const Round &round, const Triangle &triangle) {
    const btVector3 &normal = triangle.normal;
    bool rises = normal.dot(round.half) * normal.dot(round.centre - triangle.corners[0]) > 0;
    btVector3 end = rises ? round.centre - round.half : round.centre + round.half;
    btVector3 point = nearest_on_triangle(triangle.corners, normal, end);
    return nearest_on_segment(round.centre - round.half, round.half * 2, point) - point;
}

/* A fraction of the motion before which they do not meet, from one that is known. */
double advanced(Round round, const btVector3 &motion, const Triangle &triangle, double fraction) {
    round.centre += motion * fraction;
    btVector3 axis = unit_or_zero(way_across(round, triangle));
    double gap = gap_along(axis, round, triangle.corners);
    double approach = -axis.dot(motion);
    if (gap <= 0)
        return fraction;
    return gap < approach ? fraction + gap / approach : never;
}

template <class Visit> struct Visitor : btTriangleCallback {
    explicit Visitor(Visit given) : visit(given) {
    }
    void processTriangle(btVector3 *corners, int, int) override {
        btVector3 normal = unit_or_zero((corners[1] - corners[0]).cross(corners[2] - corners[0]));
        visit(Triangle{{corners[0], corners[1], corners[2]}, normal, 0, 0});
    }
    Visit visit;
};

bool is_within(const btVector3 &point, const Patch &patch) {
    return TestPointAgainstAabb2(patch.low, patch.high, point);
}

/* It keeps them for the next query, with `room` more below and a quarter of that all around. */
template <class Visit>
void each_triangle_within(Patch &patch, const btConcaveShape &mesh, const btVector3 &low,
                          const btVector3 &high, double room, Visit visit) {
    if (patch.mesh != &mesh || !is_within(low, patch) || !is_within(high, patch)) {
        patch.mesh = &mesh;
        patch.low = low - btVector3(room / 4, room, room / 4);
        patch.high = high + btVector3(room, room, room) / 4;
        patch.members.clear();
        Visitor keeper([&](const Triangle &triangle) {
            Patch::Member member = {triangle, triangle.corners[0], triangle.corners[0]};
            for (const btVector3 &corner : triangle.corners) {
                member.low.setMin(corner);
                member.high.setMax(corner);
            }
            patch.members.push_back(member);
        });
        mesh.processAllTriangles(&keeper, patch.low, patch.high);
    }
    for (const Patch::Member &member : patch.members) {
        if (TestAabbAgainstAabb2(member.low, member.high, low, high))
            visit(member.triangle);
    }
}

void keep(std::vector<Triangle> &found, const Triangle &triangle, double bound) {
    found.push_back(triangle);
    found.back().bound = bound;
    found.back().number = found.size();
}

btVector3 facing(const Round &round, const Triangle &triangle) {
    bool is_behind = triangle.normal.dot(round.centre - triangle.corners[0]) < 0;
    return is_behind ? -triangle.normal : triangle.normal;
}

/* Of equal hits, that of the triangle which was found first. */
struct Caster : btTriangleConvexcastCallback {
    using btTriangleConvexcastCallback::btTriangleConvexcastCallback;

    btScalar reportHit(const btVector3 &normal, const btVector3 &point, btScalar fraction, int,
                       int number) override {
        if (normal.dot(motion) >= 0 || fraction > hit.fraction ||
            (fraction == hit.fraction && number > hit_number))
            return fraction;
        hit.point = from_bullet(point);
        hit.normal = from_bullet(normal.normalized());
        hit.fraction = fraction;
        hit_number = number;
        return fraction;
    }

    btVector3 motion;
    rw_hit hit{};
    int hit_number = -1;
};

} // namespace

bool is_round_on_triangles(const btCollisionShape &shape, const btCollisionShape &other) {
    return other.isConcave() && (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE ||
                                 shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE);
}

bool sweep_triangles(World &world, const btConvexShape &shape, const btTransform &from,
                     const btVector3 &motion, btConcaveShape &mesh, const btTransform &place,
                     rw_hit &hit) {
    btTransform to(from.getBasis(), from.getOrigin() + motion);
    btTransform inverse = place.inverse();
    Round round(shape, inverse * from, mesh.getMargin() + sweep_tolerance);
    btVector3 end = inverse * to.getOrigin();
    btVector3 own_motion = end - round.centre;
    world.triangles.clear();
    auto consider = [&](const Triangle &triangle) {
        btVector3 normal = facing(round, triangle);
        if (gap_along(normal, round, triangle.corners) > btMax(-normal.dot(own_motion), 0.0))
            return;
        double bound = advanced(round, own_motion, triangle, 0);
        if (bound <= 1)
            keep(world.triangles, triangle, bound);
    };
    btVector3 low;
    btVector3 high;
    shape.getAabb(btTransform(inverse.getBasis() * to.getBasis()), low, high);
    btVector3 least = round.centre;
    btVector3 most = round.centre;
    least.setMin(end);
    most.setMax(end);
    /* A terrain gives Bullet's sweeps a little more than their box across, but not in height. */
    btVector3 reach(sweep_tolerance, 0, sweep_tolerance);
    if (mesh.getShapeType() == TRIANGLE_MESH_SHAPE_PROXYTYPE &&
        own_motion.length() > 2 * round.radius) {
        Visitor visitor(consider);
        static_cast<btBvhTriangleMeshShape &>(mesh).performConvexcast(&visitor, round.centre, end,
                                                                      low, high);
    } else {
        each_triangle_within(world.patch, mesh, least + low - reach, most + high + reach,
                             btMin(round.radius, step), consider);
    }

    std::sort(world.triangles.begin(), world.triangles.end(),
              [](const Triangle &one, const Triangle &other) {
                  return one.bound != other.bound ? one.bound < other.bound
                                                  : one.number < other.number;
              });
    Caster caster(&shape, from, to, place, mesh.getMargin());
    caster.m_hitFraction = caster.hit.fraction = 1;
    caster.m_allowedPenetration = 0;
    caster.motion = motion;
    for (Triangle &triangle : world.triangles) {
        if (triangle.bound <= caster.hit.fraction &&
            advanced(round, own_motion, triangle, triangle.bound) <= caster.hit.fraction)
            caster.processTriangle(triangle.corners, 0, static_cast<int>(triangle.number));
    }
    hit = caster.hit;
    return caster.hit_number >= 0;
}

NearTriangles::NearTriangles(World &world, const btCollisionShape &shape,
                             const btTransform &transform, double margin, const btConcaveShape &all)
    : found(world.triangles), whole(all) {
    m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;
    m_collisionMargin = all.getMargin();
    Round round(shape, transform, all.getMargin() + overlap_tolerance);
    /* Only the nearest counts, so one that is surely farther than another is left out. */
    double most = margin;
    found.clear();
    auto consider = [&](const Triangle &triangle) {
        if (gap_along(facing(round, triangle), round, triangle.corners) > most)
            return;
        btVector3 way = way_across(round, triangle);
        if (triangle.normal.length2() > 0)
            most = btMin(most, way.length() - round.radius + 2 * overlap_tolerance);
        keep(found, triangle, gap_along(unit_or_zero(way), round, triangle.corners));
    };
    btVector3 low;
    btVector3 high;
    btVector3 reach = btVector3(1, 1, 1) * (all.getMargin() + margin);
    shape.getAabb(transform, low, high);
    each_triangle_within(world.patch, all, low - reach, high + reach, btMin(round.radius, step),
                         consider);
    auto is_farther = [most](const Triangle &triangle) { return triangle.bound > most; };
    found.erase(std::remove_if(found.begin(), found.end(), is_farther), found.end());
}

void NearTriangles::processAllTriangles(btTriangleCallback *callback, const btVector3 &,
                                        const btVector3 &) const {
    for (Triangle &triangle : found)
        callback->processTriangle(triangle.corners, 0, static_cast<int>(triangle.number));
}

} // namespace rw_bullet
