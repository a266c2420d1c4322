/* The steps from a parsed file to a model. Each checks all that it takes from the file. */
#ifndef RW_MODULES_GLTF_READING_H
#define RW_MODULES_GLTF_READING_H

#include "modules/gltf/document.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/models.h"

/* A mesh has two streams of texture coordinates. These are the file's sets that go into them. */
typedef struct rw_gltf_uv_sets {
    int sets[2];
} rw_gltf_uv_sets;

typedef struct rw_gltf_reading {
    rw_asset_job *job;
    const rw_gltf_document *document;
    rw_gltf_summary summary;
    rw_arena scratch;
    /* Many things may name one accessor, and one may be all zeros. So that a small file cannot
     * claim much time or memory, only so many more numbers are decoded. */
    uint64_t numbers_left;
    rw_model *model;
    rw_model_node *nodes;     /* the model's */
    uint32_t *node_places;    /* where each of the file's nodes is among the model's */
    rw_gltf_uv_sets *uv_sets; /* of each of the model's materials */
    uint32_t omissions;       /* a bit for each rw_gltf_omission */
} rw_gltf_reading;

/* What a file may have that Rowan does not show. */
typedef enum rw_gltf_omission {
    RW_GLTF_LINES,
    RW_GLTF_MORE_JOINTS,
    RW_GLTF_MORE_UV_SETS,
    RW_GLTF_ABSENT_UV_SET,
    RW_GLTF_ABSENT_IMAGE,
    RW_GLTF_ABSENT_POSITIONS,
    RW_GLTF_MORPHED_ATTRIBUTES,
    RW_GLTF_DEFORMED_INSTANCES,
    RW_GLTF_UNKNOWN_CHANNEL,
    RW_GLTF_OTHER_SCENES,
} rw_gltf_omission;

/* A file that loads gets one warning of each. */
static inline void rw_gltf_omit(rw_gltf_reading *reading, rw_gltf_omission omission) {
    reading->omissions |= 1U << omission;
}

static inline bool rw_gltf_is_below(int index, size_t count) {
    return index >= 0 && (size_t)index < count;
}

/* Room in the model's arena. NULL when memory runs out. */
#define rw_gltf_new_array(reading, type, count)                                                    \
    ((type *)rw_arena_alloc((reading)->job->arena, (size_t)(count) * sizeof(type)))

/* A buffer view's bytes. False unless it is there, and lies within a buffer. */
bool rw_gltf_view_bytes(const rw_gltf_reading *reading, int index, rw_gltf_bytes *bytes);

/* Fails if so many numbers are not left. */
rw_status rw_gltf_spend(rw_gltf_reading *reading, uint64_t numbers);

/* These two decode into the scratch arena. There are `width` numbers to an item, all finite. */
rw_status rw_gltf_read_floats(rw_gltf_reading *reading, int accessor, int width, float **numbers,
                              uint32_t *count);
rw_status rw_gltf_read_indices(rw_gltf_reading *reading, int accessor, uint32_t **indices,
                               uint32_t *count);

/* These fill in the model, in this order. */
rw_status rw_gltf_read_images(rw_gltf_reading *reading);
rw_status rw_gltf_read_materials(rw_gltf_reading *reading);
rw_status rw_gltf_read_meshes(rw_gltf_reading *reading);
rw_status rw_gltf_read_nodes(rw_gltf_reading *reading);
rw_status rw_gltf_read_skins(rw_gltf_reading *reading);
rw_status rw_gltf_read_clips(rw_gltf_reading *reading);

/* The JSON of a file, text or binary. False unless every chunk lies within the file. */
bool rw_gltf_find_json(rw_gltf_bytes file, rw_gltf_bytes *json);

/* `out` has a binary file's header and new JSON. Pads that, and adds the file's other chunks. */
void rw_gltf_finish_binary(rw_buffer *out, rw_gltf_bytes file, rw_gltf_bytes json);

/* Refuses a file for its extensions, or warns of them. If tinygltf would misread the file, `mended`
 * gets one that it will not. */
rw_status rw_gltf_preflight(rw_asset_job *job, rw_gltf_bytes file, rw_gltf_bytes json,
                            rw_buffer *mended);

/* A URI with its %20 and the like made plain, in the arena. NULL when memory runs out. */
char *rw_gltf_decode_uri(rw_arena *arena, const char *uri);

/* The path of what a model names, from the project's root. False if that is too long. */
bool rw_gltf_path_beside(const char *model, const char *name, char path[RW_PATH_SIZE]);

rw_status rw_gltf_relink(rw_relinking *job);

#endif
