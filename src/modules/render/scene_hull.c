#include "modules/render/scene_hull.h"

#include "modules/render/list/gathering.h"
#include "rowan/extend/changes.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/tree.h"
#include "rowan/transform.h"

enum {
    RUN = 8,
    SIDES = 6,
};

static bool watch(rw_scene_hull *hull, const rw_render_list *list, uint32_t *index,
                  rw_component component, uint32_t movement) {
    const uint32_t events = RW_WATCH_VALUE | RW_WATCH_LOSS | RW_WATCH_DEATH | RW_WATCH_BOUNDS;
    if ((*index)++ < hull->watches.count)
        return true;
    hull->tree.count = 0;
    if (!rw_array_reserve(list->allocator, &hull->watches, *index) ||
        rw_watch_create(list->world, component, events | movement,
                        &hull->watches.items[*index - 1]) != RW_OK)
        return false;
    hull->watches.count++;
    return true;
}

static bool open_watches(rw_scene_hull *hull, const rw_render_list *list) {
    const rw_drawing *drawing = rw_engine_drawing(list->engine);
    uint32_t index = 0;
    bool is_open = watch(hull, list, &index, list->components.shape, RW_WATCH_MOVEMENT) &&
                   watch(hull, list, &index, list->components.mesh_renderer, RW_WATCH_MOVEMENT) &&
                   watch(hull, list, &index, list->field, RW_WATCH_MOVEMENT) &&
                   watch(hull, list, &index, list->components.color, 0) &&
                   watch(hull, list, &index, list->pose, 0);
    for (uint32_t i = 0; is_open && i < drawing->painters.count; i++) {
        if (drawing->painters.items[i].extent)
            is_open =
                watch(hull, list, &index, drawing->painters.items[i].component, RW_WATCH_MOVEMENT);
    }
    return is_open;
}

static void join(rw_hull *hull, const rw_hull *later) {
    if (!later->has_boxes)
        return;
    for (int i = 0; i < SIDES; i++) {
        if (!hull->has_boxes || later->reaches[i] > hull->reaches[i])
            hull->reaches[i] = later->reaches[i];
    }
    hull->first = hull->has_boxes ? hull->first : later->first;
    hull->has_solids |= later->has_solids;
    hull->has_boxes = true;
}

static void add_box(rw_hull *run, const rw_framing *start, const rw_affine *box, bool is_solid) {
    rw_hull own = {.first = box->position, .has_boxes = true, .has_solids = is_solid};
    for (int i = 0; i < SIDES; i++) {
        rw_vec3 normal = start->hull.sides[i].normal;
        own.reaches[i] = rw_vec3_dot(box->position, normal) + rw_box_reach(box, normal);
    }
    join(run, &own);
}

static void add_slot(rw_hull *run, const rw_framing *start, rw_render_list *list, uint32_t slot) {
    const rw_affine *affines = rw_world_affines(list->world);
    list->drawables.count = list->grounds.count = list->poses.count = 0;
    for (rw_solid_source source = RW_SOLID_SHAPE; source <= RW_SOLID_GROUND; source++)
        rw_render_list_add_slot(list, affines, slot, source);
    for (uint32_t i = 0; i < list->drawables.count; i++)
        add_box(run, start, &list->drawables.items[i].box, true);
    const rw_drawing *drawing = rw_engine_drawing(list->engine);
    for (uint32_t i = 0; i < drawing->painters.count; i++) {
        const rw_painter *painter = &drawing->painters.items[i];
        rw_rect rect;
        if (!painter->extent || !rw_tree_component_at(list->world, slot, painter->component) ||
            !painter->extent(rw_tree_node_at(list->world, slot), &rect, painter->user))
            continue;
        rw_affine box = rw_box_of_rect(&affines[slot], rect);
        if (rw_box_has_size(&box))
            add_box(run, start, &box, false);
    }
}

static void refresh(rw_scene_hull *hull, rw_render_list *list, uint32_t index) {
    rw_hull *own = &hull->tree.items[index];
    uint32_t runs = hull->tree.count / 2;
    if (!own->is_stale)
        return;
    *own = (rw_hull){0};
    for (uint32_t half = 2 * index; index < runs && half < 2 * index + 2; half++) {
        refresh(hull, list, half);
        join(own, &hull->tree.items[half]);
    }
    uint32_t slots = rw_tree_slot_count(list->world);
    for (uint32_t i = 0; index >= runs && i < RUN; i++) {
        uint32_t slot = (index - runs) * RUN + i;
        if (slot >= RW_ROOT_SLOT && slot < slots)
            add_slot(own, &hull->start, list, slot);
    }
}

static bool start_over(rw_scene_hull *hull, const rw_render_list *list, const rw_framing *start) {
    uint32_t runs = 1;
    while (runs * RUN < rw_tree_slot_count(list->world))
        runs *= 2;
    hull->tree.count = 0;
    hull->start = *start;
    if (!rw_array_reserve(list->allocator, &hull->tree, 2 * (size_t)runs))
        return false;
    while (hull->tree.count < 2 * runs)
        hull->tree.items[hull->tree.count++] = (rw_hull){.is_stale = true};
    return true;
}

/* NULL when memory runs out. */
static const rw_hull *update(rw_scene_hull *hull, rw_render_list *list, const rw_framing *start) {
    uint64_t generation = rw_assets_generation(rw_engine_assets(list->engine));
    const rw_view *last = &hull->start.view;
    bool is_current = hull->tree.count / 2 * RUN >= rw_tree_slot_count(list->world) &&
                      generation == hull->asset_generation &&
                      last->orthographic == start->view.orthographic &&
                      last->half_size.x == start->view.half_size.x;
    hull->asset_generation = generation;
    if (!is_current && !start_over(hull, list, start))
        return NULL;
    rw_hull *tree = hull->tree.items;
    for (uint32_t i = 0; i < hull->watches.count; i++) {
        rw_slots slots = rw_watch_take_slots(hull->watches.items[i]);
        for (uint32_t j = 0; j < slots.count; j++) {
            for (uint32_t index = hull->tree.count / 2 + slots.items[j] / RUN;
                 index > 0 && !tree[index].is_stale; index /= 2)
                tree[index].is_stale = true;
        }
    }
    refresh(hull, list, 1);
    hull->tree.count = list->failed ? 0 : hull->tree.count;
    return list->failed ? NULL : &tree[1];
}

rw_status rw_scene_hull_view(rw_scene_hull *hull, rw_render_list *list, rw_vec2 screen,
                             rw_view *view) {
    rw_render_list_start(list);
    rw_framing framing = rw_framing_start(screen, hull->start.view.orthographic);
    const rw_hull *whole = open_watches(hull, list) ? update(hull, list, &framing) : NULL;
    if (whole && whole->has_boxes && whole->has_solids == framing.view.orthographic) {
        framing = rw_framing_start(screen, !whole->has_solids);
        whole = update(hull, list, &framing);
    }
    if (whole && whole->has_boxes)
        rw_framing_enclose(&framing, whole->reaches, whole->first);
    else
        framing = rw_framing_start(screen, false);
    *view = rw_framing_view(&framing);
    return whole ? RW_OK : RW_NO_MEMORY;
}

void rw_scene_hull_free(rw_scene_hull *hull, const rw_allocator *allocator) {
    rw_array_free(allocator, &hull->watches);
    rw_array_free(allocator, &hull->tree);
}
