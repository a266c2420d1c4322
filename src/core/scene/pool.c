#include "core/scene/pool.h"

#include "core/ecs/archetype.h"
#include "core/tree/capacity.h"
#include "core/tree/labels.h"

/* The private component of a pooled instance's root. */
typedef struct membership {
    rw_prefab *prefab;
} membership;

static rw_archetype *archetype_at(const rw_prefab *prefab, uint32_t index) {
    return index == prefab->compiled.root ? prefab->pool.root_archetype
                                          : prefab->compiled.nodes[index].archetype;
}

/* Changes by how many instances the world's spare room must stay above what others use. */
static void promise(rw_prefab *prefab, int64_t instances) {
    rw_world *world = prefab->library->world;
    const rw_template *compiled = &prefab->compiled;
    uint32_t change = (uint32_t)instances;
    uint32_t first = compiled->root != 0;
    prefab->pool.root_archetype->promised += change;
    for (uint32_t place = first + 1; place < compiled->bare_from; place++) {
        rw_archetype *archetype = compiled->nodes[compiled->order[place]].archetype;
        if (archetype->index != 0)
            archetype->promised += change;
    }
    world->promised_tags += change * compiled->tag_count;
    world->promised_nodes += change * (compiled->count - first);
    prefab->pool.promised += change;
}

static void on_detach(rw_world *world, rw_node node, void *data, void *user) {
    (void)world, (void)node, (void)user;
    rw_prefab *prefab = ((membership *)data)->prefab;
    if (!prefab)
        return;
    prefab->pool.in_use--;
    promise(prefab, 1);
}

rw_status rw_pools_register(rw_library *library) {
    static const rw_component_def def = {.key = "pool_membership",
                                         .scope = RW_SCOPE_PRIVATE,
                                         .size = sizeof(membership),
                                         .detach = on_detach};
    library->pooled = rw_component_find(library->world, def.key);
    return library->pooled ? RW_OK : rw_component_register(library->world, &def, &library->pooled);
}

void rw_pools_close(rw_library *library) {
    const rw_ecs *ecs = &library->world->ecs;
    for (uint32_t i = 0; i < ecs->archetypes.count; i++) {
        const rw_archetype *archetype = ecs->archetypes.items[i];
        const rw_column *column = rw_archetype_column(archetype, library->pooled);
        for (uint32_t row = 0; column && row < archetype->count; row++) {
            membership *member = rw_column_cell(column, row);
            if (member->prefab && member->prefab->library == library)
                member->prefab = NULL;
        }
    }
    for (uint32_t i = 0; i < library->prefabs.count; i++) {
        rw_prefab *prefab = library->prefabs.items[i];
        if (prefab->pool.promised > 0)
            promise(prefab, -(int64_t)prefab->pool.promised);
    }
}

static rw_status keep_promises(rw_prefab *prefab) {
    rw_library *library = prefab->library;
    rw_world *world = library->world;
    const rw_template *compiled = &prefab->compiled;
    /* A query may be walking the rows, which then grow when they are needed. */
    for (uint32_t i = compiled->root != 0; world->ecs.locks == 0 && i < compiled->count; i++) {
        if (!rw_archetype_reserve(&world->ecs, archetype_at(prefab, i), 0))
            return RW_NO_MEMORY;
    }
    if (!rw_labels_reserve_tags(world, 0) ||
        !rw_array_reserve(&world->ecs.allocator, &library->handles, compiled->count))
        return RW_NO_MEMORY;
    return rw_world_reserve(world, 0);
}

bool rw_pool_prepare(rw_prefab *prefab) {
    prefab->pool.root_archetype = rw_archetype_toggle(
        &prefab->library->world->ecs, prefab->compiled.nodes[prefab->compiled.root].archetype,
        prefab->library->pooled);
    return prefab->pool.root_archetype != NULL;
}

void rw_pool_take_over(rw_prefab *prefab, rw_prefab *old) {
    if (old->pool.capacity == 0 || old->state != RW_PREFAB_BUILT)
        return;
    if (old->pool.promised > 0)
        promise(old, -(int64_t)old->pool.promised);
    rw_pool pool = old->pool;
    pool.root_archetype = prefab->pool.root_archetype;
    pool.capacity = prefab->pool.capacity > pool.capacity ? prefab->pool.capacity : pool.capacity;
    prefab->pool = pool;
    rw_pool_fill(prefab);
}

rw_status rw_pool_fill(rw_prefab *prefab) {
    rw_pool *pool = &prefab->pool;
    if (pool->capacity <= pool->in_use + pool->promised)
        return RW_OK;
    /* No more than the world could ever hold. */
    uint32_t room = RW_MAX_NODES - prefab->library->world->promised_nodes % RW_MAX_NODES;
    uint32_t missing = pool->capacity - pool->in_use - pool->promised;
    if (missing > room / prefab->compiled.count)
        missing = room / prefab->compiled.count;
    if (!pool->root_archetype && !rw_pool_prepare(prefab))
        return RW_NO_MEMORY;
    promise(prefab, missing);
    rw_status status = keep_promises(prefab);
    if (status != RW_OK)
        promise(prefab, -(int64_t)missing);
    return status;
}

rw_status rw_pool_warm(rw_prefab *prefab, uint32_t capacity) {
    uint32_t before = prefab->pool.capacity;
    if (capacity > before)
        prefab->pool.capacity = capacity;
    rw_status status = rw_pool_fill(prefab);
    if (status != RW_OK)
        prefab->pool.capacity = before;
    return status;
}

rw_status rw_pool_release_room(rw_prefab *prefab) {
    rw_pool *pool = &prefab->pool;
    if (pool->promised == 0) {
        rw_status status = rw_pool_warm(prefab, pool->in_use * 2);
        if (status != RW_OK)
            return status;
    }
    if (pool->promised > 0)
        promise(prefab, -1);
    return RW_OK;
}

bool rw_pool_mark(rw_prefab *prefab, rw_node root) {
    rw_library *library = prefab->library;
    membership *cell = (membership *)rw_node_get(library->world, root, library->pooled);
    if (cell)
        cell->prefab = prefab;
    else if (rw_node_set(library->world, root, library->pooled, &(membership){prefab}) != RW_OK)
        return false;
    rw_pool *pool = &prefab->pool;
    if (++pool->in_use > pool->most_in_use)
        pool->most_in_use = pool->in_use;
    else
        pool->reused++;
    return true;
}
