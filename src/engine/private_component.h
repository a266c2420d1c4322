/* The components through which plugins meet belong to none of them, so whichever asks first
 * registers them. */
#ifndef RW_ENGINE_PRIVATE_COMPONENT_H
#define RW_ENGINE_PRIVATE_COMPONENT_H

#include "rowan/component.h"
#include "rowan/engine.h"

/* `kept` starts at 0, and stays so when memory runs out. */
static inline rw_component rw_private_component(rw_engine *engine, const char *key, size_t size,
                                                rw_component *kept) {
    if (!*kept) {
        rw_component_def def = {.key = key, .scope = RW_SCOPE_PRIVATE, .size = size};
        rw_component_register(rw_engine_world(engine), &def, kept);
    }
    return *kept;
}

#endif
