#include "plugins/render/passes.h"

#include "plugins/render/gpu_meshes.h"
#include "plugins/render/gpu_textures.h"
#include "plugins/render/programs.h"
#include "plugins/render/quad_pass.h"

enum {
    TILE_EDGES = 4,
};

static void set_vector(GLuint program, const char *name, rw_vec3f vector) {
    glUniform3f(rw_uniform(program, name), vector.x, vector.y, vector.z);
}

static void set_cascades(GLuint program, const rw_shadows *shadows) {
    rw_matrix matrices[RW_MAX_CASCADES];
    rw_vec3f ranges[RW_MAX_CASCADES];
    for (int i = 0; i < RW_MAX_CASCADES; i++) {
        const rw_cascade *cascade = &shadows->cascades[i];
        matrices[i] = cascade->matrix;
        ranges[i] = rw_vec3_to_floats((rw_vec3){cascade->fade, cascade->end, cascade->texel});
    }
    glUniformMatrix4fv(rw_uniform(program, "cascade_matrices"), RW_MAX_CASCADES, GL_FALSE,
                       (const GLfloat *)matrices);
    glUniform3fv(rw_uniform(program, "cascade_ranges"), RW_MAX_CASCADES, (const GLfloat *)ranges);
    glUniform1i(rw_uniform(program, "cascade_count"), (GLint)shadows->count);
    glUniform1i(rw_uniform(program, "tiles_across"), shadows->tiles_across);
}

static void set_view(GLuint program, const rw_view *view) {
    rw_matrix matrix = rw_view_matrix(view);
    glUniformMatrix4fv(rw_uniform(program, "view_matrix"), 1, GL_FALSE, (const GLfloat *)&matrix);
    set_vector(program, "view_forward", rw_vec3_to_floats(view->forward));
    glUniform1i(rw_uniform(program, "orthographic"), view->orthographic);
}

static void set_lights(GLuint program, const rw_lights *lights) {
    set_vector(program, "ambient", lights->ambient);
    set_vector(program, "sun_color", lights->sun_color);
    set_vector(program, "sun_direction", rw_vec3_to_floats(lights->sun_direction));
    glUniform1i(rw_uniform(program, "lamp_count"), (GLint)lights->lamp_count);
    glUniform4fv(rw_uniform(program, "lamps"), (GLsizei)(3 * lights->lamp_count),
                 (const GLfloat *)lights->lamps);
}

/* Whoever shares the context may have left any of this otherwise. */
static void set_initial_state(void) {
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_MULTISAMPLE);
    glEnable(GL_DEPTH_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glActiveTexture(GL_TEXTURE0);
}

static void aim_at(const rw_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

static rw_status prepare(rw_gpu *gpu, const rw_plan *plan, rw_program which, GLuint *program) {
    rw_status status = rw_program_use(gpu, which, program);
    if (status != RW_OK)
        return status;
    set_view(*program, &plan->view);
    set_lights(*program, &plan->lights);
    set_cascades(*program, &plan->shadows);
    rw_set_int(*program, "heights", RW_UNIT_HEIGHTS);
    rw_set_int(*program, "blends_srgb", plan->blends_srgb);
    return RW_OK;
}

static rw_status set_ground(rw_gpu *gpu, GLuint program, const rw_height_field *field) {
    rw_set_int(program, "color_count", (int)field->color_count);
    glUniform4fv(rw_uniform(program, "palette"), (GLsizei)field->color_count,
                 (const GLfloat *)field->palette);
    return rw_gpu_bind_heights(gpu, field);
}

static rw_status draw_mesh(rw_gpu *gpu, const rw_plan *plan, const rw_draw *draw, bool casts) {
    rw_program which = casts ? RW_PROGRAM_CASTER : RW_PROGRAM_SURFACE;
    if (draw->ground)
        which = casts ? RW_PROGRAM_GROUND_CASTER : RW_PROGRAM_GROUND_SURFACE;
    GLuint program;
    rw_status status = prepare(gpu, plan, which, &program);
    if (status == RW_OK && draw->ground)
        status = set_ground(gpu, program, &draw->ground->field);
    if (status != RW_OK)
        return status;
    glUniform1f(rw_uniform(program, "handedness"), draw->mirrored ? -1.0f : 1.0f);
    /* Ground has no walls at its edges, so its underside shows and casts shadows too. */
    rw_gpu_switch(GL_CULL_FACE, !draw->ground);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return rw_gpu_draw(gpu, draw);
}

static rw_status draw_pass(rw_gpu *gpu, const rw_plan *plan, rw_pass pass) {
    rw_status status = RW_OK;
    uint32_t quads_done = 0;
    for (uint32_t i = 0; status == RW_OK && i < plan->draws[pass].count; i++) {
        const rw_draw *draw = &plan->draws[pass].items[i];
        status = rw_quad_pass_run(gpu, plan, quads_done, draw->quads_before);
        quads_done = draw->quads_before;
        if (status == RW_OK)
            status = draw_mesh(gpu, plan, draw, pass == RW_PASS_SHADOW);
    }
    if (status == RW_OK && pass == RW_PASS_BLENDED)
        status = rw_quad_pass_run(gpu, plan, quads_done, plan->world_batch_count);
    return status;
}

static rw_status draw_shadow_map(rw_gpu *gpu, const rw_plan *plan) {
    if (plan->shadows.count == 0)
        return RW_OK;
    aim_at(&gpu->shadow);
    glClear(GL_DEPTH_BUFFER_BIT);
    /* What stands between a cascade and the sun is flattened onto the cascade's near side. */
    glEnable(GL_DEPTH_CLAMP);
    for (GLenum edge = 0; edge < TILE_EDGES; edge++)
        glEnable(GL_CLIP_DISTANCE0 + edge);
    rw_status status = draw_pass(gpu, plan, RW_PASS_SHADOW);
    for (GLenum edge = 0; edge < TILE_EDGES; edge++)
        glDisable(GL_CLIP_DISTANCE0 + edge);
    glDisable(GL_DEPTH_CLAMP);
    return status;
}

static rw_status draw_surfaces(rw_gpu *gpu, const rw_plan *plan) {
    rw_vec3f background = plan->lights.background;
    aim_at(&gpu->scene);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glActiveTexture(GL_TEXTURE0 + RW_UNIT_SHADOW_MAP);
    glBindTexture(GL_TEXTURE_2D, gpu->shadow.texture);
    rw_status status = draw_pass(gpu, plan, RW_PASS_OPAQUE);
    if (status != RW_OK)
        return status;

    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    status = draw_pass(gpu, plan, RW_PASS_BLENDED);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    return status;
}

static rw_status resolve(rw_gpu *gpu, const rw_plan *plan, rw_destination destination) {
    GLuint program;
    rw_status status = rw_program_use(gpu, RW_PROGRAM_RESOLVE, &program);
    if (status != RW_OK)
        return status;
    glBindFramebuffer(GL_FRAMEBUFFER, destination.framebuffer);
    glViewport(destination.x, destination.y, gpu->scene.width, gpu->scene.height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glUniform2i(rw_uniform(program, "corner"), destination.x, destination.y);
    rw_set_int(program, "blends_srgb", plan->blends_srgb);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, gpu->scene.texture);
    glBindVertexArray(gpu->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    gpu->draw_calls++;
    return RW_OK;
}

static rw_status draw_screen(rw_gpu *gpu, const rw_plan *plan) {
    glEnable(GL_BLEND);
    rw_status status =
        rw_quad_pass_run(gpu, plan, plan->world_batch_count, plan->quads.batches.count);
    glDisable(GL_BLEND);
    return status;
}

rw_status rw_passes_run(rw_gpu *gpu, const rw_plan *plan, rw_destination destination) {
    set_initial_state();
    rw_status status = draw_shadow_map(gpu, plan);
    if (status == RW_OK)
        status = draw_surfaces(gpu, plan);
    if (status == RW_OK)
        status = resolve(gpu, plan, destination);
    if (status == RW_OK)
        status = draw_screen(gpu, plan);
    glActiveTexture(GL_TEXTURE0);
    return status;
}
