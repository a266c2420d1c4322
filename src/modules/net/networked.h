/* The `networked` component. */
#ifndef RW_MODULES_NET_NETWORKED_H
#define RW_MODULES_NET_NETWORKED_H

#include "core/base/map.h"
#include "rowan/component.h"
#include "rowan/extend/arena.h"
#include "rowan/extend/engine.h"
#include "rowan/net.h"

/* The keys that have had their warning. */
typedef struct rw_misspellings {
    rw_map keys;
    rw_arena texts;
    rw_diagnostics *diagnostics;
} rw_misspellings;

rw_status rw_networked_register(rw_engine *engine, rw_misspellings *misspellings,
                                rw_component *component);

/* The component that one of the keys names; 0 unless a node can have that. */
rw_component rw_networked_choice(const rw_world *world, rw_list keys, size_t index);

#endif
