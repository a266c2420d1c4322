/* The ground's height, and the recovery of nodes that lie beneath it. Part of librowan.
 * In an engine without the terrain plugin, each of these gives RW_INVALID. */
#ifndef ROWAN_TERRAIN_H
#define ROWAN_TERRAIN_H

#include "rowan/builtins.h"

#ifdef __cplusplus
extern "C" {
#endif

/* RW_BUILTIN_TERRAIN. RW_BUILTIN_TERRAIN_BINDING is an rw_recovery_adapter. */
typedef struct rw_terrain {
    const char *heights;
    rw_vec2 size;
    double height;
    rw_list palette; /* of rw_colors */
    const char *paint;
    bool has_warned; /* the engine's own */
} rw_terrain;

/* That of the highest terrain at a place in the world. RW_NOT_FOUND off every terrain. */
rw_status rw_terrain_height(rw_engine *engine, double x, double z, double *height);

/* How recovery treats a node whose place or size a plugin keeps. All is in world space.
 * A function that is NULL leaves that part as it is for any other node. */
typedef struct rw_recovery_adapter {
    rw_vec3 (*origin)(rw_world *world, rw_node node, void *user);
    /* A box along the world's axes. */
    void (*bounds)(rw_world *world, rw_node node, rw_vec3 *low, rw_vec3 *high, void *user);
    /* Puts the origin at `position`, with no impulse. */
    rw_status (*move)(rw_world *world, rw_node node, rw_vec3 position, void *user);
    void *user;
} rw_recovery_adapter;

/* Opts a node in, by giving it an enabled `terrain_binding`. `adapter` is copied, and may be
 * NULL. Its `user` must outlive the binding. */
rw_status rw_terrain_bind(rw_engine *engine, rw_node node, const rw_recovery_adapter *adapter);

/* Nodes, parents first, and where in the world the origin of each goes. */
typedef struct rw_recovery_plan {
    rw_nodes nodes;
    const rw_vec3 *positions;
} rw_recovery_plan;

/* Finds what lies below the terrain, and moves nothing. The plan lives until the next is made.
 * This and the next two refuse a call from inside an adapter, with RW_INVALID. */
rw_status rw_terrain_plan_recovery(rw_engine *engine, rw_recovery_plan *plan);

/* Teleports each node. One that has died, or whose move fails, is left out of `moved`, which lives
 * until a plan is next carried out. `moved` may be NULL. */
rw_status rw_terrain_carry_out(rw_engine *engine, const rw_recovery_plan *plan, rw_nodes *moved);

/* Both steps. */
rw_status rw_terrain_recover(rw_engine *engine, rw_nodes *moved);

#ifdef __cplusplus
}
#endif

#endif
