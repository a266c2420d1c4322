/* Rays, sweeps and overlaps. */
#include "modules/physics/bullet/bullet.hpp"

#include <optional>

namespace rw_bullet {
namespace {

/* Calls `visit` with the shape of a probe, and where it stands. */
template <class Visit> void with_shape(const rw_probe &probe, Visit visit) {
    if (!probe.fixture) {
        btSphereShape ball(probe.radius);
        visit(ball, to_bullet(probe.pose));
        return;
    }
    const Fixture &fixture = fixture_of(probe.fixture);
    visit(*fixture.geometry.shape, to_bullet(probe.pose) * fixture.offset);
}

bool is_candidate(const rw_probe &probe, const Fixture &fixture) {
    return probe.accepts(probe.context, fixture.user);
}

struct Deepest : btCollisionWorld::ContactResultCallback {
    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *first, int,
                             int, const btCollisionObjectWrapper *, int, int) override {
        if (point.getDistance() > m_closestDistanceThreshold ||
            (is_found && -point.getDistance() <= hit.depth))
            return 0;
        bool is_probe_first = first->getCollisionObject() == probe;
        hit.point =
            from_bullet(is_probe_first ? point.getPositionWorldOnB() : point.getPositionWorldOnA());
        hit.normal = from_bullet(is_probe_first ? point.m_normalWorldOnB : -point.m_normalWorldOnB);
        hit.depth = -point.getDistance();
        is_found = true;
        return 0;
    }

    const btCollisionObject *probe = nullptr;
    rw_hit hit{};
    bool is_found = false;
};

/* Of a mesh's many triangles, the nearest that faces the motion. */
struct Nearest : btCollisionWorld::ConvexResultCallback {
    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &result, bool) override {
        if (result.m_hitNormalLocal.dot(motion) >= 0 ||
            result.m_hitFraction >= m_closestHitFraction)
            return m_closestHitFraction;
        m_closestHitFraction = result.m_hitFraction;
        hit.point = from_bullet(result.m_hitPointLocal);
        hit.normal = from_bullet(result.m_hitNormalLocal.normalized());
        hit.fraction = result.m_hitFraction;
        return m_closestHitFraction;
    }

    btVector3 motion;
    rw_hit hit{};
};

bool sweep_at(World &world, const btConvexShape &shape, const btTransform &from,
              const btVector3 &motion, const Fixture &fixture, const btTransform &place,
              rw_hit &hit) {
    btCollisionShape &other = *fixture.geometry.shape;
    if (is_round_on_triangles(shape, other))
        return sweep_triangles(world, shape, from, motion, static_cast<btConcaveShape &>(other),
                               place, hit);
    Nearest nearest;
    nearest.motion = motion;
    btTransform to(from.getBasis(), from.getOrigin() + motion);
    btCollisionWorld::objectQuerySingle(&shape, from, to, &fixture.object->body, &other, place,
                                        nearest, 0);
    hit = nearest.hit;
    return nearest.hasHit();
}

/* Bullet finds a ray's hit on a box by iteration, to about a centimetre, with a normal to match. */
bool cast_at_box(const btBoxShape &box, const btTransform &transform, const btVector3 &from,
                 const btVector3 &to, rw_hit &hit) {
    btVector3 start = transform.invXform(from);
    btVector3 motion = transform.invXform(to) - start;
    btVector3 half = box.getHalfExtentsWithMargin();
    double enters = -BT_LARGE_FLOAT;
    double leaves = BT_LARGE_FLOAT;
    btVector3 normal(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        if (motion[axis] == 0 && btFabs(start[axis]) > half[axis])
            return false;
        if (motion[axis] == 0)
            continue;
        double side = motion[axis] > 0 ? -1 : 1;
        double reaches = (side * half[axis] - start[axis]) / motion[axis];
        leaves = btMin(leaves, (-side * half[axis] - start[axis]) / motion[axis]);
        if (reaches > enters) {
            enters = reaches;
            normal.setZero();
            normal[axis] = side;
        }
    }
    hit.fraction = enters;
    hit.normal = from_bullet(transform.getBasis() * normal);
    return enters >= 0 && enters <= 1 && enters <= leaves;
}

bool cast_at(const Fixture &fixture, const btTransform &transform, const btVector3 &from,
             const btVector3 &to, rw_hit &hit) {
    const btCollisionShape &shape = *fixture.geometry.shape;
    if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE)
        return cast_at_box(static_cast<const btBoxShape &>(shape), transform, from, to, hit);
    btCollisionWorld::ClosestRayResultCallback nearest(from, to);
    btMatrix3x3 unturned = btMatrix3x3::getIdentity();
    btCollisionWorld::rayTestSingle(btTransform(unturned, from), btTransform(unturned, to),
                                    &fixture.object->body, &shape, transform, nearest);
    hit.fraction = nearest.m_closestHitFraction;
    hit.normal =
        nearest.hasHit() ? from_bullet(nearest.m_hitNormalWorld.normalized()) : rw_vec3{0, 0, 0};
    return nearest.hasHit() && (hit.fraction > 0 || !shape.isConvex());
}

void cast_at_object(const rw_probe &probe, const Object &object, const btVector3 &from,
                    const btVector3 &to) {
    auto visit = [&](const Fixture &fixture, const btTransform &transform) {
        rw_hit hit{};
        if (!is_candidate(probe, fixture) || !cast_at(fixture, transform, from, to, hit))
            return;
        hit.user = fixture.user;
        hit.point = from_bullet(from.lerp(to, hit.fraction));
        probe.found(probe.context, &hit);
    };
    FixtureVisitor<decltype(visit)> visitor(object, visit);
    if (object.fixtures.size() == 1)
        visit(*object.fixtures[0], visitor.transform * object.fixtures[0]->offset);
    else if (!object.fixtures.empty())
        btDbvt::rayTest(object.inner->getDynamicAabbTree()->m_root,
                        visitor.transform.invXform(from), visitor.transform.invXform(to), visitor);
}

void cast_ray(World &world, const rw_probe &probe, const btVector3 &motion) {
    struct Visitor : btBroadphaseRayCallback {
        bool process(const btBroadphaseProxy *proxy) override {
            cast_at_object(*probe, object_of(proxy), from, to);
            return true;
        }
        const rw_probe *probe = nullptr;
        btVector3 from, to;
    } visitor;
    visitor.probe = &probe;
    visitor.from = to_bullet(probe.pose.position);
    visitor.to = visitor.from + motion;
    visitor.m_lambda_max = 1;
    for (int axis = 0; axis < 3; axis++) {
        visitor.m_rayDirectionInverse[axis] = motion[axis] == 0 ? BT_LARGE_FLOAT : 1 / motion[axis];
        visitor.m_signs[axis] = motion[axis] < 0;
    }
    world.broadphase.rayTest(visitor.from, visitor.to, visitor);
}

} // namespace

void overlap(void *library, const rw_probe *probe, double margin) {
    World &world = world_of(library);
    with_shape(*probe, [&](btCollisionShape &shape, const btTransform &transform) {
        btVector3 low;
        btVector3 high;
        btVector3 reach(margin, margin, margin);
        shape.getAabb(transform, low, high);
        auto visit = [&](const Fixture &fixture, const btTransform &place) {
            if (!is_candidate(*probe, fixture))
                return;
            btCollisionShape *other = fixture.geometry.shape.get();
            std::optional<NearTriangles> near_ones;
            if (is_round_on_triangles(shape, *other))
                other = &near_ones.emplace(world, shape, place.inverseTimes(transform), margin,
                                           static_cast<btConcaveShape &>(*other));
            if (near_ones && near_ones->found.empty())
                return;
            btCollisionObject stand_ins[2];
            stand_ins[0].setCollisionShape(&shape);
            stand_ins[0].setWorldTransform(transform);
            stand_ins[1].setCollisionShape(other);
            stand_ins[1].setWorldTransform(place);
            Deepest deepest;
            deepest.probe = &stand_ins[0];
            deepest.m_closestDistanceThreshold = margin;
            world.dynamics.contactPairTest(&stand_ins[0], &stand_ins[1], deepest);
            deepest.hit.user = fixture.user;
            if (deepest.is_found)
                probe->found(probe->context, &deepest.hit);
        };
        each_fixture_within(world, low - reach, high + reach, visit);
    });
}

void sweep(void *library, const rw_probe *probe, rw_vec3 motion) {
    World &world = world_of(library);
    if (!probe->fixture && probe->radius == 0) {
        cast_ray(world, *probe, to_bullet(motion));
        return;
    }
    with_shape(*probe, [&](btCollisionShape &shape, const btTransform &from) {
        if (!shape.isConvex())
            return;
        btVector3 low;
        btVector3 high;
        shape.calculateTemporalAabb(from, to_bullet(motion), {0, 0, 0}, 1, low, high);
        auto visit = [&](const Fixture &fixture, const btTransform &place) {
            if (!is_candidate(*probe, fixture))
                return;
            rw_hit hit{};
            if (!sweep_at(world, static_cast<btConvexShape &>(shape), from, to_bullet(motion),
                          fixture, place, hit))
                return;
            hit.user = fixture.user;
            probe->found(probe->context, &hit);
        };
        each_fixture_within(world, low, high, visit);
    });
}

} // namespace rw_bullet
