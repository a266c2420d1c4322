#include "core/ecs/lifecycle.h"

#include "core/base/columns.h"
#include "core/ecs/archetype.h"
#include "core/ecs/query.h"
#include "core/ecs/watch.h"

bool rw_ecs_init(rw_ecs *ecs) {
    ecs->strings.arena.allocator = &ecs->allocator;
    ecs->definitions.allocator = &ecs->allocator;
    ecs->command_data.allocator = &ecs->allocator;
    return rw_array_push(&ecs->allocator, &ecs->schemas, NULL) && rw_archetype_find(ecs, NULL, 0);
}

void rw_ecs_free(rw_ecs *ecs) {
    rw_workers_free(&ecs->workers, &ecs->allocator);
    rw_queries_free(ecs);
    rw_watches_free(ecs);
    for (uint32_t i = 0; i < ecs->archetypes.count; i++)
        rw_archetype_free(ecs, ecs->archetypes.items[i]);
    rw_array_free(&ecs->allocator, &ecs->archetypes);
    rw_array_free(&ecs->allocator, &ecs->schemas);
    rw_array_free(&ecs->allocator, &ecs->commands);
    rw_column_free(&ecs->allocator, ecs->last_commands);
    rw_map_free(&ecs->allocator, &ecs->schema_names);
    rw_map_free(&ecs->allocator, &ecs->archetype_keys);
    rw_entities_free(&ecs->allocator, &ecs->entities);
    rw_arena_free(&ecs->command_data);
    rw_arena_free(&ecs->definitions);
    rw_interner_free(&ecs->strings);
}

bool rw_ecs_resize(rw_ecs *ecs, uint32_t capacity) {
    size_t kept = ecs->commands.count > 0 ? ecs->entities.top * sizeof(uint32_t) : 0;
    return rw_watches_resize(ecs, capacity) &&
           rw_column_resize(&ecs->allocator, &ecs->last_commands, kept,
                            capacity * sizeof(uint32_t)) &&
           rw_entities_resize(&ecs->allocator, &ecs->entities, capacity);
}
