/* Slots and generations. The lowest free slot is always taken, so that nodes made together lie
 * together, parents first, however long the game has run. */
#ifndef RW_CORE_ECS_ENTITIES_H
#define RW_CORE_ECS_ENTITIES_H

#include "rowan/extend/memory.h"

enum {
    RW_ENTITY_INACTIVE = 1 << 0,
    RW_ENTITY_HAS_COMMANDS = 1 << 1, /* a deferred set or removal names it */
    RW_ENTITY_STRIPPED = 1 << 2,     /* about to be freed: it takes no more components */
};

typedef struct rw_entity_place {
    uint32_t archetype : 28; /* 0 for a node without components, which has no row */
    uint32_t flags : 4;
    uint32_t row;
} rw_entity_place;

typedef struct rw_entities {
    uint32_t *generations; /* odd while the slot is in use */
    rw_entity_place *places;
    uint64_t *free_bits;  /* one for each slot */
    uint64_t *free_words; /* one for each word of `free_bits` that is not zero */
    uint32_t top;         /* slots from here on have never been used; slot 0 never is */
    uint32_t capacity;
    uint32_t live, free_count;
    uint32_t free_cursor; /* no earlier word of `free_words` has a bit */
} rw_entities;

static inline bool rw_entity_is_live(const rw_entities *entities, rw_node node) {
    if (RW_UNLIKELY(node.index >= entities->top))
        return false;
    return entities->generations[node.index] == node.generation && (node.generation & 1);
}

/* Slot 0 gives the null handle. */
static inline rw_node rw_entity_at(const rw_entities *entities, uint32_t slot) {
    return (rw_node){slot, entities->generations[slot]};
}

/* How many can be made before the capacity must grow. */
static inline uint32_t rw_entities_room(const rw_entities *entities) {
    return entities->capacity - entities->top + entities->free_count;
}

bool rw_entities_resize(const rw_allocator *allocator, rw_entities *entities, uint32_t capacity);
void rw_entities_free(const rw_allocator *allocator, rw_entities *entities);

static inline uint32_t rw_entities_take_free_slot(rw_entities *entities) {
    while (entities->free_words[entities->free_cursor] == 0)
        entities->free_cursor++;
    uint64_t *words = &entities->free_words[entities->free_cursor];
    uint32_t word = entities->free_cursor * 64 + (uint32_t)__builtin_ctzll(*words);
    uint64_t *bits = &entities->free_bits[word];
    uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    if (*bits == 0)
        *words &= *words - 1;
    entities->free_count--;
    return slot;
}

/* There must be room. */
static inline rw_node rw_entity_create(rw_entities *entities, bool inactive) {
    uint32_t slot;
    if (entities->free_count > 0) {
        slot = rw_entities_take_free_slot(entities);
    } else {
        slot = entities->top++;
        entities->generations[slot] = 0;
    }
    entities->live++;
    entities->places[slot] = (rw_entity_place){.flags = inactive ? RW_ENTITY_INACTIVE : 0};
    return (rw_node){slot, ++entities->generations[slot]};
}

/* Its components must be gone. */
static inline void rw_entity_destroy(rw_entities *entities, uint32_t slot) {
    entities->live--;
    /* A slot whose generations have run out is retired, so that no handle ever comes back. */
    if (++entities->generations[slot] == 0)
        return;
    entities->free_bits[slot / 64] |= (uint64_t)1 << slot % 64;
    entities->free_words[slot / 4096] |= (uint64_t)1 << slot / 64 % 64;
    if (slot / 4096 < entities->free_cursor)
        entities->free_cursor = slot / 4096;
    entities->free_count++;
}

#endif
