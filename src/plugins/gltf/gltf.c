/* Opens a glTF file: what must hold before tinygltf may see it, and the files that it names. */
#include "plugins/gltf/gltf.h"

#include "base/path.h"
#include "plugins/gltf/reading.h"

#include <stdio.h>
#include <string.h>

enum {
    FILE_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    DEEPEST_JSON = 128,
};

/* The files beside a model. Their failures stay out of the model's own job, since a missing image
 * does no harm. */
typedef struct neighbours {
    rw_asset_job job;
    char *bytes;
} neighbours;

static const char *read_neighbour(void *user, const char *name, rw_gltf_bytes *bytes) {
    neighbours *files = user;
    rw_free(files->job.arena->allocator, files->bytes);
    files->bytes = NULL;
    char path[RW_PATH_SIZE];
    int folder_length = (int)(rw_path_name(files->job.path) - files->job.path);
    if (*name == '/' || *name == '\\')
        folder_length = 0;
    if (snprintf(path, sizeof path, "%.*s%s", folder_length, files->job.path, name) >= RW_PATH_SIZE)
        return "its path is too long";
    if (rw_asset_read(&files->job, path, &files->bytes, &bytes->count) != RW_OK)
        return files->job.problem;
    bytes->items = (const unsigned char *)files->bytes;
    return NULL;
}

static size_t word_at(const unsigned char *bytes) {
    return bytes[0] | (size_t)bytes[1] << 8 | (size_t)bytes[2] << 16 | (size_t)bytes[3] << 24;
}

/* False unless every chunk lies within the file. tinygltf lets the second overrun by its header. */
static bool find_json_chunk(rw_gltf_bytes file, rw_gltf_bytes *json) {
    if (file.count < FILE_HEADER_SIZE + CHUNK_HEADER_SIZE)
        return false;
    size_t length = word_at(file.items + 8);
    if (length > file.count)
        return false;
    size_t end = FILE_HEADER_SIZE;
    while (end + CHUNK_HEADER_SIZE <= length)
        end += CHUNK_HEADER_SIZE + word_at(file.items + end);
    *json = (rw_gltf_bytes){file.items + FILE_HEADER_SIZE + CHUNK_HEADER_SIZE,
                            word_at(file.items + FILE_HEADER_SIZE)};
    return end == length && end > FILE_HEADER_SIZE;
}

/* tinygltf recurses once for each level. */
static bool nests_too_deep(rw_gltf_bytes json) {
    int depth = 0;
    bool is_in_string = false;
    for (size_t i = 0; i < json.count && depth <= DEEPEST_JSON; i++) {
        unsigned char character = json.items[i];
        if (character == '"')
            is_in_string = !is_in_string;
        else if (is_in_string)
            i += character == '\\';
        else
            depth +=
                (character == '[' || character == '{') - (character == ']' || character == '}');
    }
    return depth > DEEPEST_JSON;
}

static rw_status parse(rw_asset_job *job, rw_gltf_bytes file, rw_gltf_document **document) {
    bool is_binary = file.count >= 4 && memcmp(file.items, "glTF", 4) == 0;
    rw_gltf_bytes json = file;
    if (is_binary && !find_json_chunk(file, &json))
        return rw_asset_fail(job, "it is cut short, or a chunk overruns it");
    if (nests_too_deep(json))
        return rw_asset_fail(job, "its values are nested more than %d deep", DEEPEST_JSON);
    neighbours files = {.job = *job};
    rw_gltf_source source = {file, is_binary, read_neighbour, &files};
    *document = rw_gltf_parse(&source, job->problem, sizeof job->problem);
    rw_free(job->arena->allocator, files.bytes);
    if (!*document && !*job->problem)
        return rw_asset_fail(job, "it is not valid glTF");
    return *document ? RW_OK : RW_INVALID;
}

/* Those that leave triangles as they are, and one that only packs them into integers. */
static bool is_supported(const char *extension) {
    static const char *const starts[] = {"KHR_lights_", "KHR_materials_", "KHR_texture_",
                                         "EXT_texture_", "KHR_mesh_quantization"};
    for (size_t i = 0; i < RW_COUNT(starts); i++) {
        if (strncmp(extension, starts[i], strlen(starts[i])) == 0)
            return true;
    }
    return false;
}

static rw_status check_requirements(const rw_gltf_reading *reading) {
    if (strncmp(reading->summary.version, "2.", 2) != 0)
        return rw_asset_fail(reading->job, "it is glTF %s, not 2", reading->summary.version);
    for (size_t i = 0; i < reading->summary.required_extensions; i++) {
        const char *extension = rw_gltf_required_extension(reading->document, i);
        if (!is_supported(extension))
            return rw_asset_fail(reading->job, "it requires %s, which is not supported", extension);
    }
    return RW_OK;
}

static rw_status read_model(rw_asset_job *job, const rw_gltf_document *document) {
    rw_gltf_reading reading = {.job = job,
                               .document = document,
                               .summary = rw_gltf_summarize(document),
                               .scratch.allocator = job->arena->allocator,
                               .model = rw_arena_alloc(job->arena, sizeof(rw_model))};
    rw_status status = reading.model ? check_requirements(&reading) : RW_NO_MEMORY;
    if (status == RW_OK)
        status = rw_gltf_read_meshes(&reading);
    if (status == RW_OK)
        status = rw_gltf_read_nodes(&reading);
    rw_arena_free(&reading.scratch);
    job->result = reading.model;
    return status;
}

static rw_status load(rw_asset_job *job) {
    char *bytes;
    size_t size;
    rw_status status = rw_asset_read(job, job->path, &bytes, &size);
    if (status != RW_OK)
        return status;
    rw_gltf_document *document = NULL;
    status = parse(job, (rw_gltf_bytes){(const unsigned char *)bytes, size}, &document);
    rw_free(job->arena->allocator, bytes);
    if (status == RW_OK)
        status = read_model(job, document);
    rw_gltf_free(document);
    return status;
}

static rw_status setup(rw_engine *engine, void *state) {
    static const rw_asset_kind kind = {.noun = "model", .load = load};
    (void)state;
    rw_geometry_set_model_loader(engine, &kind);
    return RW_OK;
}

const rw_plugin rw_gltf_plugin = {.name = "gltf", .setup = setup};
