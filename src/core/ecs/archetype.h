/* Archetypes and their rows. Nothing here counts references or runs callbacks. */
#ifndef RW_CORE_ECS_ARCHETYPE_H
#define RW_CORE_ECS_ARCHETYPE_H

#include "core/ecs/ecs.h"

/* One entry of an archetype's key. */
static inline uint32_t rw_archetype_term(rw_component component, bool disabled) {
    return component << 1 | disabled;
}

/* These three make the archetype if it is new, and give NULL when memory runs out. */
rw_archetype *rw_archetype_find(rw_ecs *ecs, const uint32_t *ascending_terms, uint32_t count);
rw_archetype *rw_archetype_toggle(rw_ecs *ecs, rw_archetype *from, rw_component component);
rw_archetype *rw_archetype_flip_enabled(rw_ecs *ecs, rw_archetype *from, rw_component component);

void rw_archetype_free(rw_ecs *ecs, rw_archetype *archetype);

bool rw_archetype_grow(rw_ecs *ecs, rw_archetype *archetype, size_t wanted);

/* Makes room for `more` rows beyond those in use and those promised. */
static inline bool rw_archetype_reserve(rw_ecs *ecs, rw_archetype *archetype, uint32_t more) {
    size_t wanted = (size_t)archetype->count + archetype->promised + more;
    return wanted <= archetype->capacity || archetype->index == 0 ||
           rw_archetype_grow(ecs, archetype, wanted);
}

/* Moves a node into `to`, which has room, with the components that both have, and returns its row.
 * The other cells of the row are not initialised. */
uint32_t rw_archetype_move(rw_ecs *ecs, uint32_t slot, rw_archetype *to);

/* Moves a row to the other side of the line between active and inactive. */
void rw_archetype_flip_activity(rw_ecs *ecs, rw_archetype *archetype, uint32_t row);

#endif
