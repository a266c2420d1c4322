#include "modules/render/list/terrain_patches.h"

#include "core/base/maths.h"
#include "modules/render/list/solids.h"

/* Cells are merged until they would be wider than this many pixels. */
static const double widest_merged_cell = 4;

enum {
    FEWEST_PATCH_SQUARES = 2,
};

static rw_vec3f turned(rw_quat rotation, rw_vec3 axis) {
    return rw_vec3_to_floats(rw_quat_rotate(rotation, axis));
}

static rw_affine grid_of(const rw_height_field *field, const rw_transform *placed) {
    rw_vec3 size = {field->size.x * placed->scale.x, field->height * placed->scale.y,
                    field->size.y * placed->scale.z};
    rw_vec3 corner = rw_quat_rotate(placed->rotation, (rw_vec3){-size.x / 2, 0, -size.z / 2});
    return (rw_affine){rw_vec3_add(placed->position, corner),
                       turned(placed->rotation, (rw_vec3){size.x / (field->columns - 1), 0, 0}),
                       turned(placed->rotation, (rw_vec3){0, size.y, 0}),
                       turned(placed->rotation, (rw_vec3){0, 0, size.z / (field->rows - 1)})};
}

static double length_of(rw_vec3f axis) {
    return rw_vec3_length(rw_vec3_from_floats(axis));
}

static bool has_area(const rw_affine *grid) {
    double area = length_of(grid->x_axis) * length_of(grid->z_axis);
    return area > 0 && isfinite(area + length_of(grid->y_axis)) &&
           rw_vec3_is_finite(grid->position);
}

static rw_affine patch_box(const rw_ground *ground, uint32_t column, uint32_t row) {
    const rw_height_field *field = &ground->field;
    rw_vec3 half = {fmin(RW_PATCH_CELLS, field->columns - 1 - column) / 2,
                    (field->highest - field->lowest) / 2,
                    fmin(RW_PATCH_CELLS, field->rows - 1 - row) / 2};
    rw_vec3 middle = rw_vec3_add((rw_vec3){column, field->lowest, row}, half);
    return rw_box_within(&ground->grid, middle, half);
}

void rw_render_list_add_ground(rw_render_list *list, const rw_solid_node *owner,
                               const rw_height_field *field) {
    rw_transform placed = rw_geometry_field_placement(list->world, owner->node);
    rw_ground ground = {*field, grid_of(field, &placed)};
    if (!has_area(&ground.grid))
        return;
    rw_solid_node opaque = *owner;
    opaque.color.a = 1;
    rw_drawable patch = {.placement = ground.grid,
                         .resolved = rw_render_list_material(list, owner, &rw_terrain_material),
                         .mesh = {RW_MESH_PATCH, RW_PATCH_CELLS, 0},
                         .casts_shadow = true,
                         .cap = 1,
                         .ground = list->grounds.count};
    list->failed |= !rw_array_push(list->allocator, &list->grounds, ground);
    for (uint32_t row = 0; row < field->rows - 1 && !list->failed; row += RW_PATCH_CELLS) {
        for (uint32_t column = 0; column < field->columns - 1; column += RW_PATCH_CELLS) {
            patch.box = patch_box(&ground, column, row);
            patch.first_column = (uint16_t)column;
            patch.first_row = (uint16_t)row;
            rw_render_list_add(list, &opaque, RW_SOLID_GROUND, &patch);
        }
    }
}

rw_mesh_key rw_ground_mesh(const rw_ground *ground, const rw_drawable *patch, const rw_view *view) {
    const rw_affine *box = &patch->box;
    double reach = rw_vec3_length(
        (rw_vec3){length_of(box->x_axis), length_of(box->y_axis), length_of(box->z_axis)});
    double cell = fmax(length_of(ground->grid.x_axis), length_of(ground->grid.z_axis));
    double pixels = rw_view_pixels(view, box->position, reach) * cell / reach;
    rw_mesh_key key = patch->mesh;
    while (key.rings > FEWEST_PATCH_SQUARES && 2 * pixels <= widest_merged_cell) {
        key.rings /= 2;
        pixels *= 2;
    }
    return key;
}
