#include "render/studio.h"

#include "modules/render/gl/renderer.h"
#include "modules/render/gl/shader_logs.h"
#include "platform/gl_context.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <string.h>

#define DARK NO_LIGHT FROM_FRONT
#define BOX NODE "name = 'Box'; shape = {half_extents = [2, 2, 2]};"
#define FOUR "texture = 'art/four.png', unlit = true, filter = 'nearest'"

static void prepare(studio *set, const char *name, const char *text) {
    studio_prepare(set);
    studio_write_image(set, "four.png", "rg/by");
    studio_write_image(set, "holed.png", "w./ww");
    studio_write_text(set, name, text);
}

static picture picture_with(const char *name, const char *text, const char *scene) {
    studio set;
    prepare(&set, name, text);
    return studio_picture(&set, scene);
}

static picture textured(const char *scene) {
    return picture_with("unused", "", scene);
}

Test(material, every_shape_wears_its_texture_upright) {
    static const char *const scenes[] = {
        DARK BOX,
        DARK BOX "rotation_degrees = [0, 90, 0];",
        NO_LIGHT FROM_ABOVE BOX,
        NO_LIGHT FROM_ABOVE FLOOR,
        NO_LIGHT FROM_ABOVE NODE "terrain = {palette = []};",
        DARK NODE "shape = {kind = 'plane', facing = 'z'};",
        DARK NODE "shape = {kind = 'ball', radius = 2};",
        DARK NODE "shape = {kind = 'capsule', radius = 1, height = 6};",
    };
    for (size_t i = 0; i < RW_COUNT(scenes); i++) {
        char scene[512];
        snprintf(scene, sizeof scene, "%s material = {" FOUR "}", scenes[i]);
        picture shot = textured(scene);
        expect_pixel(shot, 77, 57, 255, 0, 0, 0);
        expect_pixel(shot, 82, 57, 0, 255, 0, 0);
        expect_pixel(shot, 77, 62, 0, 0, 255, 0);
    }
}

Test(material, coordinates_are_scaled_then_turned_then_moved) {
    picture shot = textured(DARK BOX "material = {" FOUR ", uv_scale = [2, 1]}");
    expect_pixel(shot, 75, 50, 0, 255, 0, 0);
    expect_pixel(shot, 85, 50, 255, 0, 0, 0);
    /* At u = 0.125 and v = 0.125: (0.25, 0.125), then (0.125, -0.25), then (0.625, -0.25). */
    shot = textured(DARK BOX "material = {" FOUR ", uv_scale = [2, 1], uv_rotation = 1.5707963,"
                             "uv_offset = [4096.5, 0]}");
    expect_pixel(shot, 65, 45, 255, 255, 0, 0);
    expect_pixel(shot, 75, 45, 0, 255, 0, 0);
}

Test(material, a_texture_with_holes_cuts_them_unless_told_otherwise) {
#define HOLED DARK BOX "material = {texture = 'art/holed.png', unlit = true, filter = 'nearest'"
    picture shot = textured(HOLED "}");
    cr_expect_eq(outline_of(&shot).area, 1200);
    shot = textured(HOLED ", transparency = 'opaque'}");
    expect_pixel(shot, 90, 50, 0, 255, 0, 0);
}

/* White on white, so that anything else is the hidden green. */
Test(material, a_hidden_colour_leaves_no_fringe_at_any_size) {
    static const char *const ways[] = {
        "transparency = 'mask'", "transparency = 'blend'", "transparency = 'blend', uv_scale = 37",
        "transparency = 'blend', uv_scale = 900", "transparency = 'blend', shader_fs = 'art/s.fs'"};
    for (size_t i = 0; i < RW_COUNT(ways); i++) {
        studio set;
        char scene[512];
        prepare(&set, "s.fs",
                "in vec2 fragTexCoord; uniform sampler2D texture0; out vec4 c;"
                "void main() { c = texture(texture0, fragTexCoord); }");
        studio_write_image(&set, "specks.png", "ww...../wh...../......./....w../.......");
        snprintf(scene, sizeof scene,
                 "[lighting]; background = '#ffffff'" FROM_FRONT BOX
                 "material = {texture = 'art/specks.png', unlit = true, %s}",
                 ways[i]);
        picture shot = studio_picture(&set, scene);
        picture white = picture_of("[lighting]; background = '#ffffff'");
        cr_expect_eq(count_differences(&shot, &white, 1), 0, "%s", ways[i]);
    }
}

Test(material, a_plane_shows_the_same_face_when_double_sided_and_mirrors_with_its_node) {
#define PLANE DARK NODE "shape = {kind = 'plane', facing = 'z'};"
    picture shot = textured(PLANE "material = {" FOUR ", double_sided = true}");
    expect_pixel(shot, 77, 57, 255, 0, 0, 0);
    shot = textured(PLANE "scale = [-1, 1, 1]; material = {" FOUR "}");
    expect_pixel(shot, 82, 57, 255, 0, 0, 0);
}

Test(material, a_glow_adds_to_the_light) {
    picture shot =
        picture_of(FLAT_LIGHT FROM_ABOVE FLOOR
                   "material = {color = '#808000', emissive = '#800080', emissive_strength = 2}");
    expect_pixel(shot, 80, 60, encoded(3 * 0.21586), 128, encoded(2 * 0.21586), 1);
}

Test(material, an_outline_has_its_width_in_metres_all_round) {
    picture shot = picture_of(DARK NODE "scale = [8, 2, 1]; shape = 'cuboid'; material = {unlit = "
                                        "true, outline_size = 0.5, outline_color = '#ff0000'}");
    expect_outline(shot, 35, 45, 125, 75, 0);
    cr_expect_eq(outline_of(&shot).area, 90 * 30);
    expect_pixel(shot, 39, 49, 255, 0, 0, 0);
    expect_pixel(shot, 40, 50, 255, 255, 255, 0);
    shot = picture_of(DARK NODE "position = [11.5, 0, 0]; shape = {kind = 'ball', radius = 3};"
                                "material = {outline_size = 1, outline_color = '#ff0000'}");
    expect_outline(shot, 155, 41, 160, 79, 1);
}

Test(material, a_file_is_the_base_that_the_component_changes) {
    static const char *const files[][2] = {
        {"m.toml", "format = 1\ntexture = 'art/four.png'\nunlit = true\nfilter = 'nearest'"},
        {"m.ron", "Material(texture: Some(\"art/four.png\"), unlit: true, filter: Nearest)"},
    };
    for (size_t i = 0; i < RW_COUNT(files); i++) {
        char scene[512];
        snprintf(scene, sizeof scene, DARK BOX "material = {file = 'art/%s', color = '#80ffff'}",
                 files[i][0]);
        picture shot = picture_with(files[i][0], files[i][1], scene);
        expect_pixel(shot, 90, 70, 128, 255, 0, 0);
    }
}

Test(material, a_given_default_overrides_the_file) {
    static const char file[] = "texture = 'art/four.png'\nunlit = true\nfilter = 'nearest'\n"
                               "emissive = '#400000'\nemissive_strength = 3\nuv_scale = [2, 1]\n"
                               "uv_offset = [0.5, 0]\noutline_size = 1\noutline_color = '#00ff00'";
    static const char *const cases[][2] = {
        {"emissive = '#000000'", "emissive = '#400000'"},
        {"emissive_strength = 1", "emissive_strength = 3"},
        {"texture = ''", "texture = 'art/four.png'"},
        {"unlit = false", "unlit = true"},
        {"filter = 'linear'", "filter = 'nearest'"},
        {"uv_scale = [1, 1]", "uv_scale = [2, 1]"},
        {"uv_offset = [0, 0]", "uv_offset = [0.5, 0]"},
        {"outline_size = 0", "outline_size = 1"},
        {"outline_color = '#000000'", "outline_color = '#00ff00'"}};
    picture plain = picture_with("m.toml", file, DARK BOX "material = {file = 'art/m.toml'}");
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        char scene[512];
        char changed[512];
        const char *line = strstr(file, cases[i][1]);
        snprintf(changed, sizeof changed, "%.*s%s", (int)(line - file), file,
                 line + strlen(cases[i][1]));
        snprintf(scene, sizeof scene, DARK BOX "material = {file = 'art/m.toml', %s}", cases[i][0]);
        picture overridden = picture_with("m.toml", file, scene);
        picture without =
            picture_with("m.toml", changed, DARK BOX "material = {file = 'art/m.toml'}");
        cr_expect_eq(count_differences(&overridden, &without, 0), 0, "%s", cases[i][0]);
        cr_expect_gt(count_differences(&overridden, &plain, 0), 0, "%s", cases[i][0]);
    }
}

Test(material, a_floptle_file_is_read_in_silence) {
    picture shot = picture_with("m.ron",
                                "(color: (0.4, 0.7, 2.0), emissive: (1.0, 0.0, 0.0), "
                                "emissive_strength: 0.0, specular: (1.0, "
                                "1.0, 1.0), shininess: 16.0, specular_strength: 0.0, rim: (0.0, "
                                "0.0, 0.0), rim_strength: 0.0,"
                                "unlit: true, ambient: 1.0, alpha: 1.0)",
                                DARK BOX "material = {file = 'art/m.ron'}");
    expect_pixel(shot, 80, 60, 102, 178, 255, 1);
}

Test(material, a_fault_in_a_file_is_located_there) {
    static const char *const faults[][2] = {
        {"\nformat = 2",
         "m.toml:2:10: error: format: the file has format 2, and this Rowan reads up to 1"},
        {"format = 'new'", "m.toml:1:10: error: format: expected a whole number"},
        {"\n\nroughness = 7", "m.toml:3:13: error:"},
        {"unlit = ", "m.toml:1:9: error:"},
        {"texture = '../out.png'", "m.toml:1:11: error:"},
        {"unlit = true\ntexture = 'art/no.png'",
         "m.toml:2:11: error: cannot load the image 'art/no.png'"},
    };
    for (size_t i = 0; i < RW_COUNT(faults); i++) {
        studio set;
        prepare(&set, "m.toml", faults[i][0]);
        studio_start(&set, DARK BOX "material = {file = 'art/m.toml'}");
        studio_expect_error(&set, faults[i][1]);
        studio_close(&set);
    }
}

Test(material, a_faulty_file_shows_a_checker_until_it_is_mended) {
    studio set;
    prepare(&set, "m.toml", "format = 2");
    studio_start(&set, DARK BOX "material = {file = 'art/m.toml'}");
    studio_expect_error(&set, "format 2");
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 65, 45, 255, 0, 255, 0);
    studio_write_text(&set, "m.toml", "unlit = true\ncolor = '#00ff00'");
    studio_wait(&set, 15);
    shot = studio_shoot(&set);
    expect_pixel(shot, 65, 45, 0, 255, 0, 0);
    studio_close(&set);
}

Test(shader, a_fragment_function_changes_the_surface_before_it_is_lit) {
    studio set;
    prepare(&set, "s.fs",
            "// void main() is Rowan's.\n"
            "void fragment(inout Surface s) {\n"
            "    if (s.position.x > 3.0) discard;\n"
            "    s.albedo = vec3(s.uv.x, params.y, 0.0) * texture(color_map, s.uv).rgb;\n"
            "    s.emissive.b = time;\n"
            "}");
    studio_start(&set, FLAT_LIGHT FROM_ABOVE BOX
                 "position = [2, 0, 0];"
                 "material = {shader_fs = 'art/s.fs', shader_params = [0, 0.25, 0, 0]}");
    studio_wait(&set, 30);
    picture shot = studio_shoot(&set);
    expect_outline(shot, 80, 40, 110, 80, 0);
    expect_pixel(shot, 99, 60, encoded(19.5 / 40), encoded(0.25), encoded(0.5), 1);
    studio_close(&set);
}

Test(shader, a_vertex_function_moves_the_shadow_too_and_into_view) {
    picture shot = picture_with(
        "s.vs", "void vertex(inout Vertex v) { v.position.x -= v.origin.x + 4.0; }",
        "[lighting]; ambient_intensity = 0; directional_intensity = 1; directional_direction = "
        "[1, -1, 0]" FROM_ABOVE FLOOR NODE
        "position = [500, 6, 0]; color = '#ff0000'; shape = 'cuboid';"
        "material = {shader_vs = 'art/s.vs', unlit = true}");
    expect_pixel(shot, 40, 60, 255, 0, 0, 0);
    expect_grey(shot, 100, 60, 0);
}

Test(shader, whole_ones_go_by_raylibs_names_and_give_srgb) {
    studio set;
    prepare(
        &set, "s.fs",
        "#version 330\nin vec2 fragTexCoord;\nuniform sampler2D texture0;\nuniform vec4 "
        "colDiffuse;\n"
        "void halve(out vec4 to, vec4 from) { to = from * vec4(1, 0.5, 1, 1); }\nout vec4 shade;\n"
        "void main() { halve(shade, texture(texture0, fragTexCoord) * colDiffuse); }");
    studio_write_text(
        &set, "s.vs",
        "#version 330\nin vec3 vertexPosition;\nuniform mat4 matProjection, matView, "
        "matModel, mvp;\nvoid main() {\nvec4 point = vec4(vertexPosition * 0.5, 1);\n"
        "gl_Position = 0.5 * (mvp * point + matProjection * matView * matModel * point);\n}");
    picture shot = studio_picture(
        &set,
        DARK BOX "color = '#40ffff'; material = {" FOUR ", shader_fs = 'art/s.fs'}" BOX
                 "position = [5, 3, 0]; color = '#123456'; material = {shader_vs = 'art/s.vs'}");
    expect_pixel(shot, 90, 70, 64, 128, 0, 1);
    expect_outline(shot, 60, 20, 140, 80, 0);
    expect_pixel(shot, 130, 30, 0x12, 0x34, 0x56, 0);
}

Test(shader, one_that_fails_names_its_line_once_and_falls_back) {
    static const char *const faults[][2] = {
        {"/* one\ntwo */\nvoid fragment(inout Surface s) {\n  s.albedo = nonsense;\n}", "s.fs:4:"},
        {"#version 330\nout vec4 c;\nvoid main() {\n\n  c = vec4(1) +;\n}", "s.fs:5:"},
        {"out vec4 c;\nvoid main() {\n", "s.fs:2:"},
        {"vec4 unwritten();\nout vec4 c;\nvoid main() { c = unwritten(); }", "s.fs:1:"},
        {"This is not GLSL", "s.fs:1:1: error: cannot use the shader: it has neither"},
    };
    for (size_t i = 0; i < RW_COUNT(faults); i++) {
        studio set;
        prepare(&set, "s.fs", faults[i][0]);
        studio_start(&set,
                     "[lighting]" FROM_FRONT BOX "material = {" FOUR ", shader_fs = 'art/s.fs'}");
        picture shot = studio_shoot(&set);
        studio_expect_error(&set, faults[i][1]);
        expect_pixel(shot, 90, 70, 255, 255, 0, 0);
        studio_close(&set);
    }
}

Test(shader, a_saved_file_is_compiled_anew_in_the_same_context) {
    rw_offscreen context;
    cr_assert_null(rw_offscreen_open(&context));
    studio set;
    prepare(&set, "s.fs", "void fragment(inout Surface s) { s.emissive.r = 1.0; }");
    studio_start(&set, DARK BOX "material = {shader_fs = 'art/s.fs'}");
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 80, 60, 255, 0, 0, 0);
    studio_write_text(&set, "s.fs", "void fragment(inout Surface s) { s.emissive.b = 1.0; }");
    studio_wait(&set, 15);
    shot = studio_shoot(&set);
    expect_pixel(shot, 80, 60, 0, 0, 255, 0);
    cr_expect_eq(glGetError(), GL_NO_ERROR);
    rw_render_release(set.engine);
    rw_offscreen_close(&context);
    studio_close(&set);
}

Test(shader, a_file_may_ask_for_extensions_and_a_version_and_keeps_its_lines) {
#define GATHERS                                                                                    \
    "void fragment(inout Surface s) {\ns.emissive.r = textureGather(color_map, s.uv).x;\n"
    static const char *const starts[] = {
        "#version 330\n// Why.\n#extension GL_ARB_texture_gather : require\n",
        "#ifdef GL_ARB_texture_gather\n # extension GL_ARB_texture_gather : enable\n#endif\n",
        "\n# version 400 core\n\n", "#version 990\n\n\n"};
    for (size_t i = 0; i < 2 * RW_COUNT(starts); i++) {
        char text[512];
        studio set;
        snprintf(text, sizeof text, "%s" GATHERS "%s}", starts[i / 2], i % 2 ? "nonsense;" : "");
        prepare(&set, "s.fs", text);
        studio_start(&set, DARK BOX "material = {shader_fs = 'art/s.fs'}");
        picture shot = studio_shoot(&set);
        expect_pixel(shot, 80, 60, i % 2 ? 0 : 255, 0, 0, 0);
        if (i % 2)
            studio_expect_error(&set, "s.fs:6:");
        studio_close(&set);
    }
}

Test(shader, the_logs_of_other_drivers_are_understood) {
    static const char *const logs[] = {
        "0(2) : warning C7050: a\n0(3) : error C1008: undefined variable\n",
        "ERROR: 0:3: C1008: undefined variable\nERROR: 1 compilation errors.",
    };
    for (size_t i = 0; i < RW_COUNT(logs); i++) {
        test_log log = {0};
        rw_shader_report(&(rw_diagnostics){.reporter = test_reporter(&log)},
                         &(rw_shader){.file = "s.fs", .text = "a\nb\nc\nd"}, logs[i]);
        cr_expect_str_eq(log.text,
                         "s.fs:3: error: the shader does not compile: C1008: undefined variable\n");
    }
}
