/* The edge of the next triangle would brake or trip what slides over a flat seam. So where a shape
 * only rests on a triangle's plane, their contact is given the normal of that plane. */
#include "plugins/physics3d/bullet.hpp"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

namespace rw_bullet {
namespace {

/* How deep a shape may lie in a plane, as a share of its height above it, and still rest on it. */
constexpr double resting_depth = 0.05;

bool is_triangle(const btCollisionObjectWrapper *side) {
    return side->getCollisionShape()->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE;
}

} // namespace

bool smooth_seam(btManifoldPoint &point, const btCollisionObjectWrapper *first, int, int,
                 const btCollisionObjectWrapper *second, int, int) {
    bool is_first = is_triangle(first);
    const btCollisionObjectWrapper *ground = is_first ? first : second;
    const btCollisionObjectWrapper *rider = is_first ? second : first;
    if (!is_triangle(ground) || !rider->getCollisionShape()->isConvex())
        return false;
    const auto &triangle = *static_cast<const btTriangleShape *>(ground->getCollisionShape());
    const auto &shape = *static_cast<const btConvexShape *>(rider->getCollisionShape());
    const btTransform &place = rider->getWorldTransform();
    btVector3 corner = ground->getWorldTransform() * triangle.getVertexPtr(0);
    btVector3 face;
    triangle.calcNormal(face);
    face = ground->getWorldTransform().getBasis() * face;
    btScalar height = face.dot(place.getOrigin() - corner);
    if (height < 0)
        face = -face;
    btVector3 lowest = place * shape.localGetSupportingVertex(-face * place.getBasis());
    if (!(face.dot(lowest - corner) >= -resting_depth * btFabs(height)))
        return false;

    btVector3 on_rider = is_first ? point.m_positionWorldOnB : point.m_positionWorldOnA;
    point.m_distance1 = face.dot(on_rider - corner);
    point.m_normalWorldOnB = is_first ? -face : face;
    btVector3 on_ground = on_rider - face * point.m_distance1;
    (is_first ? point.m_positionWorldOnA : point.m_positionWorldOnB) = on_ground;
    (is_first ? point.m_localPointA : point.m_localPointB) =
        ground->getCollisionObject()->getWorldTransform().invXform(on_ground);
    return true;
}

} // namespace rw_bullet
