#include "modules/render/gl/quad_pass.h"

#include "modules/render/gl/gpu_textures.h"
#include "modules/render/gl/programs.h"

#include <math.h>

/* Pixel art that lies half a pixel off the grid has every pixel's centre on the edge of a texel.
 * Moving it by this many pixels settles all those ties the same way. */
static const double tie_breaker = 1.0 / 64;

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
    GLint magnify = batch->sampling == RW_SAMPLING_NEAREST ? GL_NEAREST : GL_LINEAR;
    GLint minify = batch->sampling == RW_SAMPLING_MIPMAPS ? GL_LINEAR_MIPMAP_LINEAR : magnify;
    bool is_premultiplied = batch->blend == RW_BLEND_PREMULTIPLIED;
    return rw_gpu_bind_image(gpu, RW_UNIT_IMAGE, batch->image,
                             is_premultiplied ? 0 : RW_TEXELS_PREMULTIPLIED,
                             (rw_sampler){magnify, minify, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE});
}

/* The pixel of a target at a share of its side, with a margin. */
static GLint pixel_at(double share, int side, int margin) {
    return (GLint)fmin(fmax(share * side + margin, 0), side);
}

static rw_status copy_backdrop(rw_gpu *gpu, rw_rect part, rw_vec2 screen) {
    const rw_target *scene = gpu->picture;
    glActiveTexture(GL_TEXTURE0 + RW_UNIT_BACKDROP);
    rw_status status =
        rw_gpu_size_target(gpu, &gpu->backdrop, RW_TARGET_COLORS, scene->width, scene->height);
    if (status != RW_OK)
        return status;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scene->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, gpu->backdrop.framebuffer);
    GLint left = pixel_at(part.low.x / screen.x, scene->width, -2);
    GLint right = pixel_at(part.high.x / screen.x, scene->width, 2);
    GLint bottom = pixel_at(1 - part.high.y / screen.y, scene->height, -2);
    GLint top = pixel_at(1 - part.low.y / screen.y, scene->height, 2);
    glBlitFramebuffer(left, bottom, right, top, left, bottom, right, top, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, scene->framebuffer);
    glBindTexture(GL_TEXTURE_2D, gpu->backdrop.texture);
    return RW_OK;
}

static rw_status draw_batch(rw_gpu *gpu, GLuint program, const rw_quad_batch *batch,
                            rw_vec2 screen) {
    if (batch->image && bind_image(gpu, batch) != RW_OK)
        return RW_NO_MEMORY;
    rw_blend blend = rw_batch_reads_backdrop(batch) ? RW_BLEND_ALPHA : batch->blend;
    if (rw_batch_reads_backdrop(batch)) {
        rw_status status = copy_backdrop(gpu, batch->bounds, screen);
        if (status != RW_OK)
            return status;
        rw_set_int(program, "blend_mode", (int)batch->blend - RW_BLEND_OVERLAY);
    }
    bool is_crisp = batch->sampling == RW_SAMPLING_NEAREST;
    double nudge = is_crisp && batch->image ? 2 * tie_breaker : 0;
    if (batch->image) {
        float width = (float)batch->image->width;
        float height = (float)batch->image->height;
        glUniform4f(rw_uniform(program, "image_size"), width, height, 1 / width, 1 / height);
    }
    glUniform2f(rw_uniform(program, "nudge"), (float)(-nudge / screen.x),
                (float)(nudge / screen.y));
    rw_gpu_switch(GL_MULTISAMPLE, !is_crisp);
    glBlendFuncSeparate(blend_factors[blend].source, blend_factors[blend].destination, GL_ZERO,
                        GL_ONE);
    glDrawElements(GL_TRIANGLES, (GLsizei)(6 * batch->count), GL_UNSIGNED_INT,
                   (const void *)(6 * sizeof(uint32_t) * batch->first));
    gpu->draw_calls++;
    return RW_OK;
}

static void prepare(rw_gpu *gpu, GLuint program, const rw_draw_list *draw_list, bool is_on_screen) {
    rw_matrix matrix =
        is_on_screen ? screen_matrix(draw_list->view.screen) : rw_view_matrix(&draw_list->view);
    glUniformMatrix4fv(rw_uniform(program, "view_matrix"), 1, GL_FALSE, (const GLfloat *)&matrix);
    rw_set_int(program, "orthographic", draw_list->view.orthographic);
    glBindVertexArray(gpu->quad_vertex_array);
    glDisable(GL_CULL_FACE);
}

static uint32_t features_of(const rw_quad_batch *batch, bool is_on_screen, bool blends_srgb) {
    uint32_t sampling = batch->sampling == RW_SAMPLING_LINEAR    ? RW_FEATURE_FILTERED
                        : batch->sampling == RW_SAMPLING_MIPMAPS ? RW_FEATURE_MIPMAPPED
                                                                 : 0;
    return (batch->image ? RW_FEATURE_FIRST_MAP << RW_MAP_COLOR | sampling : 0) |
           (rw_batch_reads_backdrop(batch) ? RW_FEATURE_BLENDED : 0) |
           (batch->is_shaped ? RW_FEATURE_SHAPED : 0) | (batch->is_cut ? RW_FEATURE_CUT : 0) |
           (is_on_screen ? RW_FEATURE_ON_SCREEN : 0) |
           (is_on_screen || blends_srgb ? RW_FEATURE_IN_SRGB : 0);
}

rw_status rw_quad_pass_run(rw_gpu *gpu, const rw_draw_list *draw_list, uint32_t first,
                           uint32_t end) {
    const rw_quad_batch *batches = draw_list->quads.batches.items;
    if (first == end)
        return RW_OK;
    GLuint program = 0;
    rw_status status = RW_OK;
    bool is_on_screen = first >= draw_list->world_batch_count;
    rw_recipe recipe = {.program = RW_PROGRAM_QUAD};
    for (uint32_t i = first; status == RW_OK && i < end; i++) {
        uint32_t features = features_of(&batches[i], is_on_screen, draw_list->blends_srgb);
        if (i == first || features != recipe.features) {
            recipe.features = features;
            status = rw_program_use(gpu, &recipe, &program);
            if (status != RW_OK)
                break;
            prepare(gpu, program, draw_list, is_on_screen);
        }
        status = draw_batch(gpu, program, &batches[i], draw_list->view.screen);
    }
    glEnable(GL_MULTISAMPLE);
    return status;
}
