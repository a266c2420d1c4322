/* Solid ground in 2D, on its way from the plugin that has it to the physics. It comes in patches,
 * so that a change to one leaves the others alone. */
#ifndef RW_ENGINE_PATCHWORK_H
#define RW_ENGINE_PATCHWORK_H

#include "rowan/component.h"
#include "rowan/engine.h"

/* Ground is given twice. Convex pieces fill it, for whatever asks what lies where. Edges run around
 * the whole of it, so that what slides along it meets no seam. */
typedef struct rw_patch_piece {
    /* A convex piece may repeat corners. An edge runs from the second to the third, with the
     * outside on its right; the first and the last are where its neighbours lead. */
    rw_vec2 corners[4];
    bool is_edge, one_way;
} rw_patch_piece;

typedef struct rw_ground_patch {
    const rw_patch_piece *pieces;
    uint32_t count;
    uint64_t version; /* differs whenever the pieces do */
} rw_ground_patch;

/* The private component of a node that is such ground. Write it again when a patch has changed. */
typedef struct rw_patchwork {
    /* Brings the patches up to date. They live until the node's ground is next changed. */
    const rw_ground_patch *(*patches)(void *user, rw_node node, uint32_t *count);
    void *user;
    rw_vec2 scale; /* from the pieces' units to the node's */
    double friction, restitution;
} rw_patchwork;

/* Registers it on the first request. 0 when memory runs out. */
rw_component rw_patchwork_component(rw_engine *engine);

#endif
