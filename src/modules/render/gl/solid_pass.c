#include "modules/render/gl/solid_pass.h"

#include "modules/render/gl/blocks.h"
#include "modules/render/gl/gpu_meshes.h"
#include "modules/render/gl/gpu_textures.h"
#include "modules/render/gl/programs.h"
#include "modules/render/gl/whole_shaders.h"

/* Shadows and outlines need only a surface's alpha, which cuts them where it is faint. */
static uint32_t features_of_material(const rw_resolved_material *resolved, rw_pass pass) {
    rw_transparency transparency = resolved->material.transparency;
    uint32_t maps = 0;
    for (int i = 0; i < RW_MAP_COUNT; i++)
        maps |= resolved->images[i] ? (uint32_t)RW_FEATURE_FIRST_MAP << i : 0;
    if (pass == RW_PASS_SHADOW || pass == RW_PASS_OUTLINE) {
        uint32_t cutting = RW_FEATURE_MASKED | (maps & RW_FEATURE_FIRST_MAP << RW_MAP_COLOR);
        return (pass == RW_PASS_SHADOW ? RW_FEATURE_CASTER : RW_FEATURE_OUTLINE) |
               (transparency == RW_OPAQUE ? 0 : cutting);
    }
    return maps | (resolved->material.is_unlit ? RW_FEATURE_UNLIT : 0) |
           (transparency == RW_MASKED ? RW_FEATURE_MASKED : 0) |
           (transparency == RW_BLENDED ? RW_FEATURE_BLENDED : 0);
}

/* A whole shader knows nothing of shadows and outlines, so Rowan's own draw those. */
static const rw_shader *shader_for(const rw_shader *shader, rw_pass pass) {
    bool is_main_pass = pass == RW_PASS_OPAQUE || pass == RW_PASS_BLENDED;
    return is_main_pass || !rw_is_whole(shader) ? shader : NULL;
}

static rw_recipe recipe_of(const rw_draw_kind *kind, rw_pass pass) {
    const rw_resolved_material *resolved = kind->resolved;
    rw_recipe recipe = {RW_PROGRAM_SURFACE, features_of_material(resolved, pass),
                        shader_for(resolved->vertex, pass), shader_for(resolved->fragment, pass)};
    recipe.features |= (kind->ground ? RW_FEATURE_GROUND : 0) |
                       (kind->is_skinned ? RW_FEATURE_SKINNED : 0) |
                       (kind->primitive && kind->primitive->target_count ? RW_FEATURE_MORPHED : 0);
    if (rw_is_whole(recipe.vertex) && !recipe.fragment &&
        !rw_shader_mentions(recipe.vertex, "fragTexCoord"))
        recipe.features &= ~((uint32_t)RW_FEATURE_FIRST_MAP << RW_MAP_COLOR);
    return recipe;
}

/* A whole shader takes colours as the file has them. An opaque surface shows its clear texels. */
static uint32_t form_of(const rw_resolved_material *resolved, int map, bool is_whole) {
    const rw_image *image = resolved->images[map];
    if (map != RW_MAP_COLOR && map != RW_MAP_EMISSIVE)
        return 0;
    bool hides_texels = image && image == resolved->images[RW_MAP_COLOR] &&
                        (image->has_holes || image->has_shades) &&
                        resolved->material.transparency != RW_OPAQUE;
    return (is_whole ? 0 : RW_TEXELS_SRGB) | (hides_texels ? RW_TEXELS_BLED : 0);
}

/* A game's shader may read the colour map whether or not there is one. */
static rw_status bind_maps(rw_gpu *gpu, const rw_resolved_material *resolved,
                           const rw_recipe *recipe) {
    static const uint8_t white_texel[] = {255, 255, 255, 255};
    static const rw_image white = {white_texel, .width = 1, .height = 1};
    static const rw_sampler blocky = {GL_NEAREST, GL_NEAREST_MIPMAP_LINEAR, GL_REPEAT, GL_REPEAT};
    bool is_whole = rw_is_whole(recipe->vertex) || rw_is_whole(recipe->fragment);
    rw_status status = RW_OK;
    for (int i = 0; status == RW_OK && i < RW_MAP_COUNT; i++) {
        bool is_offered = i == RW_MAP_COLOR && (recipe->vertex || recipe->fragment);
        if (!is_offered && !(recipe->features & (uint32_t)RW_FEATURE_FIRST_MAP << i))
            continue;
        const rw_image *image = resolved->images[i] ? resolved->images[i] : &white;
        bool is_given = image != &white && !image->is_placeholder;
        status = rw_gpu_bind_image(gpu, RW_UNIT_IMAGE + i, image, form_of(resolved, i, is_whole),
                                   is_given ? resolved->material.maps[i].sampler : blocky);
    }
    return status;
}

static rw_status bind_paint(rw_gpu *gpu, const rw_height_field *field) {
    static const uint8_t clear_texel[4] = {0};
    static const rw_image clear = {clear_texel, .width = 1, .height = 1};
    static const rw_sampler smooth = {GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE,
                                      GL_CLAMP_TO_EDGE};
    return rw_gpu_bind_image(gpu, RW_UNIT_PAINT, field->paint ? field->paint : &clear,
                             RW_TEXELS_PREMULTIPLIED, smooth);
}

static rw_status bind_geometry(rw_gpu *gpu, GLuint program, const rw_draw_kind *kind) {
    if (kind->ground) {
        const rw_height_field *field = &kind->ground->field;
        rw_set_int(program, "ground_color_count", (int)field->color_count);
        glUniform4fv(rw_uniform(program, "ground_palette"), (GLsizei)field->color_count,
                     (const GLfloat *)field->palette);
        rw_status status = bind_paint(gpu, field);
        return status == RW_OK ? rw_gpu_bind_heights(gpu, field) : status;
    }
    if (!kind->primitive || kind->primitive->target_count == 0)
        return RW_OK;
    glUniform2i(rw_uniform(program, "morph_counts"), (GLint)kind->primitive->target_count,
                (GLint)kind->primitive->vertex_count);
    return rw_gpu_bind_morphs(gpu, kind->primitive, kind->model_version);
}

/* An outline is the inside of a larger copy. A model need not be closed, so both of its sides cast
 * shadows. A plane has a face for each side already. */
static void set_faces(const rw_draw_kind *kind, rw_pass pass) {
    bool has_two_sides =
        (kind->resolved->material.is_double_sided && kind->mesh.kind != RW_MESH_SQUARE) ||
        (pass == RW_PASS_SHADOW && (kind->primitive || kind->ground));
    rw_gpu_switch(GL_CULL_FACE, pass == RW_PASS_OUTLINE || !has_two_sides);
    glCullFace(pass == RW_PASS_OUTLINE ? GL_FRONT : GL_BACK);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static rw_status draw_one_by_one(rw_gpu *gpu, const rw_draw_list *draw_list, GLuint program,
                                 const rw_draw *draw) {
    rw_status status = RW_OK;
    for (uint32_t i = 0; status == RW_OK && i < draw->count; i++) {
        rw_draw single = {draw->kind, .first = draw->first + i, .count = 1};
        rw_whole_set_uniforms(
            program, draw_list, &draw->kind,
            rw_visible_instance(&draw_list->visible, draw_list->numbers.items[single.first]));
        status = rw_gpu_draw(gpu, &single, false);
    }
    return status;
}

rw_status rw_solid_draw(rw_gpu *gpu, const rw_draw_list *draw_list, rw_pass pass,
                        const rw_draw *draw) {
    const rw_resolved_material *resolved = draw->kind.resolved;
    rw_recipe recipe = recipe_of(&draw->kind, pass);
    GLuint program;
    rw_status status = rw_program_use(gpu, &recipe, &program);
    if (status == RW_OK)
        status = bind_maps(gpu, resolved, &recipe);
    if (status == RW_OK)
        status = bind_geometry(gpu, program, &draw->kind);
    if (status != RW_OK)
        return status;
    if (resolved != gpu->material_in_block)
        rw_blocks_set_material(gpu, resolved);
    gpu->material_in_block = resolved;
    if (recipe.vertex || recipe.fragment) {
        glUniform1f(rw_uniform(program, "time"), (float)draw_list->time);
        glUniform4fv(rw_uniform(program, "params"), 1, resolved->shader_params);
    }
    glUniform1f(rw_uniform(program, "handedness"), draw->kind.mirrored ? -1 : 1);
    if (pass == RW_PASS_SHADOW)
        rw_set_int(program, "cascade", (int)draw->cascade);
    set_faces(&draw->kind, pass);
    if (rw_is_whole(recipe.vertex) || rw_is_whole(recipe.fragment))
        return draw_one_by_one(gpu, draw_list, program, draw);
    return rw_gpu_draw(gpu, draw, pass == RW_PASS_OUTLINE);
}
