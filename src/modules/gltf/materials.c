/* Materials, and the images that they name. */
#include "core/base/maths.h"
#include "modules/gltf/reading.h"

#include <math.h>
#include <string.h>

enum {
    NEAREST = 9728,
    LINEAR,
    FIRST_MIPMAP_FILTER = 9984,
    LINEAR_MIPMAP_LINEAR = 9987,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static const double brightest = 1e6;

static rw_status read_image(rw_gltf_reading *reading, size_t index, rw_model_image *image) {
    rw_gltf_image given = rw_gltf_image_at(reading->document, index);
    rw_arena *arena = reading->job->arena;
    *image = (rw_model_image){0};
    if (*given.uri) {
        const char *name = rw_gltf_decode_uri(&reading->scratch, given.uri);
        char path[RW_PATH_SIZE];
        if (name && !rw_gltf_path_beside(reading->job->path, name, path))
            return rw_asset_fail(reading->job, "the path of image %zu is too long", index);
        image->path = name ? rw_arena_string(arena, path) : NULL;
        return image->path ? RW_OK : RW_NO_MEMORY;
    }
    if (given.view != RW_GLTF_ABSENT && !rw_gltf_view_bytes(reading, given.view, &given.bytes))
        return rw_asset_fail(reading->job, "image %zu overruns its buffer", index);
    rw_status status = rw_gltf_spend(reading, given.bytes.count / sizeof(float));
    if (status != RW_OK)
        return status;
    image->bytes = rw_arena_copy(arena, given.bytes.items, given.bytes.count);
    image->size = given.bytes.count;
    return image->bytes ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_gltf_read_images(rw_gltf_reading *reading) {
    size_t count = reading->summary.images;
    rw_model_image *images = rw_gltf_new_array(reading, rw_model_image, count);
    rw_status status = images ? RW_OK : RW_NO_MEMORY;
    for (size_t i = 0; status == RW_OK && i < count; i++)
        status = read_image(reading, i, &images[i]);
    reading->model->images = images;
    reading->model->image_count = (uint32_t)count;
    return status;
}

static int32_t known_wrap(int wrap) {
    return wrap == CLAMP_TO_EDGE || wrap == MIRRORED_REPEAT ? wrap : REPEAT;
}

/* What a file leaves open, or gets wrong, is smooth and repeats. */
static rw_sampler known_sampler(rw_gltf_sampler given) {
    bool has_minify = given.minify == NEAREST || given.minify == LINEAR ||
                      (given.minify >= FIRST_MIPMAP_FILTER && given.minify <= LINEAR_MIPMAP_LINEAR);
    return (rw_sampler){given.magnify == NEAREST ? NEAREST : LINEAR,
                        has_minify ? given.minify : LINEAR_MIPMAP_LINEAR, known_wrap(given.wrap_x),
                        known_wrap(given.wrap_y)};
}

static float within(double number, double least, double most) {
    return (float)rw_clamp(number, least, most);
}

static rw_vec2 tame_pair(const double pair[2]) {
    return (rw_vec2){within(pair[0], -1e9, 1e9), within(pair[1], -1e9, 1e9)};
}

static bool reads_set(const rw_gltf_material *given, int set) {
    for (size_t i = 0; i < RW_MAP_COUNT; i++) {
        if (given->maps[i].texture != RW_GLTF_ABSENT && given->maps[i].uv_set == set)
            return true;
    }
    return false;
}

/* A later set takes the stream of one that the material does not read. The first stream goes last,
 * since a node's own `material` reads that. */
static rw_gltf_uv_sets choose_uv_sets(rw_gltf_reading *reading, const rw_gltf_material *given) {
    rw_gltf_uv_sets chosen = {{0, 1}};
    for (size_t i = 0; i < RW_MAP_COUNT; i++) {
        int set = given->maps[i].uv_set;
        if (given->maps[i].texture == RW_GLTF_ABSENT || set == chosen.sets[0] ||
            set == chosen.sets[1])
            continue;
        if (!reads_set(given, chosen.sets[1]))
            chosen.sets[1] = set;
        else if (!reads_set(given, chosen.sets[0]))
            chosen.sets[0] = set;
        else
            rw_gltf_omit(reading, RW_GLTF_MORE_UV_SETS);
    }
    return chosen;
}

/* False if it names something that is not there. A texture with no image is as none. */
static bool read_map(rw_gltf_reading *reading, const rw_gltf_map *given, rw_gltf_uv_sets uv_sets,
                     rw_texture_map *map) {
    *map = (rw_texture_map){.image = RW_NO_INDEX};
    if (given->texture == RW_GLTF_ABSENT)
        return true;
    if (!rw_gltf_is_below(given->texture, reading->summary.textures))
        return false;
    rw_gltf_texture texture = rw_gltf_texture_at(reading->document, (size_t)given->texture);
    rw_gltf_sampler sampler = {0};
    if (rw_gltf_is_below(texture.sampler, reading->summary.samplers))
        sampler = rw_gltf_sampler_at(reading->document, (size_t)texture.sampler);
    *map = (rw_texture_map){texture.image, given->uv_set == uv_sets.sets[1], known_sampler(sampler),
                            rw_uv_transform_of(tame_pair(given->scale),
                                               within(given->rotation, -1e9, 1e9),
                                               tame_pair(given->offset))};
    if (texture.image == RW_GLTF_ABSENT)
        rw_gltf_omit(reading, RW_GLTF_ABSENT_IMAGE);
    return texture.image == RW_GLTF_ABSENT ||
           rw_gltf_is_below(texture.image, reading->summary.images);
}

static rw_transparency transparency_of(const char *mode) {
    if (strcmp(mode, "BLEND") == 0)
        return RW_BLENDED;
    return strcmp(mode, "MASK") == 0 ? RW_MASKED : RW_OPAQUE;
}

static bool read_material(rw_gltf_reading *reading, const rw_gltf_material *given,
                          rw_gltf_uv_sets uv_sets, rw_model_material *material) {
    *material = (rw_model_material){.metallic = within(given->metallic, 0, 1),
                                    .roughness = within(given->roughness, 0, 1),
                                    .normal_scale = within(given->normal_scale, -1e3, 1e3),
                                    .occlusion_strength = within(given->occlusion_strength, 0, 1),
                                    .alpha_cutoff = within(given->alpha_cutoff, 0, 2),
                                    .transparency = transparency_of(given->alpha_mode),
                                    .is_double_sided = given->is_double_sided,
                                    .is_unlit = given->is_unlit};
    for (size_t i = 0; i < RW_COUNT(material->color); i++)
        material->color[i] = i < given->color.count ? within(given->color.items[i], 0, 1) : 1;
    for (size_t i = 0; i < RW_COUNT(material->emissive) && i < given->emissive.count; i++)
        material->emissive[i] =
            within(given->emissive.items[i] * given->emissive_strength, 0, brightest);
    for (size_t i = 0; i < RW_MAP_COUNT; i++) {
        if (!read_map(reading, &given->maps[i], uv_sets, &material->maps[i]))
            return false;
    }
    return true;
}

/* After the file's own comes glTF's default one. */
rw_status rw_gltf_read_materials(rw_gltf_reading *reading) {
    size_t count = reading->summary.materials + 1;
    rw_model_material *materials = rw_gltf_new_array(reading, rw_model_material, count);
    reading->uv_sets = rw_gltf_new_array(reading, rw_gltf_uv_sets, count);
    if (!materials || !reading->uv_sets)
        return RW_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        rw_gltf_material given = rw_gltf_material_at(reading->document, i);
        reading->uv_sets[i] = choose_uv_sets(reading, &given);
        if (!read_material(reading, &given, reading->uv_sets[i], &materials[i]))
            return rw_asset_fail(reading->job, "material %zu names a texture that is not there", i);
    }
    reading->model->materials = materials;
    reading->model->material_count = (uint32_t)count;
    return RW_OK;
}
