#include "plugins/render/looks.h"

#include "base/color.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <string.h>

#define UNMOVED                                                                                    \
    {                                                                                              \
        .rows = { [0][0] = 1, [1][1] = 1 }                                                         \
    }

static const double brightest = 1e6;

static const rw_texture_map smooth_map = {
    .sampler = {GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT, GL_REPEAT}, .transform = UNMOVED};

const rw_look rw_plain_look = {.material = {.color = {1, 1, 1, 1},
                                            .roughness = 0.55f,
                                            .normal_scale = 1,
                                            .alpha_cutoff = 0.5f},
                               .uv = UNMOVED};

const rw_look *rw_look_of_failure(void) {
    static const rw_look checker = {.material = {.color = {1, 1, 1, 1},
                                                 .is_unlit = true,
                                                 .maps[RW_MAP_COLOR].transform = UNMOVED},
                                    .images[RW_MAP_COLOR] = &rw_checker_image,
                                    .uv = UNMOVED};
    return &checker;
}

static void apply_image(rw_look *look, rw_engine *engine, rw_map_kind map, const char *path) {
    const rw_image *image = rw_image_get(engine, path);
    if (!image)
        return;
    look->images[map] = image;
    look->material.maps[map] = smooth_map;
    if (map == RW_MAP_COLOR && (image->has_holes || image->has_shades))
        look->material.transparency = image->has_shades ? RW_BLENDED : RW_MASKED;
}

static void apply_textures(rw_look *look, rw_engine *engine, const rw_material *material) {
    apply_image(look, engine, RW_MAP_COLOR, material->texture);
    apply_image(look, engine, RW_MAP_NORMAL, material->normal_texture);
    for (size_t i = 0; material->filter == RW_MATERIAL_NEAREST && i < RW_MAP_COUNT; i++) {
        look->material.maps[i].sampler.magnify = GL_NEAREST;
        look->material.maps[i].sampler.minify = GL_NEAREST_MIPMAP_LINEAR;
    }
    rw_vec2 scale = material->uv_scale;
    rw_vec2 offset = material->uv_offset;
    /* Textures repeat, mirrored ones every two; so an offset that scrolls for hours stays exact. */
    rw_vec2 near_offset = {fmod(offset.x, 1024), fmod(offset.y, 1024)};
    if (scale.x != 1 || scale.y != 1 || offset.x != 0 || offset.y != 0 ||
        material->uv_rotation != 0)
        look->uv = rw_uv_transform_of(scale, material->uv_rotation, near_offset);
}

static void set_linear(float channels[3], rw_color color, double strength) {
    channels[0] = (float)(rw_to_linear(color.r) * strength);
    channels[1] = (float)(rw_to_linear(color.g) * strength);
    channels[2] = (float)(rw_to_linear(color.b) * strength);
}

static void apply_surface(rw_model_material *surface, const rw_material *material) {
    float tint[4] = {[3] = material->color.a};
    set_linear(tint, material->color, 1);
    for (size_t i = 0; i < RW_COUNT(tint); i++)
        surface->color[i] *= tint[i];
    rw_color glow = material->emissive;
    if (glow.r + glow.g + glow.b > 0)
        set_linear(surface->emissive, glow, fmin(material->emissive_strength, brightest));
    if (material->metallic >= 0)
        surface->metallic = (float)material->metallic;
    if (material->roughness >= 0)
        surface->roughness = (float)material->roughness;
    if (material->transparency != RW_MATERIAL_AUTO)
        surface->transparency = (rw_transparency)(material->transparency - RW_MATERIAL_OPAQUE);
    else if (material->color.a < 1)
        surface->transparency = RW_BLENDED;
    surface->is_unlit |= material->unlit;
    surface->is_double_sided |= material->double_sided;
}

static void apply_shaders(rw_look *look, rw_engine *engine, const rw_material *material) {
    const rw_shader *vertex = rw_shader_get(engine, RW_VERTEX_STAGE, material->shader_vs);
    const rw_shader *fragment = rw_shader_get(engine, RW_FRAGMENT_STAGE, material->shader_fs);
    look->vertex = vertex ? vertex : look->vertex;
    look->fragment = fragment ? fragment : look->fragment;
    rw_vec4 given = material->shader_params;
    const float params[] = {(float)given.x, (float)given.y, (float)given.z, (float)given.w};
    if (given.x != 0 || given.y != 0 || given.z != 0 || given.w != 0)
        memcpy(look->shader_params, params, sizeof params);
}

void rw_look_apply(rw_look *look, rw_engine *engine, const rw_material *material) {
    apply_textures(look, engine, material);
    apply_surface(&look->material, material);
    apply_shaders(look, engine, material);
    if (material->outline_size > 0) {
        look->outline_size = (float)material->outline_size;
        set_linear(look->outline_color, material->outline_color, 1);
    }
}

/* One that is damaged is reported, and gives the placeholder. NULL when memory runs out. */
static const rw_image *load_image(rw_asset_job *job, const rw_model *model, int32_t index) {
    const rw_model_image *given = &model->images[index];
    if (given->path)
        return rw_image_get(job->engine, given->path);
    rw_image *image = rw_arena_alloc(job->arena, sizeof *image);
    rw_status status =
        image ? rw_image_decode(job, given->bytes, given->size, image) : RW_NO_MEMORY;
    if (status != RW_INVALID)
        return status == RW_OK ? image : NULL;
    rw_asset_complain(job, RW_ERROR, "cannot load image %d of the model '%s': %s", index, job->path,
                      job->problem);
    *job->problem = '\0';
    return &rw_checker_image;
}

/* `images` has those of the model that have been loaded so far. False when memory runs out. */
static bool load_maps(rw_asset_job *job, const rw_model *model, const rw_image **images,
                      rw_look *look) {
    for (size_t map = 0; map < RW_MAP_COUNT; map++) {
        int32_t index = look->material.maps[map].image;
        if (index == RW_NO_INDEX)
            continue;
        if (!images[index])
            images[index] = load_image(job, model, index);
        if (!images[index])
            return false;
        /* A checker of normals or of metal would only puzzle. */
        if (map == RW_MAP_COLOR || !images[index]->is_placeholder)
            look->images[map] = images[index];
    }
    return true;
}

static rw_status load_looks(rw_asset_job *job) {
    const rw_model *model = rw_model_get(job->engine, job->path, job->path);
    job->is_reported = !model;
    if (!model)
        return RW_INVALID;
    rw_look *looks = rw_arena_alloc(job->arena, model->material_count * sizeof *looks);
    const rw_image **images = rw_arena_zeroed(job->arena, model->image_count * sizeof *images);
    if (!looks || !images)
        return RW_NO_MEMORY;
    for (uint32_t i = 0; i < model->material_count; i++) {
        looks[i] = (rw_look){.material = model->materials[i], .uv = UNMOVED};
        if (!load_maps(job, model, images, &looks[i]))
            return RW_NO_MEMORY;
    }
    job->result = looks;
    return RW_OK;
}

const rw_look *rw_looks_of_model(rw_engine *engine, const rw_model_part *part) {
    static const rw_asset_kind kind = {.noun = "model", .load = load_looks, .frees_replaced = true};
    return rw_asset_get(engine, &kind, part->file, part->path);
}
