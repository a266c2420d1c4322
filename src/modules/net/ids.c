#include "modules/net/ids.h"

#include "core/base/hash.h"
#include "rowan/extend/tree.h"
#include "rowan/world.h"

static void clear_entry(rw_net_ids *ids, rw_net_id_entry *entry) {
    rw_free(ids->allocator, entry->replica);
    *entry = (rw_net_id_entry){0};
}

static void free_subtree(rw_net_ids *ids, rw_net_subtree *subtree) {
    rw_free(ids->allocator, subtree->nodes);
    rw_free(ids->allocator, subtree->recipe);
}

void rw_net_ids_free(rw_net_ids *ids) {
    for (uint32_t i = 0; i < ids->entries.count; i++)
        clear_entry(ids, &ids->entries.items[i]);
    for (uint32_t i = 0; i < ids->subtrees.count; i++)
        free_subtree(ids, &ids->subtrees.items[i]);
    rw_array_free(ids->allocator, &ids->entries);
    rw_array_free(ids->allocator, &ids->subtrees);
}

rw_net_id_entry *rw_net_ids_entry(const rw_net_ids *ids, rw_node node) {
    if (node.index >= ids->entries.count || !rw_node_is_valid(ids->world, node))
        return NULL;
    rw_net_id_entry *entry = &ids->entries.items[node.index];
    return rw_node_equal(entry->node, node) ? entry : NULL;
}

uint64_t rw_net_ids_id(const rw_net_ids *ids, rw_node node) {
    const rw_net_id_entry *entry = rw_net_ids_entry(ids, node);
    return entry ? entry->id : 0;
}

uint32_t rw_net_ids_seek(const rw_net_ids *ids, uint64_t id) {
    uint32_t low = 0;
    uint32_t high = ids->subtrees.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const rw_net_subtree *subtree = &ids->subtrees.items[middle];
        if (subtree->first_id + subtree->count <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

rw_node rw_net_ids_node(const rw_net_ids *ids, uint64_t id) {
    uint32_t index = rw_net_ids_seek(ids, id);
    if (index == ids->subtrees.count || id < ids->subtrees.items[index].first_id)
        return (rw_node){0};
    const rw_net_subtree *subtree = &ids->subtrees.items[index];
    rw_node node = subtree->nodes[id - subtree->first_id];
    return rw_node_is_valid(ids->world, node) ? node : (rw_node){0};
}

static bool cover_every_slot(rw_net_ids *ids) {
    uint32_t top = rw_tree_slot_count(ids->world);
    if (!rw_array_reserve(ids->allocator, &ids->entries, top))
        return false;
    while (ids->entries.count < top)
        ids->entries.items[ids->entries.count++] = (rw_net_id_entry){0};
    return true;
}

/* The member after `node`, or for null the first. A scene's own nodes are those that are authored
 * and stand outside the autoloads. */
static rw_node next_member(const rw_world *world, rw_origin origin, rw_node top, rw_node node) {
    uint32_t slot =
        rw_node_is_null(node) ? top.index : rw_tree_next_at(world, node.index, top.index);
    if (origin == RW_FROM_SCENE && slot == RW_ROOT_SLOT)
        slot = rw_tree_next_at(world, slot, slot);
    while (origin != RW_FROM_SPAWN && slot > RW_ROOT_SLOT &&
           rw_node_is_authored(world, rw_tree_node_at(world, slot)) != (origin == RW_FROM_SCENE))
        slot = rw_tree_skip_at(world, slot, top.index);
    return slot ? rw_tree_node_at(world, slot) : (rw_node){0};
}

static void enrol(rw_net_ids *ids, rw_net_subtree *subtree, rw_node node) {
    const char *name = rw_node_name(ids->world, node);
    rw_net_id_entry *entry = &ids->entries.items[node.index];
    clear_entry(ids, entry);
    *entry = (rw_net_id_entry){.node = node, .id = subtree->first_id + subtree->living};
    subtree->nodes[subtree->living++] = node;
    subtree->shape = rw_hash_text(subtree->shape, name);
}

/* An empty subtree takes an id too, so that no two start with the same. */
static rw_net_subtree *add_subtree(rw_net_ids *ids, rw_origin origin, uint64_t first_id,
                                   rw_node top) {
    const rw_world *world = ids->world;
    rw_net_subtree subtree = {.origin = origin, .first_id = first_id};
    rw_node first = next_member(world, origin, top, (rw_node){0});
    for (rw_node node = first; !rw_node_is_null(node); node = next_member(world, origin, top, node))
        subtree.count++;
    subtree.count += subtree.count == 0;
    uint32_t place = rw_net_ids_seek(ids, first_id);
    uint32_t later = ids->subtrees.count - place;
    if ((later > 0 && ids->subtrees.items[place].first_id < first_id + subtree.count) ||
        !cover_every_slot(ids) ||
        !rw_array_reserve(ids->allocator, &ids->subtrees, ids->subtrees.count + 1))
        return NULL;
    subtree.nodes = rw_alloc_zeroed(ids->allocator, subtree.count * sizeof(rw_node));
    if (!subtree.nodes)
        return NULL;
    for (rw_node node = first; !rw_node_is_null(node); node = next_member(world, origin, top, node))
        enrol(ids, &subtree, node);
    rw_net_subtree *added = &ids->subtrees.items[place];
    memmove(added + 1, added, later * sizeof *added);
    *added = subtree;
    ids->subtrees.count++;
    if (later == 0)
        ids->next_id = first_id + subtree.count;
    return added;
}

static bool is_extinct(const rw_net_subtree *subtree) {
    return subtree->origin == RW_FROM_SPAWN && subtree->living == 0;
}

static void drop_subtrees(rw_net_ids *ids, bool drops_scene) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ids->subtrees.count; i++) {
        rw_net_subtree *subtree = &ids->subtrees.items[i];
        if (!is_extinct(subtree) && !(drops_scene && subtree->origin == RW_FROM_SCENE)) {
            ids->subtrees.items[kept++] = *subtree;
            continue;
        }
        for (uint32_t j = 0; subtree->living > 0 && j < subtree->count; j++) {
            rw_net_id_entry *survivor = rw_net_ids_entry(ids, subtree->nodes[j]);
            if (survivor)
                clear_entry(ids, survivor);
        }
        free_subtree(ids, subtree);
    }
    ids->subtrees.count = kept;
    ids->extinct_count = 0;
}

void rw_net_ids_tidy(rw_net_ids *ids) {
    if (ids->extinct_count > ids->subtrees.count / 2)
        drop_subtrees(ids, false);
}

rw_net_subtree *rw_net_ids_add_start(rw_net_ids *ids) {
    return add_subtree(ids, RW_FROM_START, RW_ROOT_ID, rw_world_root(ids->world));
}

rw_net_subtree *rw_net_ids_add_scene(rw_net_ids *ids, uint64_t first_id) {
    drop_subtrees(ids, true);
    return add_subtree(ids, RW_FROM_SCENE, first_id, rw_world_root(ids->world));
}

rw_net_subtree *rw_net_ids_add_spawn(rw_net_ids *ids, uint64_t first_id, rw_node root) {
    rw_net_subtree *subtree = add_subtree(ids, RW_FROM_SPAWN, first_id, root);
    if (subtree)
        rw_net_ids_bind(ids, root);
    return subtree;
}

static rw_net_id_entry *entry_at(const rw_net_ids *ids, uint32_t slot) {
    return rw_net_ids_entry(ids, rw_tree_node_at(ids->world, slot));
}

void rw_net_ids_bind(rw_net_ids *ids, rw_node node) {
    const rw_world *world = ids->world;
    for (uint32_t slot = node.index; slot;) {
        rw_net_id_entry *entry = entry_at(ids, slot);
        bool is_done = !entry || entry->bond == RW_BOUND_WHOLLY;
        if (!is_done)
            entry->bond = RW_BOUND_WHOLLY;
        slot = is_done ? rw_tree_skip_at(world, slot, node.index)
                       : rw_tree_next_at(world, slot, node.index);
    }
    for (uint32_t slot = rw_tree_parent_at(world, node.index); slot;
         slot = rw_tree_parent_at(world, slot)) {
        rw_net_id_entry *entry = entry_at(ids, slot);
        if (!entry || entry->bond != RW_UNBOUND)
            return;
        entry->bond = RW_BOUND_AS_HOLDER;
    }
}

bool rw_net_ids_holds_bound(const rw_net_ids *ids, rw_node top) {
    for (uint32_t slot = top.index; slot; slot = rw_tree_next_at(ids->world, slot, top.index)) {
        const rw_net_id_entry *entry = entry_at(ids, slot);
        if (entry && entry->bond != RW_UNBOUND)
            return true;
    }
    return false;
}

void rw_net_ids_forget(rw_net_ids *ids, rw_net_id_entry *entry) {
    rw_net_subtree *subtree = &ids->subtrees.items[rw_net_ids_seek(ids, entry->id)];
    if (entry->bond != RW_UNBOUND)
        subtree->nodes[entry->id - subtree->first_id] = (rw_node){0};
    subtree->living--;
    ids->extinct_count += is_extinct(subtree);
    clear_entry(ids, entry);
}
