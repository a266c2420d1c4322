#include "modules/net/census.h"

#include "core/base/hash.h"
#include "rowan/extend/tree.h"
#include "rowan/world.h"

static void clear_entry(rw_census *census, rw_census_item *entry) {
    rw_free(census->allocator, entry->replica);
    *entry = (rw_census_item){0};
}

static void free_brood(rw_census *census, rw_brood *brood) {
    rw_free(census->allocator, brood->nodes);
    rw_free(census->allocator, brood->recipe);
}

void rw_census_free(rw_census *census) {
    for (uint32_t i = 0; i < census->entries.count; i++)
        clear_entry(census, &census->entries.items[i]);
    for (uint32_t i = 0; i < census->broods.count; i++)
        free_brood(census, &census->broods.items[i]);
    rw_array_free(census->allocator, &census->entries);
    rw_array_free(census->allocator, &census->broods);
}

rw_census_item *rw_census_entry(const rw_census *census, rw_node node) {
    if (node.index >= census->entries.count || !rw_node_is_valid(census->world, node))
        return NULL;
    rw_census_item *entry = &census->entries.items[node.index];
    return rw_node_equal(entry->node, node) ? entry : NULL;
}

uint64_t rw_census_id(const rw_census *census, rw_node node) {
    const rw_census_item *entry = rw_census_entry(census, node);
    return entry ? entry->id : 0;
}

uint32_t rw_census_seek(const rw_census *census, uint64_t id) {
    uint32_t low = 0;
    uint32_t high = census->broods.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const rw_brood *brood = &census->broods.items[middle];
        if (brood->first_id + brood->count <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

rw_node rw_census_node(const rw_census *census, uint64_t id) {
    uint32_t index = rw_census_seek(census, id);
    if (index == census->broods.count || id < census->broods.items[index].first_id)
        return (rw_node){0};
    const rw_brood *brood = &census->broods.items[index];
    rw_node node = brood->nodes[id - brood->first_id];
    return rw_node_is_valid(census->world, node) ? node : (rw_node){0};
}

static bool cover_every_slot(rw_census *census) {
    uint32_t top = rw_tree_slot_count(census->world);
    if (!rw_array_reserve(census->allocator, &census->entries, top))
        return false;
    while (census->entries.count < top)
        census->entries.items[census->entries.count++] = (rw_census_item){0};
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

static void enrol(rw_census *census, rw_brood *brood, rw_node node) {
    const char *name = rw_node_name(census->world, node);
    rw_census_item *entry = &census->entries.items[node.index];
    clear_entry(census, entry);
    *entry = (rw_census_item){.node = node, .id = brood->first_id + brood->living};
    brood->nodes[brood->living++] = node;
    brood->shape = rw_hash_text(brood->shape, name);
}

/* An empty brood takes an id too, so that no two start with the same. */
static rw_brood *add_brood(rw_census *census, rw_origin origin, uint64_t first_id, rw_node top) {
    const rw_world *world = census->world;
    rw_brood brood = {.origin = origin, .first_id = first_id};
    rw_node first = next_member(world, origin, top, (rw_node){0});
    for (rw_node node = first; !rw_node_is_null(node); node = next_member(world, origin, top, node))
        brood.count++;
    brood.count += brood.count == 0;
    uint32_t place = rw_census_seek(census, first_id);
    uint32_t later = census->broods.count - place;
    if ((later > 0 && census->broods.items[place].first_id < first_id + brood.count) ||
        !cover_every_slot(census) ||
        !rw_array_reserve(census->allocator, &census->broods, census->broods.count + 1))
        return NULL;
    brood.nodes = rw_alloc_zeroed(census->allocator, brood.count * sizeof(rw_node));
    if (!brood.nodes)
        return NULL;
    for (rw_node node = first; !rw_node_is_null(node); node = next_member(world, origin, top, node))
        enrol(census, &brood, node);
    rw_brood *added = &census->broods.items[place];
    memmove(added + 1, added, later * sizeof *added);
    *added = brood;
    census->broods.count++;
    if (later == 0)
        census->next_id = first_id + brood.count;
    return added;
}

static bool is_extinct(const rw_brood *brood) {
    return brood->origin == RW_FROM_SPAWN && brood->living == 0;
}

static void drop_broods(rw_census *census, bool drops_scene) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < census->broods.count; i++) {
        rw_brood *brood = &census->broods.items[i];
        if (!is_extinct(brood) && !(drops_scene && brood->origin == RW_FROM_SCENE)) {
            census->broods.items[kept++] = *brood;
            continue;
        }
        for (uint32_t j = 0; brood->living > 0 && j < brood->count; j++) {
            rw_census_item *survivor = rw_census_entry(census, brood->nodes[j]);
            if (survivor)
                clear_entry(census, survivor);
        }
        free_brood(census, brood);
    }
    census->broods.count = kept;
    census->extinct_count = 0;
}

void rw_census_tidy(rw_census *census) {
    if (census->extinct_count > census->broods.count / 2)
        drop_broods(census, false);
}

rw_brood *rw_census_add_start(rw_census *census) {
    return add_brood(census, RW_FROM_START, RW_ROOT_ID, rw_world_root(census->world));
}

rw_brood *rw_census_add_scene(rw_census *census, uint64_t first_id) {
    drop_broods(census, true);
    return add_brood(census, RW_FROM_SCENE, first_id, rw_world_root(census->world));
}

rw_brood *rw_census_add_spawn(rw_census *census, uint64_t first_id, rw_node root) {
    rw_brood *brood = add_brood(census, RW_FROM_SPAWN, first_id, root);
    if (brood)
        rw_census_bind(census, root);
    return brood;
}

static rw_census_item *entry_at(const rw_census *census, uint32_t slot) {
    return rw_census_entry(census, rw_tree_node_at(census->world, slot));
}

void rw_census_bind(rw_census *census, rw_node node) {
    const rw_world *world = census->world;
    for (uint32_t slot = node.index; slot;) {
        rw_census_item *entry = entry_at(census, slot);
        bool is_done = !entry || entry->bond == RW_BOUND_WHOLLY;
        if (!is_done)
            entry->bond = RW_BOUND_WHOLLY;
        slot = is_done ? rw_tree_skip_at(world, slot, node.index)
                       : rw_tree_next_at(world, slot, node.index);
    }
    for (uint32_t slot = rw_tree_parent_at(world, node.index); slot;
         slot = rw_tree_parent_at(world, slot)) {
        rw_census_item *entry = entry_at(census, slot);
        if (!entry || entry->bond != RW_UNBOUND)
            return;
        entry->bond = RW_BOUND_AS_HOLDER;
    }
}

bool rw_census_holds_bound(const rw_census *census, rw_node top) {
    for (uint32_t slot = top.index; slot; slot = rw_tree_next_at(census->world, slot, top.index)) {
        const rw_census_item *entry = entry_at(census, slot);
        if (entry && entry->bond != RW_UNBOUND)
            return true;
    }
    return false;
}

void rw_census_forget(rw_census *census, rw_census_item *entry) {
    rw_brood *brood = &census->broods.items[rw_census_seek(census, entry->id)];
    if (entry->bond != RW_UNBOUND)
        brood->nodes[entry->id - brood->first_id] = (rw_node){0};
    brood->living--;
    census->extinct_count += is_extinct(brood);
    clear_entry(census, entry);
}
