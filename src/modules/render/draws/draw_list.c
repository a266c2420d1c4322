#include "modules/render/plan.h"

#include "core/base/maths.h"
#include "modules/render/color_space.h"
#include "modules/render/culling.h"
#include "modules/render/ground.h"
#include "rowan/extend/engine.h"

#include <string.h>

static const rw_ground *ground_of(const rw_stage *stage, const rw_drawable *drawable) {
    return drawable->mesh.kind == RW_MESH_PATCH ? &stage->grounds.items[drawable->ground] : NULL;
}

/* Unlike fmax, it is no call. */
static inline double larger(double first, double second) {
    return first > second ? first : second;
}

static inline double length_squared(rw_vec3f axis) {
    return rw_vec3_dot(rw_vec3_from_floats(axis), rw_vec3_from_floats(axis));
}

/* A drawable has one level of detail in every pass, or it would shadow itself. */
static rw_mesh_key mesh_for(const rw_stage *stage, const rw_drawable *drawable,
                            const rw_view *view) {
    if (drawable->mesh.kind == RW_MESH_PATCH)
        return rw_ground_mesh(ground_of(stage, drawable), drawable, view);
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

static rw_draw_kind kind_of(const rw_plan *plan, const rw_drawable *drawable) {
    bool is_model = drawable->mesh.kind == RW_MESH_PRIMITIVE;
    return (rw_draw_kind){.look = drawable->look,
                          .primitive = is_model ? drawable->primitive : NULL,
                          .ground = ground_of(plan->stage, drawable),
                          .model_version = is_model ? drawable->model_version : 0,
                          .mesh = mesh_for(plan->stage, drawable, &plan->view),
                          .mirrored = drawable->mirrored,
                          .is_skinned = drawable->is_skinned};
}

static bool look_up_kind(rw_plan *plan, const rw_draw_kind *kind, uint32_t *number) {
    const rw_allocator *allocator = plan->stage->allocator;
    const uint32_t *known = rw_map_get(&plan->kind_indices, kind, sizeof *kind);
    *number = known ? *known : plan->kinds.count;
    if (known)
        return true;
    const rw_draw_kind *kept = rw_arena_copy(&plan->kind_room, kind, sizeof *kind);
    return kept && rw_array_push(allocator, &plan->kinds, kept) &&
           rw_map_put(allocator, &plan->kind_indices, kept, sizeof *kept, *number);
}

static inline bool is_same_kind(const rw_draw_kind *first, const rw_draw_kind *second) {
    return first->look == second->look && first->primitive == second->primitive &&
           first->ground == second->ground && first->model_version == second->model_version &&
           first->mesh.kind == second->mesh.kind && first->mesh.rings == second->mesh.rings &&
           first->mesh.slices == second->mesh.slices && first->mirrored == second->mirrored &&
           first->is_skinned == second->is_skinned;
}

/* Numbers the kinds as they come. False when memory runs out. */
static inline bool number_kind(rw_plan *plan, const rw_draw_kind *kind, uint32_t *number) {
    uint64_t mixed = (uintptr_t)kind->look + (uintptr_t)kind->primitive + kind->mesh.slices +
                     ((uint64_t)kind->mesh.kind << 16) + ((uint64_t)kind->mirrored << 24);
    uint32_t *recent = &plan->recent_kinds[(mixed * 0x9E3779B97F4A7C15U >> 56)];
    if ((*recent >= plan->kinds.count || !is_same_kind(plan->kinds.items[*recent], kind)) &&
        !look_up_kind(plan, kind, recent))
        return false;
    *number = *recent;
    return true;
}

static bool shapes_its_shadow(const rw_look *look) {
    return look->vertex || look->fragment ||
           (look->material.transparency != RW_OPAQUE && look->images[RW_MAP_COLOR]);
}

/* Most looks make no difference to a shadow, so they share a draw call. */
static bool enter_casters(rw_plan *plan, rw_draw_kind kind, uint32_t index, uint32_t cascades) {
    if (!shapes_its_shadow(kind.look))
        kind.look = &rw_plain_look;
    rw_plan_entry entry = {.drawable = index};
    if (!number_kind(plan, &kind, &entry.kind))
        return false;
    for (; cascades; cascades >>= 1, entry.cascade++) {
        if ((cascades & 1) &&
            !rw_array_push(plan->stage->allocator, &plan->entries[RW_PASS_SHADOW], entry))
            return false;
    }
    return true;
}

static bool enter_seen(rw_plan *plan, rw_draw_kind kind, uint32_t index) {
    const rw_allocator *allocator = plan->stage->allocator;
    const rw_drawable *drawable = &plan->stage->drawables.items[index];
    rw_plan_entry entry = {.drawable = index};
    if (!number_kind(plan, &kind, &entry.kind))
        return false;
    if (kind.look->outline_size > 0 && !kind.ground &&
        !rw_array_push(allocator, &plan->entries[RW_PASS_OUTLINE], entry))
        return false;
    if (drawable->color.a >= 1 && kind.look->material.transparency != RW_BLENDED)
        return rw_array_push(allocator, &plan->entries[RW_PASS_OPAQUE], entry);
    entry.order = farthest_first(rw_view_depth(&plan->view, drawable->box.position));
    return rw_array_push(allocator, &plan->entries[RW_PASS_BLENDED], entry);
}

static bool enter(rw_plan *plan, const rw_sieve *sieve, uint32_t index) {
    const rw_drawable *drawable = &plan->stage->drawables.items[index];
    rw_sighting sighting = rw_sift(sieve, drawable);
    if (!sighting.is_seen && !sighting.cascades)
        return true;
    rw_draw_kind kind = kind_of(plan, drawable);
    return (!sighting.cascades || enter_casters(plan, kind, index, sighting.cascades)) &&
           (!sighting.is_seen || enter_seen(plan, kind, index));
}

static void sort_by_byte(const rw_plan_entry *from, rw_plan_entry *to, uint32_t count, int shift) {
    uint32_t starts[257] = {0};
    for (uint32_t i = 0; i < count; i++)
        starts[(from[i].order >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (uint32_t i = 0; i < count; i++)
        to[starts[from[i].order >> shift & 255]++] = from[i];
}

/* Stable, so that things at one depth do not change places from frame to frame. */
static void sort(rw_plan_entry *entries, rw_plan_entry *room, uint32_t count) {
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

/* Adds the plan's next instance to the last blended draw, or starts another. */
static bool extend(rw_plan *plan, const rw_plan_entry *entry, bool follows_its_kind) {
    uint32_t quads_before = rw_quads_close_batches(&plan->quads);
    uint32_t count = plan->draws[RW_PASS_BLENDED].count;
    rw_draw *draws = plan->draws[RW_PASS_BLENDED].items;
    if (follows_its_kind && count > 0 && draws[count - 1].quads_before == quads_before) {
        draws[count - 1].count++;
        return true;
    }
    rw_draw draw = {*plan->kinds.items[entry->kind], plan->instances.count, 1, quads_before};
    return rw_array_push(plan->stage->allocator, &plan->draws[RW_PASS_BLENDED], draw);
}

/* Batches the groups of quads that come before something of this order and depth. */
static bool add_groups_before(rw_plan *plan, int64_t order, double depth) {
    const rw_canvas *canvas = plan->quads.canvas;
    for (; plan->groups_done < canvas->groups.count; plan->groups_done++) {
        const rw_quad_group *group = &canvas->groups.items[plan->groups_done];
        if (group->order > order || (group->order == order && group->depth <= depth))
            break;
        if (!rw_quads_add_group(&plan->quads, group))
            return false;
    }
    return true;
}

static bool finish_quads(rw_plan *plan) {
    if (!add_groups_before(plan, INT64_MAX, -INFINITY))
        return false;
    plan->world_batch_count = rw_quads_close_batches(&plan->quads);
    return rw_quads_add_screen(&plan->quads) && rw_quads_finish(&plan->quads);
}

/* Each kind is counted first, so that the drawables are read in the order they lie in. */
static bool batch_by_kind(rw_plan *plan, rw_pass pass) {
    const rw_allocator *allocator = plan->stage->allocator;
    const rw_plan_entry *entries = plan->entries[pass].items;
    uint32_t count = plan->entries[pass].count;
    if (count == 0)
        return true;
    if (!rw_array_reserve(allocator, &plan->places, plan->kinds.count))
        return false;
    uint32_t *places = memset(plan->places.items, 0, plan->kinds.count * sizeof *places);
    for (uint32_t i = 0; i < count; i++)
        places[entries[i].kind]++;
    for (uint32_t kind = 0; kind < plan->kinds.count; kind++) {
        rw_draw draw = {*plan->kinds.items[kind], plan->instances.count, places[kind], 0};
        if (draw.count > 0 && !rw_array_push(allocator, &plan->draws[pass], draw))
            return false;
        places[kind] = draw.first;
        plan->instances.count += draw.count;
    }
    for (uint32_t i = 0; i < count; i++)
        fill_instance(&plan->instances.items[places[entries[i].kind]++],
                      &plan->stage->drawables.items[entries[i].drawable], &plan->view,
                      entries[i].cascade);
    return true;
}

static bool batch_by_depth(rw_plan *plan) {
    rw_plan_entry *entries = plan->entries[RW_PASS_BLENDED].items;
    uint32_t count = plan->entries[RW_PASS_BLENDED].count;
    if (!rw_array_reserve(plan->stage->allocator, &plan->sorting_room, count))
        return false;
    sort(entries, plan->sorting_room.items, count);
    for (uint32_t i = 0; i < count; i++) {
        const rw_drawable *drawable = &plan->stage->drawables.items[entries[i].drawable];
        if (!add_groups_before(plan, 0, rw_view_depth(&plan->view, drawable->box.position)) ||
            !extend(plan, &entries[i], i > 0 && entries[i - 1].kind == entries[i].kind))
            return false;
        fill_instance(&plan->instances.items[plan->instances.count++], drawable, &plan->view, 0);
    }
    return true;
}

static bool batch(rw_plan *plan, rw_pass pass) {
    return rw_array_reserve(plan->stage->allocator, &plan->instances,
                            (size_t)plan->instances.count + plan->entries[pass].count) &&
           (pass == RW_PASS_BLENDED ? batch_by_depth(plan) : batch_by_kind(plan, pass));
}

static void start_afresh(rw_plan *plan, const rw_stage *stage, const rw_canvas *canvas) {
    plan->stage = stage;
    plan->view = canvas->view;
    plan->time = rw_engine_time(stage->engine)->now;
    plan->blends_srgb = rw_blends_in_srgb(stage);
    plan->groups_done = 0;
    plan->instances.count = 0;
    plan->kinds.count = 0;
    plan->kind_room.allocator = stage->allocator;
    rw_arena_reset(&plan->kind_room);
    rw_map_clear(&plan->kind_indices);
    rw_quads_start(&plan->quads, canvas);
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++) {
        plan->draws[pass].count = 0;
        plan->entries[pass].count = 0;
    }
}

rw_status rw_plan_make(rw_plan *plan, const rw_stage *stage, const rw_canvas *canvas) {
    start_afresh(plan, stage, canvas);
    rw_lights_choose(&plan->lights, stage, &plan->view, plan->blends_srgb);
    rw_shadows_fit(&plan->shadows, stage, &plan->view, plan->lights.sun_direction);

    rw_sieve sieve = {rw_view_volume(&plan->view), &plan->shadows};
    for (uint32_t i = 0; i < stage->drawables.count; i++) {
        if (!enter(plan, &sieve, i))
            return RW_NO_MEMORY;
    }
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++) {
        if (!batch(plan, pass))
            return RW_NO_MEMORY;
    }
    return finish_quads(plan) ? RW_OK : RW_NO_MEMORY;
}

void rw_plan_free(rw_plan *plan, const rw_allocator *allocator) {
    rw_quads_free(&plan->quads, allocator);
    rw_array_free(allocator, &plan->instances);
    rw_array_free(allocator, &plan->sorting_room);
    rw_array_free(allocator, &plan->kinds);
    rw_array_free(allocator, &plan->places);
    rw_map_free(allocator, &plan->kind_indices);
    rw_arena_free(&plan->kind_room);
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++) {
        rw_array_free(allocator, &plan->draws[pass]);
        rw_array_free(allocator, &plan->entries[pass]);
    }
}
