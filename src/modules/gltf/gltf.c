/* Opens a glTF file: what must hold before tinygltf may see it, and the files that it names. */
#include "modules/gltf/gltf.h"

#include "core/base/spelling.h"
#include "modules/gltf/reading.h"
#include "rowan/extend/engine.h"

#include <string.h>

enum {
    DEEPEST_JSON = 128,
    FREE_NUMBERS = 1 << 26,     /* that any file may unpack to, */
    NUMBERS_FOR_EACH_BYTE = 16, /* and more for its buffers */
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
    if (!rw_gltf_path_beside(files->job.path, name, path))
        return "its path is too long";
    if (rw_asset_read(&files->job, path, &files->bytes, &bytes->count) != RW_OK)
        return files->job.problem;
    bytes->items = (const unsigned char *)files->bytes;
    return NULL;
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

/* NULL unless the file is in one of the other formats that models come in. */
static const char *other_format_of(const char *path, rw_gltf_bytes file) {
    static const struct {
        const char *name, *extension, *signature;
    } formats[] = {
        {"an OBJ", ".obj", "mtllib "},     {"an FBX", ".fbx", "Kaydara FBX"},
        {"an FBX", ".fbx", "; FBX"},       {"a Blender", ".blend", "BLENDER"},
        {"a COLLADA", ".dae", "<COLLADA"}, {"an STL", ".stl", "solid "},
        {"a PLY", ".ply", "ply"},          {"a USD", ".usd", "PXR-USDC"},
        {"a USD", ".usda", "#usda"},       {"a USD", ".usdz", "PXR-USDC"},
    };
    const char *text = (const char *)file.items;
    if (rw_has_prefix(text, "glTF") || text[strspn(text, "\xEF\xBB\xBF \t\r\n")] == '{')
        return NULL;
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; i < RW_COUNT(formats); i++) {
        if (rw_has_prefix(text, formats[i].signature) ||
            (extension && rw_same_letters(extension, formats[i].extension)))
            return formats[i].name;
    }
    return strstr(text, "\nv ") && strstr(text, "\nf ") ? formats[0].name : NULL;
}

static rw_status parse(rw_asset_job *job, rw_gltf_bytes file, rw_gltf_document **document) {
    if (file.count == 0)
        return rw_asset_fail(job, "it is empty");
    const char *other_format = other_format_of(job->path, file);
    if (other_format)
        return rw_asset_fail(job,
                             "it is %s file, and Rowan reads only glTF; open it in Blender, and "
                             "use File > Export > glTF 2.0",
                             other_format);
    rw_gltf_bytes json;
    if (!rw_gltf_find_json(file, &json))
        return rw_asset_fail(job, "it is cut short, or a chunk overruns it");
    if (nests_too_deep(json))
        return rw_asset_fail(job, "its values are nested more than %d deep", DEEPEST_JSON);
    rw_buffer mended = {.allocator = job->arena->allocator};
    rw_status status = rw_gltf_preflight(job, file, json, &mended);
    neighbours files = {.job = *job};
    rw_gltf_source source = {file, json.items != file.items, read_neighbour, &files};
    if (mended.length > 0)
        source.bytes = (rw_gltf_bytes){(const unsigned char *)mended.bytes, mended.length};
    if (status == RW_OK)
        *document = rw_gltf_parse(&source, job->problem, sizeof job->problem);
    rw_free(job->arena->allocator, files.bytes);
    rw_buffer_free(&mended);
    if (status != RW_OK || *document)
        return status;
    return *job->problem ? RW_INVALID : rw_asset_fail(job, "it is not valid glTF");
}

static void warn_of_omissions(const rw_gltf_reading *reading) {
    static const char *const texts[] = {
        [RW_GLTF_LINES] = "points or lines, which are not drawn",
        [RW_GLTF_MORE_JOINTS] = "more than four joints to a vertex (JOINTS_1), and only the first "
                                "four move it",
        [RW_GLTF_MORE_UV_SETS] = "a material that reads more than two sets of texture coordinates "
                                 "(TEXCOORD), and a further one is read as the first",
        [RW_GLTF_ABSENT_UV_SET] = "a mesh without the texture coordinates (TEXCOORD) that its "
                                  "material reads",
        [RW_GLTF_ABSENT_IMAGE] = "a texture with no PNG, JPEG or WebP image, which is left out",
        [RW_GLTF_ABSENT_POSITIONS] = "a mesh whose accessor of positions or indices has no buffer "
                                     "view, so nothing of it shows",
        [RW_GLTF_MORPHED_ATTRIBUTES] = "morph targets for tangents, colours or texture "
                                       "coordinates, which stay as they are",
        [RW_GLTF_DEFORMED_INSTANCES] = "instances (EXT_mesh_gpu_instancing) of a skinned or "
                                       "morphed mesh, which stay at rest",
        [RW_GLTF_UNKNOWN_CHANNEL] = "an animation of something else than a node's transform or "
                                    "weights, which is left out",
        [RW_GLTF_OTHER_SCENES] = "several scenes and does not say which to show, so the first is",
    };
    for (size_t i = 0; i < RW_COUNT(texts); i++) {
        if (reading->omissions >> i & 1)
            rw_asset_complain(reading->job, RW_WARNING, "the model '%s' has %s", reading->job->path,
                              texts[i]);
    }
}

static rw_status check_version(const rw_gltf_reading *reading) {
    if (strncmp(reading->summary.version, "2.", 2) != 0)
        return rw_asset_fail(reading->job, "it is glTF %s, not 2", reading->summary.version);
    return RW_OK;
}

static uint64_t allowance_of(const rw_gltf_reading *reading) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < reading->summary.buffers; i++)
        bytes += rw_gltf_buffer_at(reading->document, i).count;
    return FREE_NUMBERS + NUMBERS_FOR_EACH_BYTE * bytes;
}

static rw_status read_model(rw_asset_job *job, const rw_gltf_document *document) {
    static rw_status (*const steps[])(rw_gltf_reading *) = {
        rw_gltf_read_images, rw_gltf_read_materials, rw_gltf_read_meshes,
        rw_gltf_read_nodes,  rw_gltf_read_skins,     rw_gltf_read_clips};
    rw_model empty = {.version = rw_assets_new_version(job->assets)};
    rw_gltf_reading reading = {.job = job,
                               .document = document,
                               .summary = rw_gltf_summarize(document),
                               .scratch.allocator = job->arena->allocator,
                               .model = rw_arena_copy(job->arena, &empty, sizeof empty)};
    reading.numbers_left = allowance_of(&reading);
    if (reading.summary.scenes > 1 && reading.summary.scene == RW_GLTF_ABSENT)
        rw_gltf_omit(&reading, RW_GLTF_OTHER_SCENES);
    rw_status status = reading.model ? check_version(&reading) : RW_NO_MEMORY;
    for (size_t i = 0; status == RW_OK && i < RW_COUNT(steps); i++)
        status = steps[i](&reading);
    if (status == RW_OK)
        warn_of_omissions(&reading);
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

static void check(rw_engine *engine, const char *named) {
    rw_model_part_get(rw_engine_assets(engine), named);
}

/* The renderer checks what a `mesh_renderer` names, since that takes in its images. */
static const rw_format format = {
    .properties = (const char *const[]){"collider.mesh", NULL},
    .check = check,
    .extensions = (const char *const[]){".glb", ".gltf", NULL},
    .relink = rw_gltf_relink,
};

static rw_status setup(rw_engine *engine, void *state) {
    static const rw_asset_kind kind = {.noun = "model", .load = load};
    (void)state;
    rw_models_set_loader(rw_engine_assets(engine), &kind);
    return rw_engine_add_format(engine, &format);
}

const rw_plugin rw_gltf_plugin = {.name = "gltf", .setup = setup};
