/* From solids to Bullet's shapes. */
#include "modules/physics/bullet/bullet.hpp"

#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

namespace rw_bullet {
namespace {

btVector3 vertex_of(const rw_solid &solid, uint32_t index) {
    rw_vec3f vertex = solid.vertices[index];
    return btVector3(vertex.x, vertex.y, vertex.z) * to_bullet(solid.scale);
}

/* A mirror would turn the triangles' fronts inward. */
void make_triangles(const rw_solid &solid, Geometry &geometry) {
    int second = solid.scale.x * solid.scale.y * solid.scale.z < 0 ? 2 : 1;
    geometry.triangles = std::make_unique<btTriangleMesh>();
    for (const uint32_t *corner = solid.indices;
         corner < solid.indices + size_t{3} * solid.triangle_count; corner += 3)
        geometry.triangles->addTriangle(vertex_of(solid, corner[0]),
                                        vertex_of(solid, corner[second]),
                                        vertex_of(solid, corner[3 - second]));
    /* A compressed tree has room for two million triangles. */
    geometry.shape = std::make_unique<btBvhTriangleMeshShape>(geometry.triangles.get(),
                                                              solid.triangle_count < 2000000);
}

/* About the middle of its bounds, like the other shapes. */
void make_hull(const rw_solid &solid, Geometry &geometry) {
    auto hull = std::make_unique<btConvexHullShape>();
    geometry.origin = to_bullet(solid.middle);
    for (uint32_t i = 0; i < solid.vertex_count; i++)
        hull->addPoint(vertex_of(solid, i) - geometry.origin, false);
    hull->optimizeConvexHull();
    hull->setMargin(0.002);
    hull->recalcLocalAabb();
    geometry.shape = std::move(hull);
}

/* Bullet centres a field between its least and its greatest height. */
void make_heights(const rw_solid &solid, Geometry &geometry) {
    geometry.shape = std::make_unique<btHeightfieldTerrainShape>(static_cast<int>(solid.columns),
                                                                 static_cast<int>(solid.rows),
                                                                 solid.heights, 0.0, 1.0, 1, false);
    geometry.shape->setLocalScaling(
        {solid.scale.x / (solid.columns - 1), solid.scale.y, solid.scale.z / (solid.rows - 1)});
    geometry.origin = {0, solid.scale.y / 2, 0};
}

/* Bullet searches for a box's faces as for any hull's, which is slow. So a cube's are scaled. */
void add_faces(btBoxShape &box) {
    static btBoxShape cube(btVector3(1, 1, 1));
    static const bool has_faces = cube.initializePolyhedralFeatures();
    if (!has_faces)
        return;
    /* Bullet only copies from the first, and the second is the box's own. */
    box.setPolyhedralFeatures(const_cast<btConvexPolyhedron &>(*cube.getConvexPolyhedron()));
    auto &faces = const_cast<btConvexPolyhedron &>(*box.getConvexPolyhedron());
    btVector3 half = box.getHalfExtentsWithMargin();
    for (int i = 0; i < faces.m_vertices.size(); i++)
        faces.m_vertices[i] *= half;
    for (int i = 0; i < faces.m_faces.size(); i++) {
        btScalar *plane = faces.m_faces[i].m_plane;
        plane[3] *= half[btVector3(plane[0], plane[1], plane[2]).closestAxis()];
    }
    faces.m_extents *= half;
    faces.mE *= half;
    faces.m_radius = half[half.minAxis()];
}

void make_box(const rw_solid &solid, bool is_dynamic, Geometry &geometry) {
    btVector3 half = to_bullet(solid.half_extents);
    auto box = std::make_unique<btBoxShape>(half);
    /* The margin rounds the edges as sweeps see them. */
    box->setMargin(btMin(0.01, 0.1 * half[half.minAxis()]));
    /* Without its faces it meets a triangle at one point, and a flat landing tumbles. */
    if (is_dynamic)
        add_faces(*box);
    geometry.shape = std::move(box);
}

} // namespace

Geometry::Geometry(const rw_solid &solid, rw_object_kind kind) {
    if (solid.kind == RW_SOLID_BOX)
        make_box(solid, kind == RW_OBJECT_DYNAMIC, *this);
    else if (solid.kind == RW_SOLID_BALL)
        shape = std::make_unique<btSphereShape>(solid.radius);
    else if (solid.kind == RW_SOLID_CAPSULE)
        shape = std::make_unique<btCapsuleShape>(solid.radius, 2 * solid.half_length);
    else if (solid.kind == RW_SOLID_HEIGHTS)
        make_heights(solid, *this);
    else if (kind == RW_OBJECT_STATIC || kind == RW_OBJECT_KINEMATIC)
        make_triangles(solid, *this);
    else
        make_hull(solid, *this);
}

} // namespace rw_bullet
