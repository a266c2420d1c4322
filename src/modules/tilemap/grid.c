#include "modules/tilemap/grid.h"

#include "core/base/hash.h"

void rw_range_include(rw_range *range, rw_place place) {
    range->low.x = place.x < range->low.x ? place.x : range->low.x;
    range->low.y = place.y < range->low.y ? place.y : range->low.y;
    range->high.x = place.x > range->high.x ? place.x : range->high.x;
    range->high.y = place.y > range->high.y ? place.y : range->high.y;
}

bool rw_range_holds(rw_range range, rw_place place) {
    return place.x >= range.low.x && place.x <= range.high.x && place.y >= range.low.y &&
           place.y <= range.high.y;
}

static void **slot_for(const rw_grid *grid, rw_place place) {
    uint64_t index = rw_hash_word(0, (uint64_t)(uint32_t)place.x << 32 | (uint32_t)place.y);
    for (;; index++) {
        void **slot = &grid->slots[index & (grid->capacity - 1)];
        const rw_place *found = *slot;
        if (!found || (found->x == place.x && found->y == place.y))
            return slot;
    }
}

void *rw_grid_find(const rw_grid *grid, rw_place place) {
    return grid->count > 0 ? *slot_for(grid, place) : NULL;
}

static bool grow(rw_grid *grid, rw_arena *arena) {
    rw_grid larger = {.count = grid->count, .capacity = grid->capacity ? 2 * grid->capacity : 8};
    larger.slots = rw_arena_alloc(arena, larger.capacity * sizeof(void *));
    if (!larger.slots)
        return false;
    memset(larger.slots, 0, larger.capacity * sizeof(void *));
    for (uint32_t i = 0; i < grid->capacity; i++) {
        if (grid->slots[i])
            *slot_for(&larger, *(const rw_place *)grid->slots[i]) = grid->slots[i];
    }
    *grid = larger;
    return true;
}

void *rw_grid_add(rw_grid *grid, rw_arena *arena, rw_place place, size_t size) {
    bool has_room = 2 * grid->count < grid->capacity || grow(grid, arena);
    rw_place *block = has_room ? rw_arena_zeroed(arena, size) : NULL;
    if (!block)
        return NULL;
    *block = place;
    grid->count++;
    return *slot_for(grid, place) = block;
}
