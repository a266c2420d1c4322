#include "modules/ui/size_cache.h"

#include "rowan/extend/changes.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/tree.h"

enum {
    DEEPEST = 48, /* widgets within widgets; past this, the whole layout is worked out */
};

typedef struct job {
    rw_size_cache *cache;
    rw_layout *layout;
} job;

static rw_cached_widget *cached_at(const rw_size_cache *cache, uint32_t slot) {
    return slot < cache->widgets.count ? cache->widgets.items[slot] : NULL;
}

/* NULL when memory runs out. */
static rw_cached_widget *cache_slot(const job *work, uint32_t slot) {
    rw_size_cache *cache = work->cache;
    while (cache->widgets.count <= slot) {
        if (!rw_array_push(work->layout->allocator, &cache->widgets, NULL))
            return NULL;
    }
    if (!cache->widgets.items[slot])
        cache->widgets.items[slot] =
            rw_alloc_zeroed(work->layout->allocator, sizeof(rw_cached_widget));
    return cache->widgets.items[slot];
}

/* As in a whole layout, its row says whether it takes part. */
static bool is_widget(const job *work, uint32_t slot) {
    return rw_tree_component_at(work->layout->world, slot, work->layout->widget) != NULL;
}

static uint32_t widget_above(const job *work, uint32_t slot) {
    do
        slot = rw_tree_parent_at(work->layout->world, slot);
    while (slot && !is_widget(work, slot));
    return slot;
}

/* Goes back to how things stood before the child at `index`. */
static void rewind_axis(const rw_size_cache *cache, rw_cached_widget *own, int axis,
                        uint32_t index) {
    rw_cached_axis *along = &own->axes[axis];
    const rw_cached_axis *child = index > 0 && index < own->children.count
                                      ? &cached_at(cache, own->children.items[index])->axes[axis]
                                      : &(const rw_cached_axis){0};
    along->is_measured = along->has_room = false;
    if (index < along->taken_in) {
        along->taken_in = index;
        along->contents = child->earlier;
    }
    if (index < along->placed_count) {
        along->placed_count = index;
        along->placed = child->placed_earlier;
    }
}

/* Its children from `index` on have changed, and so it and those above it may have. */
static void rewind_upward(const rw_size_cache *cache, rw_cached_widget *own, uint32_t index) {
    for (; own; index = own->index, own = cached_at(cache, own->parent)) {
        for (int axis = 0; axis < RW_AXES; axis++)
            rewind_axis(cache, own, axis, index);
    }
}

/* The room that a child takes depends on its parent. */
static void forget_rooms(const rw_size_cache *cache, rw_cached_widget *own, int axis) {
    rewind_axis(cache, own, axis, 0);
    for (uint32_t i = 0; i < own->children.count; i++)
        cached_at(cache, own->children.items[i])->axes[axis].has_room = false;
}

static void forget_children(const rw_size_cache *cache, rw_cached_widget *own) {
    if (!own || !own->has_children)
        return;
    for (int axis = 0; axis < RW_AXES; axis++)
        forget_rooms(cache, own, axis);
    rewind_upward(cache, own, 0);
    while (own->children.count > 0)
        cached_at(cache, own->children.items[--own->children.count])->parent = 0;
    own->has_children = false;
}

static void leave(const rw_size_cache *cache, uint32_t slot) {
    rw_cached_widget *own = cached_at(cache, slot);
    forget_children(cache, own);
    if (own)
        forget_children(cache, cached_at(cache, own->parent));
}

static bool add_child(const job *work, uint32_t parent, uint32_t slot) {
    rw_cached_widget *above = cached_at(work->cache, parent);
    rw_cached_widget *own = cache_slot(work, slot);
    if (!own || !rw_array_push(work->layout->allocator, &above->children, slot))
        return false;
    own->parent = parent;
    own->index = above->children.count - 1;
    own->axes[0].has_room = own->axes[1].has_room = false;
    return true;
}

static bool comes_last(const job *work, const rw_cached_widget *above, uint32_t slot) {
    rw_world *world = work->layout->world;
    if (above->children.count == 0)
        return true;
    rw_node pair[] = {rw_tree_node_at(world, above->children.items[above->children.count - 1]),
                      rw_tree_node_at(world, slot)};
    if (!rw_node_takes_part(world, pair[0]) || !rw_node_takes_part(world, pair[1]))
        return false;
    rw_tree_sort(world, pair, 2);
    return pair[1].index == slot;
}

/* A new last child leaves what is known of the others. */
static void join(const job *work, uint32_t slot) {
    const rw_cached_widget *own = cached_at(work->cache, slot);
    if ((own && own->parent) || !is_widget(work, slot))
        return;
    uint32_t parent = widget_above(work, slot);
    rw_cached_widget *above = cached_at(work->cache, parent);
    if (!above || !above->has_children)
        return;
    if (comes_last(work, above, slot) && add_child(work, parent, slot))
        rewind_upward(work->cache, above, above->children.count - 1);
    else
        forget_children(work->cache, above);
}

static void note_written(const job *work, uint32_t slot) {
    rw_cached_widget *own = cached_at(work->cache, slot);
    if (!own)
        return;
    if (!is_widget(work, slot)) {
        leave(work->cache, slot);
        return;
    }
    for (int axis = 0; axis < RW_AXES; axis++)
        forget_rooms(work->cache, own, axis);
    rewind_upward(work->cache, own, 0);
}

static void forget_all(rw_size_cache *cache, const rw_allocator *allocator) {
    while (cache->widgets.count > 0) {
        rw_cached_widget *own = cache->widgets.items[--cache->widgets.count];
        if (own)
            rw_array_free(allocator, &own->children);
        rw_free(allocator, own);
    }
}

static rw_status catch_up(const job *work) {
    rw_size_cache *cache = work->cache;
    const rw_layout *layout = work->layout;
    const uint32_t structure = RW_WATCH_LOSS | RW_WATCH_DEATH | RW_WATCH_PARENT | RW_WATCH_ORDER;
    if ((!cache->values &&
         rw_watch_create(layout->world, layout->widget, RW_WATCH_VALUE, &cache->values) != RW_OK) ||
        (!cache->structure &&
         rw_watch_create(layout->world, layout->widget, structure, &cache->structure) != RW_OK))
        return RW_NO_MEMORY;
    uint64_t generation = rw_assets_generation(rw_engine_assets(layout->engine));
    if (generation != cache->asset_generation || layout->screen.x != cache->screen.x ||
        layout->screen.y != cache->screen.y)
        forget_all(cache, layout->allocator);
    cache->asset_generation = generation;
    cache->screen = layout->screen;

    rw_slots moved = rw_watch_take_slots(cache->structure);
    rw_slots written = rw_watch_take_slots(cache->values);
    for (uint32_t i = 0; i < moved.count; i++)
        leave(cache, moved.items[i]);
    for (uint32_t i = 0; i < written.count; i++)
        note_written(work, written.items[i]);
    for (uint32_t i = 0; i < moved.count; i++)
        join(work, moved.items[i]);
    for (uint32_t i = 0; i < written.count; i++)
        join(work, written.items[i]);
    return RW_OK;
}

static bool list_children(const job *work, uint32_t top) {
    const rw_world *world = work->layout->world;
    rw_cached_widget *own = cached_at(work->cache, top);
    own->has_children = true;
    for (uint32_t slot = rw_tree_next_at(world, top, top); slot;) {
        if (!is_widget(work, slot)) {
            slot = rw_tree_next_at(world, slot, top);
        } else if (add_child(work, top, slot)) {
            slot = rw_tree_skip_at(world, slot, top);
        } else {
            forget_children(work->cache, own);
            return false;
        }
    }
    return true;
}

static rw_widget_box box_at(const job *work, uint32_t slot, rw_widget_box *parent) {
    return rw_box_make(work->layout, rw_tree_node_at(work->layout->world, slot), parent);
}

static bool measure(const job *work, rw_widget_box *box, int axis, int depth);

/* Settles its width, on which its height depends. */
static bool settle_width(const job *work, rw_widget_box *box, int depth) {
    if (!measure(work, box, 0, depth))
        return false;
    rw_box_stretch(work->layout, box, 0);
    return true;
}

static bool find_room(const job *work, rw_widget_box *parent, uint32_t slot, int axis, int depth) {
    rw_cached_widget *own = cached_at(work->cache, slot);
    if (own->axes[axis].has_room)
        return true;
    rw_widget_box box = box_at(work, slot, parent);
    if ((axis == 1 && !settle_width(work, &box, depth)) || !measure(work, &box, axis, depth))
        return false;
    own->is_visible = box.widget->visible;
    own->axes[axis].room = rw_box_room_taken(&box, axis);
    own->axes[axis].has_room = true;
    return true;
}

/* False if it is too deep, or memory runs out. */
static bool measure(const job *work, rw_widget_box *box, int axis, int depth) {
    rw_cached_widget *own = depth < DEEPEST ? cache_slot(work, box->node.index) : NULL;
    if (!own || (!own->has_children && !list_children(work, box->node.index)))
        return false;
    if (own->scale != box->scale)
        forget_rooms(work->cache, own, 0);
    if (own->scale != box->scale || (axis == 1 && own->width != box->size[0]))
        forget_rooms(work->cache, own, 1);
    own->scale = box->scale;
    own->width = axis == 1 ? box->size[0] : own->width;

    rw_cached_axis *along = &own->axes[axis];
    for (; along->taken_in < own->children.count; along->taken_in++) {
        uint32_t slot = own->children.items[along->taken_in];
        rw_cached_widget *child = cached_at(work->cache, slot);
        if (!find_room(work, box, slot, axis, depth + 1))
            return false;
        child->axes[axis].earlier = along->contents;
        if (child->is_visible)
            rw_box_take_in(box, axis, child->axes[axis].room, &along->contents);
    }
    if (!along->is_measured) {
        box->contents[axis] = along->contents;
        rw_box_measure(box, axis);
        along->size = box->size[axis];
        along->is_measured = true;
    }
    box->size[axis] = along->size;
    return true;
}

/* What the siblings before a box take up of their measured parent, once they have stretched. */
static rw_stacking placed_before(const job *work, const rw_widget_box *box, int axis) {
    const rw_cached_widget *own = cached_at(work->cache, box->node.index);
    rw_cached_widget *above = cached_at(work->cache, box->parent->node.index);
    rw_cached_axis *along = &above->axes[axis];
    if (along->placed_in != box->parent->size[axis] && along->has_stretched)
        along->placed_count = 0;
    if (along->placed_count == 0) {
        along->placed = (rw_stacking){0};
        along->has_stretched = false;
    }
    along->placed_in = box->parent->size[axis];
    for (; along->placed_count <= own->index; along->placed_count++) {
        uint32_t slot = above->children.items[along->placed_count];
        rw_cached_axis *child = &cached_at(work->cache, slot)->axes[axis];
        const rw_widget *widget =
            rw_tree_component_at(work->layout->world, slot, work->layout->widget);
        rw_widget_box sibling = {.widget = (rw_widget *)widget, .parent = box->parent};
        sibling.size[axis] = child->size;
        rw_box_stretch(work->layout, &sibling, axis);
        along->has_stretched |= widget->stretch[axis] > 0;
        child->placed_earlier = along->placed;
        if (widget->visible)
            rw_box_take_in(box->parent, axis, sibling.size[axis], &along->placed);
    }
    return own->axes[axis].placed_earlier;
}

static bool find_rect(const job *work, uint32_t slot, rw_rect *rect) {
    uint32_t chain[DEEPEST];
    int count = 0;
    for (; slot && count < DEEPEST; slot = widget_above(work, slot))
        chain[count++] = slot;
    if (slot || count == 0)
        return false;
    rw_widget_box boxes[DEEPEST];
    for (int depth = 0; depth < count; depth++) {
        rw_widget_box *box = &boxes[depth];
        *box = box_at(work, chain[count - 1 - depth], depth > 0 ? box - 1 : NULL);
        for (int axis = 0; axis < RW_AXES; axis++) {
            if (!measure(work, box, axis, depth))
                return false;
            rw_box_stretch(work->layout, box, axis);
            rw_stacking earlier = rw_box_stacks_along(box->parent, axis)
                                      ? placed_before(work, box, axis)
                                      : (rw_stacking){0};
            rw_box_place(work->layout, box, axis, &earlier);
        }
        *rect = box->rect;
    }
    return true;
}

rw_status rw_size_cache_rect(rw_size_cache *cache, rw_layout *layout, rw_vec2 screen, rw_node node,
                             rw_rect *rect) {
    const job work = {cache, layout};
    if (!is_widget(&work, node.index))
        return RW_NOT_FOUND;
    layout->screen = screen;
    if (catch_up(&work) == RW_OK && find_rect(&work, node.index, rect))
        return RW_OK;
    if (!rw_layout_update(layout, screen))
        return RW_NO_MEMORY;
    const rw_widget_box *box = rw_layout_box_of(layout, node);
    if (box)
        *rect = box->rect;
    return box ? RW_OK : RW_NOT_FOUND;
}

void rw_size_cache_free(rw_size_cache *cache, const rw_allocator *allocator) {
    forget_all(cache, allocator);
    rw_array_free(allocator, &cache->widgets);
}
