#include "core/tree/capacity.h"

#include "core/base/columns.h"
#include "core/ecs/lifecycle.h"
#include "core/tree/transforms.h"

static bool resize(rw_world *world, uint32_t capacity) {
    const rw_allocator *allocator = &world->ecs.allocator;
    size_t top = world->ecs.entities.top;
    world->ecs.head.current_count = 0;
    rw_labels *old_labels = world->labels;
    rw_labels *labels = NULL;
    if (!rw_column_resize(allocator, &labels, 0, capacity * sizeof *labels))
        return false;
    /* Row by row, so that nodes without labels never make those pages resident. */
    for (size_t slot = 0; slot < top; slot++) {
        if (world->links[slot].marks & RW_MARK_LABELLED)
            labels[slot] = old_labels[slot];
    }
    world->labels = labels;
    rw_column_free(allocator, old_labels);

    return rw_column_resize(allocator, &world->parents, top * sizeof(uint32_t),
                            capacity * sizeof(uint32_t)) &&
           rw_column_resize(allocator, &world->links, top * sizeof(rw_links),
                            capacity * sizeof(rw_links)) &&
           rw_column_resize(allocator, &world->doomed, world->doomed_count * sizeof(uint32_t),
                            capacity * sizeof(uint32_t)) &&
           rw_column_resize(allocator, &world->condemned, world->condemned_count * sizeof(rw_node),
                            capacity * sizeof(rw_node)) &&
           rw_transforms_resize(world, capacity) && rw_ecs_resize(&world->ecs, capacity);
}

rw_status rw_world_grow(rw_world *world, uint32_t more) {
    const rw_entities *entities = &world->ecs.entities;
    uint64_t needed = (uint64_t)entities->top - entities->free_count + more + world->promised_nodes;
    if (needed > 4ULL * RW_MAX_NODES)
        return RW_LIMIT;
    uint64_t capacity = (uint64_t)entities->capacity * 2;
    if (capacity < needed)
        capacity = needed;
    return resize(world, (uint32_t)capacity) ? RW_OK : RW_NO_MEMORY;
}
