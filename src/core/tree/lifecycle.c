/* Makes and destroys a world. */
#include "core/ecs/lifecycle.h"
#include "core/base/columns.h"
#include "core/ecs/components.h"
#include "core/ecs/watch.h"
#include "core/tree/capacity.h"
#include "core/tree/hierarchy.h"
#include "core/tree/transforms.h"

enum {
    FIRST_ROOM = 255
}; /* slot 0 makes it a power of two */

rw_world_options rw_default_world_options(void) {
    return (rw_world_options){.allocator = rw_default_allocator(),
                              .files = rw_default_files(),
                              .reporter = rw_default_reporter(),
                              .threads = 1,
                              .vectorize = true};
}

static bool plant_root(rw_world *world) {
    if (!rw_ecs_init(&world->ecs) || rw_world_grow(world, FIRST_ROOM) != RW_OK)
        return false;
    world->parents[0] = 0;
    world->links[0] = (rw_links){0};
    rw_transforms_init(world);
    rw_tree_sprout(world, 0, 0, &world->transforms.locals[0]);
    /* From here on, whatever hangs under slot 0 is detached. */
    world->links[0].traits = RW_TRAIT_DETACHED;
    return rw_world_add_layer(world, "Default") == RW_OK;
}

rw_world *rw_world_create(const rw_world_options *options) {
    rw_world_options chosen = options ? *options : rw_default_world_options();
    if (!chosen.allocator.reallocate)
        chosen.allocator = rw_default_allocator();
    if (!chosen.files.stat)
        chosen.files = rw_default_files();
    rw_world *world = rw_alloc_zeroed(&chosen.allocator, sizeof *world);
    if (!world)
        return NULL;
    world->ecs.allocator = chosen.allocator;
    world->ecs.diagnostics = (rw_diagnostics){.reporter = chosen.reporter, .strict = chosen.strict};
    world->ecs.workers.threads = chosen.threads;
    world->files = chosen.files;
    world->transforms.kernels = rw_choose_kernels(chosen.vectorize);
    if (!plant_root(world)) {
        rw_world_destroy(world);
        return NULL;
    }
    return world;
}

void rw_world_destroy(rw_world *world) {
    if (!world)
        return;
    rw_ecs *ecs = &world->ecs;
    rw_ecs_lock(ecs);
    for (uint32_t slot = ecs->entities.top; slot-- > 1;) {
        if (rw_ecs_archetype_of(ecs, slot)->has_callbacks)
            rw_ecs_strip(ecs, slot);
    }
    rw_allocator allocator = ecs->allocator;
    rw_column_free(&allocator, world->parents);
    rw_column_free(&allocator, world->links);
    rw_column_free(&allocator, world->labels);
    rw_column_free(&allocator, world->doomed);
    rw_column_free(&allocator, world->condemned);
    rw_array_free(&allocator, &world->tag_links);
    rw_array_free(&allocator, &world->found);
    rw_transforms_free(world);
    rw_ecs_free(ecs);
    rw_free(&allocator, world);
}

rw_node rw_world_root(const rw_world *world) {
    return rw_world_node_at(world, RW_ROOT_SLOT);
}

uint32_t rw_world_node_count(const rw_world *world) {
    return world->ecs.entities.live - 1;
}

rw_nodes rw_watch_take(rw_watch *watch) {
    if (!watch)
        return (rw_nodes){0};
    if (watch->events & RW_WATCH_MOVEMENT)
        rw_world_propagate(rw_ecs_world(watch->ecs));
    return rw_watch_drain(watch);
}
