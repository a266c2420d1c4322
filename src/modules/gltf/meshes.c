/* Turns each primitive into a list of triangles with the vertices that they use. Points and lines
 * are left out. */
#include "modules/gltf/reading.h"

#include "core/base/maths.h"

#include <stdio.h>
#include <string.h>

enum {
    TRIANGLES = 4,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
    MOST_JOINTS = 65536,
};

static const char *const attribute_names[RW_STREAM_COUNT] = {"POSITION",   "NORMAL",     "TANGENT",
                                                             "TEXCOORD_0", "TEXCOORD_1", "COLOR_0",
                                                             "JOINTS_0",   "WEIGHTS_0"};

typedef struct assembly {
    rw_gltf_reading *reading;
    rw_gltf_primitive given;
    rw_primitive *made;
    uint32_t given_count; /* of vertices */
    uint32_t *sources;    /* the given vertex that each made one is */
    float *streams[RW_STREAM_COUNT];
} assembly;

static uint32_t count_triangles(int mode, uint32_t corner_count) {
    if (mode == TRIANGLES)
        return corner_count / 3;
    return corner_count < 3 ? 0 : corner_count - 2;
}

/* Every other triangle of a strip is turned over, so that all face one way. */
static uint32_t place_of(int mode, uint32_t triangle, uint32_t corner) {
    if (mode == TRIANGLE_STRIP)
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    if (mode == TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + corner + 1;
    return 3 * triangle + corner;
}

/* Primitives may share their vertices, so only those that are used are taken. */
static rw_status take_triangles(assembly *work, const uint32_t *corners) {
    rw_gltf_reading *reading = work->reading;
    rw_primitive *made = work->made;
    size_t size = work->given_count * sizeof(uint32_t);
    uint32_t *taken_as = rw_arena_alloc(&reading->scratch, size);
    uint32_t *indices = rw_gltf_new_array(reading, uint32_t, 3 * (size_t)made->triangle_count);
    work->sources = rw_arena_alloc(&reading->scratch, size);
    if (!taken_as || !indices || !work->sources)
        return RW_NO_MEMORY;
    memset(taken_as, 0xFF, size);
    for (uint32_t i = 0; i < 3 * made->triangle_count; i++) {
        uint32_t place = place_of(work->given.mode, i / 3, i % 3);
        uint32_t index = corners ? corners[place] : place;
        if (index >= work->given_count)
            return rw_asset_fail(reading->job, "a triangle names vertex %u of %u", index,
                                 work->given_count);
        if (taken_as[index] == UINT32_MAX) {
            taken_as[index] = made->vertex_count;
            work->sources[made->vertex_count++] = index;
        }
        indices[i] = taken_as[index];
    }
    made->indices = indices;
    return RW_OK;
}

static rw_status read_triangles(assembly *work) {
    uint32_t *corners = NULL;
    uint32_t corner_count = work->given_count;
    rw_status status = RW_OK;
    if (work->given.indices != RW_GLTF_ABSENT)
        status = rw_gltf_read_indices(work->reading, work->given.indices, &corners, &corner_count);
    work->made->triangle_count = count_triangles(work->given.mode, corner_count);
    return status == RW_OK ? take_triangles(work, corners) : status;
}

/* Reads an attribute of every given vertex. */
static rw_status read_attribute(assembly *work, int accessor, int width, float **numbers) {
    uint32_t count;
    rw_status status = rw_gltf_read_floats(work->reading, accessor, width, numbers, &count);
    if (status == RW_OK && count < work->given_count)
        return rw_asset_fail(work->reading->job, "accessor %d has %u items for %u vertices",
                             accessor, count, work->given_count);
    return status;
}

/* A colour of three numbers gets an alpha of 1. */
static rw_status keep_stream(assembly *work, rw_stream stream, const float *numbers, size_t width) {
    size_t kept_width = rw_stream_widths[stream];
    float *kept = rw_gltf_new_array(work->reading, float, kept_width * work->made->vertex_count);
    for (size_t i = 0; kept && i < work->made->vertex_count; i++) {
        kept[(i + 1) * kept_width - 1] = 1;
        memcpy(kept + i * kept_width, numbers + work->sources[i] * width, width * sizeof(float));
    }
    work->made->streams[stream] = work->streams[stream] = kept;
    return kept ? RW_OK : RW_NO_MEMORY;
}

static int accessor_of(const assembly *work, rw_stream stream) {
    if (stream != RW_STREAM_UV && stream != RW_STREAM_SECOND_UV)
        return rw_gltf_attribute(work->given, RW_GLTF_ABSENT, attribute_names[stream]);
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%d",
             work->reading->uv_sets[work->made->material].sets[stream - RW_STREAM_UV]);
    return rw_gltf_attribute(work->given, RW_GLTF_ABSENT, name);
}

static rw_status read_stream(assembly *work, rw_stream stream) {
    const rw_gltf_reading *reading = work->reading;
    int accessor = accessor_of(work, stream);
    if (accessor == RW_GLTF_ABSENT)
        return RW_OK;
    int width = rw_stream_widths[stream];
    if (stream == RW_STREAM_COLOR && rw_gltf_is_below(accessor, reading->summary.accessors) &&
        rw_gltf_accessor_at(reading->document, (size_t)accessor).width == 3)
        width = 3;
    float *numbers;
    rw_status status = read_attribute(work, accessor, width, &numbers);
    return status == RW_OK ? keep_stream(work, stream, numbers, (size_t)width) : status;
}

static rw_vec3f vector_at(const float *numbers, size_t index) {
    return (rw_vec3f){numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

/* A joint of no weight may be any number in a file, and becomes the first. False if another is no
 * joint's number. */
static bool tidy_influences(float joints[4], float weights[4], uint32_t *joint_count) {
    double sum = 0;
    for (size_t i = 0; i < 4; i++)
        sum += fmaxf(weights[i], 0);
    for (size_t i = 0; i < 4; i++) {
        weights[i] = sum > 0 ? (float)(fmaxf(weights[i], 0) / sum) : (float)(i == 0);
        joints[i] = weights[i] > 0 ? floorf(joints[i]) : 0;
        if (joints[i] < 0 || joints[i] >= MOST_JOINTS)
            return false;
        if (joints[i] >= (float)*joint_count)
            *joint_count = (uint32_t)joints[i] + 1;
    }
    return true;
}

static rw_status measure_joints(assembly *work) {
    rw_primitive *made = work->made;
    float *joints = work->streams[RW_STREAM_JOINTS];
    float *weights = work->streams[RW_STREAM_WEIGHTS];
    if (!joints || !weights)
        return RW_OK;
    for (size_t i = 0; i < made->vertex_count; i++) {
        if (!tidy_influences(joints + 4 * i, weights + 4 * i, &made->joint_count))
            return rw_asset_fail(work->reading->job, "a vertex names a joint that is not there");
    }
    rw_status status = rw_gltf_spend(work->reading, 6 * (uint64_t)made->joint_count);
    if (status != RW_OK)
        return status;
    rw_box *bounds = rw_gltf_new_array(work->reading, rw_box, made->joint_count);
    for (size_t i = 0; bounds && i < made->joint_count; i++)
        bounds[i] = rw_box_empty();
    for (size_t i = 0; bounds && i < 4 * (size_t)made->vertex_count; i++) {
        if (weights[i] > 0)
            rw_box_add(&bounds[(size_t)joints[i]],
                       vector_at(made->streams[RW_STREAM_POSITION], i / 4));
    }
    made->joint_bounds = bounds;
    return bounds ? RW_OK : RW_NO_MEMORY;
}

/* Leaves `shifts` NULL if the target does not have the attribute. */
static rw_status read_shifts(assembly *work, int target, rw_stream stream, float **shifts) {
    int accessor = rw_gltf_attribute(work->given, target, attribute_names[stream]);
    *shifts = NULL;
    return accessor == RW_GLTF_ABSENT ? RW_OK : read_attribute(work, accessor, 3, shifts);
}

static rw_status read_target(assembly *work, int target, rw_morph *morphs, float *reach) {
    float *positions;
    float *normals;
    rw_status status = read_shifts(work, target, RW_STREAM_POSITION, &positions);
    if (status == RW_OK)
        status = read_shifts(work, target, RW_STREAM_NORMAL, &normals);
    *reach = 0;
    for (size_t i = 0; status == RW_OK && i < work->made->vertex_count; i++) {
        morphs[i] = (rw_morph){positions ? vector_at(positions, work->sources[i]) : (rw_vec3f){0},
                               normals ? vector_at(normals, work->sources[i]) : (rw_vec3f){0}};
        *reach = fmaxf(*reach, (float)rw_vec3_length(rw_vec3_from_floats(morphs[i].position)));
    }
    return status;
}

static rw_status read_targets(assembly *work) {
    rw_primitive *made = work->made;
    size_t count = work->given.target_count;
    rw_status status = rw_gltf_spend(work->reading, 6 * (uint64_t)count * made->vertex_count);
    if (status != RW_OK)
        return status;
    rw_morph *morphs = rw_gltf_new_array(work->reading, rw_morph, count * made->vertex_count);
    float *reaches = rw_gltf_new_array(work->reading, float, count);
    made->target_count = (uint32_t)count;
    made->morphs = morphs;
    made->target_reaches = reaches;
    status = morphs && reaches ? RW_OK : RW_NO_MEMORY;
    for (size_t i = 0; status == RW_OK && i < count; i++)
        status = read_target(work, (int)i, morphs + i * made->vertex_count, &reaches[i]);
    return status;
}

static bool is_all_zeros(const rw_gltf_reading *reading, int accessor) {
    if (!rw_gltf_is_below(accessor, reading->summary.accessors))
        return false;
    rw_gltf_accessor given = rw_gltf_accessor_at(reading->document, (size_t)accessor);
    return given.items.view == RW_GLTF_ABSENT && !given.is_sparse;
}

static bool morphs(const assembly *work, rw_stream stream) {
    for (size_t i = 0; i < work->given.target_count; i++) {
        if (rw_gltf_attribute(work->given, (int)i, attribute_names[stream]) != RW_GLTF_ABSENT)
            return true;
    }
    return false;
}

static void note_omissions(const assembly *work) {
    rw_gltf_reading *reading = work->reading;
    const rw_texture_map *maps = reading->model->materials[work->made->material].maps;
    if (is_all_zeros(reading, accessor_of(work, RW_STREAM_POSITION)) ||
        is_all_zeros(reading, work->given.indices))
        rw_gltf_omit(reading, RW_GLTF_ABSENT_POSITIONS);
    if (rw_gltf_attribute(work->given, RW_GLTF_ABSENT, "JOINTS_1") != RW_GLTF_ABSENT)
        rw_gltf_omit(reading, RW_GLTF_MORE_JOINTS);
    for (size_t i = 0; i < RW_MAP_COUNT; i++) {
        if (maps[i].image != RW_NO_INDEX && !work->streams[RW_STREAM_UV + maps[i].uv_set])
            rw_gltf_omit(reading, RW_GLTF_ABSENT_UV_SET);
    }
    if (morphs(work, RW_STREAM_UV) || morphs(work, RW_STREAM_SECOND_UV) ||
        morphs(work, RW_STREAM_COLOR) ||
        (morphs(work, RW_STREAM_TANGENT) && maps[RW_MAP_NORMAL].image != RW_NO_INDEX))
        rw_gltf_omit(reading, RW_GLTF_MORPHED_ATTRIBUTES);
}

static rw_status read_vertices(assembly *work, const float *positions) {
    rw_primitive *made = work->made;
    rw_status status = keep_stream(work, RW_STREAM_POSITION, positions, 3);
    for (rw_stream stream = RW_STREAM_NORMAL; status == RW_OK && stream < RW_STREAM_COUNT; stream++)
        status = read_stream(work, stream);
    made->bounds = rw_box_empty();
    for (size_t i = 0; i < made->vertex_count; i++)
        rw_box_add(&made->bounds, vector_at(positions, work->sources[i]));
    if (status == RW_OK)
        status = measure_joints(work);
    if (status == RW_OK)
        note_omissions(work);
    return status == RW_OK ? read_targets(work) : status;
}

/* The model's last material is that of primitives with none. */
static rw_status choose_material(const assembly *work) {
    const rw_gltf_reading *reading = work->reading;
    int material = work->given.material;
    if (material != RW_GLTF_ABSENT && !rw_gltf_is_below(material, reading->summary.materials))
        return rw_asset_fail(reading->job, "a primitive names a material that is not there");
    work->made->material =
        material == RW_GLTF_ABSENT ? reading->model->material_count - 1 : (uint32_t)material;
    return RW_OK;
}

/* Leaves `made` without triangles if the file gives it none. */
static rw_status read_primitive(rw_gltf_reading *reading, rw_gltf_primitive given,
                                rw_primitive *made) {
    *made = (rw_primitive){0};
    int accessor = rw_gltf_attribute(given, RW_GLTF_ABSENT, attribute_names[RW_STREAM_POSITION]);
    if (given.mode < 0 || given.mode > TRIANGLE_FAN)
        return rw_asset_fail(reading->job, "a primitive has the unknown mode %d", given.mode);
    if (given.mode < TRIANGLES)
        rw_gltf_omit(reading, RW_GLTF_LINES);
    if (given.mode < TRIANGLES || accessor == RW_GLTF_ABSENT)
        return RW_OK;
    rw_arena_reset(&reading->scratch);
    assembly work = {.reading = reading, .given = given, .made = made};
    float *positions;
    rw_status status = rw_gltf_read_floats(reading, accessor, 3, &positions, &work.given_count);
    if (status == RW_OK)
        status = choose_material(&work);
    if (status == RW_OK)
        status = read_triangles(&work);
    return status == RW_OK && made->triangle_count > 0 ? read_vertices(&work, positions) : status;
}

static rw_status read_mesh(rw_gltf_reading *reading, size_t index, rw_model_mesh *mesh) {
    rw_gltf_mesh given = rw_gltf_mesh_at(reading->document, index);
    rw_primitive *primitives = rw_gltf_new_array(reading, rw_primitive, given.primitive_count);
    *mesh =
        (rw_model_mesh){rw_arena_string(reading->job->arena, given.name), .primitives = primitives};
    if (!mesh->name || !primitives)
        return RW_NO_MEMORY;
    for (size_t i = 0; i < given.primitive_count; i++) {
        rw_primitive *made = &primitives[mesh->primitive_count];
        rw_status status =
            read_primitive(reading, rw_gltf_primitive_at(reading->document, index, i), made);
        if (status != RW_OK)
            return status;
        mesh->primitive_count += made->triangle_count > 0;
        if (made->target_count > mesh->target_count)
            mesh->target_count = made->target_count;
    }
    return RW_OK;
}

rw_status rw_gltf_read_meshes(rw_gltf_reading *reading) {
    size_t count = reading->summary.meshes;
    rw_model_mesh *meshes = rw_gltf_new_array(reading, rw_model_mesh, count);
    rw_status status = meshes ? RW_OK : RW_NO_MEMORY;
    for (size_t i = 0; status == RW_OK && i < count; i++)
        status = read_mesh(reading, i, &meshes[i]);
    reading->model->meshes = meshes;
    reading->model->mesh_count = (uint32_t)count;
    return status;
}
