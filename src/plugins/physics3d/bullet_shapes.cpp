#include "plugins/physics3d/bullet.hpp"

#include <BulletCollision/CollisionShapes/btConvexPolyhedron.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

namespace rw_bullet {
namespace {

btVector3 vertex_of(const rw_solid &solid, uint32_t index) {
    rw_vec3f vertex = solid.vertices[index];
    return btVector3(vertex.x, vertex.y, vertex.z) * to_bullet(solid.scale);
}

void make_triangles(const rw_solid &solid, Form::Part &part) {
    part.triangles = std::make_unique<btTriangleMesh>();
    for (const uint32_t *corner = solid.indices;
         corner < solid.indices + size_t{3} * solid.triangle_count; corner += 3)
        part.triangles->addTriangle(vertex_of(solid, corner[0]), vertex_of(solid, corner[1]),
                                    vertex_of(solid, corner[2]));
    /* A compressed tree has room for two million triangles. */
    part.shape = std::make_unique<btBvhTriangleMeshShape>(part.triangles.get(),
                                                          solid.triangle_count < 2000000);
}

/* About the middle of its bounds, like the other shapes. */
void make_hull(const rw_solid &solid, Form::Part &part) {
    auto hull = std::make_unique<btConvexHullShape>();
    btVector3 low = vertex_of(solid, 0);
    btVector3 high = low;
    for (uint32_t i = 1; i < solid.vertex_count; i++) {
        low.setMin(vertex_of(solid, i));
        high.setMax(vertex_of(solid, i));
    }
    btVector3 middle = (low + high) / 2;
    for (uint32_t i = 0; i < solid.vertex_count; i++)
        hull->addPoint(vertex_of(solid, i) - middle, false);
    hull->optimizeConvexHull();
    hull->setMargin(0.002);
    hull->recalcLocalAabb();
    part.offset.setOrigin(part.offset * middle);
    part.shape = std::move(hull);
}

/* Bullet centres a field between its least and its greatest height. */
void make_heights(const rw_solid &solid, Form::Part &part) {
    part.shape = std::make_unique<btHeightfieldTerrainShape>(static_cast<int>(solid.columns),
                                                             static_cast<int>(solid.rows),
                                                             solid.heights, 0.0, 1.0, 1, false);
    part.shape->setLocalScaling(
        {solid.scale.x / (solid.columns - 1), solid.scale.y, solid.scale.z / (solid.rows - 1)});
    part.offset.setOrigin(part.offset * btVector3(0, solid.scale.y / 2, 0));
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

Form::Part make_part(const rw_solid &solid, bool may_be_concave) {
    Form::Part part{nullptr, nullptr, to_bullet(solid.offset)};
    switch (solid.kind) {
    case RW_SOLID_BOX: {
        /* The margin rounds the edges as sweeps see them. */
        btVector3 half = to_bullet(solid.half_extents);
        part.shape = std::make_unique<btBoxShape>(half);
        part.shape->setMargin(btMin(0.01, 0.1 * half[half.minAxis()]));
        break;
    }
    case RW_SOLID_BALL:
        part.shape = std::make_unique<btSphereShape>(solid.radius);
        break;
    case RW_SOLID_CAPSULE:
        part.shape = std::make_unique<btCapsuleShape>(solid.radius, 2 * solid.half_length);
        break;
    case RW_SOLID_MESH:
        may_be_concave ? make_triangles(solid, part) : make_hull(solid, part);
        break;
    case RW_SOLID_HEIGHTS:
        make_heights(solid, part);
        break;
    case RW_SOLID_POLYGON: /* only a flat backend is given these two */
    case RW_SOLID_EDGE:
        break;
    }
    return part;
}

} // namespace

Form::Form(const rw_object_def &def) {
    double volume = 0;
    for (size_t i = 0; i < def.solid_count; i++) {
        const rw_solid &solid = def.solids[i];
        parts.push_back(
            make_part(solid, def.kind == RW_OBJECT_FIXED || def.kind == RW_OBJECT_STEERED));
        /* Without its faces it meets a triangle at one point, and a flat landing tumbles. */
        if (def.kind == RW_OBJECT_DYNAMIC && solid.kind == RW_SOLID_BOX)
            add_faces(static_cast<btBoxShape &>(*parts.back().shape));
        double own = solid.half_extents.x * solid.half_extents.y * solid.half_extents.z;
        centre += parts.back().offset.getOrigin() * own;
        volume += own;
    }
    if (parts.size() > 1)
        centre /= volume;
    else if (!parts.empty())
        centre = parts[0].offset.getOrigin();
    for (Part &part : parts)
        part.offset.getOrigin() -= centre;
    if (parts.size() == 1 && parts[0].offset == btTransform::getIdentity()) {
        shape = parts[0].shape.get();
        return;
    }
    auto whole = std::make_unique<btCompoundShape>();
    for (Part &part : parts)
        whole->addChildShape(part.offset, part.shape.get());
    compound = std::move(whole);
    shape = compound.get();
}

} // namespace rw_bullet
