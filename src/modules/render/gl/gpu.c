#include "modules/render/gl/gpu.h"

#include <string.h>

enum {
    IDLE_FRAMES = 3600, /* after which an object that nothing uses is dropped */
    ERROR_FLAGS = 8,    /* OpenGL has no more kinds of error than this */
};

bool rw_gpu_take_errors(void) {
    int count = 0;
    while (count < ERROR_FLAGS && glGetError() != GL_NO_ERROR)
        count++;
    return count > 0;
}

static void free_target(rw_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(RW_COUNT(target->renderbuffers), target->renderbuffers);
    *target = (rw_target){0};
}

static GLuint attach_renderbuffer(const rw_target *target, GLenum attachment, GLenum format,
                                  GLsizei samples) {
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

static void attach_shadow_map(rw_target *target) {
    glGenTextures(1, &target->texture);
    glBindTexture(GL_TEXTURE_2D, target->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, target->width, target->height, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target->texture, 0);
    glDrawBuffers(1, &(const GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
}

static void attach_color(rw_target *target, GLint format) {
    glGenTextures(1, &target->texture);
    glBindTexture(GL_TEXTURE_2D, target->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, target->width, target->height, 0, GL_RGBA,
                 format == GL_RGBA16F ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
}

/* Half floats carry every 8-bit sRGB value there and back exactly. */
static void attach_scene(rw_target *target, int samples) {
    target->renderbuffers[0] =
        attach_renderbuffer(target, GL_COLOR_ATTACHMENT0, GL_RGBA16F, samples);
    target->renderbuffers[1] =
        attach_renderbuffer(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
}

static bool make_target(rw_target *target, rw_target_kind kind, int width, int height,
                        int samples) {
    rw_gpu_take_errors();
    *target = (rw_target){.width = width, .height = height};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (kind == RW_TARGET_SHADOW)
        attach_shadow_map(target);
    else if (kind == RW_TARGET_SCENE)
        attach_scene(target, samples);
    else
        attach_color(target, kind == RW_TARGET_COLORS ? GL_RGBA16F : GL_RGBA8);
    bool is_complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (!rw_gpu_take_errors() && is_complete)
        return true;
    free_target(target);
    return false;
}

/* OpenGL 3.3 cannot be asked how many samples a format allows, so fewer are tried until one works.
 */
rw_status rw_gpu_size_target(rw_gpu *gpu, rw_target *target, rw_target_kind kind, int width,
                             int height) {
    if (target->width == width && target->height == height)
        return RW_OK;
    free_target(target);
    for (int samples = kind == RW_TARGET_SCENE ? RW_MOST_SAMPLES : 1; samples > 0; samples /= 2) {
        if (make_target(target, kind, width, height, samples > 1 ? samples : 0))
            return RW_OK;
    }
    rw_report(gpu->diagnostics, RW_ERROR, (rw_location){0},
              "the graphics driver cannot make a %s of %dx%d pixels",
              kind == RW_TARGET_SHADOW ? "shadow map" : "picture", width, height);
    return RW_LIMIT;
}

static void free_object(const rw_gpu_object *object) {
    glDeleteProgram(object->program);
    glDeleteTextures(1, &object->texture);
    glDeleteVertexArrays(1, &object->vertex_array);
    glDeleteBuffers(RW_COUNT(object->buffers), object->buffers);
}

static bool precedes(rw_gpu_key first, rw_gpu_key second) {
    if (first.owner != second.owner)
        return (uintptr_t)first.owner < (uintptr_t)second.owner;
    return first.kind != second.kind ? first.kind < second.kind : first.variant < second.variant;
}

static uint32_t place_of(const rw_gpu *gpu, rw_gpu_key key) {
    uint32_t low = 0;
    for (uint32_t high = gpu->objects.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (precedes(gpu->objects.items[middle].key, key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

rw_gpu_object *rw_gpu_object_for(rw_gpu *gpu, rw_gpu_key key, uint64_t version) {
    if (!rw_array_reserve(gpu->allocator, &gpu->objects, gpu->objects.count + 1))
        return NULL;
    uint32_t place = place_of(gpu, key);
    rw_gpu_object *object = &gpu->objects.items[place];
    if (place == gpu->objects.count || precedes(key, object->key)) {
        memmove(object + 1, object, (gpu->objects.count++ - place) * sizeof *object);
        *object = (rw_gpu_object){.key = key, .version = version};
    } else if (object->version != version) {
        free_object(object);
        *object = (rw_gpu_object){.key = key, .version = version};
    }
    object->last_frame = gpu->frame;
    return object;
}

void rw_gpu_forget(rw_gpu *gpu, const rw_arena *memory) {
    for (uint32_t i = 0; i < gpu->objects.count; i++)
        gpu->objects.items[i].is_orphaned |=
            rw_arena_holds(memory, gpu->objects.items[i].key.owner);
}

static void drop_idle_objects(rw_gpu *gpu) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < gpu->objects.count; i++) {
        const rw_gpu_object *object = &gpu->objects.items[i];
        if (object->is_orphaned ||
            (gpu->frame - object->last_frame > IDLE_FRAMES && object->key.kind != RW_GPU_BLAME))
            free_object(object);
        else
            gpu->objects.items[kept++] = *object;
    }
    gpu->objects.count = kept;
}

/* A software driver has the extension too, but there it is slow and blurs. */
static bool has_quick_anisotropy(void) {
    const char *driver = (const char *)glGetString(GL_RENDERER);
    return epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic") && driver &&
           !strstr(driver, "llvmpipe");
}

static void open_gpu(rw_gpu *gpu) {
    gpu->is_open = true;
    gpu->has_anisotropy = has_quick_anisotropy();
    glGenBuffers(1, &gpu->numbers);
    glGenBuffers(1, &gpu->quad_indices);
    glGenBuffers(1, &gpu->frame_block);
    glGenBuffers(1, &gpu->material_block);
    glGenVertexArrays(1, &gpu->empty_vertex_array);
    glGenVertexArrays(1, &gpu->quad_vertex_array);
}

/* Crisp quads cover whole pixels, so by themselves they need neither samples nor depths. If they
 * also mix no colours, eight bits a channel lose nothing. */
static rw_target *choose_picture(rw_gpu *gpu, const rw_draw_list *draw_list) {
    bool mixes = !draw_list->blends_srgb;
    if (draw_list->draws[RW_PASS_OPAQUE].count + draw_list->draws[RW_PASS_BLENDED].count > 0)
        return &gpu->scene;
    for (uint32_t i = 0; i < draw_list->world_batch_count; i++) {
        const rw_quad_batch *batch = &draw_list->quads.batches.items[i];
        if (batch->sampling != RW_SAMPLING_NEAREST)
            return &gpu->scene;
        mixes |= batch->blend != RW_BLEND_ALPHA || batch->is_translucent || batch->is_shaped ||
                 (batch->image && batch->image->has_shades);
    }
    return mixes ? &gpu->resolved : &gpu->bytes;
}

rw_status rw_gpu_begin_frame(rw_gpu *gpu, const rw_draw_list *draw_list) {
    gpu->frame++;
    gpu->draw_calls = 0;
    gpu->uploaded_bytes = 0;
    gpu->material_in_block = NULL;
    if (!gpu->is_open)
        open_gpu(gpu);
    drop_idle_objects(gpu);
    /* A program that lights needs a map to be bound, even if it never reads it. */
    int map_size = draw_list->shadows.count > 0 ? draw_list->shadows.map_size : 1;
    rw_status status = RW_OK;
    if (gpu->shadow.width == 0 || draw_list->shadows.count > 0)
        status = rw_gpu_size_target(gpu, &gpu->shadow, RW_TARGET_SHADOW, map_size, map_size);
    int width = (int)draw_list->view.screen.x;
    int height = (int)draw_list->view.screen.y;
    gpu->picture = choose_picture(gpu, draw_list);
    if (status != RW_OK)
        return status;
    if (gpu->picture == &gpu->bytes)
        return rw_gpu_size_target(gpu, &gpu->bytes, RW_TARGET_OUTPUT, width, height);
    if (gpu->picture == &gpu->scene)
        status = rw_gpu_size_target(gpu, &gpu->scene, RW_TARGET_SCENE, width, height);
    return status == RW_OK
               ? rw_gpu_size_target(gpu, &gpu->resolved, RW_TARGET_COLORS, width, height)
               : status;
}

void rw_gpu_close(rw_gpu *gpu) {
    if (!gpu->is_open && gpu->objects.count == 0)
        return;
    glUseProgram(0);
    for (uint32_t i = 0; i < gpu->objects.count; i++)
        free_object(&gpu->objects.items[i]);
    glDeleteBuffers(1, &gpu->numbers);
    glDeleteBuffers(1, &gpu->quad_indices);
    glDeleteBuffers(1, &gpu->frame_block);
    glDeleteBuffers(1, &gpu->material_block);
    glDeleteTextures(1, &gpu->instances.texture);
    glDeleteTextures(1, &gpu->quads.texture);
    glDeleteTextures(1, &gpu->poses.texture);
    glDeleteVertexArrays(1, &gpu->empty_vertex_array);
    glDeleteVertexArrays(1, &gpu->quad_vertex_array);
    free_target(&gpu->shadow);
    free_target(&gpu->scene);
    free_target(&gpu->resolved);
    free_target(&gpu->bytes);
    free_target(&gpu->backdrop);
    free_target(&gpu->output);
    rw_array_free(gpu->allocator, &gpu->objects);
    *gpu = (rw_gpu){.allocator = gpu->allocator, .diagnostics = gpu->diagnostics};
}
