#include "core/ecs/entities.h"
#include "core/base/columns.h"

#include <string.h>

static size_t bytes_for_bits(uint32_t slots, uint32_t slots_per_word) {
    return ((size_t)slots + slots_per_word - 1) / slots_per_word * sizeof(uint64_t);
}

static bool resize_bits(const rw_allocator *allocator, uint64_t **bits, uint32_t old_capacity,
                        uint32_t capacity, uint32_t slots_per_word) {
    size_t kept = bytes_for_bits(old_capacity, slots_per_word);
    size_t size = bytes_for_bits(capacity, slots_per_word);
    if (!rw_column_resize(allocator, bits, kept, size))
        return false;
    memset((char *)*bits + kept, 0, size - kept);
    return true;
}

bool rw_entities_resize(const rw_allocator *allocator, rw_entities *entities, uint32_t capacity) {
    size_t top = entities->top;
    if (!rw_column_resize(allocator, &entities->generations, top * sizeof(uint32_t),
                          capacity * sizeof(uint32_t)) ||
        !rw_column_resize(allocator, &entities->places, top * sizeof(rw_entity_place),
                          capacity * sizeof(rw_entity_place)) ||
        !resize_bits(allocator, &entities->free_bits, entities->capacity, capacity, 64) ||
        !resize_bits(allocator, &entities->free_words, entities->capacity, capacity, 4096))
        return false;
    entities->capacity = capacity;
    if (top == 0) {
        entities->generations[0] = 0;
        entities->places[0] = (rw_entity_place){0};
        entities->top = 1;
    }
    return true;
}

void rw_entities_free(const rw_allocator *allocator, rw_entities *entities) {
    rw_column_free(allocator, entities->generations);
    rw_column_free(allocator, entities->places);
    rw_column_free(allocator, entities->free_bits);
    rw_column_free(allocator, entities->free_words);
}
