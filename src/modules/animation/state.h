/* What the files of the animation plugin share. */
#ifndef RW_MODULES_ANIMATION_STATE_H
#define RW_MODULES_ANIMATION_STATE_H

#include "core/base/spelling.h"
#include "modules/animation/sampling.h"
#include "rowan/animation.h"
#include "rowan/query.h"
#include "rowan/render.h"

/* One clip in play. Each layer fades in over those before it. */
typedef struct rw_layer {
    const rw_clip *clip; /* NULL for the pose at rest */
    double time, speed;
    bool looped;
    double share, fade_speed;
} rw_layer;

enum {
    RW_MAX_LAYERS_IN_PLAY = 8,
};

/* What an animator is doing. The last layer is the one that its properties speak of. */
typedef struct rw_animator_state {
    uint64_t model_version;
    uint64_t clip_hash; /* of the name that it last saw */
    rw_layer layers[RW_MAX_LAYERS_IN_PLAY];
    uint32_t layer_count;
    bool has_finished, is_posed;
    rw_affine *placements; /* with `weights`, in the same block as the struct */
    float *weights;
} rw_animator_state;

typedef struct rw_animation {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    rw_component animator, attachment, pose;
    rw_query *animators, *attachments;
    rw_watch *new_animators, *new_attachments;
    RW_ARRAY(rw_animator_state *) states; /* by a node's index; NULL until it is needed */
    rw_arena scratch;
} rw_animation;

const rw_mesh_renderer *rw_animation_renderer(const rw_animation *animation, rw_node node);

/* The part that the node's `mesh_renderer` names. NULL if it has none, or that fails to load. */
const rw_model_part *rw_animation_part(rw_animation *animation, rw_node node);

/* No name means the first clip. NULL if there is no such clip; the speller then has a hint. */
const rw_clip *rw_clip_named(const rw_model *model, rw_speller *name);

enum {
    RW_ANIMATION_FAULT_SIZE = 1024,
};

/* The index of the model's node of that name, or RW_NO_INDEX. */
int32_t rw_bone_named(const rw_model *model, const char *name);

/* These say that the part's model has none of that name, with the nearest. */
void rw_describe_missing_clip(const rw_model_part *part, const char *name,
                              char message[RW_ANIMATION_FAULT_SIZE]);
void rw_describe_missing_bone(const rw_model_part *part, const char *name,
                              char message[RW_ANIMATION_FAULT_SIZE]);
rw_status rw_animation_add_checks(rw_animation *animation);

/* Reports a fault of a node where a scene first names its model, which may be NULL. */
void rw_animation_complain(const rw_animation *animation, rw_severity severity, rw_node node,
                           const rw_model_part *part, const char *format, ...) RW_PRINTF(5, 6);

/* Moves an animator on, writing its `time` and `playing`, and poses its model. */
rw_status rw_animator_step(rw_animation *animation, rw_node node, rw_animator *animator,
                           double seconds);

/* Fades from what is playing to a clip of the node's model, and writes the animator to match. */
rw_status rw_animator_crossfade(rw_animation *animation, rw_node node, rw_animator *animator,
                                const rw_clip *clip, double seconds);

/* The model goes back to rest. */
void rw_animator_forget(rw_animation *animation, rw_node node);

void rw_attachment_follow(rw_animation *animation, rw_node node, rw_bone_attachment *attachment);

rw_status rw_animation_add_operations(rw_animation *animation);

#endif
