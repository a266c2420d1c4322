#include "modules/render/list/render_list.h"

#include "core/base/maths.h"
#include "modules/render/materials/materials.h"

#include <string.h>

/* A shadow has no shades, so only what is mostly opaque casts one. */
static const float faintest_caster = 0.5f;

static rw_vec3f scaled_axis(rw_vec3f axis, double factor) {
    return rw_vec3_to_floats(rw_vec3_times(rw_vec3_from_floats(axis), factor));
}

rw_affine rw_box_within(const rw_affine *placement, rw_vec3 centre, rw_vec3 half_size) {
    return (rw_affine){
        rw_affine_point(placement, centre), scaled_axis(placement->x_axis, half_size.x),
        scaled_axis(placement->y_axis, half_size.y), scaled_axis(placement->z_axis, half_size.z)};
}

rw_affine rw_box_of_rect(const rw_affine *placement, rw_rect rect) {
    rw_vec3 half = {(rect.high.x - rect.low.x) / 2, (rect.high.y - rect.low.y) / 2, 0};
    return rw_box_within(placement, (rw_vec3){rect.low.x + half.x, rect.low.y + half.y, 0}, half);
}

bool rw_box_has_size(const rw_affine *box) {
    double size = (double)rw_sum_of_sizes(box->x_axis) + rw_sum_of_sizes(box->y_axis) +
                  rw_sum_of_sizes(box->z_axis);
    return size > 0 && isfinite(size) && rw_vec3_is_finite(box->position);
}

void rw_render_list_add(rw_render_list *list, const rw_solid_node *owner, rw_solid_source source,
                        rw_drawable *drawable) {
    const rw_model_material *material = &drawable->resolved->material;
    float alpha = owner->color.a * (material->transparency == RW_BLENDED ? material->color[3] : 1);
    uint64_t first = rw_rank_of(source, owner->node.index);
    drawable->rank = list->last_rank =
        list->last_rank >> 32 == first >> 32 ? list->last_rank + 1 : first;
    drawable->node = owner->node;
    drawable->color = owner->color;
    drawable->casts_shadow &= alpha >= faintest_caster;
    if (owner->color.a > 0 && rw_box_has_size(&drawable->box))
        list->failed |= !rw_array_push(list->allocator, &list->drawables, *drawable);
}

/* What a resolved material is made from. Equal strings of components are one string, so its bytes
 * are a key. */
typedef struct recipe {
    const rw_resolved_material *base;
    rw_material material;
} recipe;

typedef struct material_record {
    rw_record record;
    rw_resolved_material resolved;
} material_record;

const rw_resolved_material *rw_render_list_material(rw_render_list *list,
                                                    const rw_solid_node *owner,
                                                    const rw_resolved_material *base) {
    if (!owner->material)
        return base;
    recipe wanted = {.base = base};
    memcpy(&wanted.material, owner->material, sizeof wanted.material);
    material_record *found =
        rw_records_get(&list->materials, list->allocator, &wanted, sizeof wanted, sizeof *found);
    list->failed |= !found;
    if (!found)
        return base;
    /* With no user, the addresses in its key may have come to mean something else. */
    if (found->record.users == 0 && found->record.last_use != list->gathering) {
        const rw_resolved_material *file = rw_material_file_get(list->engine, wanted.material.file);
        found->resolved = *(file ? file : base);
        rw_resolved_material_apply(&found->resolved, list->engine, &wanted.material);
        found->resolved.base = base;
        found->resolved.record = &found->record;
    }
    found->record.last_use = list->gathering;
    return &found->resolved;
}
