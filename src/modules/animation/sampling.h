/* From clips and times to a pose. */
#ifndef RW_MODULES_ANIMATION_SAMPLING_H
#define RW_MODULES_ANIMATION_SAMPLING_H

#include "rowan/extend/models.h"

/* A model's nodes, each within its parent. Both arrays have the model's sizes. */
typedef struct rw_local_pose {
    rw_transform *parts;
    float *weights;
    bool *is_moved; /* by a clip; one that is not keeps its matrix, shear included */
} rw_local_pose;

/* What the clip does not move is at rest, and so is everything for a clip of NULL. Before its first
 * key and after its last, a channel holds. */
void rw_pose_sample(rw_local_pose *pose, const rw_model *model, const rw_clip *clip, double time);

/* Takes `pose` a share of the way to `other`. */
void rw_pose_blend(rw_local_pose *pose, const rw_local_pose *other, const rw_model *model,
                   double share);

/* Gives each node's place within the model. */
void rw_pose_place(const rw_local_pose *pose, const rw_model *model, rw_affine *placements);

#endif
