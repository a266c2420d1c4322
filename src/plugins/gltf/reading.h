/* The steps from a parsed file to a model. Each checks all that it takes from the file. */
#ifndef RW_PLUGINS_GLTF_READING_H
#define RW_PLUGINS_GLTF_READING_H

#include "plugins/gltf/document.h"
#include "runtime/geometry_model.h"

typedef struct rw_gltf_reading {
    rw_asset_job *job;
    const rw_gltf_document *document;
    rw_gltf_summary summary;
    rw_arena scratch;
    rw_model *model;
} rw_gltf_reading;

static inline bool rw_gltf_is_below(int index, size_t count) {
    return index >= 0 && (size_t)index < count;
}

/* These two decode into the scratch arena. Every position is finite. */
rw_status rw_gltf_read_positions(rw_gltf_reading *reading, int accessor, rw_vec3f **positions,
                                 uint32_t *count);
rw_status rw_gltf_read_indices(rw_gltf_reading *reading, int accessor, uint32_t **indices,
                               uint32_t *count);

/* These two fill in the model, in this order. */
rw_status rw_gltf_read_meshes(rw_gltf_reading *reading);
rw_status rw_gltf_read_nodes(rw_gltf_reading *reading);

#endif
