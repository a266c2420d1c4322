#include "modules/render/list/instances.h"

rw_draw_kind rw_kind_of(const rw_render_list *list, const rw_drawable *drawable) {
    bool is_model = drawable->mesh.kind == RW_MESH_PRIMITIVE;
    bool is_patch = drawable->mesh.kind == RW_MESH_PATCH;
    return (rw_draw_kind){.resolved = drawable->resolved,
                          .primitive = is_model ? drawable->primitive : NULL,
                          .ground = is_patch ? &list->grounds.items[drawable->ground] : NULL,
                          .model_version = is_model ? drawable->model_version : 0,
                          .mesh = drawable->mesh,
                          .mirrored = drawable->mirrored,
                          .is_skinned = drawable->is_skinned};
}

rw_pass_traits rw_traits_of(const rw_drawable *drawable) {
    const rw_resolved_material *resolved = drawable->resolved;
    return (rw_pass_traits){
        .margin = RW_LONGEST_MITRE * resolved->outline_size,
        .casts_shadow = drawable->casts_shadow,
        .is_blended = drawable->color.a < 1 || resolved->material.transparency == RW_BLENDED,
        .is_outlined = resolved->outline_size > 0 && drawable->mesh.kind != RW_MESH_PATCH,
        .is_unbounded = resolved->vertex != NULL};
}

static float detail_of(const rw_drawable *drawable) {
    if (drawable->mesh.kind == RW_MESH_PRIMITIVE &&
        (drawable->is_skinned || drawable->primitive->target_count > 0))
        return (float)drawable->pose;
    if (drawable->mesh.kind != RW_MESH_PATCH)
        return drawable->cap;
    int place = drawable->first_row / RW_PATCH_CELLS * RW_PATCHES_IN_A_ROW +
                drawable->first_column / RW_PATCH_CELLS;
    return (float)place;
}

rw_instance rw_instance_of(const rw_drawable *drawable) {
    rw_instance instance = {.x.axis = drawable->placement.x_axis,
                            .y.axis = drawable->placement.y_axis,
                            .z.axis = drawable->placement.z_axis,
                            .detail = detail_of(drawable),
                            .color = drawable->color};
    rw_instance_place(&instance, drawable->placement.position);
    return instance;
}

bool rw_spans_add(rw_spans *spans, const rw_allocator *allocator, rw_span span, uint32_t gap) {
    if (spans->count > 0) {
        rw_span *last = &spans->items[spans->count - 1];
        uint32_t end = last->first + last->count;
        if (span.first >= end && span.first - end <= gap) {
            last->count = span.first + span.count - last->first;
            return true;
        }
    }
    return rw_array_push(allocator, spans, span);
}
