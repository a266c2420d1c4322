/* What the files of the terrain plugin share. */
#ifndef RW_MODULES_TERRAIN_STATE_H
#define RW_MODULES_TERRAIN_STATE_H

#include "modules/terrain/heights.h"
#include "rowan/extend/memory.h"
#include "rowan/query.h"
#include "rowan/terrain.h"

/* A terrain as it stands in the world. */
typedef struct rw_surface {
    const rw_heights *heights;
    rw_vec3 centre, size;
    double cosine, sine; /* of its turn about Y */
} rw_surface;

typedef struct rw_terrains {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    rw_component terrain, binding, field;
    rw_query *query;
    RW_ARRAY(rw_surface) surfaces; /* as of the last gathering */

    bool is_recovering;
    RW_ARRAY(rw_node) planned_nodes, moved_nodes;
    RW_ARRAY(rw_vec3) planned_positions;
} rw_terrains;

/* Lists the terrains that take part. It loads their heights even if the engine is not running. */
rw_status rw_surfaces_gather(rw_terrains *terrains);

/* The point of the surface that is nearest to (x, z), seen from above. */
rw_vec3 rw_surface_nearest(const rw_surface *surface, double x, double z);

/* Whether a point of a surface counts as lying at (x, z). Rotations are floats, so an edge is not
 * exactly where it is written to be. */
bool rw_surface_covers(const rw_surface *surface, rw_vec3 nearest, double x, double z);

#endif
