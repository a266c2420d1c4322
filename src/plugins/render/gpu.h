/* The objects that the renderer keeps in one OpenGL context, which must be current. */
#ifndef RW_RENDER_GPU_H
#define RW_RENDER_GPU_H

#include "plugins/render/plan.h"
#include "plugins/render/programs.h"

/* A framebuffer. Zeroed, it is none. */
typedef struct rw_target {
    GLuint framebuffer;
    GLuint texture;
    GLuint renderbuffer;
    int width, height;
} rw_target;

typedef enum rw_target_kind {
    RW_TARGET_SHADOW, /* a depth texture */
    RW_TARGET_SCENE,  /* a multisampled texture of linear colour, with depth */
    RW_TARGET_OUTPUT, /* 8 bits a channel, to be read back */
} rw_target_kind;

typedef struct rw_gpu_mesh {
    rw_mesh_key key;
    GLuint vertex_array, vertices, indices;
    GLsizei index_count;
    uint64_t last_frame;
} rw_gpu_mesh;

typedef struct rw_gpu_height_map {
    const float *heights;
    GLuint texture;
    uint64_t last_frame;
} rw_gpu_height_map;

enum {
    RW_HEIGHT_MAP_UNIT = 1, /* the texture unit; all else uses the first */
};

/* Start one with its allocator and diagnostics, and the rest zeroed. */
typedef struct rw_gpu {
    const rw_allocator *allocator;
    rw_diagnostics *diagnostics;
    bool is_open;
    GLuint programs[RW_PROGRAM_COUNT];
    GLuint instances;
    GLuint empty_vertex_array;
    rw_target shadow, scene, output;
    RW_ARRAY(rw_gpu_mesh) meshes;
    RW_ARRAY(rw_gpu_height_map) height_maps;
    uint64_t frame;
    uint32_t draw_calls; /* of this frame */
} rw_gpu;

/* Makes whatever a plan needs, and uploads its instances. Failures are reported. */
rw_status rw_gpu_begin_frame(rw_gpu *gpu, const rw_plan *plan);

/* Frees every object. The gpu can then be used with another context. */
void rw_gpu_close(rw_gpu *gpu);

/* Within a frame: makes the target anew unless it has this size. Failures are reported. */
rw_status rw_gpu_size_target(rw_gpu *gpu, rw_target *target, rw_target_kind kind, int width,
                             int height);

/* Draws some of this frame's instances with the current program. A lack of memory is not reported.
 */
rw_status rw_gpu_draw(rw_gpu *gpu, const rw_draw *draw);

#endif
