#include "modules/render/gl/gpu_textures.h"

#include "modules/render/gl/mipmaps.h"
#include "modules/render/gl/uploads.h"

/* Keeps a floor sharp where it is seen at a slant. */
static const float most_anisotropy = 8;

/* Binds the texture, which is new unless it `is_made`. NULL when memory runs out. */
static rw_gpu_object *bind(rw_gpu *gpu, int unit, rw_gpu_key key, uint64_t version) {
    rw_gpu_object *object = rw_gpu_object_for(gpu, key, version);
    if (!object)
        return NULL;
    if (!object->texture)
        glGenTextures(1, &object->texture);
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, object->texture);
    return object;
}

static uint8_t *premultiplied(const rw_allocator *allocator, const rw_image *image) {
    size_t size = (size_t)image->width * image->height * 4;
    uint8_t *pixels = rw_alloc(allocator, size);
    for (size_t i = 0; pixels && i < size; i++) {
        uint8_t alpha = image->pixels[i | 3];
        pixels[i] = i % 4 == 3 ? alpha : (uint8_t)((image->pixels[i] * alpha + 127) / 255);
    }
    return pixels;
}

/* A texture that was refused reads as black. */
static void report_refusal(rw_gpu *gpu, const char *noun, uint32_t width, uint32_t height) {
    if (rw_gpu_take_errors())
        rw_report(gpu->diagnostics, RW_ERROR, (rw_location){0},
                  "the graphics driver has no room for %s of %ux%u", noun, width, height);
}

static void upload_level(GLint index, rw_mip_level level, uint32_t form) {
    glTexImage2D(GL_TEXTURE_2D, index, form & RW_TEXELS_SRGB ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                 (GLsizei)level.width, (GLsizei)level.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 level.pixels);
}

static bool upload_image(rw_gpu *gpu, rw_gpu_object *object, const rw_image *image, uint32_t form) {
    rw_mipmaps made = {{{(uint8_t *)image->pixels, image->width, image->height}}, 1};
    if (form & RW_TEXELS_PREMULTIPLIED)
        made.levels[0].pixels = premultiplied(gpu->allocator, image);
    else if (form & RW_TEXELS_BLED)
        object->has_mipmaps = rw_mipmaps_make(&made, gpu->allocator, image);
    if (!made.levels[0].pixels)
        return false;
    rw_gpu_take_errors();
    for (uint32_t i = 0; i < made.count; i++)
        upload_level((GLint)i, made.levels[i], form);
    report_refusal(gpu, "an image", image->width, image->height);
    if (made.levels[0].pixels != image->pixels)
        rw_free(gpu->allocator, made.levels[0].pixels);
    return true;
}

static void set_sampler(rw_sampler sampler) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampler.magnify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, sampler.minify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, sampler.wrap_x);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, sampler.wrap_y);
}

static bool is_smooth(rw_sampler sampler) {
    return sampler.magnify == GL_LINEAR && sampler.minify == GL_LINEAR_MIPMAP_LINEAR;
}

rw_status rw_gpu_bind_image(rw_gpu *gpu, int unit, const rw_image *image, uint32_t form,
                            rw_sampler sampler) {
    rw_gpu_object *object =
        bind(gpu, unit, (rw_gpu_key){RW_GPU_TEXTURE, form, image}, image->version);
    if (!object || (!object->is_made && !upload_image(gpu, object, image, form)))
        return RW_NO_MEMORY;
    object->is_made = true;
    if (sampler.minify != GL_NEAREST && sampler.minify != GL_LINEAR && !object->has_mipmaps) {
        glGenerateMipmap(GL_TEXTURE_2D);
        object->has_mipmaps = true;
    }
    if (gpu->has_anisotropy && object->has_mipmaps)
        glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                        is_smooth(sampler) ? most_anisotropy : 1);
    set_sampler(sampler);
    return RW_OK;
}

rw_status rw_gpu_bind_heights(rw_gpu *gpu, const rw_height_field *field) {
    rw_gpu_object *object =
        bind(gpu, RW_UNIT_HEIGHTS, (rw_gpu_key){RW_GPU_TEXTURE, 0, field->heights}, field->version);
    if (!object || object->is_made)
        return object ? RW_OK : RW_NO_MEMORY;
    object->is_made = true;
    rw_gpu_take_errors();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, (GLsizei)field->columns, (GLsizei)field->rows, 0,
                 GL_RED, GL_FLOAT, field->heights);
    set_sampler((rw_sampler){GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE});
    report_refusal(gpu, "a terrain", field->columns, field->rows);
    return RW_OK;
}

static void bind_texels(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

void rw_gpu_bind_data(const rw_gpu *gpu) {
    bind_texels(RW_UNIT_INSTANCES, gpu->instances.texture);
    bind_texels(RW_UNIT_QUADS, gpu->quads.texture);
    bind_texels(RW_UNIT_POSES, gpu->poses.texture);
}

/* Each vector is padded to a texel. */
static bool upload_morphs(rw_gpu *gpu, rw_gpu_object *object, const rw_primitive *primitive) {
    size_t count = (size_t)primitive->target_count * primitive->vertex_count;
    rw_texel *texels = rw_alloc(gpu->allocator, 2 * count * sizeof *texels);
    if (!texels)
        return false;
    for (size_t i = 0; i < count; i++) {
        rw_morph morph = primitive->morphs[i];
        texels[2 * i] = (rw_texel){{morph.position.x, morph.position.y, morph.position.z}};
        texels[2 * i + 1] = (rw_texel){{morph.normal.x, morph.normal.y, morph.normal.z}};
    }
    rw_gpu_take_errors();
    glActiveTexture(GL_TEXTURE0 + RW_UNIT_MORPHS);
    object->texture = rw_upload_texels(gpu, texels, 2 * count);
    report_refusal(gpu, "morph targets", primitive->target_count, primitive->vertex_count);
    rw_free(gpu->allocator, texels);
    return true;
}

rw_status rw_gpu_bind_morphs(rw_gpu *gpu, const rw_primitive *primitive, uint64_t model_version) {
    rw_gpu_key key = {RW_GPU_TEXTURE, 0, primitive->morphs};
    rw_gpu_object *object = rw_gpu_object_for(gpu, key, model_version);
    if (!object || (!object->is_made && !upload_morphs(gpu, object, primitive)))
        return RW_NO_MEMORY;
    object->is_made = true;
    bind_texels(RW_UNIT_MORPHS, object->texture);
    return RW_OK;
}
