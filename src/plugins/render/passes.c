#include "plugins/render/passes.h"

enum {
    TILE_EDGES = 4,
};

static GLint uniform(GLuint program, const char *name) {
    return glGetUniformLocation(program, name);
}

static void set_vector(GLuint program, const char *name, rw_vec3f vector) {
    glUniform3f(uniform(program, name), vector.x, vector.y, vector.z);
}

static void set_cascades(GLuint program, const rw_shadows *shadows) {
    rw_matrix matrices[RW_MAX_CASCADES];
    rw_vec3f ranges[RW_MAX_CASCADES];
    for (int i = 0; i < RW_MAX_CASCADES; i++) {
        const rw_cascade *cascade = &shadows->cascades[i];
        matrices[i] = cascade->matrix;
        ranges[i] = rw_vec3_to_floats((rw_vec3){cascade->fade, cascade->end, cascade->texel});
    }
    glUniformMatrix4fv(uniform(program, "cascade_matrices"), RW_MAX_CASCADES, GL_FALSE,
                       (const GLfloat *)matrices);
    glUniform3fv(uniform(program, "cascade_ranges"), RW_MAX_CASCADES, (const GLfloat *)ranges);
    glUniform1i(uniform(program, "cascade_count"), (GLint)shadows->count);
    glUniform1i(uniform(program, "tiles_across"), shadows->tiles_across);
}

static void set_view(GLuint program, const rw_view *view) {
    rw_matrix matrix = rw_view_matrix(view);
    glUniformMatrix4fv(uniform(program, "view_matrix"), 1, GL_FALSE, (const GLfloat *)&matrix);
    set_vector(program, "view_forward", rw_vec3_to_floats(view->forward));
    glUniform1i(uniform(program, "orthographic"), view->orthographic);
}

static void set_lights(GLuint program, const rw_lights *lights) {
    set_vector(program, "ambient", lights->ambient);
    set_vector(program, "sun_color", lights->sun_color);
    set_vector(program, "sun_direction", rw_vec3_to_floats(lights->sun_direction));
    glUniform1i(uniform(program, "lamp_count"), (GLint)lights->lamp_count);
    glUniform4fv(uniform(program, "lamps"), (GLsizei)(3 * lights->lamp_count),
                 (const GLfloat *)lights->lamps);
}

/* Whoever shares the context may have left any of this otherwise. */
static void set_initial_state(void) {
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glActiveTexture(GL_TEXTURE0);
}

static void aim_at(const rw_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

/* Makes a program current, and tells it what holds for the whole frame. */
static void prepare(GLuint program, const rw_plan *plan) {
    glUseProgram(program);
    set_view(program, &plan->view);
    set_lights(program, &plan->lights);
    set_cascades(program, &plan->shadows);
    glUniform1i(uniform(program, "heights"), RW_HEIGHT_MAP_UNIT);
}

/* Ground has no walls at its edges, so its underside shows and casts shadows too. */
static rw_status draw_ground(rw_gpu *gpu, const rw_draw *draw, GLuint program) {
    const rw_height_field *field = &draw->ground->field;
    glUseProgram(program);
    glUniform1f(uniform(program, "handedness"), 1);
    glUniform1i(uniform(program, "color_count"), (GLint)field->color_count);
    glUniform4fv(uniform(program, "palette"), (GLsizei)field->color_count,
                 (const GLfloat *)field->palette);
    glDisable(GL_CULL_FACE);
    rw_status status = rw_gpu_draw(gpu, draw);
    glEnable(GL_CULL_FACE);
    return status;
}

static rw_status draw_pass(rw_gpu *gpu, const rw_plan *plan, rw_pass pass) {
    bool casts = pass == RW_PASS_SHADOW;
    GLuint shapes = gpu->programs[casts ? RW_PROGRAM_CASTER : RW_PROGRAM_SURFACE];
    GLuint ground = gpu->programs[casts ? RW_PROGRAM_GROUND_CASTER : RW_PROGRAM_GROUND_SURFACE];
    if (plan->has_ground)
        prepare(ground, plan);
    prepare(shapes, plan);
    GLint handedness = uniform(shapes, "handedness");
    rw_status status = RW_OK;
    for (uint32_t i = 0; status == RW_OK && i < plan->draws[pass].count; i++) {
        const rw_draw *draw = &plan->draws[pass].items[i];
        if (draw->ground) {
            status = draw_ground(gpu, draw, ground);
            continue;
        }
        glUseProgram(shapes);
        glUniform1f(handedness, draw->mirrored ? -1.0f : 1.0f);
        status = rw_gpu_draw(gpu, draw);
    }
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
    glBindTexture(GL_TEXTURE_2D, gpu->shadow.texture);
    rw_status status = draw_pass(gpu, plan, RW_PASS_OPAQUE);
    if (status != RW_OK)
        return status;

    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    status = draw_pass(gpu, plan, RW_PASS_BLENDED);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    return status;
}

static void resolve(rw_gpu *gpu, GLuint framebuffer) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glUseProgram(gpu->programs[RW_PROGRAM_RESOLVE]);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, gpu->scene.texture);
    glBindVertexArray(gpu->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    gpu->draw_calls++;
}

rw_status rw_passes_run(rw_gpu *gpu, const rw_plan *plan, GLuint framebuffer) {
    set_initial_state();
    rw_status status = draw_shadow_map(gpu, plan);
    if (status == RW_OK)
        status = draw_surfaces(gpu, plan);
    if (status == RW_OK)
        resolve(gpu, framebuffer);
    return status;
}
