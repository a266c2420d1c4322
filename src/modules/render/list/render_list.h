/* Solids and lights, as they are gathered from a world's components. They do not depend on a view.
 */
#ifndef RW_MODULES_RENDER_LIST_RENDER_LIST_H
#define RW_MODULES_RENDER_LIST_RENDER_LIST_H

#include "modules/render/components.h"
#include "modules/render/list/mesh.h"
#include "modules/render/list/records.h"
#include "modules/render/materials/resolved.h"
#include "rowan/extend/canvas.h"
#include "rowan/extend/poses.h"
#include "rowan/query.h"

/* A shape, a patch of ground, or one primitive of a model. */
typedef struct rw_drawable {
    rw_affine box;       /* takes the cube from -1 to 1 around it in the world */
    rw_affine placement; /* takes its mesh into the world */
    rw_node node;
    uint64_t rank; /* see rw_rank_of */
    const rw_resolved_material *resolved;
    rw_color color;
    rw_mesh_key mesh;
    bool mirrored, casts_shadow, is_skinned;
    float cap; /* the share of the height that a round mesh's two ends take up; else 1 */
    union {
        struct {
            const rw_primitive *primitive;
            uint64_t model_version;
            uint32_t first_joint, first_weight; /* as texels of the render list's poses */
            uint32_t pose; /* if it is bent: the texel that has those two numbers */
        };
        struct {
            uint32_t ground; /* among the render list's */
            uint16_t first_column, first_row;
        };
    };
} rw_drawable;

typedef struct rw_ground {
    rw_height_field field;
    rw_affine grid; /* takes a column, a height and a row into the world */
} rw_ground;

typedef struct rw_lamp {
    rw_light light;
    rw_vec3 position, direction;
} rw_lamp;

typedef struct rw_texel {
    float numbers[4];
} rw_texel;

typedef struct rw_render_list {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    rw_render_components components;
    rw_component field, pose;
    rw_query *shapes, *models, *fields, *lights, *cameras;
    rw_blending scene_blending; /* auto until the scene has had something to draw */

    /* As of the last gathering. */
    RW_ARRAY(rw_drawable) drawables;
    RW_ARRAY(rw_ground) grounds;
    RW_ARRAY(rw_lamp) lamps;
    RW_ARRAY(rw_texel) poses; /* joint matrices, and the weights of morph targets */
    rw_lighting lighting;
    uint64_t last_rank;
    bool failed; /* memory ran out */

    /* The model that was last asked for, since copies of one tend to come in a row. */
    const char *last_path;
    const rw_model_part *last_part;
    const rw_resolved_material *last_materials;

    /* The resolved materials that components have changed. Equal ones are one, so that they batch.
     */
    rw_records materials;
    uint64_t gathering; /* counts them */
} rw_render_list;

typedef enum rw_solid_source {
    RW_SOLID_SHAPE,
    RW_SOLID_MODEL,
    RW_SOLID_GROUND,
} rw_solid_source;

/* Of two solids at the very same depth, that of the higher rank is drawn later. This is the rank of
 * a source's first drawable, and its others count on from there. Slot 0 comes last. */
static inline uint64_t rw_rank_of(rw_solid_source source, uint32_t slot) {
    return (uint64_t)source << 62 | (uint64_t)((slot - 1) & 0x3FFFFFFF) << 32;
}

/* What a node brings to any solid. */
typedef struct rw_solid_node {
    rw_node node;
    const rw_affine *placement;
    rw_color color;
    const rw_material *material; /* may be NULL */
} rw_solid_node;

/* `base` as the node's material changes it. It lives until the render list next gathers, or while
 * its record has users. Those must let go before the next one is asked for, once the component has
 * changed. */
const rw_resolved_material *rw_render_list_material(rw_render_list *list,
                                                    const rw_solid_node *owner,
                                                    const rw_resolved_material *base);

/* Gives the drawable the node's node and colour, and adds it unless it is nothing to see. */
void rw_render_list_add(rw_render_list *list, const rw_solid_node *owner, rw_solid_source source,
                        rw_drawable *drawable);

/* How a drawable of a model is bent. It lives until the render list next changes. */
rw_deformation rw_render_list_deformation(const rw_render_list *list, const rw_drawable *drawable);

/* No less than the axis's length. */
static inline float rw_sum_of_sizes(rw_vec3f axis) {
    return fabsf(axis.x) + fabsf(axis.y) + fabsf(axis.z);
}

/* Whether a box has neither shrunk to a point nor grown past what floats hold. */
bool rw_box_has_size(const rw_affine *box);

/* The box with this centre and half size within `placement`. */
rw_affine rw_box_within(const rw_affine *placement, rw_vec3 centre, rw_vec3 half_size);

/* The box around a rectangle of the XY plane of `placement`. */
rw_affine rw_box_of_rect(const rw_affine *placement, rw_rect rect);

#endif
