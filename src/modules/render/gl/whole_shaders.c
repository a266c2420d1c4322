#include "modules/render/gl/whole_shaders.h"

#include "core/base/color.h"
#include "core/base/maths.h"
#include "modules/render/gl/programs.h"

static rw_matrix matrix_of(rw_vec3f x, rw_vec3f y, rw_vec3f z, rw_vec3f origin) {
    return (rw_matrix){{{x.x, x.y, x.z, 0},
                        {y.x, y.y, y.z, 0},
                        {z.x, z.y, z.z, 0},
                        {origin.x, origin.y, origin.z, 1}}};
}

static rw_matrix product(const rw_matrix *outer, const rw_matrix *inner) {
    rw_matrix result = {0};
    for (size_t cell = 0; cell < 16; cell++) {
        for (size_t i = 0; i < 4; i++)
            result.columns[cell / 4][cell % 4] +=
                outer->columns[i][cell % 4] * inner->columns[cell / 4][i];
    }
    return result;
}

static rw_vec3f cofactor(bool mirrored, rw_vec3f first, rw_vec3f second) {
    rw_vec3 normal = rw_vec3_cross(rw_vec3_from_floats(first), rw_vec3_from_floats(second));
    return rw_vec3_to_floats(rw_vec3_times(normal, mirrored ? -1 : 1));
}

static rw_matrix world_to_eye(const rw_view *view) {
    const rw_vec3 axes[] = {view->right, view->up, rw_vec3_times(view->forward, -1)};
    rw_matrix matrix;
    for (int i = 0; i < 3; i++)
        rw_matrix_set_row(&matrix, i, axes[i], -rw_vec3_dot(axes[i], view->position));
    rw_matrix_set_row(&matrix, 3, (rw_vec3){0}, 1);
    return matrix;
}

static rw_matrix eye_to_clip(rw_view view) {
    view.right = (rw_vec3){1, 0, 0};
    view.up = (rw_vec3){0, 1, 0};
    view.forward = (rw_vec3){0, 0, -1};
    return rw_view_matrix(&view);
}

static void set_matrix(GLuint program, const char *name, rw_matrix matrix) {
    glUniformMatrix4fv(rw_uniform(program, name), 1, GL_FALSE, (const GLfloat *)&matrix);
}

static void set_matrices(GLuint program, const rw_view *view, const rw_instance *instance,
                         bool mirrored) {
    rw_vec3f x = instance->x.axis;
    rw_vec3f y = instance->y.axis;
    rw_vec3f z = instance->z.axis;
    rw_vec3 origin = rw_instance_position(instance);
    rw_matrix to_clip = rw_view_matrix(view);
    rw_matrix from_view =
        matrix_of(x, y, z, rw_vec3_to_floats(rw_vec3_subtract(origin, view->position)));
    set_matrix(program, "mvp", product(&to_clip, &from_view));
    set_matrix(program, "matModel", matrix_of(x, y, z, rw_vec3_to_floats(origin)));
    set_matrix(program, "matNormal",
               matrix_of(cofactor(mirrored, y, z), cofactor(mirrored, z, x),
                         cofactor(mirrored, x, y), (rw_vec3f){0}));
    set_matrix(program, "matView", world_to_eye(view));
    set_matrix(program, "matProjection", eye_to_clip(*view));
}

void rw_whole_set_uniforms(GLuint program, const rw_draw_list *draw_list, const rw_draw_kind *kind,
                           const rw_instance *instance) {
    const float *factors = kind->resolved->material.color;
    rw_color tint = instance->color;
    rw_vec3f eye = rw_vec3_to_floats(draw_list->view.position);
    set_matrices(program, &draw_list->view, instance, kind->mirrored);
    glUniform4f(rw_uniform(program, "colDiffuse"), tint.r * (float)rw_to_srgb(factors[0]),
                tint.g * (float)rw_to_srgb(factors[1]), tint.b * (float)rw_to_srgb(factors[2]),
                tint.a * factors[3]);
    glUniform3f(rw_uniform(program, "viewPos"), eye.x, eye.y, eye.z);
    rw_set_int(program, "picture_is_srgb", draw_list->blends_srgb);
}
