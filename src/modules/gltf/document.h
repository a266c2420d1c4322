/* A glTF file as tinygltf has parsed it, for C. Nothing in it has been checked: an index may point
 * nowhere, and a range may overrun. All that it hands out lives as long as the document. */
#ifndef RW_MODULES_GLTF_DOCUMENT_H
#define RW_MODULES_GLTF_DOCUMENT_H

#include "rowan/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RW_GLTF_ABSENT = -1, /* an index that the file leaves out */
};

/* An attribute of this name stands for a primitive's `indices`. */
#define RW_GLTF_INDICES "_ROWAN_INDICES"

typedef struct rw_gltf_document rw_gltf_document;

typedef struct rw_gltf_bytes {
    const unsigned char *items;
    size_t count;
} rw_gltf_bytes;

typedef struct rw_gltf_indices {
    const int *items;
    size_t count;
} rw_gltf_indices;

typedef struct rw_gltf_numbers {
    const double *items;
    size_t count;
} rw_gltf_numbers;

typedef struct rw_gltf_source {
    rw_gltf_bytes bytes;
    bool is_binary;
    /* Reads a file that the model names. Returns NULL, or why it cannot. The bytes need live only
     * until the next call. */
    const char *(*read)(void *user, const char *name, rw_gltf_bytes *bytes);
    void *user;
} rw_gltf_source;

typedef struct rw_gltf_summary {
    size_t buffers, views, accessors, meshes, nodes, scenes;
    size_t materials, textures, samplers, images, skins, animations;
    int scene;
    const char *version;
} rw_gltf_summary;

typedef struct rw_gltf_view {
    int buffer;
    size_t offset, length, stride;
} rw_gltf_view;

/* Where the items of an accessor, or those of its sparse part, lie. */
typedef struct rw_gltf_range {
    int view;
    size_t offset, count;
    int component_type;
} rw_gltf_range;

typedef struct rw_gltf_accessor {
    rw_gltf_range items, sparse_indices, sparse_items;
    int width; /* the numbers in one item */
    bool is_normalized, is_sparse;
} rw_gltf_accessor;

typedef struct rw_gltf_mesh {
    const char *name;
    size_t primitive_count;
    rw_gltf_numbers weights;
} rw_gltf_mesh;

typedef struct rw_gltf_primitive {
    const void *attributes; /* for rw_gltf_attribute */
    int mode, indices, material;
    size_t target_count;
} rw_gltf_primitive;

typedef struct rw_gltf_node {
    const char *name;
    int mesh, skin;
    rw_gltf_indices children;
    rw_gltf_numbers matrix, translation, rotation, scale, weights;
    int instances[3]; /* the accessors of their translations, rotations and scales */
} rw_gltf_node;

typedef struct rw_gltf_map {
    int texture, uv_set;
    double offset[2], scale[2], rotation;
} rw_gltf_map;

typedef struct rw_gltf_material {
    rw_gltf_numbers color, emissive;
    double emissive_strength, metallic, roughness, normal_scale, occlusion_strength, alpha_cutoff;
    const char *alpha_mode;
    bool is_double_sided, is_unlit;
    rw_gltf_map maps[5]; /* in the order of rw_map_kind */
} rw_gltf_material;

typedef struct rw_gltf_texture {
    int image, sampler;
} rw_gltf_texture;

typedef struct rw_gltf_sampler {
    int magnify, minify, wrap_x, wrap_y;
} rw_gltf_sampler;

/* It has a URI that is not empty, or else a view, or else bytes. */
typedef struct rw_gltf_image {
    const char *uri;
    int view;
    rw_gltf_bytes bytes;
} rw_gltf_image;

typedef struct rw_gltf_skin {
    rw_gltf_indices joints;
    int inverse_binds;
} rw_gltf_skin;

typedef struct rw_gltf_animation {
    const char *name;
    size_t channel_count;
} rw_gltf_animation;

/* With what its sampler says. `interpolation` is NULL if that is not there. */
typedef struct rw_gltf_channel {
    int node;
    const char *path, *interpolation;
    int times, values;
} rw_gltf_channel;

/* NULL on failure, with the reason in `problem`. */
rw_gltf_document *rw_gltf_parse(const rw_gltf_source *source, char *problem, size_t size);
void rw_gltf_free(rw_gltf_document *document);

rw_gltf_summary rw_gltf_summarize(const rw_gltf_document *document);

/* Each index must be below its count. */
rw_gltf_bytes rw_gltf_buffer_at(const rw_gltf_document *document, size_t index);
rw_gltf_view rw_gltf_view_at(const rw_gltf_document *document, size_t index);
rw_gltf_accessor rw_gltf_accessor_at(const rw_gltf_document *document, size_t index);
rw_gltf_mesh rw_gltf_mesh_at(const rw_gltf_document *document, size_t index);
rw_gltf_primitive rw_gltf_primitive_at(const rw_gltf_document *document, size_t mesh, size_t index);
rw_gltf_node rw_gltf_node_at(const rw_gltf_document *document, size_t index);
rw_gltf_indices rw_gltf_scene_at(const rw_gltf_document *document, size_t index);
rw_gltf_texture rw_gltf_texture_at(const rw_gltf_document *document, size_t index);
rw_gltf_sampler rw_gltf_sampler_at(const rw_gltf_document *document, size_t index);
rw_gltf_image rw_gltf_image_at(const rw_gltf_document *document, size_t index);
rw_gltf_skin rw_gltf_skin_at(const rw_gltf_document *document, size_t index);
rw_gltf_animation rw_gltf_animation_at(const rw_gltf_document *document, size_t index);
rw_gltf_channel rw_gltf_channel_at(const rw_gltf_document *document, size_t animation,
                                   size_t index);

/* Past the last, it gives glTF's default. */
rw_gltf_material rw_gltf_material_at(const rw_gltf_document *document, size_t index);

/* The accessor of an attribute of a morph target, or with RW_GLTF_ABSENT of the primitive itself.
 */
int rw_gltf_attribute(rw_gltf_primitive primitive, int target, const char *name);

#ifdef __cplusplus
}
#endif

#endif
