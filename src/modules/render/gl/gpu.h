/* The objects that the renderer keeps in one OpenGL context, which must be current. */
#ifndef RW_MODULES_RENDER_GL_GPU_H
#define RW_MODULES_RENDER_GL_GPU_H

#include "modules/render/draws/draw_list.h"
#include "rowan/extend/diagnostics.h"

#include <epoxy/gl.h>

enum {
    RW_MOST_SAMPLES = 4,
};

/* A framebuffer. Zeroed, it is none. */
typedef struct rw_target {
    GLuint framebuffer;
    GLuint texture;
    GLuint renderbuffers[2];
    int width, height;
} rw_target;

typedef enum rw_target_kind {
    RW_TARGET_SHADOW, /* a depth texture */
    RW_TARGET_SCENE,  /* colour and depth, multisampled as far as the driver allows */
    RW_TARGET_COLORS, /* a texture of the scene's colours, with one sample */
    RW_TARGET_OUTPUT, /* a texture of 8 bits a channel */
} rw_target_kind;

typedef enum rw_gpu_kind {
    RW_GPU_MESH,
    RW_GPU_TEXTURE,
    RW_GPU_PROGRAM,
    RW_GPU_BLAME, /* only the note that a shader's fault has been reported */
} rw_gpu_kind;

/* `owner` is the memory that an object was made from, or NULL. */
typedef struct rw_gpu_key {
    rw_gpu_kind kind;
    uint64_t variant;
    const void *owner;
} rw_gpu_key;

/* Each name may be 0. */
typedef struct rw_gpu_object {
    rw_gpu_key key;
    uint64_t version, last_frame;
    bool is_made; /* or has failed, which is then not tried again */
    bool has_mipmaps;
    bool is_orphaned; /* its owner has been freed */
    GLuint program, texture, vertex_array;
    GLuint buffers[2];
    GLsizei index_count;
    uint32_t streams; /* a bit for each attribute that the mesh has */
} rw_gpu_object;

/* Rows of four floats a texel, which shaders read by their number. Zeroed, it is none. */
typedef struct rw_data_texture {
    GLuint texture;
    uint32_t rows;
} rw_data_texture;

/* Start one with its allocator and diagnostics, and the rest zeroed. */
typedef struct rw_gpu {
    const rw_allocator *allocator;
    rw_diagnostics *diagnostics;
    bool is_open, has_anisotropy;
    GLuint frame_block, material_block;
    rw_data_texture instances, quads, poses;
    GLuint numbers, quad_indices;
    uint32_t number_room, quad_room; /* in those two buffers */
    uint64_t uploaded_frame;         /* the draw list's, or 0 */
    const rw_resolved_material *material_in_block;
    GLuint empty_vertex_array, quad_vertex_array;
    rw_target shadow, scene, resolved, bytes, backdrop, output;
    RW_ARRAY(rw_gpu_object) objects; /* sorted by key */
    uint64_t frame;

    /* Of this frame. */
    rw_target *picture; /* `scene`; or if that will do, `resolved` or `bytes` */
    uint32_t draw_calls;
    uint64_t uploaded_bytes;
} rw_gpu;

/* Makes the targets that a draw list needs. Failures are reported. */
rw_status rw_gpu_begin_frame(rw_gpu *gpu, const rw_draw_list *draw_list);

/* Frees every object. The gpu can then be used with another context. */
void rw_gpu_close(rw_gpu *gpu);

/* Within a frame: makes the target anew unless it has this size. Failures are reported. */
rw_status rw_gpu_size_target(rw_gpu *gpu, rw_target *target, rw_target_kind kind, int width,
                             int height);

/* The object of this key and version, for the caller to fill unless it `is_made`. One of another
 * version is freed, and so is one that has long been idle. The pointer lives until the next call.
 * NULL when memory runs out. */
rw_gpu_object *rw_gpu_object_for(rw_gpu *gpu, rw_gpu_key key, uint64_t version);

/* The objects that were made from this memory go when the next frame begins. It needs no context.
 */
void rw_gpu_forget(rw_gpu *gpu, const rw_arena *memory);

/* Whether a call has failed since this was last asked. */
bool rw_gpu_take_errors(void);

static inline void rw_gpu_switch(GLenum capability, bool is_on) {
    if (is_on)
        glEnable(capability);
    else
        glDisable(capability);
}

#endif
