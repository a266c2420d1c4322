#include "plugins/render/plan.h"

#include "plugins/render/ground.h"

#include <string.h>

static const rw_ground *ground_of(const rw_stage *stage, const rw_drawable *drawable) {
    return drawable->mesh.kind == RW_MESH_PATCH ? &stage->grounds.items[drawable->ground] : NULL;
}

/* A drawable has one level of detail in every pass, or it would shadow itself. */
static rw_mesh_key mesh_for(const rw_stage *stage, const rw_drawable *drawable,
                            const rw_view *view) {
    if (drawable->mesh.kind == RW_MESH_PATCH)
        return rw_ground_mesh(ground_of(stage, drawable), drawable, view);
    if (drawable->mesh.kind != RW_MESH_ROUND)
        return drawable->mesh;
    const rw_affine *box = &drawable->box;
    double width = fmax(rw_vec3_length(rw_vec3_from_floats(box->x_axis)),
                        rw_vec3_length(rw_vec3_from_floats(box->z_axis)));
    double height = rw_vec3_length(rw_vec3_from_floats(box->y_axis));
    double curve = fmax(width, height * drawable->cap);
    double reach = fmax(width, height);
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

/* A bit for each cascade in which the drawable casts a shadow. */
static uint32_t cascades_of(const rw_drawable *drawable, const rw_shadows *shadows) {
    uint32_t cascades = 0;
    for (uint32_t i = 0; drawable->casts_shadow && i < shadows->count; i++) {
        if (rw_volume_touches_box(&shadows->cascades[i].casters, &drawable->box))
            cascades |= 1u << i;
    }
    return cascades;
}

static bool enter(rw_plan *plan, const rw_stage *stage, const rw_volume *volume, uint32_t index) {
    const rw_drawable *drawable = &stage->drawables.items[index];
    bool is_seen = rw_volume_touches_box(volume, &drawable->box);
    uint32_t cascades = cascades_of(drawable, &plan->shadows);
    if (!is_seen && !cascades)
        return true;
    rw_plan_entry entry = {.drawable = index, .mesh = mesh_for(stage, drawable, &plan->view)};
    entry.order = rw_mesh_number(entry.mesh) << 1 | drawable->mirrored;
    for (; cascades; cascades >>= 1, entry.cascade++) {
        if ((cascades & 1) &&
            !rw_array_push(stage->allocator, &plan->entries[RW_PASS_SHADOW], entry))
            return false;
    }
    if (!is_seen)
        return true;
    rw_pass pass = drawable->color.a < 1 ? RW_PASS_BLENDED : RW_PASS_OPAQUE;
    if (pass == RW_PASS_BLENDED)
        entry.order = farthest_first(rw_view_depth(&plan->view, drawable->box.position));
    return rw_array_push(stage->allocator, &plan->entries[pass], entry);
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

static rw_instance instance_of(const rw_drawable *drawable, const rw_ground *ground,
                               const rw_view *view, uint16_t cascade) {
    const rw_affine *box = ground ? &ground->grid : &drawable->box;
    return (rw_instance){
        .x_axis = box->x_axis,
        .y_axis = box->y_axis,
        .z_axis = box->z_axis,
        .position = rw_vec3_to_floats(rw_vec3_subtract(box->position, view->position)),
        .color = drawable->color,
        .cap = drawable->cap,
        .cascade = cascade,
        .first_cell = {drawable->first_column, drawable->first_row},
    };
}

/* Adds the plan's next instance to the pass's last draw, or starts another. */
static bool extend(rw_plan *plan, const rw_allocator *allocator, rw_pass pass, rw_draw draw) {
    uint32_t count = plan->draws[pass].count;
    if (count > 0) {
        rw_draw *last = &plan->draws[pass].items[count - 1];
        if (last->mirrored == draw.mirrored && last->ground == draw.ground &&
            last->quads_before == draw.quads_before &&
            rw_mesh_number(last->mesh) == rw_mesh_number(draw.mesh)) {
            last->count++;
            return true;
        }
    }
    return rw_array_push(allocator, &plan->draws[pass], draw);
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

static bool batch(rw_plan *plan, const rw_stage *stage, rw_pass pass) {
    const rw_allocator *allocator = stage->allocator;
    rw_plan_entry *entries = plan->entries[pass].items;
    uint32_t count = plan->entries[pass].count;
    if (!rw_array_reserve(allocator, &plan->sorting_room, count) ||
        !rw_array_reserve(allocator, &plan->instances, (size_t)plan->instances.count + count))
        return false;
    sort(entries, plan->sorting_room.items, count);
    for (uint32_t i = 0; i < count; i++) {
        const rw_drawable *drawable = &stage->drawables.items[entries[i].drawable];
        const rw_ground *ground = ground_of(stage, drawable);
        if (pass == RW_PASS_BLENDED &&
            !add_groups_before(plan, 0, rw_view_depth(&plan->view, drawable->box.position)))
            return false;
        rw_draw draw = {entries[i].mesh,
                        drawable->mirrored,
                        plan->instances.count,
                        1,
                        ground,
                        rw_quads_close_batches(&plan->quads)};
        if (!extend(plan, allocator, pass, draw))
            return false;
        plan->instances.items[plan->instances.count++] =
            instance_of(drawable, ground, &plan->view, entries[i].cascade);
    }
    return true;
}

rw_status rw_plan_make(rw_plan *plan, const rw_stage *stage, rw_canvas *canvas) {
    const rw_view *view = &canvas->view;
    rw_blending blending = stage->lighting.blending;
    plan->view = *view;
    plan->blends_srgb =
        blending == RW_BLENDING_AUTO ? stage->drawables.count == 0 : blending == RW_BLENDING_SRGB;
    plan->groups_done = 0;
    rw_quads_start(&plan->quads, canvas);
    if (!rw_layering_sort(&plan->layering, canvas))
        return RW_NO_MEMORY;
    plan->has_ground = stage->grounds.count > 0;
    plan->instances.count = 0;
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++) {
        plan->draws[pass].count = 0;
        plan->entries[pass].count = 0;
    }
    rw_lights_choose(&plan->lights, stage, view, plan->blends_srgb);
    rw_shadows_fit(&plan->shadows, stage, view, plan->lights.sun_direction);

    rw_volume volume = rw_view_volume(view);
    for (uint32_t i = 0; i < stage->drawables.count; i++) {
        if (!enter(plan, stage, &volume, i))
            return RW_NO_MEMORY;
    }
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++) {
        if (!batch(plan, stage, pass))
            return RW_NO_MEMORY;
    }
    return finish_quads(plan) ? RW_OK : RW_NO_MEMORY;
}

void rw_plan_free(rw_plan *plan, const rw_allocator *allocator) {
    rw_quads_free(&plan->quads, allocator);
    rw_layering_free(&plan->layering, allocator);
    rw_array_free(allocator, &plan->instances);
    rw_array_free(allocator, &plan->sorting_room);
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++) {
        rw_array_free(allocator, &plan->draws[pass]);
        rw_array_free(allocator, &plan->entries[pass]);
    }
}
