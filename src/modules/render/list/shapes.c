/* Sizes the built-in meshes for a shape. */
#include "core/base/maths.h"
#include "modules/render/list/solids.h"

static rw_affine sized(const rw_affine *placement, rw_vec3 half_extents) {
    return rw_box_within(placement, (rw_vec3){0}, half_extents);
}

/* One that faces Z stands up, with the top of its texture toward +Y. */
static rw_drawable plane_drawable(const rw_shape *shape, const rw_affine *placement) {
    rw_affine box = sized(placement, shape->half_extents);
    if (shape->facing == RW_FACING_Z)
        box.z_axis = (rw_vec3f){-box.y_axis.x, -box.y_axis.y, -box.y_axis.z};
    box.y_axis = (rw_vec3f){0};
    return (rw_drawable){.box = box, .cap = 1, .mesh.kind = RW_MESH_SQUARE};
}

static rw_drawable round_drawable(const rw_shape *shape, const rw_affine *placement) {
    bool is_capsule = shape->kind == RW_SHAPE_CAPSULE;
    double radius = shape->radius;
    double half_height = is_capsule ? fmax(shape->height / 2, radius) : radius;
    int64_t rings = is_capsule ? shape->rings + shape->rings % 2 : shape->rings;
    return (rw_drawable){.box = sized(placement, (rw_vec3){radius, half_height, radius}),
                         .cap = radius > 0 ? (float)(radius / half_height) : 1,
                         .mesh = {RW_MESH_ROUND, (uint16_t)rings, (uint16_t)shape->slices}};
}

static rw_drawable shape_drawable(const rw_shape *shape, const rw_affine *placement) {
    if (shape->kind == RW_SHAPE_PLANE)
        return plane_drawable(shape, placement);
    if (shape->kind != RW_SHAPE_CUBOID)
        return round_drawable(shape, placement);
    return (rw_drawable){
        .box = sized(placement, shape->half_extents), .cap = 1, .mesh.kind = RW_MESH_CUBE};
}

void rw_render_list_add_shape(rw_render_list *list, const rw_solid_node *owner,
                              const rw_shape *shape) {
    if (!shape->visible)
        return;
    rw_drawable drawable = shape_drawable(shape, owner->placement);
    drawable.placement = drawable.box;
    drawable.resolved = rw_render_list_material(list, owner, &rw_plain_material);
    drawable.mirrored =
        rw_affine_is_mirror(shape->kind == RW_SHAPE_PLANE ? owner->placement : &drawable.box);
    drawable.casts_shadow = shape->cast_shadow;
    rw_render_list_add(list, owner, &drawable);
}
