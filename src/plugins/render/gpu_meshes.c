#include "plugins/render/gpu_meshes.h"

/* These two are in the order of instance.glsl and ground.glsl. */
static const rw_attribute vertex_attributes[] = {{4, offsetof(rw_vertex, position)},
                                                 {3, offsetof(rw_vertex, normal)}};

static const rw_attribute instance_attributes[] = {
    {3, offsetof(rw_instance, x_axis)},  {3, offsetof(rw_instance, y_axis)},
    {3, offsetof(rw_instance, z_axis)},  {3, offsetof(rw_instance, position)},
    {4, offsetof(rw_instance, color)},   {1, offsetof(rw_instance, cap)},
    {1, offsetof(rw_instance, cascade)}, {2, offsetof(rw_instance, first_cell)},
};

static GLuint new_buffer(GLenum binding, const void *bytes, size_t size) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

static void upload(rw_gpu_object *made, const rw_mesh *mesh) {
    made->index_count = (GLsizei)mesh->indices.count;
    glGenVertexArrays(1, &made->vertex_array);
    glBindVertexArray(made->vertex_array);
    made->buffers[0] =
        new_buffer(GL_ARRAY_BUFFER, mesh->vertices.items, mesh->vertices.count * sizeof(rw_vertex));
    made->buffers[1] = new_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices.items,
                                  mesh->indices.count * sizeof(uint32_t));
    rw_gpu_point_attributes(0, vertex_attributes, RW_COUNT(vertex_attributes), sizeof(rw_vertex), 0,
                            false);
}

/* NULL when memory runs out. */
static const rw_gpu_object *mesh_for(rw_gpu *gpu, rw_mesh_key key) {
    rw_gpu_object *object =
        rw_gpu_object_for(gpu, (rw_gpu_key){RW_GPU_MESH, rw_mesh_number(key), NULL}, 0);
    if (!object || object->is_made)
        return object;
    rw_mesh mesh;
    object->is_made = rw_mesh_generate(gpu->allocator, key, &mesh) == RW_OK;
    if (object->is_made)
        upload(object, &mesh);
    rw_mesh_free(gpu->allocator, &mesh);
    return object->is_made ? object : NULL;
}

rw_status rw_gpu_draw(rw_gpu *gpu, const rw_draw *draw) {
    const rw_gpu_object *mesh = mesh_for(gpu, draw->mesh);
    if (!mesh)
        return RW_NO_MEMORY;
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->instances);
    rw_gpu_point_attributes(RW_COUNT(vertex_attributes), instance_attributes,
                            RW_COUNT(instance_attributes), sizeof(rw_instance), draw->first, true);
    glFrontFace(draw->mirrored ? GL_CW : GL_CCW);
    glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)draw->count);
    gpu->draw_calls++;
    return RW_OK;
}
