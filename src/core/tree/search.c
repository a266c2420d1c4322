/* Paths, and searches by name and tag. */
#include "core/tree/hierarchy.h"
#include "core/tree/labels.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Sorting matches costs their depth for each comparison. Where they lie deeper than this, or
     * are more than one node in SHARE, a walk of the whole tree is quicker. */
    SHALLOW = 64,
    SHARE = 32,
};

size_t rw_node_path(const rw_world *world, rw_node node, char *path, size_t size) {
    uint32_t start = rw_world_has(world, node) ? node.index : 0;
    size_t length = 0;
    for (uint32_t slot = start; slot > RW_ROOT_SLOT; slot = world->parents[slot])
        length += strlen(rw_node_name(world, rw_world_node_at(world, slot))) + (slot != start);
    if (!path || size == 0)
        return length;

    size_t room = size - 1;
    size_t end = length;
    path[length < room ? length : room] = '\0';
    for (uint32_t slot = start; slot > RW_ROOT_SLOT; slot = world->parents[slot]) {
        if (slot != start && --end < room)
            path[end] = '/';
        const char *name = rw_node_name(world, rw_world_node_at(world, slot));
        size_t name_length = strlen(name);
        end -= name_length;
        if (end < room)
            memcpy(path + end, name, name_length < room - end ? name_length : room - end);
    }
    return length;
}

/* Walks the children and the bearers of the name side by side, and so costs the shorter list. */
static uint32_t child_named(rw_world *world, uint32_t parent, const char *text, size_t length) {
    const char *name = rw_intern_find(&world->ecs.strings, text, length);
    uint32_t bearer = name ? rw_interned_header(name)->first_named : 0;
    uint32_t best = 0;
    for (uint32_t child = world->links[parent].first; child && bearer;) {
        if (rw_labels_name(world, child) == name)
            return child;
        if (world->parents[bearer] == parent &&
            (!best || rw_tree_sibling_precedes(world, bearer, best)))
            best = bearer;
        child = world->links[child].next;
        bearer = world->labels[bearer].next_named;
    }
    return best;
}

rw_node rw_node_find(rw_world *world, rw_node node, const char *path) {
    if (!path || !rw_world_has(world, node))
        return (rw_node){0};
    uint32_t slot = path[0] == '/' ? RW_ROOT_SLOT : node.index;
    while (slot && *path) {
        size_t length = strcspn(path, "/");
        if (length == 2 && path[0] == '.' && path[1] == '.')
            slot = world->parents[slot];
        else if (length > 1 || (length == 1 && path[0] != '.'))
            slot = child_named(world, slot, path, length);
        path += length + (path[length] == '/');
    }
    return rw_world_node_at(world, slot);
}

/* Counts no further than one past SHALLOW. */
static uint32_t depth_of(const rw_world *world, uint32_t slot) {
    uint32_t depth = 0;
    for (; slot && depth <= SHALLOW; slot = world->parents[slot])
        depth++;
    return depth;
}

/* For two different, shallow, attached nodes. */
static bool precedes(rw_world *world, uint32_t first, uint32_t second) {
    const uint32_t *parents = world->parents;
    uint32_t first_depth = depth_of(world, first);
    uint32_t second_depth = depth_of(world, second);
    for (uint32_t depth = first_depth; depth > second_depth; depth--)
        first = parents[first];
    for (uint32_t depth = second_depth; depth > first_depth; depth--)
        second = parents[second];
    if (first == second)
        return first_depth < second_depth;
    while (parents[first] != parents[second]) {
        first = parents[first];
        second = parents[second];
    }
    return rw_tree_sibling_precedes(world, first, second);
}

static int compare_in_scene_order(const void *first, const void *second, void *world) {
    uint32_t first_slot = ((const rw_node *)first)->index;
    uint32_t second_slot = ((const rw_node *)second)->index;
    if (first_slot == second_slot)
        return 0;
    return precedes(world, first_slot, second_slot) ? -1 : 1;
}

bool rw_tree_sort_few(rw_world *world, rw_node *nodes, uint32_t count) {
    if (count > world->ecs.entities.live / SHARE + 2)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (depth_of(world, nodes[i].index) > SHALLOW)
            return false;
    }
    rw_sort_with(nodes, count, sizeof *nodes, compare_in_scene_order, world);
    return true;
}

/* The nodes that have a string as their name, or as a tag. */
typedef struct bearers {
    const char *label;
    bool is_tag;
} bearers;

static bool bears(const rw_world *world, bearers of, uint32_t slot) {
    return of.is_tag ? rw_labels_has_tag(world, slot, of.label)
                     : rw_labels_name(world, slot) == of.label;
}

static uint32_t first_cursor(bearers of) {
    const rw_interned *header = rw_interned_header(of.label);
    return of.is_tag ? header->first_tagged : header->first_named;
}

/* In any order, and then 0. */
static uint32_t next_bearer(const rw_world *world, bearers of, uint32_t *cursor) {
    uint32_t at = *cursor;
    if (at)
        *cursor = of.is_tag ? world->tag_links.items[at].next_tagged : world->labels[at].next_named;
    return at && of.is_tag ? world->tag_links.items[at].slot : at;
}

/* Gathers the attached bearers in `world->found`, in any order. False where a walk is quicker, or
 * memory runs out. */
static bool gather(rw_world *world, bearers of) {
    uint32_t budget = world->ecs.entities.live / SHARE + 2;
    bool any_is_deep = false;
    world->found.count = 0;
    for (uint32_t cursor = first_cursor(of), slot; (slot = next_bearer(world, of, &cursor));) {
        if (budget-- == 0)
            return false;
        if (world->links[slot].traits & RW_TRAIT_DETACHED)
            continue;
        any_is_deep |= depth_of(world, slot) > SHALLOW;
        if (!rw_array_push(&world->ecs.allocator, &world->found, rw_world_node_at(world, slot)))
            return false;
    }
    return world->found.count <= 1 || !any_is_deep;
}

static uint32_t walk_to_bearer(const rw_world *world, bearers of, uint32_t slot) {
    while (slot && !bears(world, of, slot))
        slot = rw_tree_next(world, slot, RW_ROOT_SLOT);
    return slot;
}

/* It leaves `world->found` alone, since a caller may be going through that. */
static uint32_t first_bearer(rw_world *world, bearers of) {
    uint32_t budget = world->ecs.entities.live / SHARE + 2;
    uint32_t best = 0;
    for (uint32_t cursor = first_cursor(of), slot; (slot = next_bearer(world, of, &cursor));) {
        if (budget-- == 0)
            return walk_to_bearer(world, of, RW_ROOT_SLOT);
        if (world->links[slot].traits & RW_TRAIT_DETACHED)
            continue;
        if (best && (depth_of(world, slot) > SHALLOW || depth_of(world, best) > SHALLOW))
            return walk_to_bearer(world, of, RW_ROOT_SLOT);
        if (!best || precedes(world, slot, best))
            best = slot;
    }
    return best;
}

rw_node rw_world_find(rw_world *world, const char *text) {
    if (!text || !*text)
        return (rw_node){0};
    uint32_t slot = rw_node_find(world, rw_world_root(world), text).index;
    const char *label = slot ? NULL : rw_intern_find(&world->ecs.strings, text, strlen(text));
    if (label)
        slot = first_bearer(world, (bearers){label, false});
    if (label && !slot)
        slot = first_bearer(world, (bearers){label, true});
    return rw_world_node_at(world, slot);
}

rw_status rw_world_find_tagged(rw_world *world, const char *tag, rw_nodes *found) {
    if (!found)
        return RW_INVALID;
    *found = (rw_nodes){0};
    bearers of = {tag ? rw_intern_find(&world->ecs.strings, tag, strlen(tag)) : NULL, true};
    if (!of.label)
        return RW_OK;
    if (!gather(world, of)) {
        world->found.count = 0;
        for (uint32_t slot = walk_to_bearer(world, of, RW_ROOT_SLOT); slot;) {
            if (!rw_array_push(&world->ecs.allocator, &world->found, rw_world_node_at(world, slot)))
                return RW_NO_MEMORY;
            slot = walk_to_bearer(world, of, rw_tree_next(world, slot, RW_ROOT_SLOT));
        }
    } else if (world->found.count > 1) {
        rw_sort_with(world->found.items, world->found.count, sizeof(rw_node),
                     compare_in_scene_order, world);
    }
    *found = (rw_nodes){world->found.items, world->found.count};
    return RW_OK;
}
