/* The attached nodes of a world as JSON, one node a line. */
#ifndef RW_CORE_SCENE_DUMP_H
#define RW_CORE_SCENE_DUMP_H

#include "core/scene/library.h"

typedef struct rw_dump_options {
    const char *scene;
    uint64_t frame;
    /* A running script's parameters, or NULL for those that the node was given. May be NULL. */
    rw_value *(*live_params)(void *user, rw_arena *arena, rw_node node, size_t index);
    void *user;
} rw_dump_options;

/* Running out of memory is noted in `out`. */
void rw_dump_world(rw_library *library, const rw_dump_options *options, rw_buffer *out);

#endif
