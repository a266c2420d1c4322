#include "modules/render/materials/resolved.h"

#include "core/base/color.h"
#include "core/base/maths.h"
#include "core/base/number.h"
#include "rowan/extend/engine.h"

#include <string.h>

#define UNMOVED                                                                                    \
    {                                                                                              \
        .rows = { [0][0] = 1, [1][1] = 1 }                                                         \
    }

static const double brightest = 1e6;

static const rw_texture_map smooth_map = {.sampler = {RW_SAMPLE_LINEAR,
                                                      RW_SAMPLE_LINEAR_MIPMAP_LINEAR,
                                                      RW_SAMPLE_REPEAT, RW_SAMPLE_REPEAT},
                                          .transform = UNMOVED};

const rw_resolved_material rw_plain_material = {.material = {.color = {1, 1, 1, 1},
                                                             .roughness = 0.55f,
                                                             .normal_scale = 1,
                                                             .alpha_cutoff = 0.5f},
                                                .uv = UNMOVED};

/* Ground has no walls at its edges, so its underside shows too. */
const rw_resolved_material rw_terrain_material = {.material = {.color = {1, 1, 1, 1},
                                                               .roughness = 1,
                                                               .normal_scale = 1,
                                                               .alpha_cutoff = 0.5f,
                                                               .is_double_sided = true},
                                                  .uv = UNMOVED};

const rw_resolved_material *rw_material_of_failure(void) {
    static const rw_resolved_material checker = {
        .material = {.color = {1, 1, 1, 1},
                     .is_unlit = true,
                     .maps[RW_MAP_COLOR].transform = UNMOVED},
        .images[RW_MAP_COLOR] = &rw_checker_image,
        .uv = UNMOVED};
    return &checker;
}

static void apply_image(rw_resolved_material *resolved, rw_engine *engine, rw_map_kind map,
                        const char *path) {
    const rw_image *image = rw_image_get(rw_engine_assets(engine), path);
    if (!image)
        return;
    resolved->images[map] = image;
    resolved->material.maps[map] = smooth_map;
    if (map == RW_MAP_COLOR && (image->has_holes || image->has_shades))
        resolved->material.transparency = image->has_shades ? RW_BLENDED : RW_MASKED;
}

static void apply_textures(rw_resolved_material *resolved, rw_engine *engine,
                           const rw_material *material) {
    apply_image(resolved, engine, RW_MAP_COLOR, material->texture);
    apply_image(resolved, engine, RW_MAP_NORMAL, material->normal_texture);
    bool is_nearest = material->filter == RW_MATERIAL_NEAREST;
    for (size_t i = 0; material->given.filter && i < RW_MAP_COUNT; i++) {
        rw_sampler *sampler = &resolved->material.maps[i].sampler;
        sampler->magnify = is_nearest ? RW_SAMPLE_NEAREST : RW_SAMPLE_LINEAR;
        sampler->minify =
            is_nearest ? RW_SAMPLE_NEAREST_MIPMAP_LINEAR : RW_SAMPLE_LINEAR_MIPMAP_LINEAR;
    }
    /* Textures repeat, mirrored ones every two; so an offset that scrolls for hours stays exact. */
    rw_vec2 offset = {fmod(material->uv_offset.x, 1024), fmod(material->uv_offset.y, 1024)};
    resolved->uv = rw_uv_transform_of(material->uv_scale, material->uv_rotation, offset);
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
    if (material->given.emissive)
        set_linear(surface->emissive, material->emissive, 1);
    for (size_t i = 0; i < RW_COUNT(surface->emissive); i++)
        surface->emissive[i] *= (float)fmin(material->emissive_strength, brightest);
    if (material->given.metallic)
        surface->metallic = (float)material->metallic;
    if (material->given.roughness)
        surface->roughness = (float)material->roughness;
    if (material->given.unlit)
        surface->is_unlit = material->unlit;
    if (material->given.double_sided)
        surface->is_double_sided = material->double_sided;
    if (material->transparency != RW_MATERIAL_AUTO)
        surface->transparency = (rw_transparency)(material->transparency - RW_MATERIAL_OPAQUE);
    else if (material->color.a < 1)
        surface->transparency = RW_BLENDED;
}

/* Only a file and a component have these. */
static void apply_effects(rw_resolved_material *resolved, rw_engine *engine,
                          const rw_material *material) {
    resolved->vertex = rw_shader_get(engine, RW_VERTEX_STAGE, material->shader_vs);
    resolved->fragment = rw_shader_get(engine, RW_FRAGMENT_STAGE, material->shader_fs);
    rw_vec4 given = material->shader_params;
    const float params[] = {(float)given.x, (float)given.y, (float)given.z, (float)given.w};
    memcpy(resolved->shader_params, params, sizeof params);
    resolved->outline_size = (float)material->outline_size;
    set_linear(resolved->outline_color, material->outline_color, 1);
}

/* The properties of a file and of a component are merged one by one, and the resolved material is
 * made anew from them. Only the file's colour stays, which the component's multiplies. */
static void start_from_file(rw_resolved_material *resolved, rw_material *material) {
    const rw_material *file = resolved->file;
    bool fades = !material->given.transparency && material->color.a < 1;
    rw_material_inherit(material, file);
    if (fades || (material->transparency == RW_MATERIAL_AUTO && file->color.a < 1))
        material->transparency = RW_MATERIAL_BLEND;
    *resolved = rw_plain_material;
    set_linear(resolved->material.color, file->color, 1);
    resolved->material.color[3] = file->color.a;
}

void rw_resolved_material_apply(rw_resolved_material *resolved, rw_engine *engine,
                                const rw_material *material) {
    rw_material merged = *material;
    if (resolved->file)
        start_from_file(resolved, &merged);
    apply_textures(resolved, engine, &merged);
    apply_surface(&resolved->material, &merged);
    apply_effects(resolved, engine, &merged);
}

static float to_channel(float linear) {
    return (float)rw_to_srgb(rw_clamp(linear, 0, 1));
}

void rw_resolved_material_describe(const rw_resolved_material *resolved, rw_material *material) {
    const rw_model_material *surface = &resolved->material;
    const float *glow = surface->emissive;
    bool is_nearest = resolved->images[RW_MAP_COLOR] && !material->given.texture &&
                      surface->maps[RW_MAP_COLOR].sampler.magnify == RW_SAMPLE_NEAREST;
    const rw_material own = {
        .emissive = {to_channel(glow[0]), to_channel(glow[1]), to_channel(glow[2]), 1},
        .metallic = rw_widen_float(surface->metallic),
        .roughness = rw_widen_float(surface->roughness),
        .filter = is_nearest ? RW_MATERIAL_NEAREST : RW_MATERIAL_LINEAR,
        .unlit = surface->is_unlit,
        .double_sided = surface->is_double_sided,
        .given = {.emissive = true,
                  .metallic = true,
                  .roughness = true,
                  .filter = true,
                  .unlit = true,
                  .double_sided = true}};
    rw_material_inherit(material, resolved->file ? resolved->file : &own);
}

/* One that is damaged is reported, and gives the placeholder. NULL when memory runs out. */
static const rw_image *load_image(rw_asset_job *job, const rw_model *model, int32_t index) {
    const rw_model_image *given = &model->images[index];
    if (given->path)
        return rw_image_get(job->assets, given->path);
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
                      rw_resolved_material *resolved) {
    for (size_t map = 0; map < RW_MAP_COUNT; map++) {
        int32_t index = resolved->material.maps[map].image;
        if (index == RW_NO_INDEX)
            continue;
        if (!images[index])
            images[index] = load_image(job, model, index);
        if (!images[index])
            return false;
        /* A checker of normals or of metal would only puzzle. */
        if (map == RW_MAP_COLOR || !images[index]->is_placeholder)
            resolved->images[map] = images[index];
    }
    return true;
}

static rw_status load_materials(rw_asset_job *job) {
    const rw_model *model = rw_model_get(job->assets, job->path, job->path);
    job->is_reported = !model;
    if (!model)
        return RW_INVALID;
    rw_resolved_material *materials =
        rw_arena_alloc(job->arena, model->material_count * sizeof *materials);
    const rw_image **images = rw_arena_zeroed(job->arena, model->image_count * sizeof *images);
    if (!materials || !images)
        return RW_NO_MEMORY;
    for (uint32_t i = 0; i < model->material_count; i++) {
        materials[i] = (rw_resolved_material){.material = model->materials[i], .uv = UNMOVED};
        if (!load_maps(job, model, images, &materials[i]))
            return RW_NO_MEMORY;
    }
    job->result = materials;
    return RW_OK;
}

const rw_resolved_material *rw_materials_of_model(rw_engine *engine, const rw_model_part *part) {
    static const rw_asset_kind kind = {.noun = "model", .load = load_materials};
    return rw_asset_get(rw_engine_assets(engine), &kind, part->file, part->path);
}
