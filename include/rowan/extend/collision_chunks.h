/* Solid ground in 2D, on its way from the plugin that has it to the physics. It comes in chunks,
 * so that a change to one leaves the others alone. */
#ifndef ROWAN_EXTEND_COLLISION_CHUNKS_H
#define ROWAN_EXTEND_COLLISION_CHUNKS_H

#include "rowan/component.h"
#include "rowan/engine.h"

/* Ground is given twice. Convex pieces fill it, for whatever asks what lies where. Edges run around
 * the whole of it, so that what slides along it meets no seam. */
typedef struct rw_chunk_piece {
    /* A convex piece may repeat corners. An edge runs from the second to the third, with the
     * outside on its right; the first and the last are where its neighbours lead. */
    rw_vec2 corners[4];
    bool is_edge, one_way;
} rw_chunk_piece;

typedef struct rw_collision_chunk {
    const rw_chunk_piece *pieces;
    uint32_t count;
    uint64_t version; /* differs whenever the pieces do */
} rw_collision_chunk;

typedef struct rw_chunk_list {
    const rw_collision_chunk *items;
    uint32_t count;
    /* The numbers of those that differ from the last list, in rising order. NULL if any may. */
    const uint32_t *changed;
    uint32_t changed_count;
} rw_chunk_list;

/* RW_BUILTIN_COLLISION_CHUNKS, of a node that is such ground. Write it again when a chunk has
 * changed. */
typedef struct rw_collision_chunks {
    /* Brings the chunks up to date. They live until the node's ground is next changed. */
    rw_chunk_list (*chunks)(void *user, rw_node node);
    void *user;
    rw_vec2 scale; /* from the pieces' units to the node's */
    double friction, restitution;
} rw_collision_chunks;

#endif
