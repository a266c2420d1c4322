#include "modules/render/retained/retained.h"

#include "modules/render/list/gathering.h"
#include "rowan/extend/changes.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/tree.h"
#include "rowan/transform.h"

#include <string.h>

/* A slot's state is one of these with a number: of its first resting solid, or of its moving node.
 */
enum {
    ABSENT = 0,
    RESTING = 1 << 28,
    MOVING = 2 << 28, /* but not lately */
    HAS_MOVED = 3 << 28,
    TO_REST = 4 << 28, /* these two are in `changed` */
    TO_MOVE = 5 << 28,
    NUMBER = RESTING - 1,
};

enum {
    UPDATES_TO_REST = 32,
    MOVEMENT_WATCHES = 2, /* the last ones */
};

static uint32_t kind_of(uint32_t state) {
    return state & ~(uint32_t)NUMBER;
}

static bool open_watches(rw_retained *retained, const rw_render_list *list) {
    const rw_render_components *components = &list->components;
    const uint32_t written = RW_WATCH_VALUE | RW_WATCH_LOSS;
    const struct {
        rw_component component;
        uint32_t events;
    } wanted[RW_RETAINED_WATCHES] = {{components->shape, written | RW_WATCH_DEATH},
                                     {components->mesh_renderer, written | RW_WATCH_DEATH},
                                     {components->color, written},
                                     {components->material, written},
                                     {list->pose, written},
                                     {components->shape, RW_WATCH_MOVEMENT},
                                     {components->mesh_renderer, RW_WATCH_MOVEMENT}};
    for (size_t i = 0; i < RW_COUNT(wanted); i++) {
        if (!retained->watches[i] &&
            rw_watch_create(list->world, wanted[i].component, wanted[i].events,
                            &retained->watches[i]) != RW_OK)
            return false;
    }
    return true;
}

static void clear(rw_retained *retained, const rw_allocator *allocator) {
    rw_resting_clear(&retained->resting, allocator);
    retained->moving.count = retained->states.count = retained->changed.count = 0;
    retained->moving_shapes = retained->moving_models = 0;
}

static void remove_moving(rw_retained *retained, uint32_t number) {
    rw_moving_node *node = &retained->moving.items[number];
    if (node->group)
        rw_group_leave(node->group);
    retained->moving_shapes -= node->group != NULL;
    retained->moving_models -= node->has_model;
    *node = retained->moving.items[--retained->moving.count];
    uint32_t *state = &retained->states.items[node->slot];
    *state = kind_of(*state) | number;
}

/* `changed` has room for every slot. */
static void take_out(rw_retained *retained, const rw_allocator *allocator, uint32_t slot,
                     uint32_t next_state) {
    uint32_t state = retained->states.items[slot];
    if (state >= TO_REST)
        return;
    if (state >= MOVING)
        remove_moving(retained, state & NUMBER);
    else
        rw_resting_remove(&retained->resting, allocator, state & NUMBER);
    retained->states.items[slot] = state == ABSENT ? TO_REST : next_state;
    retained->changed.items[retained->changed.count++] = slot;
}

static void take_in_watches(rw_retained *retained, const rw_allocator *allocator) {
    uint32_t *states = retained->states.items;
    for (size_t i = 0; i < RW_RETAINED_WATCHES; i++) {
        rw_slots slots = rw_watch_take_slots(retained->watches[i]);
        bool is_movement = i >= RW_RETAINED_WATCHES - MOVEMENT_WATCHES;
        for (const uint32_t *slot = slots.items; slot < slots.items + slots.count; slot++) {
            if (is_movement && states[*slot] >= MOVING && states[*slot] < TO_REST)
                states[*slot] |= HAS_MOVED;
            else if (!is_movement || states[*slot] != ABSENT)
                take_out(retained, allocator, *slot, TO_MOVE);
        }
    }
}

static void take_out_the_still(rw_retained *retained, const rw_allocator *allocator) {
    for (uint32_t i = retained->moving.count; i-- > 0;) {
        uint32_t slot = retained->moving.items[i].slot;
        if (kind_of(retained->states.items[slot]) == MOVING)
            take_out(retained, allocator, slot, TO_REST);
        else
            retained->states.items[slot] = MOVING | i;
    }
}

static bool add_moving(rw_retained *retained, rw_render_list *list, uint32_t slot) {
    static const rw_affine unmoved = {.x_axis.x = 1, .y_axis.y = 1, .z_axis.z = 1};
    const rw_shape *shape = rw_tree_component_at(list->world, slot, list->components.shape);
    rw_solid_node owner = rw_solid_node_at(list, slot, &unmoved);
    rw_moving_node node = {
        .color = owner.color,
        .slot = slot,
        .has_model =
            rw_tree_component_at(list->world, slot, list->components.mesh_renderer) != NULL};
    list->drawables.count = 0;
    if (shape)
        rw_render_list_add_shape(list, &owner, shape);
    if (list->drawables.count > 0) {
        node.form = rw_shape_form_of(shape);
        node.group = rw_group_join(&retained->resting, list, list->drawables.items);
        list->failed |= !node.group;
    }
    retained->states.items[slot] = HAS_MOVED | retained->moving.count;
    retained->moving_shapes += node.group != NULL;
    retained->moving_models += node.has_model;
    return rw_array_push(list->allocator, &retained->moving, node);
}

static bool put_in(rw_retained *retained, rw_render_list *list, const rw_affine *affines,
                   uint32_t slot) {
    const rw_world *world = list->world;
    uint32_t *state = &retained->states.items[slot];
    bool has_model = rw_tree_component_at(world, slot, list->components.mesh_renderer);
    if (!has_model && !rw_tree_component_at(world, slot, list->components.shape)) {
        *state = ABSENT;
        return true;
    }
    if (*state == TO_MOVE ||
        (has_model && rw_node_get(world, rw_tree_node_at(world, slot), list->pose)))
        return add_moving(retained, list, slot);
    list->drawables.count = list->poses.count = 0;
    rw_render_list_add_slot(list, affines, slot, RW_SOLID_SHAPE);
    rw_render_list_add_slot(list, affines, slot, RW_SOLID_MODEL);
    if (list->poses.count > 0)
        return add_moving(retained, list, slot);
    uint32_t first = 0;
    for (uint32_t i = 0; i < list->drawables.count; i++) {
        if (!rw_resting_add(&retained->resting, list, &list->drawables.items[i], &first))
            return false;
    }
    *state = RESTING | first;
    return true;
}

static bool take_out_changes(rw_retained *retained, const rw_render_list *list) {
    const rw_allocator *allocator = list->allocator;
    uint32_t known = retained->states.count;
    uint32_t slots = rw_tree_slot_count(list->world);
    if (!open_watches(retained, list) || !rw_array_reserve(allocator, &retained->states, slots) ||
        !rw_array_reserve(allocator, &retained->changed, slots))
        return false;
    memset(retained->states.items + known, 0, (slots - known) * sizeof(uint32_t));
    retained->states.count = slots;
    for (uint32_t slot = RW_ROOT_SLOT; known == 0 && slot < slots; slot++)
        take_out(retained, allocator, slot, TO_REST);
    take_in_watches(retained, allocator);
    if (++retained->updates % UPDATES_TO_REST == 0)
        take_out_the_still(retained, allocator);
    return true;
}

static bool put_in_changes(rw_retained *retained, rw_render_list *list, const rw_affine *affines) {
    for (uint32_t i = 0; i < retained->changed.count; i++) {
        if (!put_in(retained, list, affines, retained->changed.items[i]))
            return false;
    }
    retained->changed.count = list->drawables.count = list->poses.count = 0;
    return !list->failed && rw_resting_finish(&retained->resting, list->allocator);
}

/* What a component names is not evicted, but a model's file may have been loaded by another name.
 */
void rw_retained_forget(rw_retained *retained, const rw_arena *memory) {
    const rw_records *groups = &retained->resting.groups;
    for (uint32_t i = 0; !retained->has_lost_asset && i < groups->all.count; i++) {
        const rw_solid_group *group = (const rw_solid_group *)groups->all.items[i];
        retained->has_lost_asset =
            group->record.users > 0 && group->kind.primitive &&
            (rw_arena_holds(memory, group->kind.primitive) || rw_arena_holds(memory, group->base));
    }
}

rw_status rw_retained_update(rw_retained *retained, rw_render_list *list) {
    uint64_t generation = rw_assets_generation(rw_engine_assets(list->engine));
    if (generation != retained->asset_generation || retained->has_lost_asset)
        clear(retained, list->allocator);
    retained->asset_generation = generation;
    retained->has_lost_asset = false;
    rw_resting_start(&retained->resting, list->allocator);
    const rw_affine *affines = rw_world_affines(list->world);
    if (!take_out_changes(retained, list) || !put_in_changes(retained, list, affines)) {
        clear(retained, list->allocator);
        return RW_NO_MEMORY;
    }
    for (uint32_t i = 0; retained->moving_models > 0 && i < retained->moving.count; i++) {
        if (retained->moving.items[i].has_model)
            rw_render_list_add_slot(list, affines, retained->moving.items[i].slot, RW_SOLID_MODEL);
    }
    return list->failed ? RW_NO_MEMORY : RW_OK;
}

void rw_retained_free(rw_retained *retained, const rw_allocator *allocator) {
    clear(retained, allocator);
    rw_array_free(allocator, &retained->moving);
    rw_array_free(allocator, &retained->states);
    rw_array_free(allocator, &retained->changed);
}
