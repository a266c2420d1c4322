/* A world: a tree of nodes and their components. Worlds share nothing; use each from one thread. */
#ifndef ROWAN_WORLD_H
#define ROWAN_WORLD_H

#include "rowan/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RW_MAX_NODES = 16000000,
    RW_MAX_LAYERS = 32,
};

typedef struct rw_world_options {
    rw_allocator allocator; /* zeroed, the default */
    rw_files files;         /* zeroed, the default */
    rw_reporter reporter;   /* zeroed, silent */
    /* The most that large propagations and parallel queries may use, the caller's included; 1 by
     * default. They start when first needed. The results do not depend on their number. */
    uint32_t threads;
    bool vectorize; /* use AVX2 where the processor has it; the results do not depend on it */
    bool strict;    /* report warnings as errors */
} rw_world_options;

/* The system's memory and files, diagnostics on stderr, and one thread. */
rw_world_options rw_default_world_options(void);

/* NULL options are the defaults. Returns NULL when memory runs out. */
rw_world *rw_world_create(const rw_world_options *options);

/* Detaches every component, with its callbacks, and frees the world's queries and watches. */
void rw_world_destroy(rw_world *world);

/* The top of the tree. It lives as long as the world. */
rw_node rw_world_root(const rw_world *world);

/* Detached nodes count; the root does not. */
uint32_t rw_world_node_count(const rw_world *world);

/* Computes every world transform that has changed, and tells the watches. Reads are right without
 * it, but this is the fast way to do many. It costs nothing when nothing has moved. */
void rw_world_propagate(rw_world *world);

/* Carries out queued destruction. Inside a query or a callback it does nothing, nor within an
 * engine's frame, which carries it out at its end. */
void rw_world_flush(rw_world *world);

/* Layer 0 is "Default". Fails with RW_EXISTS, with RW_INVALID for an empty name, or with RW_LIMIT
 * past RW_MAX_LAYERS. */
rw_status rw_world_add_layer(rw_world *world, const char *name);

/* -1 if there is no such layer. */
int rw_world_find_layer(const rw_world *world, const char *name);

/* NULL past the last layer. */
const char *rw_world_layer_name(const rw_world *world, int layer);

#ifdef __cplusplus
}
#endif

#endif
