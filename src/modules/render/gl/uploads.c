#include "modules/render/gl/uploads.h"

enum {
    INSTANCE_TEXELS = sizeof(rw_instance) / sizeof(rw_texel),
    INSTANCE_WIDTH = RW_INSTANCES_IN_A_ROW * INSTANCE_TEXELS,
    QUAD_TEXELS = sizeof(rw_quad_instance) / sizeof(rw_texel),
    QUAD_WIDTH = RW_QUADS_IN_A_ROW * QUAD_TEXELS,
    QUADS_AT_ONCE = 256,
};

/* Binds it. True if it is new, and so has lost what it held. */
static bool make_room(rw_data_texture *data, size_t width, size_t count) {
    if (!data->texture)
        glGenTextures(1, &data->texture);
    glBindTexture(GL_TEXTURE_2D, data->texture);
    size_t rows = count > 0 ? (count + width - 1) / width : 1;
    if (rows <= data->rows)
        return false;
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    size_t roomy = data->rows > 0 ? rows + rows / 2 : rows;
    data->rows = (uint32_t)(roomy <= (size_t)most ? roomy : rows);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, (GLsizei)width, (GLsizei)data->rows, 0, GL_RGBA,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return true;
}

/* The rest of a row, then whole rows, then the start of one. */
static void write_texels(rw_gpu *gpu, size_t width, size_t first, size_t count, const void *items) {
    gpu->uploaded_bytes += count * sizeof(rw_texel);
    for (const rw_texel *texels = items; count > 0;) {
        size_t column = first % width;
        size_t across = count < width - column ? count : width - column;
        size_t rows = across == width ? count / width : 1;
        glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)column, (GLint)(first / width), (GLsizei)across,
                        (GLsizei)rows, GL_RGBA, GL_FLOAT, texels);
        texels += across * rows;
        first += across * rows;
        count -= across * rows;
    }
}

GLuint rw_upload_texels(rw_gpu *gpu, const rw_texel *texels, size_t count) {
    rw_data_texture data = {0};
    make_room(&data, RW_TEXELS_IN_A_ROW, count);
    write_texels(gpu, RW_TEXELS_IN_A_ROW, 0, count, texels);
    return data.texture;
}

static void write_instances(rw_gpu *gpu, size_t first, size_t count, const rw_instance *instances) {
    write_texels(gpu, INSTANCE_WIDTH, first * INSTANCE_TEXELS, count * INSTANCE_TEXELS, instances);
}

static void upload_instances(rw_gpu *gpu, const rw_visible *visible, bool has_last_frame) {
    const rw_resting *resting = &visible->retained->resting;
    size_t count = (size_t)visible->first_fresh + visible->fresh.count;
    if (make_room(&gpu->instances, INSTANCE_WIDTH, count * INSTANCE_TEXELS) || !has_last_frame) {
        write_instances(gpu, 0, resting->instances.count, resting->instances.items);
    } else {
        for (uint32_t i = 0; i < resting->written.count; i++) {
            rw_span span = resting->written.items[i];
            write_instances(gpu, span.first, span.count, resting->instances.items + span.first);
        }
    }
    write_instances(gpu, visible->first_fresh, visible->fresh.count, visible->fresh.items);
}

static void write_numbers(rw_gpu *gpu, const rw_draw_list *draw_list, rw_span span) {
    size_t size = span.count * sizeof(uint32_t);
    gpu->uploaded_bytes += size;
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(span.first * sizeof(uint32_t)), (GLsizeiptr)size,
                    draw_list->numbers.items + span.first);
}

static void upload_numbers(rw_gpu *gpu, const rw_draw_list *draw_list, bool has_last_frame) {
    glBindBuffer(GL_ARRAY_BUFFER, gpu->numbers);
    if (draw_list->numbers.count > gpu->number_room) {
        gpu->number_room = draw_list->numbers.capacity;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(gpu->number_room * sizeof(uint32_t)), NULL,
                     GL_DYNAMIC_DRAW);
        has_last_frame = false;
    }
    if (!has_last_frame && draw_list->numbers.count > 0)
        write_numbers(gpu, draw_list, (rw_span){0, draw_list->numbers.count});
    for (uint32_t i = 0; has_last_frame && i < draw_list->written.count; i++)
        write_numbers(gpu, draw_list, draw_list->written.items[i]);
}

/* Quads are one mesh, since instances of two triangles each leave most drivers idle. */
static void index_quads(rw_gpu *gpu, uint32_t count) {
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    uint32_t indices[QUADS_AT_ONCE * RW_COUNT(corners)];
    if (count <= gpu->quad_room)
        return;
    uint32_t runs = (count + count / 2) / QUADS_AT_ONCE + 1;
    gpu->quad_room = runs * QUADS_AT_ONCE;
    glBindVertexArray(gpu->quad_vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu->quad_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(runs * sizeof indices), NULL,
                 GL_STATIC_DRAW);
    for (uint32_t run = 0; run < runs; run++) {
        for (uint32_t i = 0; i < RW_COUNT(indices); i++)
            indices[i] = 4 * (run * QUADS_AT_ONCE + i / 6) + corners[i % 6];
        glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)(run * sizeof indices), sizeof indices,
                        indices);
    }
}

static void upload_whole(rw_gpu *gpu, rw_data_texture *data, size_t width, size_t count,
                         const void *texels) {
    make_room(data, width, count);
    write_texels(gpu, width, 0, count, texels);
}

rw_status rw_upload_draw_list(rw_gpu *gpu, const rw_draw_list *draw_list) {
    const rw_visible *visible = &draw_list->visible;
    uint32_t quads = draw_list->quads.instances.count;
    bool has_last_frame = gpu->uploaded_frame > 0 && gpu->uploaded_frame + 1 == draw_list->frame;
    rw_gpu_take_errors();
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    upload_instances(gpu, visible, has_last_frame);
    upload_numbers(gpu, draw_list, has_last_frame);
    upload_whole(gpu, &gpu->quads, QUAD_WIDTH, (size_t)quads * QUAD_TEXELS,
                 draw_list->quads.instances.items);
    index_quads(gpu, quads);
    upload_whole(gpu, &gpu->poses, RW_TEXELS_IN_A_ROW, draw_list->list->poses.count,
                 draw_list->list->poses.items);
    gpu->uploaded_frame = draw_list->frame;
    if (!rw_gpu_take_errors())
        return RW_OK;
    gpu->instances.rows = gpu->quads.rows = gpu->poses.rows = gpu->number_room = gpu->quad_room = 0;
    rw_report(gpu->diagnostics, RW_ERROR, (rw_location){0},
              "the graphics driver has no room for %u instances",
              visible->first_fresh + visible->fresh.count + quads);
    return RW_LIMIT;
}
