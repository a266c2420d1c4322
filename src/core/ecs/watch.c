#include "core/ecs/watch.h"
#include "core/base/columns.h"
#include "rowan/extend/changes.h"

#include <string.h>

enum {
    ALL_EVENTS = RW_WATCH_VALUE | RW_WATCH_MOVEMENT | RW_WATCH_LAYER | RW_WATCH_PARENT |
                 RW_WATCH_TELEPORT | RW_WATCH_LOSS | RW_WATCH_LABELS | RW_WATCH_DEATH |
                 RW_WATCH_ORDER | RW_WATCH_BOUNDS,
};

static bool resize(rw_watch *watch, uint32_t capacity) {
    const rw_allocator *allocator = &watch->ecs->allocator;
    if (capacity <= watch->capacity)
        return true;
    if (!rw_column_resize(allocator, &watch->listed, watch->capacity, capacity) ||
        !rw_column_resize(allocator, &watch->slots, watch->count * sizeof(uint32_t),
                          capacity * sizeof(uint32_t)) ||
        !rw_column_resize(allocator, &watch->taken, 0, capacity * sizeof(rw_node)))
        return false;
    memset(watch->listed + watch->capacity, 0, capacity - watch->capacity);
    watch->capacity = capacity;
    return true;
}

rw_status rw_watch_create(rw_world *world, rw_component component, uint32_t events,
                          rw_watch **watch) {
    rw_ecs *ecs = rw_world_ecs(world);
    rw_schema *schema = rw_ecs_schema(ecs, component);
    if (!schema || !events || (events & ~ALL_EVENTS) || !watch)
        return RW_INVALID;
    rw_watch *made = rw_alloc(&ecs->allocator, sizeof *made);
    if (!made)
        return RW_NO_MEMORY;
    *made =
        (rw_watch){.ecs = ecs, .next = schema->watches, .component = component, .events = events};
    schema->watches = made;
    if (!resize(made, ecs->entities.capacity)) {
        rw_watch_destroy(made);
        return RW_NO_MEMORY;
    }
    ecs->watched_events |= events;
    *watch = made;
    return RW_OK;
}

void rw_watch_destroy(rw_watch *watch) {
    if (!watch)
        return;
    rw_ecs *ecs = watch->ecs;
    rw_watch **link = &ecs->schemas.items[watch->component]->watches;
    while (*link != watch)
        link = &(*link)->next;
    *link = watch->next;
    rw_column_free(&ecs->allocator, watch->listed);
    rw_column_free(&ecs->allocator, watch->slots);
    rw_column_free(&ecs->allocator, watch->taken);
    rw_free(&ecs->allocator, watch);
}

rw_nodes rw_watch_drain(rw_watch *watch) {
    const rw_ecs *ecs = watch->ecs;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < watch->count; i++) {
        uint32_t slot = watch->slots[i];
        watch->listed[slot] = 0;
        if (watch->events & RW_WATCH_LOSS
                ? rw_entity_is_live(&ecs->entities, rw_entity_at(&ecs->entities, slot))
                : rw_archetype_column(rw_ecs_archetype_of(ecs, slot), watch->component) != NULL)
            watch->taken[kept++] = rw_entity_at(&ecs->entities, slot);
    }
    watch->count = 0;
    return (rw_nodes){watch->taken, kept};
}

void rw_watches_notify_node(rw_ecs *ecs, uint32_t event, uint32_t slot) {
    const rw_archetype *archetype = rw_ecs_archetype_of(ecs, slot);
    for (uint32_t i = 0; i < archetype->column_count; i++)
        rw_watches_notify(ecs->schemas.items[archetype->columns[i].component], event, slot);
}

static void list_marked(rw_watch *watch, const rw_archetype *archetype, const uint8_t *marks,
                        uint8_t mask) {
    const rw_node *nodes = archetype->nodes;
    uint8_t *listed = watch->listed;
    uint32_t *slots = watch->slots;
    uint32_t count = watch->count;
    for (uint32_t row = 0, rows = archetype->count; row < rows; row++) {
        uint32_t slot = nodes[row].index;
        if ((marks[slot] & mask) && !listed[slot]) {
            listed[slot] = 1;
            slots[count++] = slot;
        }
    }
    watch->count = count;
}

void rw_watches_notify_marked(rw_ecs *ecs, uint32_t event, const uint8_t *marks, uint8_t mask) {
    for (uint32_t i = 1; i < ecs->archetypes.count; i++) {
        const rw_archetype *archetype = ecs->archetypes.items[i];
        for (uint32_t column = 0; column < archetype->column_count; column++) {
            const rw_schema *schema = ecs->schemas.items[archetype->columns[column].component];
            for (rw_watch *watch = schema->watches; watch; watch = watch->next) {
                if (watch->events & event)
                    list_marked(watch, archetype, marks, mask);
            }
        }
    }
}

bool rw_watches_resize(rw_ecs *ecs, uint32_t capacity) {
    for (uint32_t i = 1; i < ecs->schemas.count; i++) {
        for (rw_watch *watch = ecs->schemas.items[i]->watches; watch; watch = watch->next) {
            if (!resize(watch, capacity))
                return false;
        }
    }
    return true;
}

void rw_watches_free(rw_ecs *ecs) {
    for (uint32_t i = 1; i < ecs->schemas.count; i++) {
        for (rw_watch *watch = ecs->schemas.items[i]->watches, *next; watch; watch = next) {
            next = watch->next;
            rw_watch_destroy(watch);
        }
    }
}
