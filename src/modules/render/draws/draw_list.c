#include "modules/render/draws/draw_list.h"

#include "core/base/maths.h"
#include "modules/render/color_space.h"
#include "modules/render/draws/culling.h"
#include "modules/render/list/terrain_patches.h"
#include "rowan/extend/engine.h"

#include <string.h>

static const rw_ground *ground_of(const rw_render_list *list, const rw_drawable *drawable) {
    return drawable->mesh.kind == RW_MESH_PATCH ? &list->grounds.items[drawable->ground] : NULL;
}

/* Unlike fmax, it is no call. */
static inline double larger(double first, double second) {
    return first > second ? first : second;
}

static inline double length_squared(rw_vec3f axis) {
    return rw_vec3_dot(rw_vec3_from_floats(axis), rw_vec3_from_floats(axis));
}

/* A drawable has one level of detail in every pass, or it would shadow itself. */
static rw_mesh_key mesh_for(const rw_render_list *list, const rw_drawable *drawable,
                            const rw_view *view) {
    if (drawable->mesh.kind == RW_MESH_PATCH)
        return rw_ground_mesh(ground_of(list, drawable), drawable, view);
    if (drawable->mesh.kind != RW_MESH_ROUND)
        return drawable->mesh;
    const rw_affine *box = &drawable->box;
    double width = sqrt(larger(length_squared(box->x_axis), length_squared(box->z_axis)));
    double height = sqrt(length_squared(box->y_axis));
    double curve = larger(width, height * drawable->cap);
    double reach = larger(width, height);
    double pixels = rw_view_pixels(view, box->position, reach) * curve / reach;
    return rw_mesh_simplify(drawable->mesh, pixels);
}

/* A number that is lower for a greater depth. */
static uint32_t farthest_first(double depth) {
    float rounded = (float)depth;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return bits >> 31 ? bits : ~bits & 0x7FFFFFFFu;
}

static rw_draw_kind kind_of(const rw_draw_list *draw_list, const rw_drawable *drawable) {
    bool is_model = drawable->mesh.kind == RW_MESH_PRIMITIVE;
    return (rw_draw_kind){.resolved = drawable->resolved,
                          .primitive = is_model ? drawable->primitive : NULL,
                          .ground = ground_of(draw_list->list, drawable),
                          .model_version = is_model ? drawable->model_version : 0,
                          .mesh = mesh_for(draw_list->list, drawable, &draw_list->view),
                          .mirrored = drawable->mirrored,
                          .is_skinned = drawable->is_skinned};
}

static bool look_up_kind(rw_draw_list *draw_list, const rw_draw_kind *kind, uint32_t *number) {
    const rw_allocator *allocator = draw_list->list->allocator;
    const uint32_t *known = rw_map_get(&draw_list->kind_indices, kind, sizeof *kind);
    *number = known ? *known : draw_list->kinds.count;
    if (known)
        return true;
    const rw_draw_kind *kept = rw_arena_copy(&draw_list->kind_room, kind, sizeof *kind);
    return kept && rw_array_push(allocator, &draw_list->kinds, kept) &&
           rw_map_put(allocator, &draw_list->kind_indices, kept, sizeof *kept, *number);
}

static inline bool is_same_kind(const rw_draw_kind *first, const rw_draw_kind *second) {
    return first->resolved == second->resolved && first->primitive == second->primitive &&
           first->ground == second->ground && first->model_version == second->model_version &&
           first->mesh.kind == second->mesh.kind && first->mesh.rings == second->mesh.rings &&
           first->mesh.slices == second->mesh.slices && first->mirrored == second->mirrored &&
           first->is_skinned == second->is_skinned;
}

/* Numbers the kinds as they come. False when memory runs out. */
static inline bool number_kind(rw_draw_list *draw_list, const rw_draw_kind *kind,
                               uint32_t *number) {
    uint64_t mixed = (uintptr_t)kind->resolved + (uintptr_t)kind->primitive + kind->mesh.slices +
                     ((uint64_t)kind->mesh.kind << 16) + ((uint64_t)kind->mirrored << 24);
    uint32_t *recent = &draw_list->recent_kinds[(mixed * 0x9E3779B97F4A7C15U >> 56)];
    if ((*recent >= draw_list->kinds.count ||
         !is_same_kind(draw_list->kinds.items[*recent], kind)) &&
        !look_up_kind(draw_list, kind, recent))
        return false;
    *number = *recent;
    return true;
}

static bool shapes_its_shadow(const rw_resolved_material *resolved) {
    return resolved->vertex || resolved->fragment ||
           (resolved->material.transparency != RW_OPAQUE && resolved->images[RW_MAP_COLOR]);
}

/* Most looks make no difference to a shadow, so they share a draw call. */
static bool enter_casters(rw_draw_list *draw_list, rw_draw_kind kind, uint32_t index,
                          uint32_t cascades) {
    if (!shapes_its_shadow(kind.resolved))
        kind.resolved = &rw_plain_material;
    rw_draw_list_entry entry = {.drawable = index};
    if (!number_kind(draw_list, &kind, &entry.kind))
        return false;
    for (; cascades; cascades >>= 1, entry.cascade++) {
        if ((cascades & 1) &&
            !rw_array_push(draw_list->list->allocator, &draw_list->entries[RW_PASS_SHADOW], entry))
            return false;
    }
    return true;
}

static bool enter_seen(rw_draw_list *draw_list, rw_draw_kind kind, uint32_t index) {
    const rw_allocator *allocator = draw_list->list->allocator;
    const rw_drawable *drawable = &draw_list->list->drawables.items[index];
    rw_draw_list_entry entry = {.drawable = index};
    if (!number_kind(draw_list, &kind, &entry.kind))
        return false;
    if (kind.resolved->outline_size > 0 && !kind.ground &&
        !rw_array_push(allocator, &draw_list->entries[RW_PASS_OUTLINE], entry))
        return false;
    if (drawable->color.a >= 1 && kind.resolved->material.transparency != RW_BLENDED)
        return rw_array_push(allocator, &draw_list->entries[RW_PASS_OPAQUE], entry);
    entry.order = farthest_first(rw_view_depth(&draw_list->view, drawable->box.position));
    return rw_array_push(allocator, &draw_list->entries[RW_PASS_BLENDED], entry);
}

static bool enter(rw_draw_list *draw_list, const rw_sieve *sieve, uint32_t index) {
    const rw_drawable *drawable = &draw_list->list->drawables.items[index];
    rw_sighting sighting = rw_sift(sieve, drawable);
    if (!sighting.is_seen && !sighting.cascades)
        return true;
    rw_draw_kind kind = kind_of(draw_list, drawable);
    return (!sighting.cascades || enter_casters(draw_list, kind, index, sighting.cascades)) &&
           (!sighting.is_seen || enter_seen(draw_list, kind, index));
}

static void sort_by_byte(const rw_draw_list_entry *from, rw_draw_list_entry *to, uint32_t count,
                         int shift) {
    uint32_t starts[257] = {0};
    for (uint32_t i = 0; i < count; i++)
        starts[(from[i].order >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (uint32_t i = 0; i < count; i++)
        to[starts[from[i].order >> shift & 255]++] = from[i];
}

/* Stable, so that things at one depth do not change places from frame to frame. */
static void sort(rw_draw_list_entry *entries, rw_draw_list_entry *room, uint32_t count) {
    sort_by_byte(entries, room, count, 0);
    sort_by_byte(room, entries, count, 8);
    sort_by_byte(entries, room, count, 16);
    sort_by_byte(room, entries, count, 24);
}

static inline void fill_instance(rw_instance *instance, const rw_drawable *drawable,
                                 const rw_view *view, uint32_t cascade) {
    const rw_affine *placement = &drawable->placement;
    bool is_patch = drawable->mesh.kind == RW_MESH_PATCH;
    *instance = (rw_instance){
        .x_axis = placement->x_axis,
        .y_axis = placement->y_axis,
        .z_axis = placement->z_axis,
        .position = rw_vec3_to_floats(rw_vec3_subtract(placement->position, view->position)),
        .color = drawable->color,
        .cap = drawable->cap,
        .cascade = (float)cascade,
        .handedness = drawable->mirrored ? -1 : 1,
        .firsts = {(float)(is_patch ? drawable->first_column : drawable->first_joint),
                   (float)(is_patch ? drawable->first_row : drawable->first_weight)},
    };
}

/* Adds the draw list's next instance to the last blended draw, or starts another. */
static bool extend(rw_draw_list *draw_list, const rw_draw_list_entry *entry,
                   bool follows_its_kind) {
    uint32_t quads_before = rw_quads_close_batches(&draw_list->quads);
    uint32_t count = draw_list->draws[RW_PASS_BLENDED].count;
    rw_draw *draws = draw_list->draws[RW_PASS_BLENDED].items;
    if (follows_its_kind && count > 0 && draws[count - 1].quads_before == quads_before) {
        draws[count - 1].count++;
        return true;
    }
    rw_draw draw = {*draw_list->kinds.items[entry->kind], draw_list->instances.count, 1,
                    quads_before};
    return rw_array_push(draw_list->list->allocator, &draw_list->draws[RW_PASS_BLENDED], draw);
}

/* Batches the groups of quads that come before something of this order and depth. */
static bool add_groups_before(rw_draw_list *draw_list, int64_t order, double depth) {
    const rw_canvas *canvas = draw_list->quads.canvas;
    for (; draw_list->groups_done < canvas->groups.count; draw_list->groups_done++) {
        const rw_quad_group *group = &canvas->groups.items[draw_list->groups_done];
        if (group->order > order || (group->order == order && group->depth <= depth))
            break;
        if (!rw_quads_add_group(&draw_list->quads, group))
            return false;
    }
    return true;
}

static bool finish_quads(rw_draw_list *draw_list) {
    if (!add_groups_before(draw_list, INT64_MAX, -INFINITY))
        return false;
    draw_list->world_batch_count = rw_quads_close_batches(&draw_list->quads);
    return rw_quads_add_screen(&draw_list->quads) && rw_quads_finish(&draw_list->quads);
}

/* Each kind is counted first, so that the drawables are read in the order they lie in. */
static bool batch_by_kind(rw_draw_list *draw_list, rw_pass pass) {
    const rw_allocator *allocator = draw_list->list->allocator;
    const rw_draw_list_entry *entries = draw_list->entries[pass].items;
    uint32_t count = draw_list->entries[pass].count;
    if (count == 0)
        return true;
    if (!rw_array_reserve(allocator, &draw_list->places, draw_list->kinds.count))
        return false;
    uint32_t *places = memset(draw_list->places.items, 0, draw_list->kinds.count * sizeof *places);
    for (uint32_t i = 0; i < count; i++)
        places[entries[i].kind]++;
    for (uint32_t kind = 0; kind < draw_list->kinds.count; kind++) {
        rw_draw draw = {*draw_list->kinds.items[kind], draw_list->instances.count, places[kind], 0};
        if (draw.count > 0 && !rw_array_push(allocator, &draw_list->draws[pass], draw))
            return false;
        places[kind] = draw.first;
        draw_list->instances.count += draw.count;
    }
    for (uint32_t i = 0; i < count; i++)
        fill_instance(&draw_list->instances.items[places[entries[i].kind]++],
                      &draw_list->list->drawables.items[entries[i].drawable], &draw_list->view,
                      entries[i].cascade);
    return true;
}

static bool batch_by_depth(rw_draw_list *draw_list) {
    rw_draw_list_entry *entries = draw_list->entries[RW_PASS_BLENDED].items;
    uint32_t count = draw_list->entries[RW_PASS_BLENDED].count;
    if (!rw_array_reserve(draw_list->list->allocator, &draw_list->sorting_room, count))
        return false;
    sort(entries, draw_list->sorting_room.items, count);
    for (uint32_t i = 0; i < count; i++) {
        const rw_drawable *drawable = &draw_list->list->drawables.items[entries[i].drawable];
        if (!add_groups_before(draw_list, 0,
                               rw_view_depth(&draw_list->view, drawable->box.position)) ||
            !extend(draw_list, &entries[i], i > 0 && entries[i - 1].kind == entries[i].kind))
            return false;
        fill_instance(&draw_list->instances.items[draw_list->instances.count++], drawable,
                      &draw_list->view, 0);
    }
    return true;
}

static bool batch(rw_draw_list *draw_list, rw_pass pass) {
    return rw_array_reserve(draw_list->list->allocator, &draw_list->instances,
                            (size_t)draw_list->instances.count + draw_list->entries[pass].count) &&
           (pass == RW_PASS_BLENDED ? batch_by_depth(draw_list) : batch_by_kind(draw_list, pass));
}

static void start_afresh(rw_draw_list *draw_list, const rw_render_list *list,
                         const rw_canvas *canvas) {
    draw_list->list = list;
    draw_list->view = canvas->view;
    draw_list->time = rw_engine_time(list->engine)->now;
    draw_list->blends_srgb = rw_blends_in_srgb(list);
    draw_list->groups_done = 0;
    draw_list->instances.count = 0;
    draw_list->kinds.count = 0;
    draw_list->kind_room.allocator = list->allocator;
    rw_arena_reset(&draw_list->kind_room);
    rw_map_clear(&draw_list->kind_indices);
    rw_quads_start(&draw_list->quads, canvas);
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++) {
        draw_list->draws[pass].count = 0;
        draw_list->entries[pass].count = 0;
    }
}

rw_status rw_draw_list_make(rw_draw_list *draw_list, const rw_render_list *list,
                            const rw_canvas *canvas) {
    start_afresh(draw_list, list, canvas);
    rw_lights_choose(&draw_list->lights, list, &draw_list->view, draw_list->blends_srgb);
    rw_shadows_fit(&draw_list->shadows, list, &draw_list->view, draw_list->lights.sun_direction);

    rw_sieve sieve = {rw_view_volume(&draw_list->view), &draw_list->shadows};
    for (uint32_t i = 0; i < list->drawables.count; i++) {
        if (!enter(draw_list, &sieve, i))
            return RW_NO_MEMORY;
    }
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++) {
        if (!batch(draw_list, pass))
            return RW_NO_MEMORY;
    }
    return finish_quads(draw_list) ? RW_OK : RW_NO_MEMORY;
}

void rw_draw_list_free(rw_draw_list *draw_list, const rw_allocator *allocator) {
    rw_quads_free(&draw_list->quads, allocator);
    rw_array_free(allocator, &draw_list->instances);
    rw_array_free(allocator, &draw_list->sorting_room);
    rw_array_free(allocator, &draw_list->kinds);
    rw_array_free(allocator, &draw_list->places);
    rw_map_free(allocator, &draw_list->kind_indices);
    rw_arena_free(&draw_list->kind_room);
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++) {
        rw_array_free(allocator, &draw_list->draws[pass]);
        rw_array_free(allocator, &draw_list->entries[pass]);
    }
}
