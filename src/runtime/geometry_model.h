/* A model file as a loader hands it to the runtime. */
#ifndef RW_RUNTIME_GEOMETRY_MODEL_H
#define RW_RUNTIME_GEOMETRY_MODEL_H

#include "runtime/assets.h"
#include "runtime/geometry.h"

enum {
    RW_MAX_MODEL_SIZE = 20000000, /* vertices, and also triangles */
};

typedef struct rw_model_mesh {
    const char *name;
    rw_triangles triangles; /* without `low` and `high`; every vertex is used */
} rw_model_mesh;

typedef struct rw_model_node {
    const char *name;
    rw_affine placement;      /* within the model */
    const rw_triangles *mesh; /* or NULL */
    uint32_t subtree_size;    /* with the node itself */
} rw_model_node;

typedef struct rw_model {
    const rw_model_mesh *meshes;
    const rw_model_node *nodes; /* depth first */
    uint32_t mesh_count, node_count;
    uint32_t shown_count; /* the first so many nodes make up the model; others only by name */
} rw_model;

/* Names the kind of asset that gives an rw_model. */
void rw_geometry_set_model_loader(rw_engine *engine, const rw_asset_kind *kind);

#endif
