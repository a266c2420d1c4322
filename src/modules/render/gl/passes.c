#include "modules/render/gl/passes.h"

#include "modules/render/gl/blocks.h"
#include "modules/render/gl/gpu_textures.h"
#include "modules/render/gl/programs.h"
#include "modules/render/gl/quad_pass.h"
#include "modules/render/gl/solid_pass.h"

/* Whoever shares the context may have left any of this otherwise. */
static void set_initial_state(void) {
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_STENCIL_TEST);
    glEnable(GL_MULTISAMPLE);
    glEnable(GL_DEPTH_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glActiveTexture(GL_TEXTURE0);
}

static void aim_at(const rw_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

static rw_status draw_pass(rw_gpu *gpu, const rw_draw_list *draw_list, rw_pass pass) {
    rw_status status = RW_OK;
    uint32_t quads_done = 0;
    for (uint32_t i = 0; status == RW_OK && i < draw_list->draws[pass].count; i++) {
        const rw_draw *draw = &draw_list->draws[pass].items[i];
        status = rw_quad_pass_run(gpu, draw_list, quads_done, draw->quads_before);
        quads_done = draw->quads_before;
        if (status == RW_OK)
            status = rw_solid_draw(gpu, draw_list, pass, draw);
    }
    if (status == RW_OK && pass == RW_PASS_BLENDED)
        status = rw_quad_pass_run(gpu, draw_list, quads_done, draw_list->world_batch_count);
    return status;
}

static rw_status draw_shadow_map(rw_gpu *gpu, const rw_draw_list *draw_list) {
    if (draw_list->shadows.count == 0)
        return RW_OK;
    aim_at(&gpu->shadow);
    glClear(GL_DEPTH_BUFFER_BIT);
    int side = gpu->shadow.width / draw_list->shadows.tiles_across;
    rw_status status = RW_OK;
    for (uint32_t i = 0; status == RW_OK && i < draw_list->draws[RW_PASS_SHADOW].count; i++) {
        const rw_draw *draw = &draw_list->draws[RW_PASS_SHADOW].items[i];
        glViewport((GLint)(draw->cascade % 2) * side, (GLint)(draw->cascade / 2) * side, side,
                   side);
        status = rw_solid_draw(gpu, draw_list, RW_PASS_SHADOW, draw);
    }
    return status;
}

/* Where an outline is as near as its own surface, as a plane's is, the surface wins. */
static rw_status draw_outlines(rw_gpu *gpu, const rw_draw_list *draw_list) {
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4);
    rw_status status = draw_pass(gpu, draw_list, RW_PASS_OUTLINE);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return status;
}

static rw_status draw_surfaces(rw_gpu *gpu, const rw_draw_list *draw_list) {
    rw_vec3f background = draw_list->lights.background;
    aim_at(gpu->picture);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glActiveTexture(GL_TEXTURE0 + RW_UNIT_SHADOW_MAP);
    glBindTexture(GL_TEXTURE_2D, gpu->shadow.texture);
    rw_status status = draw_pass(gpu, draw_list, RW_PASS_OPAQUE);
    if (status == RW_OK)
        status = draw_outlines(gpu, draw_list);
    if (status != RW_OK)
        return status;

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    status = draw_pass(gpu, draw_list, RW_PASS_BLENDED);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    return status;
}

static void cover_target(rw_gpu *gpu) {
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(gpu->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    gpu->draw_calls++;
}

static bool may_be_overlit(const rw_draw_list *draw_list) {
    for (uint32_t i = 0; i < draw_list->world_batch_count; i++) {
        rw_blend blend = draw_list->quads.batches.items[i].blend;
        if (blend == RW_BLEND_ADDITIVE || blend == RW_BLEND_PREMULTIPLIED)
            return true;
    }
    return false;
}

/* Clamping each sample first keeps the edges under added light smooth. */
static rw_status average_samples(rw_gpu *gpu, const rw_draw_list *draw_list) {
    const rw_target *scene = &gpu->scene;
    if (may_be_overlit(draw_list)) {
        GLuint program;
        rw_status status = rw_program_use(
            gpu, &(rw_recipe){RW_PROGRAM_RESOLVE, .features = RW_FEATURE_UNLIT}, &program);
        if (status != RW_OK)
            return status;
        glEnable(GL_BLEND);
        glBlendEquation(GL_MIN);
        cover_target(gpu);
        glBlendEquation(GL_FUNC_ADD);
        glDisable(GL_BLEND);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scene->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, gpu->resolved.framebuffer);
    glBlitFramebuffer(0, 0, scene->width, scene->height, 0, 0, scene->width, scene->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return RW_OK;
}

static rw_status resolve(rw_gpu *gpu, const rw_draw_list *draw_list, rw_destination destination) {
    GLuint program;
    rw_recipe recipe = {RW_PROGRAM_RESOLVE,
                        .features = draw_list->blends_srgb ? RW_FEATURE_IN_SRGB : 0};
    rw_status status = gpu->picture == &gpu->scene ? average_samples(gpu, draw_list) : RW_OK;
    if (status == RW_OK)
        status = rw_program_use(gpu, &recipe, &program);
    if (status != RW_OK)
        return status;
    glBindFramebuffer(GL_FRAMEBUFFER, destination.framebuffer);
    glViewport(destination.x, destination.y, gpu->picture->width, gpu->picture->height);
    glUniform2i(rw_uniform(program, "corner"), destination.x, destination.y);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D,
                  gpu->picture == &gpu->scene ? gpu->resolved.texture : gpu->picture->texture);
    cover_target(gpu);
    return RW_OK;
}

static rw_status draw_screen(rw_gpu *gpu, const rw_draw_list *draw_list) {
    glEnable(GL_BLEND);
    rw_status status = rw_quad_pass_run(gpu, draw_list, draw_list->world_batch_count,
                                        draw_list->quads.batches.count);
    glDisable(GL_BLEND);
    return status;
}

rw_status rw_passes_run(rw_gpu *gpu, const rw_draw_list *draw_list, rw_destination destination) {
    set_initial_state();
    rw_blocks_set_frame(gpu, draw_list);
    rw_gpu_bind_data(gpu);
    rw_status status = draw_shadow_map(gpu, draw_list);
    if (status == RW_OK)
        status = draw_surfaces(gpu, draw_list);
    if (status == RW_OK)
        status = resolve(gpu, draw_list, destination);
    if (status == RW_OK)
        status = draw_screen(gpu, draw_list);
    glActiveTexture(GL_TEXTURE0);
    return status;
}
