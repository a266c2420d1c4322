/* A model file as a loader hands it to the engine: checked, so that every index is in range and
 * every number is finite. It lives as long as any asset: see rw_asset_get. */
#ifndef ROWAN_EXTEND_MODELS_H
#define ROWAN_EXTEND_MODELS_H

#include "rowan/extend/assets.h"
#include "rowan/extend/geometry.h"

enum {
    RW_MAX_MODEL_SIZE = 20000000, /* vertices, and also triangles */
    RW_NO_INDEX = -1,
};

typedef enum rw_map_kind {
    RW_MAP_COLOR,
    RW_MAP_METAL_ROUGH, /* in blue and green */
    RW_MAP_NORMAL,
    RW_MAP_OCCLUSION,
    RW_MAP_EMISSIVE,
    RW_MAP_COUNT,
} rw_map_kind;

/* OpenGL's numbers for the filters and the wrapping, which glTF shares. */
enum {
    RW_SAMPLE_NEAREST = 0x2600,
    RW_SAMPLE_LINEAR = 0x2601,
    RW_SAMPLE_NEAREST_MIPMAP_LINEAR = 0x2702,
    RW_SAMPLE_LINEAR_MIPMAP_LINEAR = 0x2703,
    RW_SAMPLE_REPEAT = 0x2901,
};

typedef struct rw_sampler {
    int32_t magnify, minify, wrap_x, wrap_y;
} rw_sampler;

/* Each row gives one coordinate from (u, v, 1). */
typedef struct rw_uv_transform {
    float rows[2][3];
} rw_uv_transform;

/* Scales, turns anticlockwise about the image's top left, and then moves. */
rw_uv_transform rw_uv_transform_of(rw_vec2 scale, double radians, rw_vec2 offset);

typedef struct rw_texture_map {
    int32_t image; /* among the model's, or RW_NO_INDEX */
    int32_t uv_set;
    rw_sampler sampler;
    rw_uv_transform transform;
} rw_texture_map;

typedef enum rw_transparency {
    RW_OPAQUE,
    RW_MASKED,
    RW_BLENDED,
} rw_transparency;

/* Colours are linear. */
typedef struct rw_model_material {
    float color[4], emissive[3];
    float metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    rw_transparency transparency;
    bool is_double_sided, is_unlit;
    rw_texture_map maps[RW_MAP_COUNT];
} rw_model_material;

/* Not decoded. It has a path from the project's root, or else bytes. */
typedef struct rw_model_image {
    const char *path;
    const void *bytes;
    size_t size;
} rw_model_image;

typedef enum rw_stream {
    RW_STREAM_POSITION,
    RW_STREAM_NORMAL,
    RW_STREAM_TANGENT,
    RW_STREAM_UV,
    RW_STREAM_SECOND_UV,
    RW_STREAM_COLOR,
    RW_STREAM_JOINTS,
    RW_STREAM_WEIGHTS, /* they add up to 1 */
    RW_STREAM_COUNT,
} rw_stream;

/* The numbers that each vertex has in a stream. */
extern const uint8_t rw_stream_widths[RW_STREAM_COUNT];

/* Empty if `low` is above `high`. */
typedef struct rw_box {
    rw_vec3f low, high;
} rw_box;

rw_box rw_box_empty(void);
void rw_box_add(rw_box *box, rw_vec3f point);

/* What one morph target adds to one vertex. */
typedef struct rw_morph {
    rw_vec3f position, normal;
} rw_morph;

/* Triangles of one material. Every vertex is used. */
typedef struct rw_primitive {
    const float *streams[RW_STREAM_COUNT]; /* each but the positions may be NULL */
    const uint32_t *indices;
    uint32_t vertex_count, triangle_count;
    uint32_t material;
    rw_box bounds;

    uint32_t joint_count;       /* one past the highest that it names; 0 without joints */
    const rw_box *joint_bounds; /* of the vertices that each joint moves */

    uint32_t target_count;
    const rw_morph *morphs;      /* target by target, one for each vertex */
    const float *target_reaches; /* the farthest that each moves a vertex */
} rw_primitive;

typedef struct rw_model_mesh {
    const char *name;
    const rw_primitive *primitives;
    uint32_t primitive_count;
    uint32_t target_count; /* the most of any primitive */
} rw_model_mesh;

typedef struct rw_skin {
    const uint32_t *joints; /* nodes */
    const rw_affine *inverse_binds;
    uint32_t joint_count;
} rw_skin;

typedef struct rw_model_node {
    const char *name;
    int32_t parent;        /* or RW_NO_INDEX */
    uint32_t subtree_size; /* with the node itself */
    rw_affine local;
    rw_transform parts;        /* `local` as a clip takes it apart */
    const rw_model_mesh *mesh; /* or NULL; likewise the skin */
    const rw_skin *skin;
    uint32_t first_weight; /* of its mesh's morph targets, within a pose */
} rw_model_node;

typedef enum rw_channel_kind {
    RW_CHANNEL_POSITION,
    RW_CHANNEL_ROTATION,
    RW_CHANNEL_SCALE,
    RW_CHANNEL_WEIGHTS,
} rw_channel_kind;

typedef enum rw_interpolation {
    RW_LINEAR,
    RW_STEP,
    RW_CUBIC, /* each key then has three values: a tangent in, its own, and a tangent out */
} rw_interpolation;

typedef struct rw_channel {
    uint32_t node;
    rw_channel_kind kind;
    rw_interpolation interpolation;
    uint32_t key_count, width; /* the numbers in one value */
    const float *times;        /* never falling */
    const float *values;
} rw_channel;

typedef struct rw_clip {
    const char *name;
    double duration;
    const rw_channel *channels;
    uint32_t channel_count;
} rw_clip;

/* How a model stands. */
typedef struct rw_model_pose {
    uint64_t model_version;
    const rw_affine *placements; /* of each node, within the model */
    const float *weights;
} rw_model_pose;

typedef struct rw_model {
    uint64_t version;
    /* Depth first. After the file's own comes one for each mesh, which shows it alone. */
    const rw_model_node *nodes;
    const rw_model_mesh *meshes;
    const rw_model_material *materials;
    const rw_model_image *images;
    const rw_clip *clips;
    uint32_t node_count, mesh_count, material_count, image_count, clip_count, weight_count;
    uint32_t shown_count; /* the first so many nodes make up the model; others only by name */
    rw_model_pose rest;
} rw_model;

/* What `file.glb` or `file.glb#Name` means. */
typedef struct rw_model_part {
    const rw_model *model;
    const char *path, *file; /* with and without the name */
    uint32_t first_node, node_count;
    uint32_t vertex_count, triangle_count;
    rw_box bounds; /* at rest; a point at the origin if it has no triangles */
} rw_model_part;

/* NULL for a file that is missing or damaged, which is reported once: see rw_asset_get. */
const rw_model *rw_model_get(rw_assets *assets, const char *file, const char *named_as);

/* NULL for no path, and for a file that is missing or damaged, which is reported once. */
const rw_model_part *rw_model_part_get(rw_assets *assets, const char *path);

/* What moves the centre of a part's bounds to the origin. */
rw_vec3 rw_model_part_centring(const rw_model_part *part);

/* Names the kind of asset that gives an rw_model. */
void rw_models_set_loader(rw_assets *assets, const rw_asset_kind *kind);

#endif
