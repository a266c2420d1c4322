/* Sizes the built-in meshes for a shape. */
#include "core/base/maths.h"
#include "modules/render/list/solids.h"

rw_shape_form rw_shape_form_of(const rw_shape *shape) {
    rw_shape_form form = {rw_vec3_to_floats(shape->half_extents), .cap = 1};
    if (shape->kind == RW_SHAPE_PLANE) {
        form.stands_up = shape->facing == RW_FACING_Z;
        form.half_size.z = form.stands_up ? form.half_size.y : form.half_size.z;
        form.half_size.y = 0;
    } else if (shape->kind != RW_SHAPE_CUBOID) {
        double radius = shape->radius;
        double half_height =
            shape->kind == RW_SHAPE_CAPSULE ? fmax(shape->height / 2, radius) : radius;
        form.half_size = rw_vec3_to_floats((rw_vec3){radius, half_height, radius});
        form.cap = radius > 0 ? (float)(radius / half_height) : 1;
    }
    return form;
}

static rw_vec3f scaled(rw_vec3f axis, float factor) {
    return (rw_vec3f){axis.x * factor, axis.y * factor, axis.z * factor};
}

rw_affine rw_shape_box(const rw_shape_form *form, const rw_affine *placement) {
    rw_vec3f half = form->half_size;
    return (rw_affine){
        placement->position, scaled(placement->x_axis, half.x), scaled(placement->y_axis, half.y),
        form->stands_up ? scaled(placement->y_axis, -half.z) : scaled(placement->z_axis, half.z)};
}

static rw_mesh_key mesh_of(const rw_shape *shape) {
    if (shape->kind == RW_SHAPE_PLANE || shape->kind == RW_SHAPE_CUBOID)
        return (rw_mesh_key){.kind = shape->kind == RW_SHAPE_PLANE ? RW_MESH_SQUARE : RW_MESH_CUBE};
    int64_t rings =
        shape->kind == RW_SHAPE_CAPSULE ? shape->rings + shape->rings % 2 : shape->rings;
    return (rw_mesh_key){RW_MESH_ROUND, (uint16_t)rings, (uint16_t)shape->slices};
}

void rw_render_list_add_shape(rw_render_list *list, const rw_solid_node *owner,
                              const rw_shape *shape) {
    if (!shape->visible)
        return;
    rw_shape_form form = rw_shape_form_of(shape);
    rw_affine box = rw_shape_box(&form, owner->placement);
    rw_drawable drawable = {.box = box,
                            .placement = box,
                            .resolved = rw_render_list_material(list, owner, &rw_plain_material),
                            .mesh = mesh_of(shape),
                            .mirrored = rw_affine_is_mirror(owner->placement),
                            .casts_shadow = shape->cast_shadow,
                            .cap = form.cap};
    rw_render_list_add(list, owner, RW_SOLID_SHAPE, &drawable);
}
