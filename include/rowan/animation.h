/* The clips of a node's model. One that could not be loaded has been reported, and has no clips and
 * no faults. Part of librowan.
 *
 * In an engine without the module, each function gives RW_INVALID, or nothing. A failure sets
 * rw_engine_last_error. */
#ifndef ROWAN_ANIMATION_H
#define ROWAN_ANIMATION_H

#include "rowan/builtins.h"

#ifdef __cplusplus
extern "C" {
#endif

/* RW_BUILTIN_ANIMATOR, beside a `mesh_renderer` */
typedef struct rw_animator {
    const char *clip;
    bool playing, looped;
    double speed, time;
} rw_animator;

/* RW_BUILTIN_BONE_ATTACHMENT, on a child of that node */
typedef struct rw_bone_attachment {
    const char *bone;
    rw_vec3 offset, rotation_degrees, scale;

    /* The engine's own. */
    uint32_t known_index; /* where the bone was last found */
    bool has_complained;
} rw_bone_attachment;

/* Blends from what the node's animator plays to a clip, and gives it an animator if need be. A clip
 * that is playing already plays on, so this can be called in every frame. These three give
 * RW_NOT_FOUND without a `mesh_renderer`, or without that clip. */
rw_status rw_anim_crossfade(rw_engine *engine, rw_node node, const char *clip, double seconds,
                            bool looped);

/* The names of all its clips. */
rw_status rw_anim_clips(rw_engine *engine, rw_node node, rw_names *clips);

/* At a speed of 1. */
rw_status rw_anim_duration(rw_engine *engine, rw_node node, const char *clip, double *seconds);

#ifdef __cplusplus
}
#endif

#endif
