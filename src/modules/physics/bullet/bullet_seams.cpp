/* What slides over the seam between two flush pieces of ground lies a little deep in them, and so
 * meets the side of the next, which would brake or trip it. Such a contact is given the normal of
 * the surface instead. */
#include "modules/physics/bullet/bullet.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

namespace rw_bullet {
namespace {

/* How deep a shape may lie in a plane, as a share of its height above it, and still rest on it. */
constexpr double resting_depth = 0.05;
/* Pieces that are nearer than this to being flush count as that. */
constexpr double flush = 0.005;
constexpr double least_lean = 0.01;

struct Contact {
    btManifoldPoint &point;
    const Side &ground, &rider;
    bool is_ground_first;

    const btConvexShape &shape() const {
        return *static_cast<const btConvexShape *>(rider.wrapper.getCollisionShape());
    }

    btVector3 on_rider() const {
        return is_ground_first ? point.m_positionWorldOnB : point.m_positionWorldOnA;
    }

    btVector3 on_ground() const {
        return is_ground_first ? point.m_positionWorldOnA : point.m_positionWorldOnB;
    }

    btVector3 normal() const {
        return is_ground_first ? -point.m_normalWorldOnB : point.m_normalWorldOnB;
    }

    void set(const btVector3 &face, btScalar distance) const {
        btVector3 place = on_rider() - face * distance;
        point.m_distance1 = distance;
        point.m_normalWorldOnB = is_ground_first ? -face : face;
        (is_ground_first ? point.m_positionWorldOnA : point.m_positionWorldOnB) = place;
        (is_ground_first ? point.m_localPointA : point.m_localPointB) =
            ground.wrapper.getCollisionObject()->getWorldTransform().invXform(place);
    }

    /* Bullet drops a point that has come far apart. */
    void drop() const {
        set(normal(), 1e9);
    }
};

bool lies_between(const Fixture &fixture, const btTransform &transform, const btVector3 &inside,
                  const btVector3 &outside) {
    const btCollisionShape *shape = fixture.geometry.shape.get();
    if (shape->getShapeType() == BOX_SHAPE_PROXYTYPE) {
        btVector3 beyond = transform.invXform(outside).absolute() -
                           static_cast<const btBoxShape *>(shape)->getHalfExtentsWithMargin();
        return beyond[beyond.maxAxis()] < 0;
    }
    if (!fixture.geometry.triangles)
        return false;
    btCollisionWorld::ClosestRayResultCallback nearest(inside, outside);
    nearest.m_flags = btTriangleRaycastCallback::kF_FilterBackfaces;
    btMatrix3x3 unturned = btMatrix3x3::getIdentity();
    btCollisionWorld::rayTestSingle(btTransform(unturned, inside), btTransform(unturned, outside),
                                    &fixture.object->body, shape, transform, nearest);
    return nearest.hasHit();
}

/* Whether another piece of ground lies against a point of this one's surface. */
bool is_covered(const Contact &contact, const btVector3 &place, const btVector3 &outward) {
    const Object &rider = *contact.rider.fixture.object;
    btVector3 inside = place - outward * flush;
    btVector3 outside = place + outward * flush;
    btVector3 reach(flush, flush, flush);
    bool is_found = false;
    each_fixture_within(*rider.world, place - reach, place + reach,
                        [&](const Fixture &other, const btTransform &transform) {
                            const Object &object = *other.object;
                            is_found = is_found ||
                                       (&other != &contact.ground.fixture && object.is_ground() &&
                                        (object.filter.layer_bit & rider.filter.collides_with) &&
                                        lies_between(other, transform, inside, outside));
                        });
    return is_found;
}

/* The edge of a box where the face `side` meets the face `top`. Each is an axis of the box. */
struct Edge {
    int side, top;
    btScalar side_sign, top_sign;
};

bool is_face_covered(const Contact &contact, const btVector3 &half, const Edge &edge) {
    const btTransform &transform = contact.ground.wrapper.getWorldTransform();
    btVector3 inner = half - btVector3(flush, flush, flush);
    inner.setMax(btVector3(0, 0, 0));
    btVector3 place = transform.invXform(contact.on_ground());
    place.setMin(inner);
    place.setMax(-inner);
    place[edge.side] = edge.side_sign * half[edge.side];
    place[edge.top] = edge.top_sign * inner[edge.top];
    return is_covered(contact, transform * place,
                      transform.getBasis().getColumn(edge.side) * edge.side_sign);
}

/* A rider that is mostly above one face of a box, and meets another that is covered there. */
void smooth_box(const Contact &contact) {
    const btTransform &transform = contact.ground.wrapper.getWorldTransform();
    btVector3 half = static_cast<const btBoxShape *>(contact.ground.wrapper.getCollisionShape())
                         ->getHalfExtentsWithMargin();
    btVector3 normal = contact.normal() * transform.getBasis();
    btVector3 middle = transform.invXform(contact.rider.wrapper.getWorldTransform().getOrigin());
    for (int turn = 0; turn < 6; turn++) {
        int side = turn / 2;
        int top = (side + 1 + turn % 2) % 3;
        Edge edge = {side, top, normal[side] < 0 ? -1.0 : 1.0, middle[top] < 0 ? -1.0 : 1.0};
        if (btFabs(normal[side]) < least_lean || btFabs(middle[top]) <= half[top] ||
            !is_face_covered(contact, half, edge) ||
            is_face_covered(contact, half, {top, side, edge.top_sign, edge.side_sign}))
            continue;
        contact.set(transform.getBasis().getColumn(top) * edge.top_sign,
                    transform.invXform(contact.on_rider())[top] * edge.top_sign - half[top]);
        return;
    }
}

bool is_over(const btVector3 corners[3], const btVector3 &face, const btVector3 &place) {
    int sides = 0;
    for (int i = 0; i < 3; i++)
        sides += (corners[(i + 1) % 3] - corners[i]).cross(place - corners[i]).dot(face) >= 0;
    return sides == 0 || sides == 3;
}

/* The side of a mesh that lies against the next piece. What is over a triangle always meets it. */
bool is_hidden(const Contact &contact, const btVector3 corners[3], const btVector3 &face) {
    if (!contact.ground.fixture.geometry.triangles ||
        is_over(corners, face, contact.rider.wrapper.getWorldTransform().getOrigin()))
        return false;
    btVector3 place = contact.on_ground() - face * face.dot(contact.on_ground() - corners[0]);
    btVector3 inward = (corners[0] + corners[1] + corners[2]) / 3 - place;
    return is_covered(contact, place + inward.safeNormalize() * flush, face);
}

/* Where a shape only rests on a triangle's plane, their contact has the normal of that plane. */
void smooth_triangle(const Contact &contact) {
    const auto &triangle =
        *static_cast<const btTriangleShape *>(contact.ground.wrapper.getCollisionShape());
    const btTransform &transform = contact.ground.wrapper.getWorldTransform();
    const btTransform &place = contact.rider.wrapper.getWorldTransform();
    const btVector3 corners[] = {transform * triangle.getVertexPtr(0),
                                 transform * triangle.getVertexPtr(1),
                                 transform * triangle.getVertexPtr(2)};
    btVector3 face;
    triangle.calcNormal(face);
    face = transform.getBasis() * face;
    if (is_hidden(contact, corners, face)) {
        contact.drop();
        return;
    }
    btScalar height = face.dot(place.getOrigin() - corners[0]);
    if (height < 0)
        face = -face;
    btVector3 lowest = place * contact.shape().localGetSupportingVertex(-face * place.getBasis());
    if (face.dot(lowest - corners[0]) >= -resting_depth * btFabs(height))
        contact.set(face, face.dot(contact.on_rider() - corners[0]));
}

} // namespace

void smooth_seam(btManifoldPoint &point, const Side &first, const Side &second) {
    bool is_first = first.fixture.object->is_ground();
    Contact contact{point, is_first ? first : second, is_first ? second : first, is_first};
    if (!contact.ground.fixture.object->is_ground())
        return;
    int type = contact.ground.wrapper.getCollisionShape()->getShapeType();
    if (type == BOX_SHAPE_PROXYTYPE)
        smooth_box(contact);
    else if (type == TRIANGLE_SHAPE_PROXYTYPE)
        smooth_triangle(contact);
}

} // namespace rw_bullet
