#include "render/studio.h"

#include "core/base/maths.h"
#include "modules/render/components.h"
#include "modules/render/gl/renderer.h"
#include "platform/gl_context.h"
#include "rowan/extend/buffer.h"

#include <stdio.h>

/* A surface that faces the camera then shows its own colour. */
#define EVEN_LIGHT                                                                                 \
    "[lighting]; background = '#000000'; directional_intensity = 0; ambient_color = '#ffffff';"    \
    "ambient_intensity = 1.33333;" FROM_FRONT
#define SIDE_LIGHT                                                                                 \
    "[lighting]; background = '#000000'; ambient_intensity = 0; directional_intensity = 1;"        \
    "directional_color = '#ffffff'; directional_direction = [-0.6, 0, -0.8];" FROM_FRONT
#define SHOWN NODE "mesh_renderer = 'art/m.glb';"

#define MESH(attributes, rest)                                                                     \
    "'meshes': [{'primitives': [{'mode': 5, 'attributes': {'POSITION': 0, 'TEXCOORD_0': "          \
    "1" attributes "}" rest "}]}],"
#define ONE_NODE "'nodes': [{'mesh': 0}]"
#define PANEL(material) MESH("", ", 'material': 0") "'materials': [{" material "}],"
#define MATT(rest) "'pbrMetallicRoughness': {'metallicFactor': 0" rest "}"
#define TEXTURED(image)                                                                            \
    "'images': [{'uri': '" image "'}], 'samplers': [{'magFilter': 9728}],"                         \
    "'textures': [{'source': 0, 'sampler': 0}],"

/* Accessors 0 and 1: a square from -2 to 2 in XY, with its texture upright. */
static sample_model square(void) {
    sample_model model = {0};
    sample_add(&model, VEC3, -2, -2, 0, 2, -2, 0, -2, 2, 0, 2, 2, 0);
    sample_add(&model, VEC2, 0, 1, 1, 1, 0, 0, 1, 0);
    return model;
}

static void prepare(studio *set, const sample_model *model, const char *members) {
    studio_prepare(set);
    studio_write_model(set, "m.glb", model, members);
    studio_write_image(set, "four colours.png", "rg/by");
    studio_write_image(set, "alphas.png", "w./hw");
}

static picture picture_with(sample_model model, const char *members, const char *scene) {
    studio set;
    prepare(&set, &model, members);
    return studio_picture(&set, scene);
}

Test(model, factors_are_linear_and_multiply_with_vertex_colours_and_the_node) {
    sample_model model = square();
    sample_add(&model, VEC3, 1, 0, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1);
    picture shot = picture_with(model,
                                MESH(", 'COLOR_0': 2", ", 'material': 0") "'materials': [{" MATT(
                                    ", 'baseColorFactor': [0.5, 1, 1, 0.1]") "}]," ONE_NODE,
                                EVEN_LIGHT SHOWN "color = '#ffff80'");
    expect_outline(shot, 60, 40, 100, 80, 0);
    expect_pixel(shot, 69, 60, encoded(0.5), encoded(9.5 / 40), 128, 1);
}

Test(model, a_texture_is_upright_and_found_by_its_escaped_name) {
    picture shot = picture_with(square(),
                                PANEL(MATT(", 'baseColorTexture': {'index': 0}"))
                                    TEXTURED("four%20colours.png") ONE_NODE,
                                EVEN_LIGHT SHOWN);
    expect_pixel(shot, 79, 59, 255, 0, 0, 1);
    expect_pixel(shot, 80, 59, 0, 255, 0, 1);
    expect_pixel(shot, 79, 60, 0, 0, 255, 1);
}

Test(model, a_texture_may_be_moved_and_take_the_second_coordinates) {
    sample_model model = square();
    sample_add(&model, VEC2, 0.1f, 0.1f, 0.1f, 0.1f, 0.1f, 0.1f, 0.1f, 0.1f);
    picture shot = picture_with(model,
                                MESH(", 'TEXCOORD_1': 2", ", 'material': 0") "'materials': [{" MATT(
                                    ", 'baseColorTexture': {'index': 0, 'texCoord': 1, "
                                    "'extensions': "
                                    "{'KHR_texture_transform': {'offset': [0.5, 0], 'scale': [1, "
                                    "7]}}}") "}]," TEXTURED("four%20colours.png") ONE_NODE,
                                EVEN_LIGHT SHOWN);
    expect_pixel(shot, 65, 45, 255, 255, 0, 1);
    expect_pixel(shot, 95, 75, 255, 255, 0, 1);
}

Test(model, alpha_is_ignored_cut_or_blended) {
    static const struct {
        const char *mode;
        int clear, half;
    } rows[] = {{"'OPAQUE'", 255, 255},
                {"'MASK'", 0, 255},
                {"'MASK', 'alphaCutoff': 0.6", 0, 0},
                {"'BLEND'", 0, 188}};
    for (size_t i = 0; i < RW_COUNT(rows); i++) {
        char members[1024];
        snprintf(members, sizeof members,
                 PANEL(MATT(", 'baseColorTexture': {'index': 0}") ", 'alphaMode': %s")
                     TEXTURED("alphas.png") ONE_NODE,
                 rows[i].mode);
        picture shot = picture_with(square(), members, EVEN_LIGHT SHOWN);
        expect_pixel(shot, 90, 50, 0, rows[i].clear, 0, 1);
        expect_pixel(shot, 70, 70, rows[i].half, rows[i].half, rows[i].half, 1);
    }
}

Test(model, a_cut_out_casts_its_own_shadow) {
    picture shot = picture_with(
        square(),
        PANEL(MATT(", 'baseColorTexture': {'index': 0}") ", 'alphaMode': 'MASK'")
            TEXTURED("alphas.png") ONE_NODE,
        SIDE_LIGHT NODE "shape = {kind = 'plane', facing = 'z', half_extents = [9, 9, 0]}" SHOWN
                        "position = [3, 0, 8]");
    /* It falls 6 m to the left, and its top right quarter is clear. */
    expect_grey(shot, 40, 50, 0);
    expect_grey(shot, 60, 70, 0);
    cr_expect_gt(shot.rows[50][60].r, encoded(0.79));
}

Test(model, it_or_its_shadow_can_be_hidden) {
    picture shot = picture_with(
        square(), PANEL(MATT(", 'baseColorFactor': [1, 0, 0, 1]")) ONE_NODE,
        SIDE_LIGHT NODE
        "shape = {kind = 'plane', facing = 'z', half_extents = [9, 9, 0]}" NODE
        "position = [3, 3, 8]; mesh_renderer = {mesh = 'art/m.glb', cast_shadow = false}" NODE
        "position = [3, -3, 8]; mesh_renderer = {mesh = 'art/m.glb', visible = false}");
    cr_expect_lt(shot.rows[30][110].g, 60);
    expect_grey(shot, 50, 30, 0.82);
    expect_grey(shot, 110, 90, 0.82);
    expect_grey(shot, 50, 90, 0.82);
}

Test(model, backs_show_only_where_the_material_says) {
#define TURNED_AWAY SIDE_LIGHT SHOWN "rotation_degrees = [0, 180, 0]"
    picture shot = picture_with(square(), PANEL(MATT("")) ONE_NODE, TURNED_AWAY);
    cr_expect_eq(outline_of(&shot).area, 0);
    shot = picture_with(square(), PANEL(MATT("") ", 'doubleSided': true") ONE_NODE, TURNED_AWAY);
    expect_grey(shot, 80, 60, 0.81);
}

Test(model, a_mirror_keeps_the_front_in_front_and_lit) {
    sample_model model = square();
    sample_add(&model, VEC3, 0.6f, 0, 0.8f, 0.6f, 0, 0.8f, 0.6f, 0, 0.8f, 0.6f, 0, 0.8f);
    picture shot = picture_with(
        model,
        MESH(", 'NORMAL': 2", ", 'material': 0") "'materials': [{" MATT(
            "") "}],"
                "'nodes': [{'mesh': 0, 'scale': [-1, 1, 1], 'translation': [3, 0, 0]}]",
        SIDE_LIGHT SHOWN SHOWN "scale = [-1, 1, 1]");
    expect_grey(shot, 110, 60, 0.29);
    expect_grey(shot, 50, 60, 1);
}

Test(model, a_normal_map_tilts_the_light_with_or_without_tangents) {
    /* Tilted by 0.6 to the right, and then by as much upward. */
    static const uint8_t texels[] = {204, 128, 230, 128, 204, 230};
    sample_bytes map = sample_png((sample_image){2, 1, 8, PNG_COLOR_TYPE_RGB, false, texels});
    sample_model model = square();
    sample_add(&model, VEC3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    sample_add(&model, VEC4, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
    for (int has_tangents = 0; has_tangents < 2; has_tangents++) {
        char members[1024];
        snprintf(members, sizeof members,
                 MESH("%s", ", 'material': 0") "'materials': [{" MATT(
                     "") ", 'normalTexture': {'index': 0}}]," TEXTURED("map.png") ONE_NODE,
                 has_tangents ? ", 'NORMAL': 2, 'TANGENT': 3" : "");
        studio set;
        prepare(&set, &model, members);
        studio_write(&set, "map.png", map.items, map.count);
        picture shot = studio_picture(
            &set,
            "[lighting]; ambient_intensity = 0; directional_intensity = 1;"
            "directional_color = '#ffffff'; directional_direction = [-0.36, -0.48, -0.8]" FROM_FRONT
                SHOWN);
        expect_grey(shot, 70, 60, 0.36 * 0.6 + 0.64 + 0.01);
        expect_grey(shot, 90, 60, 0.48 * 0.6 + 0.64 + 0.01);
    }
}

Test(model, a_normal_map_follows_a_mirror_and_is_a_dent_from_behind) {
    static const uint8_t texel[] = {192, 166, 230}; /* 0.5 to the right, and 0.3 upward */
    static const struct {
        const char *pose;
        double right, up;
    } cases[] = {{"scale = [-1, 1, 1]", -0.5, 0.3},
                 {"scale = [1, -1, 1]", 0.5, -0.3},
                 {"rotation_degrees = [0, 180, 0]", 0.5, -0.3},
                 {"scale = [1, 1, -1]", -0.5, -0.3}};
    sample_bytes map = sample_png((sample_image){1, 1, 8, PNG_COLOR_TYPE_RGB, false, texel});
    sample_model model = square();
    sample_add(&model, VEC3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    sample_add(&model, VEC4, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
    for (size_t i = 0; i < 2 * RW_COUNT(cases); i++) {
        char members[1024];
        char scene[512];
        snprintf(
            members, sizeof members,
            MESH("%s", ", 'material': 0") "'materials': [{" MATT(
                "") ", 'doubleSided': true, 'normalTexture': {'index': 0}}]," TEXTURED("map.png")
                ONE_NODE,
            i % 2 ? ", 'NORMAL': 2, 'TANGENT': 3" : "");
        snprintf(
            scene, sizeof scene,
            "[lighting]; ambient_intensity = 0; directional_intensity = 1;"
            "directional_color = '#ffffff'; directional_direction = [-0.36, -0.48, -0.8]" FROM_FRONT
                SHOWN "%s",
            cases[i / 2].pose);
        studio set;
        prepare(&set, &model, members);
        studio_write(&set, "map.png", map.items, map.count);
        picture shot = studio_picture(&set, scene);
        int wanted = encoded(0.36 * cases[i / 2].right + 0.48 * cases[i / 2].up + 0.65 + 0.01);
        expect_pixel(shot, 80, 60, wanted, wanted, wanted, 4);
    }
}

Test(model, a_material_overrides_only_what_it_gives) {
    static const char glowing[] =
        PANEL(MATT(", 'baseColorFactor': [0, 0, 0, 1]") ", 'emissiveFactor': [1, 0, 0]") ONE_NODE;
    picture shot =
        picture_with(square(), glowing, NO_LIGHT FROM_FRONT SHOWN "material = {roughness = 1}");
    expect_pixel(shot, 80, 60, 255, 0, 0, 0);
    shot = picture_with(square(), glowing,
                        NO_LIGHT FROM_FRONT SHOWN "material = {emissive = '#000000'}");
    expect_pixel(shot, 80, 60, 0, 0, 0, 0);
}

Test(model, a_metal_has_only_a_highlight_of_its_own_colour) {
    picture shot = picture_with(
        square(),
        PANEL(
            "'pbrMetallicRoughness': {'baseColorFactor': [0.02, 0, 0, 1], 'roughnessFactor': 0.3}")
            ONE_NODE,
        NO_LIGHT FROM_FRONT NODE "light = 'directional'" SHOWN SHOWN
                                 "position = [5, 0, 0]; rotation_degrees = [0, 40, 0]");
    /* Head on, GGX gives the reflectance over four times the fourth power of the roughness. */
    expect_pixel(shot, 80, 60, encoded(0.02 / 4 / pow(0.3, 4)), 0, 0, 1);
    expect_pixel(shot, 130, 60, 0, 0, 0, 3);
}

Test(model, emissive_and_unlit_ones_need_no_light) {
    picture shot = picture_with(
        square(),
        PANEL("'emissiveFactor': [0.1, 0, 0], 'extensions': {'KHR_materials_emissive_strength': "
              "{'emissiveStrength': 4}}") ONE_NODE,
        NO_LIGHT FROM_FRONT SHOWN);
    expect_pixel(shot, 80, 60, encoded(0.4), 0, 0, 1);
    shot = picture_with(square(), PANEL("'extensions': {'KHR_materials_unlit': {}}") ONE_NODE,
                        NO_LIGHT FROM_FRONT SHOWN "color = '#123456'");
    expect_pixel(shot, 80, 60, 0x12, 0x34, 0x56, 0);
}

Test(model, a_material_file_takes_the_place_of_its_own_and_the_component_changes_either) {
    sample_model model = square();
    studio set;
    prepare(&set, &model, PANEL(MATT(", 'baseColorFactor': [0, 0, 1, 1]")) ONE_NODE);
    studio_write_text(&set, "gold.toml", "color = '#ff8000'");
    picture shot = studio_picture(
        &set, NO_LIGHT FROM_FRONT SHOWN
        "material = {unlit = true}" NODE "position = [5, 0, 0]; material = {unlit = true};"
        "mesh_renderer = {mesh = 'art/m.glb', material = 'art/gold.toml'}");
    expect_pixel(shot, 80, 60, 0, 0, 255, 0);
    expect_pixel(shot, 130, 60, 255, 128, 0, 0);
}

Test(model, a_name_picks_a_subtree_which_may_be_centred) {
    static const char members[] =
        MESH("", "") "'nodes': [{'mesh': 0, 'translation': [-5, 0, 0]}, {'name': 'Arm', "
                     "'translation': [3, 0, 0], 'scale': [0.5, 0.5, 1], 'children': [2]}, "
                     "{'mesh': 0, 'translation': [2, 4, 0]}]";
    picture shot = picture_with(square(), members, EVEN_LIGHT SHOWN);
    expect_outline(shot, 10, 30, 130, 80, 0);
    shot = picture_with(square(), members, EVEN_LIGHT NODE "mesh_renderer = 'art/m.glb#Arm'");
    expect_outline(shot, 110, 30, 130, 50, 0);
    shot =
        picture_with(square(), members,
                     EVEN_LIGHT NODE "mesh_renderer = {mesh = 'art/m.glb#Arm', centered = true}");
    expect_outline(shot, 70, 50, 90, 70, 0);
}

Test(model, a_skin_follows_its_joints_and_not_its_node_and_morphs_come_first) {
    sample_model model = square();
    sample_add(&model, VEC4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 9, 9, 9);
    sample_add(&model, VEC4, 1, 0, 0, 0, 1, 0, 0, 0, 2, 2, 0, 0, 1, 0, 0, 0);
    sample_add(&model, MAT4, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0,
               0, 0, 1, 0, 0, -2, 0, 1);
    sample_add(&model, VEC3, 0, -4, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0);
    picture shot = picture_with(
        model,
        MESH(
            ", 'JOINTS_0': 2, 'WEIGHTS_0': 3",
            ", 'targets': [{'POSITION': 5}]") "'skins': [{'joints': [1, 2], 'inverseBindMatrices': "
                                              "4}], 'nodes': [{'mesh': 0, 'skin': 0, "
                                              "'weights': [0.25], 'translation': [50, 0, 0]}, "
                                              "{'children': [2]}, {'translation': [0, 4, 0], "
                                              "'scale': [2, 1, 1]}]",
        EVEN_LIGHT SHOWN);
    /* The corners are at (-2, -3), (2, -2), (-3, 3) and (6, 4). */
    expect_outline(shot, 50, 20, 140, 90, 1);
    cr_expect_float_eq(outline_of(&shot).area, 3800, 150);
}

Test(model, copies_share_their_draw_calls) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer scene = {.allocator = &allocator};
    for (int i = 0; i < 500; i++)
        rw_buffer_format(&scene, SHOWN "position = [%d, 0, %d]; color = [%g, 1, 1]; %s", i % 20,
                         i / 20, i / 500.0, i % 2 ? "material = {roughness = 0.2}" : "");
    sample_model model = square();
    studio set;
    prepare(&set, &model, PANEL(MATT("")) ONE_NODE);
    studio_start(&set, rw_buffer_text(&scene));
    rw_buffer_free(&scene);
    /* The shadow map, one for each material, and the resolve. */
    cr_expect_eq(studio_draw_calls(&set), 4);
    studio_close(&set);
}

Test(model, what_is_missing_or_damaged_is_one_located_error_and_a_checker) {
    static const char *const rows[][2] = {
        {"'nodes': [{'mesh': 3}]",
         "main.toml:13:17: error: cannot load the model 'art/m.glb': node 0"},
        {PANEL(MATT(", 'baseColorTexture': {'index': 0}")) TEXTURED("gone.png") ONE_NODE,
         "main.toml:13:17: error: cannot load the image 'art/gone.png'"},
        {PANEL(MATT(", 'baseColorTexture': {'index': 0}")) TEXTURED("data:image/png;base64,AAAA")
             ONE_NODE,
         "main.toml:13:17: error: cannot load image 0 of the model 'art/m.glb'"},
    };
    for (size_t i = 0; i < RW_COUNT(rows); i++) {
        sample_model model = square();
        studio set;
        prepare(&set, &model, rows[i][0]);
        studio_start(&set, EVEN_LIGHT SHOWN SHOWN);
        studio_expect_error(&set, rows[i][1]);
        picture shot = studio_shoot(&set);
        expect_pixel(shot, 81, 61, 255, 0, 255, 1);
        expect_pixel(shot, 78, 61, 255, 255, 255, 1);
        studio_close(&set);
    }
}

Test(model, it_follows_a_texture_that_is_saved_anew) {
    sample_model model = square();
    studio set;
    prepare(&set, &model,
            PANEL(MATT(", 'baseColorTexture': {'index': 0}")) TEXTURED("alphas.png") ONE_NODE);
    studio_start(&set, EVEN_LIGHT SHOWN);
    studio_write_image(&set, "alphas.png", "b");
    studio_wait(&set, 15);
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 70, 50, 0, 0, 255, 1);
    studio_close(&set);
}

Test(model, each_allocation_of_loading_and_drawing_can_fail) {
    sample_model model = square();
    sample_add(&model, VEC3, 0, -4, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0);
    rw_offscreen context;
    cr_assert_null(rw_offscreen_open(&context));
    for (size_t failing = 1, is_done = false; !is_done; failing++) {
        studio set;
        prepare(&set, &model,
                MESH("", ", 'material': 0, 'targets': [{'POSITION': 2}]") "'materials': [{" MATT(
                    ", 'baseColorTexture': {'index': 0}") "}]," TEXTURED("alphas.png") ONE_NODE);
        studio_write_text(&set, "m.toml", "texture = 'art/four colours.png'\nunlit = true");
        studio_start(&set, NO_LIGHT FROM_FRONT NODE
                     "name = 'A'; mesh_renderer = {}; material = {}; shape2d = {}");
        studio_set(&set, "A", "material", "{outline_size = 0.1, file = 'art/m.toml'}");
        rw_node node = rw_world_find(set.world, "A");
        set.memory.fail_at = set.memory.calls + failing;
        rw_status status =
            rw_node_set(set.world, node, rw_component_find(set.world, "mesh_renderer"),
                        &(rw_mesh_renderer){"art/m.glb", .visible = true});
        if (status == RW_OK)
            status = rw_render_screenshot(set.engine, 8, 8, set.shot_path);
        is_done = set.memory.calls < set.memory.fail_at;
        cr_expect(is_done ? status == RW_OK && set.log.errors == 0 : set.log.errors <= 1, "%s",
                  set.log.text);
        set.log = (test_log){0};
        rw_render_release(set.engine);
        studio_close(&set);
    }
    rw_offscreen_close(&context);
}
