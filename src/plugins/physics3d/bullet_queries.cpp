#include "plugins/physics3d/bullet.hpp"

namespace rw_bullet {
namespace {

/* Calls `visit` with each shape of a probe, and where it stands. */
template <class Visit> void each_shape(const rw_probe &probe, Visit visit) {
    if (!probe.object) {
        btSphereShape ball(probe.radius);
        visit(ball, to_bullet(probe.pose));
        return;
    }
    btTransform centre = probe.object->centred(probe.pose);
    for (const Form::Part &part : probe.object->form.parts)
        visit(*part.shape, centre * part.offset);
}

bool is_candidate(const rw_probe &probe, const rw_object &object) {
    return &object != probe.object && !object.form.parts.empty() &&
           probe.accepts(probe.context, object.user);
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

bool cast_at_shape(rw_object &object, const btCollisionShape &shape, const btTransform &transform,
                   const btVector3 &from, const btVector3 &to, rw_hit &hit) {
    if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE)
        return cast_at_box(static_cast<const btBoxShape &>(shape), transform, from, to, hit);
    btCollisionWorld::ClosestRayResultCallback nearest(from, to);
    btMatrix3x3 unturned = btMatrix3x3::getIdentity();
    btCollisionWorld::rayTestSingle(btTransform(unturned, from), btTransform(unturned, to),
                                    &object.body, &shape, transform, nearest);
    hit.fraction = nearest.m_closestHitFraction;
    hit.normal =
        nearest.hasHit() ? from_bullet(nearest.m_hitNormalWorld.normalized()) : rw_vec3{0, 0, 0};
    return nearest.hasHit() && (hit.fraction > 0 || !shape.isConvex());
}

void cast_ray(World &world, const rw_probe &probe, const btVector3 &motion) {
    struct Visitor : btBroadphaseRayCallback {
        bool process(const btBroadphaseProxy *proxy) override {
            auto &object = *static_cast<rw_object *>(
                static_cast<btCollisionObject *>(proxy->m_clientObject)->getUserPointer());
            if (!is_candidate(*probe, object))
                return true;
            for (const Form::Part &part : object.form.parts) {
                rw_hit hit{};
                if (!cast_at_shape(object, *part.shape,
                                   object.body.getWorldTransform() * part.offset, from, to, hit))
                    continue;
                hit.user = object.user;
                hit.point = from_bullet(from.lerp(to, hit.fraction));
                probe->found(probe->context, &hit);
            }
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
    World &world = *static_cast<World *>(library);
    each_shape(*probe, [&](btCollisionShape &shape, const btTransform &transform) {
        btCollisionObject stand_in;
        stand_in.setCollisionShape(&shape);
        stand_in.setWorldTransform(transform);
        btVector3 low;
        btVector3 high;
        btVector3 reach(margin, margin, margin);
        shape.getAabb(transform, low, high);
        each_within(world, low - reach, high + reach, [&](rw_object &object) {
            if (!is_candidate(*probe, object))
                return;
            Deepest deepest;
            deepest.probe = &stand_in;
            deepest.m_closestDistanceThreshold = margin;
            world.dynamics.contactPairTest(&stand_in, &object.body, deepest);
            deepest.hit.user = object.user;
            if (deepest.is_found)
                probe->found(probe->context, &deepest.hit);
        });
    });
}

void sweep(void *library, const rw_probe *probe, rw_vec3 motion) {
    World &world = *static_cast<World *>(library);
    if (!probe->object && probe->radius == 0) {
        cast_ray(world, *probe, to_bullet(motion));
        return;
    }
    each_shape(*probe, [&](btCollisionShape &shape, const btTransform &from) {
        if (!shape.isConvex())
            return;
        btTransform to(from.getBasis(), from.getOrigin() + to_bullet(motion));
        btVector3 low;
        btVector3 high;
        shape.calculateTemporalAabb(from, to_bullet(motion), {0, 0, 0}, 1, low, high);
        each_within(world, low, high, [&](rw_object &object) {
            if (!is_candidate(*probe, object))
                return;
            Nearest nearest;
            nearest.motion = to_bullet(motion);
            btCollisionWorld::objectQuerySingle(static_cast<btConvexShape *>(&shape), from, to,
                                                &object.body, object.form.shape,
                                                object.body.getWorldTransform(), nearest, 0);
            nearest.hit.user = object.user;
            if (nearest.hasHit())
                probe->found(probe->context, &nearest.hit);
        });
    });
}

} // namespace rw_bullet
