/* What is kept from frame to frame must show just what a fresh gathering does. */
#include "render/studio.h"

#include "core/base/hash.h"
#include "core/base/maths.h"
#include "modules/animation/animation.h"
#include "modules/gltf/gltf.h"
#include "modules/physics/bullet/physics3d.h"
#include "modules/render/draws/draw_list.h"
#include "modules/render/gl/renderer.h"
#include "modules/terrain/terrain.h"
#include "platform/gl_context.h"
#include "rowan/extend/buffer.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/tree.h"

#include <epoxy/gl.h>
#include <stdio.h>

enum {
    CROWD = 500,
    LONGEST_WAIT = 70, /* frames, in which all that has moved comes to rest */
};

typedef struct trial {
    studio set;
    rw_offscreen context;
    uint64_t seed;
    rw_view view;
    int edits;
} trial;

static const char *const parts[][2] = {
    {"shape", "{kind = 'cuboid'}"},
    {"shape", "{kind = 'ball', rings = 12, slices = 24}"},
    {"shape", "{kind = 'capsule', cast_shadow = false}"},
    {"shape", "{kind = 'plane', half_extents = [2, 1, 2]}"},
    {"shape", "{kind = 'plane', facing = 'z', visible = true}"},
    {"shape", "{visible = false}"},
    {"color", "{rgba = '#ff4020'}"},
    {"color", "{rgba = '#20ff40'}"},
    {"color", "{rgba = '#2040ffa0'}"},
    {"color", "{rgba = '#ffffff00'}"},
    {"material", "{texture = 'art/a.png'}"},
    {"material", "{file = 'art/a.material.toml'}"},
    {"material", "{outline_size = 0.1}"},
    {"material", "{shader_vs = 'art/lift.vs'}"},
    {"mesh_renderer", "{mesh = 'art/m.glb'}"},
    {"mesh_renderer", "{mesh = 'art/m.glb', material = 'art/a.material.toml'}"},
    {"animator", "{clip = 'Glide', playing = true}"},
    {"sprite", "{texture = 'art/a.png', pixels_per_unit = 1}"},
};

static uint32_t pick(trial *test, size_t limit) {
    return test_random(&test->seed, (uint32_t)limit);
}

static double between(trial *test, double low, double high) {
    return test_random_between(&test->seed, low, high);
}

/* Each version has another size, so that a reload sees it. */
static void write_art(trial *test) {
    char text[128];
    int version = test->edits++;
    studio_write_image(&test->set, "a.png", version % 2 ? "r./gb" : "yhw/kbr/ggg");
    snprintf(text, sizeof text, "texture = 'art/a.png'\ncolor = '%s'\n%*s",
             version % 2 ? "#80ffff" : "#ffff80", version, "");
    studio_write_text(&test->set, "a.material.toml", text);
    sample_model model = {0};
    sample_add(&model, VEC3, 0, 0, 0, 0, 0, 2, version % 2 + 1, 1, 0);
    sample_add(&model, SCALAR, 0, 1);
    sample_add(&model, VEC3, 0, 0, 0, 3, 0, 0);
    snprintf(text, sizeof text, "%*s", 4 * version, "");
    char members[512];
    snprintf(members, sizeof members,
             "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'nodes': [{'mesh': "
             "0}, {'mesh': 0, 'scale': [-1, 1, 1]}],%s"
             "'animations': [{'name': 'Glide', 'samplers': [{'input': 1, 'output': 2}], "
             "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]",
             text);
    studio_write_model(&test->set, "m.glb", &model, members);
}

/* Many lie in one plane and overlap, where the order of drawing shows. */
static void write_crowd(trial *test, rw_buffer *scene, int count) {
    for (int i = 0; i < count; i++) {
        const char *const *solid = parts[pick(test, 5)];
        rw_buffer_format(
            scene, "\n[[nodes]]\nposition = [%d, 0, %d]\nshape = %s\ncolor = [%g, 0.6, 0.3]\n",
            (int)pick(test, 60) - 30, (int)pick(test, 60) - 30, solid[1], i % 7 / 7.0);
    }
}

/* NULL removes it. */
static void write_project(const trial *test, const char *text) {
    char path[128];
    snprintf(path, sizeof path, "%s/project.toml", test->set.folder);
    if (text)
        sample_write_text(path, text);
    else
        remove(path);
}

static void open_trial(trial *test, uint64_t seed) {
    static const rw_plugin *const plugins[] = {&rw_render_plugin,
                                               &rw_gl_plugin,
                                               &rw_physics3d_plugin,
                                               &rw_terrain_plugin,
                                               &rw_gltf_plugin,
                                               &rw_animation_plugin,
                                               NULL};
    *test = (trial){.seed = seed};
    cr_assert_null(rw_offscreen_open(&test->context));
    studio_prepare(&test->set);
    test->set.options.plugins = plugins;
    write_project(test, "asset_budget = 0");
    write_art(test);
    studio_write_text(&test->set, "lift.vs",
                      "void vertex(inout Vertex v) { v.position.y += 2.0; }");
    studio_write_text(
        &test->set, "pooled.toml",
        "pool = {capacity = 4}\n[[nodes]]\nid = 'top'\nshape = 'ball'\n[[nodes]]\nparent = "
        "'top'\nposition = [1, 0, 0]\nmesh_renderer = 'art/m.glb'\n");
    studio_write_text(&test->set, "falling.toml",
                      "[[nodes]]\nshape = 'cuboid'\nbody = 'dynamic'\ncollider = {}\n");
    rw_allocator allocator = rw_default_allocator();
    rw_buffer scene = {.allocator = &allocator};
    write_crowd(test, &scene, CROWD / 2);
    studio_write_text(&test->set, "other.toml", rw_buffer_text(&scene));
    write_crowd(test, &scene, CROWD / 2);
    studio_start(&test->set, rw_buffer_text(&scene));
    rw_buffer_free(&scene);
}

static void close_trial(trial *test) {
    rw_render_release(test->set.engine);
    write_project(test, NULL);
    studio_close(&test->set);
    rw_offscreen_close(&test->context);
}

/* Half of the time it is one of a few, so that changes pile up on them. */
static rw_node any_node(trial *test) {
    rw_world *world = test->set.world;
    for (;;) {
        uint32_t slots = rw_tree_slot_count(world);
        rw_node node = rw_tree_node_at(world, 2 + pick(test, pick(test, 2) ? 30 : slots - 2));
        if (rw_node_is_valid(world, node))
            return node;
    }
}

static rw_transform any_transform(trial *test) {
    static const float scales[] = {1, 1, 1, 3, -2, 0.1F, 0};
    rw_transform local = rw_identity_transform();
    local.position = (rw_vec3){between(test, -20, 20), pick(test, 2) ? 0 : between(test, -2, 4),
                               between(test, -20, 20)};
    if (pick(test, 2))
        local.rotation = rw_quat_looking((rw_vec3){between(test, -1, 1), between(test, -1, 1), 1},
                                         (rw_vec3){0, 1, 0});
    local.scale = (rw_vec3f){scales[pick(test, RW_COUNT(scales))], 1, scales[pick(test, 4)]};
    return local;
}

static void change_component(trial *test, rw_node node, uint32_t how) {
    rw_world *world = test->set.world;
    const char *const *part = parts[pick(test, RW_COUNT(parts))];
    rw_component component = rw_component_find(world, part[0]);
    if (how < 2 && strcmp(part[0], "mesh_renderer") == 0)
        rw_node_remove(world, node, rw_component_find(world, "animator"));
    if (how == 0) {
        rw_node_remove(world, node, component);
    } else if (how == 1) {
        rw_node_set_enabled(world, node, component, pick(test, 2));
    } else if (rw_node_enabled(world, node, rw_component_find(world, "mesh_renderer")) ||
               strcmp(part[0], "animator") != 0) {
        studio_set_node(&test->set, node, part[0], part[1]);
    }
}

static void change(trial *test) {
    rw_world *world = test->set.world;
    rw_node node = any_node(test);
    rw_transform local = any_transform(test);
    bool has_body = rw_node_get(world, node, rw_component_find(world, "body"));
    uint32_t kind = pick(test, 20);
    if (kind == 0 || has_body) {
        rw_node_destroy(world, node);
    } else if (kind < 4) {
        rw_node_set_transform(world, node, &local);
    } else if (kind < 6) {
        rw_node_set_parent(world, node, pick(test, 6) ? any_node(test) : (rw_node){0},
                           RW_KEEP_LOCAL);
    } else if (kind == 6) {
        rw_node_set_active(world, node, pick(test, 2));
    } else if (kind == 7) {
        rw_node_set_layer(world, node, pick(test, 2));
    } else if (kind < 10) {
        rw_spawn_def def = {pick(test, 4) ? "art/pooled.toml" : "art/falling.toml",
                            .position = &local.position};
        cr_assert_eq(rw_engine_spawn(test->set.engine, &def, NULL), RW_OK, "%s",
                     test->set.log.text);
    } else {
        change_component(test, node, pick(test, 6));
    }
}

static void change_everything(trial *test, int round) {
    rw_world_add_layer(test->set.world, "Other");
    if (round % 7 == 5) {
        write_art(test);
        rw_assets_refresh(rw_engine_assets(test->set.engine));
    }
    if (round % 13 == 12)
        cr_assert_eq(rw_engine_load_scene(test->set.engine, "art/other.toml"), RW_OK);
}

static void choose_view(trial *test) {
    rw_transform pose = rw_identity_transform();
    pose.position = (rw_vec3){between(test, -25, 25), between(test, 5, 25), between(test, -25, 25)};
    bool is_from_above = pick(test, 3) == 0;
    pose.rotation =
        rw_quat_looking(is_from_above ? (rw_vec3){0, -1, 0} : rw_vec3_times(pose.position, -1),
                        (rw_vec3){0, 0, -1});
    rw_vec2 screen = {WIDTH, HEIGHT};
    test->view = is_from_above ? rw_view_orthographic(&pose, 50, 0.1, 100, screen)
                               : rw_view_perspective(&pose, 70, 0.5, 80, screen);
}

static picture draw(trial *test) {
    uint32_t texture;
    picture shot;
    cr_assert_eq(rw_render_texture(test->set.engine, &test->view, false, &texture), RW_OK, "%s",
                 test->set.log.text);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, shot.rows);
    return shot;
}

/* Frames that are not a tick long, so that bodies are interpolated. */
static void run_unseen(trial *test, int frames) {
    for (const rw_draw_list *draw_list; frames > 0; frames--) {
        rw_engine_frame(test->set.engine, 1.0 / 144);
        cr_assert_eq(rw_render_prepare(test->set.engine, &test->view, false, &draw_list), RW_OK);
    }
}

Test(retained, a_kept_scene_draws_as_a_fresh_one_after_changes_of_every_kind) {
    trial test;
    open_trial(&test, 19);
    choose_view(&test);
    picture last = draw(&test);
    for (int round = 0; round < 14; round++) {
        if (round % 2)
            choose_view(&test);
        change_everything(&test, round);
        run_unseen(&test, (int)pick(&test, LONGEST_WAIT));
        /* These are drawn one after another, so that only what has changed is uploaded. */
        picture kept;
        for (int frame = 0; frame < 3; frame++) {
            for (uint32_t count = pick(&test, 40); count > 0; count--)
                change(&test);
            rw_engine_frame(test.set.engine, 1.0 / 144);
            kept = draw(&test);
        }
        rw_render_gather_afresh(test.set.engine, true);
        picture fresh = draw(&test);
        rw_render_gather_afresh(test.set.engine, false);
        cr_assert_eq(count_differences(&kept, &fresh, 0), 0, "round %d: %d pixels", round,
                     count_differences(&kept, &fresh, 0));
        cr_assert_gt(count_differences(&kept, &last, 0), 0, "round %d", round);
        last = kept;
    }
    close_trial(&test);
}

/* The same in every order, and whatever the numbers of the instances are. */
static uint64_t hash_of_draws(trial *test) {
    const rw_draw_list *draw_list;
    cr_assert_eq(rw_render_prepare(test->set.engine, &test->view, false, &draw_list), RW_OK);
    uint64_t sum = 0;
    for (rw_pass pass = 0; pass < RW_PASS_COUNT; pass++) {
        for (uint32_t i = 0; i < draw_list->draws[pass].count; i++) {
            const rw_draw *made = &draw_list->draws[pass].items[i];
            uint64_t hash = rw_hash_word(rw_mesh_number(made->kind.mesh),
                                         pass * 16 + made->cascade * 2 + made->kind.mirrored);
            for (uint32_t j = 0; j < made->count; j++) {
                rw_instance instance = *rw_visible_instance(
                    &draw_list->visible, draw_list->numbers.items[made->first + j]);
                sum += rw_hash_bytes(hash, &instance, sizeof instance);
            }
        }
    }
    return sum;
}

Test(retained, regions_give_the_very_instances_that_single_tests_do) {
    trial test;
    open_trial(&test, 7);
    rw_component shape = rw_engine_builtin(test.set.engine, RW_BUILTIN_SHAPE);
    for (int round = 0; round < 60; round++) {
        for (uint32_t count = pick(&test, 200); count > 0; count--) {
            rw_node node = rw_node_create(test.set.world, rw_world_root(test.set.world), NULL);
            rw_node_set_position(
                test.set.world, node,
                (rw_vec3){between(&test, 0, 8) + round - 30, 0, between(&test, -30, 30)});
            rw_shape ball = {RW_SHAPE_BALL, .radius = 0.4,   .rings = 64,
                             .slices = 128, .visible = true, .cast_shadow = true};
            rw_node_set(test.set.world, node, shape, &ball);
        }
        for (uint32_t count = pick(&test, 100); count > 0; count--)
            change(&test);
        choose_view(&test);
        run_unseen(&test, 1 + (int)pick(&test, 20));
        uint64_t kept = hash_of_draws(&test);
        rw_render_gather_afresh(test.set.engine, true);
        cr_assert_eq(kept, hash_of_draws(&test), "round %d", round);
        rw_render_gather_afresh(test.set.engine, false);
    }
    close_trial(&test);
}

Test(retained, only_what_has_changed_is_uploaded) {
    trial test;
    open_trial(&test, 1);
    choose_view(&test);
    draw(&test);
    cr_expect_geq(studio_counter(&test.set, "uploaded_bytes"), CROWD * (int)sizeof(rw_instance));
    draw(&test);
    cr_expect_eq(studio_counter(&test.set, "uploaded_bytes"), 0);
    rw_node node = any_node(&test);
    for (int i = 0; i < 2; i++) {
        rw_node_set_position(test.set.world, node, (rw_vec3){0, i * 0.01, 0});
        draw(&test);
    }
    cr_expect_eq(studio_counter(&test.set, "uploaded_bytes"), sizeof(rw_instance));
    run_unseen(&test, LONGEST_WAIT);
    draw(&test);
    draw(&test);
    cr_expect_eq(studio_counter(&test.set, "uploaded_bytes"), 0);
    close_trial(&test);
}

/* On a screen of another shape, the hull is worked out anew. */
Test(retained, the_view_without_a_camera_follows_every_change) {
    trial test;
    open_trial(&test, 5);
    rw_engine *engine = test.set.engine;
    for (int round = 0; round < 100; round++) {
        rw_view kept;
        rw_view fresh;
        change_everything(&test, round % 13);
        for (int i = 0; i < 20; i++) {
            change(&test);
            if (i % 5 == 0)
                rw_engine_frame(engine, 0.1);
            cr_assert_eq(rw_drawing_game_view(engine, (rw_vec2){WIDTH, HEIGHT}, &kept), RW_OK);
        }
        rw_drawing_game_view(engine, (rw_vec2){HEIGHT, WIDTH}, &fresh);
        rw_drawing_game_view(engine, (rw_vec2){WIDTH, HEIGHT}, &fresh);
        cr_assert(rw_vec3_equal(kept.position, fresh.position) && kept.near == fresh.near &&
                      kept.far == fresh.far,
                  "round %d", round);
    }
    close_trial(&test);
}

Test(retained, a_lack_of_memory_costs_one_frame_at_most) {
    trial test;
    open_trial(&test, 3);
    choose_view(&test);
    int failures = 0;
    for (size_t call = 1; call < 150; call++) {
        for (int i = 0; i < 5; i++) {
            rw_transform local = any_transform(&test);
            rw_node node = any_node(&test);
            rw_node_set_transform(test.set.world, node, &local);
            studio_set_node(&test.set, node, "material",
                            call % 2 ? "{metallic = 1}" : "{unlit = true}");
        }
        const rw_draw_list *draw_list;
        test.set.memory.fail_at = test.set.memory.calls + call;
        failures += rw_render_prepare(test.set.engine, &test.view, false, &draw_list) != RW_OK;
        test.set.memory.fail_at = 0;
        if (call % 10 > 0)
            continue;
        uint64_t kept = hash_of_draws(&test);
        rw_render_gather_afresh(test.set.engine, true);
        cr_assert_eq(kept, hash_of_draws(&test), "call %zu", call);
        rw_render_gather_afresh(test.set.engine, false);
    }
    cr_expect_gt(failures, 5);
    close_trial(&test);
}
