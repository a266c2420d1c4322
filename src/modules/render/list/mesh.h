/* The triangles of the built-in shapes. Each fills the cube from -1 to 1, and gets its size from
 * its instance, so that shapes of every size share one mesh. */
#ifndef RW_MODULES_RENDER_LIST_MESH_H
#define RW_MODULES_RENDER_LIST_MESH_H

#include "rowan/extend/memory.h"
#include "rowan/maths.h"

enum {
    RW_MAX_RINGS = 256,
    RW_MAX_SLICES = 256,
    RW_MESH_LEVELS = 5,   /* of detail */
    RW_PATCH_CELLS = 64,  /* along each side of a patch of ground */
    RW_LONGEST_MITRE = 3, /* times an outline's width, at a sharp corner */
};

typedef enum rw_mesh_kind {
    RW_MESH_CUBE,
    RW_MESH_SQUARE,    /* in XZ, with a face for each side */
    RW_MESH_ROUND,     /* a ball whose halves can be pulled apart into a capsule */
    RW_MESH_PATCH,     /* of ground: not in the cube, but a flat grid whose X and Z count cells */
    RW_MESH_PRIMITIVE, /* not built in, but a model's */
} rw_mesh_kind;

/* A round mesh has `rings` and `slices`. A patch has `rings` squares a side, a power of two. */
typedef struct rw_mesh_key {
    uint16_t kind, rings, slices;
} rw_mesh_key;

/* Equal for equal keys alone, and below 2 to the 31st. */
static inline uint32_t rw_mesh_number(rw_mesh_key key) {
    return (uint32_t)key.kind << 20 | (uint32_t)key.rings << 10 | key.slices;
}

/* Triangles run anticlockwise as seen from outside. */
typedef struct rw_mesh {
    RW_ARRAY(rw_vec3f) positions, normals;
    RW_ARRAY(float) uvs;   /* two for each vertex */
    RW_ARRAY(float) poles; /* 1 on the upper half of a round mesh, -1 on the lower, else 0 */
    RW_ARRAY(uint32_t) indices;
} rw_mesh;

/* Free the mesh even if this fails. */
rw_status rw_mesh_generate(const rw_allocator *allocator, rw_mesh_key key, rw_mesh *mesh);
void rw_mesh_free(const rw_allocator *allocator, rw_mesh *mesh);

/* A mesh and its simpler forms. Under a radius of `most_pixels[i]`, the one after `keys[i]` looks
 * the same; that is 0 where there is none. */
typedef struct rw_mesh_levels {
    float most_pixels[RW_MESH_LEVELS - 1];
    rw_mesh_key keys[RW_MESH_LEVELS];
    uint8_t last;         /* the simplest, */
    float pixels_of_last; /* which will do under this radius */
} rw_mesh_levels;

rw_mesh_levels rw_mesh_levels_of(rw_mesh_key key);

#endif
