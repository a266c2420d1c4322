#include "modules/render/gl/gpu_meshes.h"

#include "modules/render/gl/outline_hulls.h"

/* The locations of attributes.glsl: a primitive's streams, the poles, and then the instance's
 * number. */
enum {
    POLE_LOCATION = RW_STREAM_COUNT,
    VERTEX_ATTRIBUTES,
};

static size_t width_at(GLuint location) {
    return location == POLE_LOCATION ? 1 : rw_stream_widths[location];
}

/* The streams lie one after another in the bound buffer. Gives a bit for each that is there. */
static uint32_t upload_streams(const float *const streams[VERTEX_ATTRIBUTES], size_t vertex_count) {
    size_t size = 0;
    for (GLuint i = 0; i < VERTEX_ATTRIBUTES; i++)
        size += streams[i] ? width_at(i) * vertex_count * sizeof(float) : 0;
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STATIC_DRAW);
    uint32_t present = 0;
    size_t offset = 0;
    for (GLuint i = 0; i < VERTEX_ATTRIBUTES; i++) {
        if (!streams[i])
            continue;
        size_t stride = width_at(i) * sizeof(float);
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)(stride * vertex_count),
                        streams[i]);
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, (GLint)width_at(i), GL_FLOAT, GL_FALSE, 0, (const void *)offset);
        offset += stride * vertex_count;
        present |= 1u << i;
    }
    return present;
}

/* One that the driver refuses is reported, and left with nothing to draw. */
static void upload(rw_gpu *gpu, rw_gpu_object *made, const rw_primitive *primitive,
                   const float *poles) {
    const float *streams[VERTEX_ATTRIBUTES] = {[POLE_LOCATION] = poles};
    for (size_t i = 0; i < RW_STREAM_COUNT; i++)
        streams[i] = primitive->streams[i];
    rw_gpu_take_errors();
    made->index_count = (GLsizei)(3 * primitive->triangle_count);
    glGenVertexArrays(1, &made->vertex_array);
    glBindVertexArray(made->vertex_array);
    glGenBuffers(RW_COUNT(made->buffers), made->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, made->buffers[0]);
    made->streams = upload_streams(streams, primitive->vertex_count);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, made->index_count * (GLsizeiptr)sizeof(uint32_t),
                 primitive->indices, GL_STATIC_DRAW);
    if (!rw_gpu_take_errors())
        return;
    made->index_count = 0;
    rw_report(gpu->diagnostics, RW_ERROR, (rw_location){0},
              "the graphics driver has no room for a mesh of %u vertices", primitive->vertex_count);
}

/* False when memory runs out. */
static bool make(rw_gpu *gpu, rw_gpu_object *made, rw_primitive primitive, const float *poles,
                 bool is_outline) {
    float *hull = is_outline ? rw_hull_directions(gpu->allocator, &primitive) : NULL;
    if (is_outline && !hull)
        return false;
    if (is_outline)
        primitive.streams[RW_STREAM_TANGENT] = hull;
    upload(gpu, made, &primitive, poles);
    rw_free(gpu->allocator, hull);
    return true;
}

static bool make_built_in(rw_gpu *gpu, rw_gpu_object *made, rw_mesh_key key, bool is_outline) {
    rw_mesh mesh;
    bool is_made = rw_mesh_generate(gpu->allocator, key, &mesh) == RW_OK;
    rw_primitive primitive = {
        .streams = {[RW_STREAM_POSITION] = (const float *)mesh.positions.items,
                    [RW_STREAM_NORMAL] = (const float *)mesh.normals.items,
                    [RW_STREAM_UV] = mesh.uvs.items},
        .indices = mesh.indices.items,
        .vertex_count = mesh.positions.count,
        .triangle_count = mesh.indices.count / 3};
    is_made = is_made && make(gpu, made, primitive, mesh.poles.items, is_outline);
    rw_mesh_free(gpu->allocator, &mesh);
    return is_made;
}

/* NULL when memory runs out. */
static const rw_gpu_object *mesh_for(rw_gpu *gpu, const rw_draw_kind *kind, bool is_outline) {
    rw_gpu_key key = {RW_GPU_MESH, (uint64_t)rw_mesh_number(kind->mesh) << 1 | is_outline,
                      kind->primitive};
    rw_gpu_object *object = rw_gpu_object_for(gpu, key, kind->model_version);
    if (object && !object->is_made)
        object->is_made = kind->primitive ? make(gpu, object, *kind->primitive, NULL, is_outline)
                                          : make_built_in(gpu, object, kind->mesh, is_outline);
    return object && object->is_made ? object : NULL;
}

/* Drawing with an array leaves an attribute's plain value undefined, so these are set each time. */
static void fill_absent_streams(uint32_t present) {
    for (GLuint i = 0; i < VERTEX_ATTRIBUTES; i++) {
        float value = i == RW_STREAM_COLOR ? 1 : 0;
        if (!(present >> i & 1))
            glVertexAttrib4f(i, value, value, value, value);
    }
}

rw_status rw_gpu_draw(rw_gpu *gpu, const rw_draw *draw, bool is_outline) {
    const rw_gpu_object *mesh = mesh_for(gpu, &draw->kind, is_outline);
    if (!mesh)
        return RW_NO_MEMORY;
    glBindVertexArray(mesh->vertex_array);
    fill_absent_streams(mesh->streams);
    /* OpenGL 3.3 has no first instance, so the attribute starts there instead. */
    glBindBuffer(GL_ARRAY_BUFFER, gpu->numbers);
    glEnableVertexAttribArray(VERTEX_ATTRIBUTES);
    glVertexAttribIPointer(VERTEX_ATTRIBUTES, 1, GL_INT, 0,
                           (const void *)(draw->first * sizeof(uint32_t)));
    glVertexAttribDivisor(VERTEX_ATTRIBUTES, 1);
    glFrontFace(draw->kind.mirrored ? GL_CW : GL_CCW);
    glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)draw->count);
    gpu->draw_calls++;
    return RW_OK;
}
