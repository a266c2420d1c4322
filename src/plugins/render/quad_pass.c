#include "plugins/render/quad_pass.h"

#include "plugins/render/gpu_textures.h"
#include "plugins/render/programs.h"

/* Pixel art that lies half a pixel off the grid has every pixel's centre on the edge of a texel.
 * Moving it by this many pixels settles all those ties the same way. */
static const double tie_breaker = 1.0 / 64;

/* In the order of quad_vertex.glsl. */
static const rw_attribute attributes[] = {
    {3, offsetof(rw_quad_instance, corners[0])}, {3, offsetof(rw_quad_instance, corners[1])},
    {3, offsetof(rw_quad_instance, corners[2])}, {3, offsetof(rw_quad_instance, corners[3])},
    {4, offsetof(rw_quad_instance, source)},     {4, offsetof(rw_quad_instance, color)},
    {4, offsetof(rw_quad_instance, half_size)},  {4, offsetof(rw_quad_instance, clip)},
};

static const struct {
    GLenum source, destination;
} blend_factors[] = {
    [RW_BLEND_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [RW_BLEND_ADDITIVE] = {GL_ONE, GL_ONE},
    [RW_BLEND_PREMULTIPLIED] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [RW_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR},
    [RW_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
};

static rw_matrix screen_matrix(rw_vec2 screen) {
    rw_matrix matrix = {0};
    rw_matrix_set_row(&matrix, 0, (rw_vec3){2 / screen.x, 0, 0}, -1);
    rw_matrix_set_row(&matrix, 1, (rw_vec3){0, -2 / screen.y, 0}, 1);
    rw_matrix_set_row(&matrix, 3, (rw_vec3){0}, 1);
    return matrix;
}

static rw_status bind_image(rw_gpu *gpu, const rw_quad_batch *batch) {
    GLint minify = batch->sampling == RW_SAMPLING_MIPMAPS ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR;
    bool is_premultiplied = batch->blend == RW_BLEND_PREMULTIPLIED;
    return rw_gpu_bind_image(gpu, RW_UNIT_IMAGE, batch->image,
                             is_premultiplied ? 0 : RW_TEXELS_PREMULTIPLIED,
                             (rw_sampler){GL_LINEAR, minify, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE});
}

static rw_status draw_batch(rw_gpu *gpu, GLuint program, const rw_quad_batch *batch,
                            rw_vec2 screen) {
    if (batch->image && bind_image(gpu, batch) != RW_OK)
        return RW_NO_MEMORY;
    bool is_crisp = batch->sampling == RW_SAMPLING_NEAREST;
    double nudge = is_crisp && batch->image ? 2 * tie_breaker : 0;
    rw_set_int(program, "has_image", batch->image != NULL);
    rw_set_int(program, "sampling", (int)batch->sampling);
    glUniform2f(rw_uniform(program, "nudge"), (float)(-nudge / screen.x),
                (float)(nudge / screen.y));
    rw_gpu_switch(GL_MULTISAMPLE, !is_crisp);
    glBlendFuncSeparate(blend_factors[batch->blend].source, blend_factors[batch->blend].destination,
                        GL_ZERO, GL_ONE);
    rw_gpu_point_attributes(0, attributes, RW_COUNT(attributes), sizeof(rw_quad_instance),
                            batch->first, true);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
    gpu->draw_calls++;
    return RW_OK;
}

static void prepare(rw_gpu *gpu, GLuint program, const rw_plan *plan, bool is_on_screen) {
    rw_matrix matrix =
        is_on_screen ? screen_matrix(plan->view.screen) : rw_view_matrix(&plan->view);
    glUniformMatrix4fv(rw_uniform(program, "view_matrix"), 1, GL_FALSE, (const GLfloat *)&matrix);
    rw_set_int(program, "is_on_screen", is_on_screen);
    rw_set_int(program, "blends_srgb", is_on_screen || plan->blends_srgb);
    glBindVertexArray(gpu->quad_vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gpu->quads);
    glDisable(GL_CULL_FACE);
    /* The canvas takes quads that are nearer to such a view than its near side. */
    rw_gpu_switch(GL_DEPTH_CLAMP, plan->view.orthographic);
}

rw_status rw_quad_pass_run(rw_gpu *gpu, const rw_plan *plan, uint32_t first, uint32_t end) {
    if (first == end)
        return RW_OK;
    GLuint program;
    rw_status status = rw_program_use(gpu, &(rw_recipe){.program = RW_PROGRAM_QUAD}, &program);
    if (status != RW_OK)
        return status;
    prepare(gpu, program, plan, first >= plan->world_batch_count);
    for (uint32_t i = first; status == RW_OK && i < end; i++)
        status = draw_batch(gpu, program, &plan->quads.batches.items[i], plan->view.screen);
    glEnable(GL_MULTISAMPLE);
    glDisable(GL_DEPTH_CLAMP);
    return status;
}
