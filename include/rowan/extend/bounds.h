/* How far a node's shape, collider and mesh reach in the world. */
#ifndef ROWAN_EXTEND_BOUNDS_H
#define ROWAN_EXTEND_BOUNDS_H

#include "rowan/component.h"
#include "rowan/engine.h"

/* A box along the world's axes. Empty when zeroed. */
typedef struct rw_bounds {
    rw_vec3 low, high;
    bool has_points;
} rw_bounds;

/* Widens it to hold the cube from -1 to 1 under an affine map. */
void rw_bounds_add_box(rw_bounds *bounds, const rw_affine *box);

/* The components that give a node bounds. Each is 0 if its plugin is absent. */
typedef struct rw_measurer {
    rw_engine *engine;
    rw_component shape, collider, mesh_renderer;
} rw_measurer;

rw_measurer rw_measurer_of(rw_engine *engine);

/* Whether the node has one of them, enabled. It opens no file. */
bool rw_bounds_exist(const rw_measurer *measurer, rw_node node);

/* Widens `bounds` by no more than it takes to hold the node, without its children. */
void rw_bounds_add_node(rw_bounds *bounds, const rw_measurer *measurer, rw_node node);

#endif
