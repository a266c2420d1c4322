#include "plugins/render/gpu.h"

enum {
    IDLE_FRAMES = 120, /* after which a mesh or a height map that nothing uses is dropped */
    FIRST_INSTANCE_ATTRIBUTE = 2,
    ERROR_FLAGS = 8, /* OpenGL has no more kinds of error than this */
};

/* In the order of instance.glsl and ground.glsl. */
static const struct {
    GLint size;
    size_t offset;
} instance_attributes[] = {
    {3, offsetof(rw_instance, x_axis)},  {3, offsetof(rw_instance, y_axis)},
    {3, offsetof(rw_instance, z_axis)},  {3, offsetof(rw_instance, position)},
    {4, offsetof(rw_instance, color)},   {1, offsetof(rw_instance, cap)},
    {1, offsetof(rw_instance, cascade)}, {2, offsetof(rw_instance, first_cell)},
};

/* Whether a call has failed since this was last asked. */
static bool take_errors(void) {
    int count = 0;
    while (count < ERROR_FLAGS && glGetError() != GL_NO_ERROR)
        count++;
    return count > 0;
}

static void free_target(rw_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    glDeleteRenderbuffers(1, &target->renderbuffer);
    *target = (rw_target){0};
}

static void attach_renderbuffer(rw_target *target, GLenum attachment, GLenum format,
                                GLsizei samples) {
    glGenRenderbuffers(1, &target->renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, target->renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width,
                                     target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, target->renderbuffer);
}

static void attach_shadow_map(rw_target *target) {
    glGenTextures(1, &target->texture);
    glBindTexture(GL_TEXTURE_2D, target->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, target->width, target->height, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, target->texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

/* Half floats carry every 8-bit sRGB value there and back exactly. */
static void attach_scene(rw_target *target) {
    glGenTextures(1, &target->texture);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, target->texture);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, RW_SAMPLES, GL_RGBA16F, target->width,
                            target->height, GL_TRUE);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target->texture, 0);
    attach_renderbuffer(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, RW_SAMPLES);
}

rw_status rw_gpu_size_target(rw_gpu *gpu, rw_target *target, rw_target_kind kind, int width,
                             int height) {
    if (target->width == width && target->height == height)
        return RW_OK;
    free_target(target);
    take_errors();
    *target = (rw_target){.width = width, .height = height};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (kind == RW_TARGET_SHADOW)
        attach_shadow_map(target);
    else if (kind == RW_TARGET_SCENE)
        attach_scene(target);
    else
        attach_renderbuffer(target, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
    bool is_complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (!take_errors() && is_complete)
        return RW_OK;
    free_target(target);
    rw_report(gpu->diagnostics, RW_ERROR, (rw_location){0},
              "the graphics driver cannot make a %s of %dx%d pixels",
              kind == RW_TARGET_SHADOW ? "shadow map" : "picture", width, height);
    return RW_LIMIT;
}

static void point_attribute(GLuint location, GLint size, size_t stride, size_t offset) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer. */
    const void *pointer = (const void *)offset;
    glVertexAttribPointer(location, size, GL_FLOAT, GL_FALSE, (GLsizei)stride, pointer);
}

static GLuint new_buffer(GLenum binding, const void *bytes, size_t size) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

static rw_gpu_mesh upload(rw_mesh_key key, const rw_mesh *mesh) {
    rw_gpu_mesh made = {.key = key, .index_count = (GLsizei)mesh->indices.count};
    glGenVertexArrays(1, &made.vertex_array);
    glBindVertexArray(made.vertex_array);
    made.vertices =
        new_buffer(GL_ARRAY_BUFFER, mesh->vertices.items, mesh->vertices.count * sizeof(rw_vertex));
    made.indices = new_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices.items,
                              mesh->indices.count * sizeof(uint32_t));
    point_attribute(0, 4, sizeof(rw_vertex), offsetof(rw_vertex, position));
    point_attribute(1, 3, sizeof(rw_vertex), offsetof(rw_vertex, normal));
    for (GLuint i = 0; i < FIRST_INSTANCE_ATTRIBUTE + RW_COUNT(instance_attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, i >= FIRST_INSTANCE_ATTRIBUTE);
    }
    return made;
}

static void free_mesh(const rw_gpu_mesh *mesh) {
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(1, &mesh->vertices);
    glDeleteBuffers(1, &mesh->indices);
}

/* NULL when memory runs out. */
static rw_gpu_mesh *mesh_for(rw_gpu *gpu, rw_mesh_key key) {
    for (uint32_t i = 0; i < gpu->meshes.count; i++) {
        if (rw_mesh_number(gpu->meshes.items[i].key) == rw_mesh_number(key))
            return &gpu->meshes.items[i];
    }
    rw_mesh mesh;
    rw_gpu_mesh *made = NULL;
    if (rw_mesh_generate(gpu->allocator, key, &mesh) == RW_OK &&
        rw_array_push(gpu->allocator, &gpu->meshes, upload(key, &mesh)))
        made = &gpu->meshes.items[gpu->meshes.count - 1];
    rw_mesh_free(gpu->allocator, &mesh);
    return made;
}

static void drop_idle_meshes(rw_gpu *gpu) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < gpu->meshes.count; i++) {
        if (gpu->frame - gpu->meshes.items[i].last_frame > IDLE_FRAMES)
            free_mesh(&gpu->meshes.items[i]);
        else
            gpu->meshes.items[kept++] = gpu->meshes.items[i];
    }
    gpu->meshes.count = kept;
}

/* Sixteen bits hold every height of a PNG exactly. The texture is left bound. */
static rw_status upload_height_map(rw_gpu *gpu, const rw_height_field *field) {
    if (!rw_array_reserve(gpu->allocator, &gpu->height_maps, gpu->height_maps.count + 1))
        return RW_NO_MEMORY;
    rw_gpu_height_map map = {.heights = field->heights, .last_frame = gpu->frame};
    take_errors();
    glGenTextures(1, &map.texture);
    glBindTexture(GL_TEXTURE_2D, map.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R16, (GLsizei)field->columns, (GLsizei)field->rows, 0, GL_RED,
                 GL_FLOAT, field->heights);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gpu->height_maps.items[gpu->height_maps.count++] = map;
    /* A texture that was refused reads as zeros. It is kept, so that this is said once. */
    if (take_errors())
        rw_report(gpu->diagnostics, RW_ERROR, (rw_location){0},
                  "the graphics driver has no room for a terrain of %ux%u heights", field->columns,
                  field->rows);
    return RW_OK;
}

static rw_gpu_height_map *find_height_map(const rw_gpu *gpu, const float *heights) {
    for (uint32_t i = 0; i < gpu->height_maps.count; i++) {
        if (gpu->height_maps.items[i].heights == heights)
            return &gpu->height_maps.items[i];
    }
    return NULL;
}

static rw_status bind_height_map(rw_gpu *gpu, const rw_height_field *field) {
    rw_gpu_height_map *map = find_height_map(gpu, field->heights);
    rw_status status = RW_OK;
    glActiveTexture(GL_TEXTURE0 + RW_HEIGHT_MAP_UNIT);
    if (map) {
        map->last_frame = gpu->frame;
        glBindTexture(GL_TEXTURE_2D, map->texture);
    } else {
        status = upload_height_map(gpu, field);
    }
    glActiveTexture(GL_TEXTURE0);
    return status;
}

static void drop_idle_height_maps(rw_gpu *gpu) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < gpu->height_maps.count; i++) {
        if (gpu->frame - gpu->height_maps.items[i].last_frame > IDLE_FRAMES)
            glDeleteTextures(1, &gpu->height_maps.items[i].texture);
        else
            gpu->height_maps.items[kept++] = gpu->height_maps.items[i];
    }
    gpu->height_maps.count = kept;
}

rw_status rw_gpu_draw(rw_gpu *gpu, const rw_draw *draw) {
    if (draw->ground && bind_height_map(gpu, &draw->ground->field) != RW_OK)
        return RW_NO_MEMORY;
    rw_gpu_mesh *mesh = mesh_for(gpu, draw->mesh);
    if (!mesh)
        return RW_NO_MEMORY;
    mesh->last_frame = gpu->frame;
    glBindVertexArray(mesh->vertex_array);
    /* OpenGL 3.3 has no first instance, so the attributes start there instead. */
    glBindBuffer(GL_ARRAY_BUFFER, gpu->instances);
    for (GLuint i = 0; i < RW_COUNT(instance_attributes); i++) {
        size_t offset = draw->first * sizeof(rw_instance) + instance_attributes[i].offset;
        point_attribute(FIRST_INSTANCE_ATTRIBUTE + i, instance_attributes[i].size,
                        sizeof(rw_instance), offset);
    }
    glFrontFace(draw->mirrored ? GL_CW : GL_CCW);
    glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)draw->count);
    gpu->draw_calls++;
    return RW_OK;
}

static rw_status open_gpu(rw_gpu *gpu) {
    gpu->is_open = true;
    glGenBuffers(1, &gpu->instances);
    glGenVertexArrays(1, &gpu->empty_vertex_array);
    for (rw_program program = 0; program < RW_PROGRAM_COUNT; program++) {
        gpu->programs[program] = rw_program_build(program, gpu->diagnostics);
        if (!gpu->programs[program]) {
            rw_gpu_close(gpu);
            return RW_IO;
        }
    }
    return RW_OK;
}

static rw_status upload_instances(rw_gpu *gpu, const rw_plan *plan) {
    take_errors();
    glBindBuffer(GL_ARRAY_BUFFER, gpu->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(plan->instances.count * sizeof(rw_instance)),
                 plan->instances.items, GL_STREAM_DRAW);
    if (!take_errors())
        return RW_OK;
    rw_report(gpu->diagnostics, RW_ERROR, (rw_location){0},
              "the graphics driver has no room for %u instances", plan->instances.count);
    return RW_LIMIT;
}

rw_status rw_gpu_begin_frame(rw_gpu *gpu, const rw_plan *plan) {
    gpu->frame++;
    gpu->draw_calls = 0;
    drop_idle_meshes(gpu);
    drop_idle_height_maps(gpu);
    int map_size = plan->shadows.map_size;
    rw_status status = gpu->is_open ? RW_OK : open_gpu(gpu);
    if (status == RW_OK)
        status = rw_gpu_size_target(gpu, &gpu->shadow, RW_TARGET_SHADOW, map_size, map_size);
    if (status == RW_OK)
        status = rw_gpu_size_target(gpu, &gpu->scene, RW_TARGET_SCENE, (int)plan->view.screen.x,
                                    (int)plan->view.screen.y);
    return status == RW_OK ? upload_instances(gpu, plan) : status;
}

void rw_gpu_close(rw_gpu *gpu) {
    if (!gpu->is_open)
        return;
    glUseProgram(0);
    for (rw_program program = 0; program < RW_PROGRAM_COUNT; program++)
        glDeleteProgram(gpu->programs[program]);
    for (uint32_t i = 0; i < gpu->meshes.count; i++)
        free_mesh(&gpu->meshes.items[i]);
    for (uint32_t i = 0; i < gpu->height_maps.count; i++)
        glDeleteTextures(1, &gpu->height_maps.items[i].texture);
    glDeleteBuffers(1, &gpu->instances);
    glDeleteVertexArrays(1, &gpu->empty_vertex_array);
    free_target(&gpu->shadow);
    free_target(&gpu->scene);
    free_target(&gpu->output);
    rw_array_free(gpu->allocator, &gpu->meshes);
    rw_array_free(gpu->allocator, &gpu->height_maps);
    *gpu = (rw_gpu){.allocator = gpu->allocator, .diagnostics = gpu->diagnostics};
}
