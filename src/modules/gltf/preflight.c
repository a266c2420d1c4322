/* A look at a file's JSON before tinygltf has it: the extensions that it needs, the buffers that
 * are missing, and two things that tinygltf would misread. */
#include "core/base/spelling.h"
#include "modules/gltf/reading.h"

#include <cjson/cJSON.h>

static const char *const honoured[] = {"EXT_mesh_gpu_instancing",
                                       "EXT_texture_webp",
                                       "KHR_materials_emissive_strength",
                                       "KHR_materials_unlit",
                                       "KHR_mesh_quantization",
                                       "KHR_texture_transform",
                                       NULL};

/* A model is still itself without these, so they are a warning even where it requires them. */
static const char *const dispensable[] = {
    "KHR_lights_punctual",        "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",   "KHR_materials_ior",
    "KHR_materials_iridescence",  "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",        "KHR_materials_specular",
    "KHR_materials_transmission", "KHR_materials_variants",
    "KHR_materials_volume",       NULL};

/* Metadata, and other encodings of what a file that does not require them also has plainly. */
static const char *const redundant[] = {"EXT_meshopt_compression",    "EXT_texture_avif",
                                        "KHR_draco_mesh_compression", "KHR_meshopt_compression",
                                        "KHR_texture_basisu",         "KHR_xmp_json_ld",
                                        "MSFT_texture_dds",           NULL};

static cJSON *member_of(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static cJSON *first_of(const cJSON *object, const char *key) {
    const cJSON *list = member_of(object, key);
    return cJSON_IsArray(list) ? list->child : NULL;
}

static void warn_of_extensions(rw_asset_job *job, const cJSON *root) {
    rw_buffer names = {.allocator = job->arena->allocator};
    const cJSON *item = first_of(root, "extensionsUsed");
    for (item = item ? item : first_of(root, "extensionsRequired"); item; item = item->next) {
        const char *name = cJSON_GetStringValue(item);
        if (name && !rw_is_among(name, honoured, NULL) && !rw_is_among(name, redundant, NULL))
            rw_buffer_format(&names, "%s%.100s", names.length ? ", " : "", name);
    }
    if (names.length > 0)
        rw_asset_complain(job, RW_WARNING, "the model '%s' is shown without what it has in %s",
                          job->path, rw_buffer_text(&names));
    rw_buffer_free(&names);
}

static rw_status check_extensions(rw_asset_job *job, const cJSON *root) {
    for (const cJSON *item = first_of(root, "extensionsRequired"); item; item = item->next) {
        const char *name = cJSON_GetStringValue(item);
        if (name && !rw_is_among(name, honoured, NULL) && !rw_is_among(name, dispensable, NULL))
            return rw_asset_fail(
                job, "it requires %.100s, which is not supported; export it again without that",
                name);
    }
    warn_of_extensions(job, root);
    return RW_OK;
}

/* NULL for none, and for one that holds its data itself. */
static const char *file_uri_of(const cJSON *item) {
    const char *uri = cJSON_GetStringValue(member_of(item, "uri"));
    return uri && *uri && strncmp(uri, "data:", 5) != 0 ? uri : NULL;
}

/* tinygltf stops at the first, and says so itself. This names the others. */
static void report_missing_buffers(rw_asset_job *job, rw_arena *scratch, const cJSON *root) {
    bool has_met_one = false;
    for (const cJSON *item = first_of(root, "buffers"); item; item = item->next) {
        const char *name =
            file_uri_of(item) ? rw_gltf_decode_uri(scratch, file_uri_of(item)) : NULL;
        char path[RW_PATH_SIZE];
        char full[RW_PATH_SIZE];
        if (!name || !rw_gltf_path_beside(job->path, name, path) ||
            rw_assets_locate(job->assets, path, full) != RW_NOT_FOUND)
            continue;
        if (has_met_one)
            rw_asset_complain(job, RW_ERROR, "cannot load the buffer '%s' of '%s': no such file",
                              path, job->path);
        has_met_one = true;
    }
}

typedef struct mending {
    rw_buffer uri;
    bool has_changed, has_failed;
} mending;

/* tinygltf takes a `+` for a space, as in a web form. */
static void escape_pluses(mending *work, cJSON *item) {
    for (; item; item = item->next) {
        const char *uri = file_uri_of(item);
        if (!uri || !strchr(uri, '+'))
            continue;
        rw_buffer_clear(&work->uri);
        for (; *uri; uri++)
            rw_buffer_add(&work->uri, *uri == '+' ? "%2B" : uri, *uri == '+' ? 3 : 1);
        work->has_changed = true;
        work->has_failed |= work->uri.failed || !cJSON_SetValuestring(member_of(item, "uri"),
                                                                      rw_buffer_text(&work->uri));
    }
}

static bool has_accessor_without_view(const cJSON *root) {
    const cJSON *accessor = first_of(root, "accessors");
    while (accessor && member_of(accessor, "bufferView"))
        accessor = accessor->next;
    return accessor != NULL;
}

/* tinygltf refuses indices that have no buffer view, but not attributes. */
static void turn_indices_into_attributes(mending *work, const cJSON *root) {
    for (const cJSON *mesh = first_of(root, "meshes"); mesh; mesh = mesh->next) {
        for (cJSON *part = first_of(mesh, "primitives"); part; part = part->next) {
            cJSON *attributes = member_of(part, "attributes");
            const cJSON *indices = member_of(part, "indices");
            if (!cJSON_IsNumber(indices) || !cJSON_IsObject(attributes))
                continue;
            work->has_changed = true;
            work->has_failed |=
                !cJSON_AddNumberToObject(attributes, RW_GLTF_INDICES, indices->valuedouble);
            cJSON_DeleteItemFromObjectCaseSensitive(part, "indices");
        }
    }
}

static rw_status mend(cJSON *root, rw_gltf_bytes file, rw_gltf_bytes json, rw_buffer *mended) {
    mending work = {.uri.allocator = mended->allocator};
    escape_pluses(&work, first_of(root, "buffers"));
    escape_pluses(&work, first_of(root, "images"));
    if (has_accessor_without_view(root))
        turn_indices_into_attributes(&work, root);
    rw_buffer_free(&work.uri);
    if (!work.has_changed)
        return RW_OK;
    char *text = work.has_failed ? NULL : cJSON_PrintUnformatted(root);
    if (!text)
        return RW_NO_MEMORY;
    rw_buffer_add(mended, (const char *)file.items, (size_t)(json.items - file.items));
    rw_buffer_add_text(mended, text);
    cJSON_free(text);
    if (json.items != file.items)
        rw_gltf_finish_binary(mended, file, json);
    return mended->failed ? RW_NO_MEMORY : RW_OK;
}

/* What is not JSON is left for tinygltf to explain. */
rw_status rw_gltf_preflight(rw_asset_job *job, rw_gltf_bytes file, rw_gltf_bytes json,
                            rw_buffer *mended) {
    cJSON *root = cJSON_ParseWithLength((const char *)json.items, json.count);
    rw_arena scratch = {.allocator = job->arena->allocator};
    rw_status status = check_extensions(job, root);
    if (status == RW_OK && first_of(root, "cameras"))
        rw_asset_complain(job, RW_WARNING,
                          "the model '%s' has cameras, which are left out; export it without them",
                          job->path);
    if (status == RW_OK) {
        report_missing_buffers(job, &scratch, root);
        status = mend(root, file, json, mended);
    }
    rw_arena_free(&scratch);
    cJSON_Delete(root);
    return status;
}
