/* Where animation meets drawing: the poses of nodes' models, and what a pose does to vertices. */
#ifndef ROWAN_EXTEND_POSES_H
#define ROWAN_EXTEND_POSES_H

#include "rowan/extend/models.h"

/* RW_BUILTIN_MODEL_POSE is an rw_model_pose. Whoever sets it owns its arrays. */

/* The node's pose if it has one for this very model, else the model's at rest. */
rw_model_pose rw_pose_of_node(rw_engine *engine, rw_node node, const rw_model *model);

/* Takes a vertex into the model's space. Each row gives one coordinate from (x, y, z, 1). */
typedef struct rw_joint_matrix {
    float rows[3][4];
} rw_joint_matrix;

/* Gives one for each of the skin's joints. */
void rw_skin_matrices(const rw_skin *skin, const rw_affine *placements, rw_joint_matrix *matrices);

/* A primitive of a model's node, as a pose bends it. */
typedef struct rw_deformation {
    const rw_joint_matrix *joints; /* NULL unless it is skinned */
    const float *weights;          /* of its morph targets */
} rw_deformation;

static inline bool rw_is_skinned(const rw_model_node *node, const rw_primitive *primitive) {
    return node->skin && primitive->joint_count > 0;
}

/* These two are in the model's space if it is skinned, and otherwise in that of its node. */
rw_vec3 rw_deformed_position(const rw_primitive *primitive, rw_deformation deformation,
                             uint32_t vertex);
rw_box rw_deformed_bounds(const rw_primitive *primitive, rw_deformation deformation);

/* Whether the joints turn a skinned primitive inside out. Its first vertex speaks for them all. */
bool rw_deformation_is_mirror(const rw_primitive *primitive, rw_deformation deformation);

#endif
