/* Shapes on the CPU, where plugins meet: one supplies them, and others collide with them, draw them
 * or measure them. */
#ifndef ROWAN_EXTEND_GEOMETRY_H
#define ROWAN_EXTEND_GEOMETRY_H

#include "rowan/component.h"
#include "rowan/engine.h"
#include "rowan/extend/assets.h"

/* Triangles. Every number is finite, and every index is below `vertex_count`. */
typedef struct rw_triangles {
    const rw_vec3f *vertices;
    const uint32_t *indices; /* three for each */
    uint32_t vertex_count, triangle_count;
    rw_vec3f low, high;
} rw_triangles;

/* The triangles of `file.glb` or `file.glb#Name`, with the model's own transforms applied. They
 * live as long as any asset. A file that is missing or damaged is reported once, and gives NULL.
 */
const rw_triangles *rw_geometry_model(rw_assets *assets, const char *path);

/* Those of the node's `mesh_renderer`, and where they stand within the node. NULL if it has none.
 */
const rw_triangles *rw_geometry_of_node(rw_engine *engine, rw_node node, rw_vec3 *offset);

enum {
    RW_MAX_PALETTE = 32,
};

/* RW_BUILTIN_HEIGHT_FIELD, of a node that is ground: a grid of heights, centred on the node.
 *
 * Each cell is two triangles, split along the line from its (+X, -Z) corner to its (-X, +Z) one.
 * It follows only the translation, the turn about Y and the positive scale of its node. */
typedef struct rw_height_field {
    const float *heights;   /* from 0 to 1, along +X and then along +Z; may be an asset's */
    uint32_t columns, rows; /* each at least 2 */
    rw_vec2 size;           /* along X and Z */
    double height;          /* of 1 */
    float lowest, highest;  /* of `heights` */
    uint32_t color_count;   /* at least 1 */
    rw_color palette[RW_MAX_PALETTE]; /* spread evenly from 0 to 1 */
    const struct rw_image *paint;     /* laid over those colours; or NULL */
    uint64_t version;                 /* for an owner that changes `heights` in place */
} rw_height_field;

/* Where a height field stands: the node's world transform, without what a field cannot follow. */
rw_transform rw_geometry_field_placement(rw_world *world, rw_node node);

#endif
