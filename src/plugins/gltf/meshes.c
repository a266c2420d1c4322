/* Turns the primitives of each mesh into one list of triangles. Points and lines are left out. */
#include "plugins/gltf/reading.h"

#include <string.h>

enum {
    TRIANGLES = 4,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
};

typedef struct assembly {
    rw_gltf_reading *reading;
    RW_ARRAY(rw_vec3f) vertices;
    RW_ARRAY(uint32_t) indices;
    uint64_t vertices_read, triangles_read; /* in the whole file */
} assembly;

typedef struct primitive_data {
    int mode;
    rw_vec3f *positions;
    uint32_t *indices; /* NULL if the positions are taken in order */
    uint32_t position_count, corner_count;
} primitive_data;

static uint32_t count_triangles(const primitive_data *data) {
    if (data->mode == TRIANGLES)
        return data->corner_count / 3;
    return data->corner_count < 3 ? 0 : data->corner_count - 2;
}

/* Every other triangle of a strip is turned over, so that all face one way. */
static uint32_t index_at(const primitive_data *data, uint32_t triangle, uint32_t corner) {
    uint32_t place = 3 * triangle + corner;
    if (data->mode == TRIANGLE_STRIP)
        place = triangle + (triangle % 2 && corner ? 3 - corner : corner);
    else if (data->mode == TRIANGLE_FAN)
        place = corner == 2 ? 0 : triangle + corner + 1;
    return data->indices ? data->indices[place] : place;
}

/* Primitives may share their positions, so only those that are used are taken. */
static rw_status add_triangles(assembly *work, const primitive_data *data) {
    size_t size = data->position_count * sizeof(uint32_t);
    uint32_t *taken_as = rw_arena_alloc(&work->reading->scratch, size);
    const rw_allocator *allocator = work->reading->scratch.allocator;
    uint32_t count = count_triangles(data);
    if (!taken_as ||
        !rw_array_reserve(allocator, &work->vertices,
                          work->vertices.count + data->position_count) ||
        !rw_array_reserve(allocator, &work->indices, work->indices.count + 3 * count))
        return RW_NO_MEMORY;
    memset(taken_as, 0xFF, size);
    for (uint32_t i = 0; i < 3 * count; i++) {
        uint32_t index = index_at(data, i / 3, i % 3);
        if (index >= data->position_count)
            return rw_asset_fail(work->reading->job, "a triangle names vertex %u of %u", index,
                                 data->position_count);
        if (taken_as[index] == UINT32_MAX) {
            taken_as[index] = work->vertices.count;
            work->vertices.items[work->vertices.count++] = data->positions[index];
        }
        work->indices.items[work->indices.count++] = taken_as[index];
    }
    return RW_OK;
}

static rw_status add_primitive(assembly *work, rw_gltf_primitive primitive) {
    rw_gltf_reading *reading = work->reading;
    if (primitive.mode < 0 || primitive.mode > TRIANGLE_FAN)
        return rw_asset_fail(reading->job, "a primitive has the unknown mode %d", primitive.mode);
    if (primitive.mode < TRIANGLES || primitive.positions == RW_GLTF_ABSENT)
        return RW_OK;
    rw_arena_reset(&reading->scratch);
    primitive_data data = {.mode = primitive.mode};
    rw_status status =
        rw_gltf_read_positions(reading, primitive.positions, &data.positions, &data.position_count);
    data.corner_count = data.position_count;
    if (status == RW_OK && primitive.indices != RW_GLTF_ABSENT)
        status =
            rw_gltf_read_indices(reading, primitive.indices, &data.indices, &data.corner_count);
    if (status != RW_OK)
        return status;
    work->vertices_read += data.position_count;
    work->triangles_read += count_triangles(&data);
    if (work->vertices_read > RW_MAX_MODEL_SIZE || work->triangles_read > RW_MAX_MODEL_SIZE)
        return rw_asset_fail(reading->job, "it has more than %d vertices or triangles",
                             RW_MAX_MODEL_SIZE);
    return add_triangles(work, &data);
}

static bool keep_triangles(const assembly *work, rw_triangles *triangles) {
    rw_arena *arena = work->reading->job->arena;
    *triangles = (rw_triangles){.vertex_count = work->vertices.count,
                                .triangle_count = work->indices.count / 3};
    if (triangles->triangle_count == 0)
        return true;
    triangles->vertices =
        rw_arena_copy(arena, work->vertices.items, work->vertices.count * sizeof(rw_vec3f));
    triangles->indices =
        rw_arena_copy(arena, work->indices.items, work->indices.count * sizeof(uint32_t));
    return triangles->vertices && triangles->indices;
}

static rw_status read_mesh(assembly *work, size_t index, rw_model_mesh *mesh) {
    const rw_gltf_document *document = work->reading->document;
    rw_gltf_mesh given = rw_gltf_mesh_at(document, index);
    work->vertices.count = 0;
    work->indices.count = 0;
    for (size_t i = 0; i < given.primitive_count; i++) {
        rw_status status = add_primitive(work, rw_gltf_primitive_at(document, index, i));
        if (status != RW_OK)
            return status;
    }
    mesh->name = rw_arena_text(work->reading->job->arena, given.name, strlen(given.name));
    return mesh->name && keep_triangles(work, &mesh->triangles) ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_gltf_read_meshes(rw_gltf_reading *reading) {
    size_t count = reading->summary.meshes;
    rw_model_mesh *meshes = rw_arena_alloc(reading->job->arena, count * sizeof *meshes);
    assembly work = {.reading = reading};
    rw_status status = meshes ? RW_OK : RW_NO_MEMORY;
    for (size_t i = 0; status == RW_OK && i < count; i++)
        status = read_mesh(&work, i, &meshes[i]);
    rw_array_free(reading->scratch.allocator, &work.vertices);
    rw_array_free(reading->scratch.allocator, &work.indices);
    reading->model->meshes = meshes;
    reading->model->mesh_count = (uint32_t)count;
    return status;
}
