/* Models on nodes: colliders, bounds, and where a fault is reported. */
#include "geometry/samples.h"

#include "core/base/maths.h"
#include "rowan/extend/bounds.h"
#include "rowan/node.h"

static stage game;

static void begin(void) {
    stage_open(&game);
    sample_write_roof("roof.glb");
}

static void end(void) {
    stage_close(&game);
}

TestSuite(geometry, .init = begin, .fini = end);

Test(geometry, rays_meet_a_mesh_collider_where_its_triangles_are) {
    expect_test_passes(
        &game,
        "[[nodes]]; collider = {kind = 'mesh', mesh = 'roof.glb#Roof'};"
        "[[nodes]]; position = [20, 0, 0]; rotation_degrees = [0, 90, 0]; scale = [2, 3, 1];"
        "collider = 'mesh'; mesh_renderer = {mesh = 'roof.glb', centered = true}",
        "local function drop(x, z) return raycast(vec3(x, 50, z), vec3(0, -1, 0), 99) end;"
        "near(drop(0.5, 1).point.y, 2.5, 0.01);"
        "near(drop(-1.5, 0).normal, vec3(-1, 1, 0):normalized(), 0.01);"
        "assert(drop(2.2, 0) == nil);"
        "near(drop(21, 1).point.y, 1.5, 0.01);"
        "assert(drop(22.2, 0) == nil)");
}

Test(geometry, a_mesh_collider_follows_its_renderer) {
    expect_test_passes(
        &game, "[[nodes]]; name = 'Roof'; collider = 'mesh'; mesh_renderer = 'roof.glb'",
        "local function top() return raycast(vec3(0.5, 50, 1), vec3(0, -1, 0), 99).point.y end;"
        "near(top(), 2.5, 0.01);"
        "scene.find('Roof'):get('mesh_renderer').centered = true;"
        "near(top(), 0.5, 0.01)");
}

Test(geometry, a_body_with_a_mesh_rests_on_its_hull) {
    expect_test_passes(
        &game,
        "[[nodes]]; terrain = {};"
        "[[nodes]]; name = 'Roof'; body = 'dynamic'; collider = 'mesh'; mesh_renderer = 'roof.glb'",
        "wait(3); near(scene.find('Roof').pos, vec3(0, -1, 0), 0.06)");
}

Test(geometry, a_missing_file_is_one_located_error_and_tree_never_looks) {
    sample_write_text("scenes/main.toml",
                      "[[nodes]]; collider = 'mesh';mesh_renderer = 'gone.glb#A';"
                      "[[nodes]]; collider = 'mesh'; mesh_renderer = 'gone.glb#B'");
    cr_expect_eq(stage_run(&game, "run --headless --frames 3"), 1);
    expect_one_line(&game,
                    "scenes/main.toml:3:17: error: cannot load the model 'gone.glb': no such file");
    cr_expect_eq(stage_run(&game, "tree"), 0);
}

Test(geometry, bounds_are_tight) {
    const double root = sqrt(0.5);
    const struct {
        const char *node;
        rw_vec3 low, high;
    } cases[] = {
        {"shape = 'cuboid'; rotation_degrees = [0, 0, 45]",
         {-root, -root, -0.5},
         {root, root, 0.5}},
        {"shape = 'ball'; rotation_degrees = [20, 30, 45]", {-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}},
        {"shape = 'ball'; scale = [6, 8, 1]; rotation_degrees = [0, 0, 45]",
         {-5 * root, -5 * root, -0.5},
         {5 * root, 5 * root, 0.5}},
        {"shape = 'capsule'; rotation_degrees = [0, 0, 60]",
         {-0.5 - sqrt(3) / 4, -0.75, -0.5},
         {0.5 + sqrt(3) / 4, 0.75, 0.5}},
        {"shape = 'plane'; position = [0, 4, 0]", {-0.5, 4, -0.5}, {0.5, 4, 0.5}},
        {"shape = {kind = 'plane', facing = 'z'}", {-0.5, -0.5, 0}, {0.5, 0.5, 0}},
        {"collider = 'ball'; scale = [1, -4, 2]", {-2, -2, -2}, {2, 2, 2}},
        {"collider = 'capsule'; scale = [1, 3, 2]; rotation_degrees = [90, 0, 0]",
         {-1, -1, -3},
         {1, 1, 3}},
        {"collider = {half_extents = [1, 0.1, 1]}; shape = 'ball'", {-1, -0.5, -1}, {1, 0.5, 1}},
        {"collider = {half_extents = 9, enabled = false}; shape = 'ball'",
         {-0.5, -0.5, -0.5},
         {0.5, 0.5, 0.5}},
        {"collider = {kind = 'mesh', mesh = 'roof.glb'}", {-2, 1, -2}, {2, 3, 2}},
        {"mesh_renderer = {mesh = 'roof.glb', centered = true}", {-2, -1, -2}, {2, 1, 2}},
        {"mesh_renderer = 'roof.glb'; rotation_degrees = [0, 0, 45]",
         {-3 * root, -root, -2},
         {root, 3 * root, 2}},
    };
    rw_buffer scene = {.allocator = &game.allocator};
    for (size_t i = 0; i < RW_COUNT(cases); i++)
        rw_buffer_format(&scene, "[[nodes]]; %s;", cases[i].node);
    sample_write_text("scenes/main.toml", rw_buffer_text(&scene));
    rw_buffer_free(&scene);
    stage_play(&game, 0);
    const rw_world *world = rw_engine_world(game.engine);
    rw_measurer measurer = rw_measurer_of(game.engine);
    rw_node node = rw_node_first_child(world, rw_world_root(world));
    for (size_t i = 0; i < RW_COUNT(cases); i++, node = rw_node_next_sibling(world, node)) {
        rw_bounds bounds = {0};
        rw_bounds_add_node(&bounds, &measurer, node);
        double miss = rw_vec3_length(rw_vec3_subtract(bounds.low, cases[i].low)) +
                      rw_vec3_length(rw_vec3_subtract(bounds.high, cases[i].high));
        cr_expect_lt(miss, 1e-4, "%s", cases[i].node);
    }
}
