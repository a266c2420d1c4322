#include "geometry/samples.h"

#include "core/base/maths.h"
#include "engine/scenes.h"
#include "rowan/rowan.h"
#include "support/doubles.h"

#include <stdio.h>

static stage game;

static void begin(void) {
    stage_open(&game);
}

static void end(void) {
    stage_close(&game);
}

TestSuite(recovery, .init = begin, .fini = end);

/* The test also has `at(name)`, and `recover(names)`, which checks what one run moves and that a
 * second moves nothing. */
static void expect_recovery(const char *scene, const char *test) {
    stage_write(&game, "helpers.lua",
                "local function recover(wanted)\n"
                "  local names = {}\n"
                "  for index, node in ipairs(terrain.recover()) do names[index] = node:name() end\n"
                "  assert(table.concat(names, ' ') == wanted, table.concat(names, ' '))\n"
                "  assert(#terrain.recover() == 0)\n"
                "end\n"
                "return recover\n");
    char text[2048];
    snprintf(text, sizeof text,
             "local recover = require('helpers');"
             "local function at(name) return scene.find(name):global_position() end; %s",
             test);
    expect_test_passes(&game, scene, text);
}

Test(recovery, overlapping_and_nearest_terrains_under_a_turned_parent) {
    unsigned char ramp[256];
    for (size_t i = 0; i < sizeof ramp; i++)
        ramp[i] = (unsigned char)i;
    sample_write_grey("ramp.png", sizeof ramp, 1, ramp);
    expect_recovery(
        "[[nodes]]; name = 'Site'; position = [100, 2, 0]; rotation_degrees = [0, 90, 0];"
        "[[nodes]]; name = 'High'; parent = 'Site'; position = [0, 5, 0];"
        "terrain = {size = [4, 4]};"
        "[[nodes]]; name = 'Low'; parent = 'Site'; terrain = {size = [10, 40]};"
        "[[nodes]]; name = 'Ramp';"
        "terrain = {heights = 'ramp.png', size = [20, 20], height = 10};"
        "[[nodes]]; name = 'Under'; shape = 'cuboid'; position = [100, -9, 0];"
        "[[nodes]]; name = 'Between'; shape = 'cuboid'; position = [101, 4, 0];"
        "[[nodes]]; name = 'Turned'; shape = 'cuboid'; position = [115, -9, 0];"
        "rotation_degrees = [0, 0, 45];"
        "[[nodes]]; name = 'Lost'; shape = 'cuboid'; position = [100, -9, 30];"
        "[[nodes]]; name = 'Cornered'; shape = 'cuboid'; position = [30, 9, -30];"
        "[[nodes]]; name = 'Flying'; shape = 'cuboid'; position = [30, 11, 30];"
        "[[nodes]]; name = 'Sloped'; position = [5, -9, 0]; body = 'dynamic';"
        "collider = 'ball';"
        "[[nodes]]; name = 'Fine'; shape = 'cuboid'; position = [110, 7, 0];"
        "[[nodes]]; name = 'Exempt'; shape = 'cuboid'; position = [110, -9, 0];"
        "terrain_binding = false",
        "recover('Under Turned Lost Cornered Sloped');"
        "near(at('Under'), vec3(100, 2.5, 0)); near(at('Between'), vec3(101, 4, 0));"
        "near(at('Turned'), vec3(115, 2.70711, 0)); near(at('Lost'), vec3(100, 2.5, 5));"
        "near(at('Cornered'), vec3(10, 10.5, -10)); near(at('Flying'), vec3(30, 11, 30));"
        "near(at('Sloped'), vec3(5, 8, 0), 0.01); near(at('Fine'), vec3(110, 7, 0));"
        "near(at('Exempt'), vec3(110, -9, 0))");
}

Test(recovery, a_transformed_root) {
    expect_recovery("[[nodes]]; name = 'Ground'; position = [0, 3, 0]; terrain = {size = [20, 20]};"
                    "[[nodes]]; name = 'Under'; shape = 'cuboid'; position = [4, -9, 0];"
                    "[[nodes]]; name = 'Lost'; shape = 'cuboid'; position = [0, -9, 50];",
                    "local root = scene.root(); root:set_position(1e7, 10, 0);"
                    "root:set_rotation_degrees(0, 90, 0); root:set_scale(2, 4, 2);"
                    "recover('Under Lost'); near(at('Under'), vec3(1e7, 24, -8));"
                    "near(scene.find('Under').pos, vec3(4, 3.5, 0));"
                    "near(at('Lost'), vec3(1e7 + 20, 24, 0))");
}

Test(recovery, a_live_body_stops_falling_and_keeps_the_rest_of_its_motion) {
    expect_recovery("[[nodes]]; name = 'Ground'; position = [0, 3, 0]; terrain = {size = [20, 20]};"
                    "[[nodes]]; name = 'Falling'; position = [2, -9, 1]; collider = 'ball';"
                    "body = 'dynamic';"
                    "[[nodes]]; name = 'Thrown'; position = [-5, -9, 5]; collider = 'ball';"
                    "body = {gravity = false, velocity = [1, -2, 0], angular_velocity = [0, 3, 0]};"
                    "[[nodes]]; name = 'Rising'; position = [5, -9, 5]; collider = 'ball';"
                    "body = {gravity = false, velocity = [0, 1, 0]}",
                    "local function body(name) return scene.find(name):get('body') end; wait(2);"
                    "assert(body('Falling').velocity.y < -19); recover('Falling Thrown Rising');"
                    "near(body('Thrown').velocity, vec3(1, 0, 0));"
                    "near(body('Thrown').angular_velocity, vec3(0, 3, 0));"
                    "near(body('Rising').velocity, vec3(0, 1, 0));"
                    "for _ = 1, 60 do wait(1 / 60) near(at('Falling'), vec3(2, 3.5, 1), 0.01) end;"
                    "near(at('Rising'), vec3(5, 4.5, 5), 0.02); recover('')");
}

Test(recovery, what_is_made_at_run_time_must_opt_in) {
    sample_write_text("crate.toml",
                      "[[nodes]]; name = 'Spawned'; shape = 'cuboid'; position = [0, -9, 0];");
    expect_recovery(
        "[[nodes]]; name = 'Ground'; position = [0, 3, 0]; terrain = {size = [20, 20]};"
        "[[nodes]]; name = 'Placed'; prefab = 'crate.toml';"
        "[[nodes]]; name = 'Empty'; position = [0, -9, 0];"
        "[[nodes]]; name = 'Marker'; position = [0, -9, 0]; terrain_binding = true;"
        "[[nodes]]; name = 'Asleep'; shape = 'cuboid'; position = [0, -9, 0];"
        "active = false;"
        "[[nodes]]; name = 'Exempt'; shape = 'cuboid'; position = [0, -9, 0];"
        "terrain_binding = false",
        "local spawned = scene.spawn('crate.toml', vec3(1, -9, 0));"
        "recover('Placed Marker'); near(at('Marker'), vec3(0, 3, 0));"
        "spawned:add('terrain_binding'); scene.find('Exempt'):remove('terrain_binding');"
        "recover('Exempt ' .. spawned:name()); near(spawned.pos, vec3(1, 3.5, 0))");
}

Test(recovery, a_subtree_moves_as_one_and_terrain_never_moves) {
    sample_write_roof("roof.glb");
    expect_recovery(
        "[[nodes]]; name = 'Holder'; shape = 'cuboid'; position = [0, -9, 0];"
        "[[nodes]]; name = 'Ground'; parent = 'Holder'; position = [0, 12, 0];"
        "terrain = {size = [20, 20]}; shape = 'cuboid';"
        "[[nodes]]; name = 'Rock'; shape = 'cuboid'; position = [1, -5, 1];"
        "parent = 'Ground';"
        "[[nodes]]; name = 'Cart'; shape = 'cuboid'; position = [0, -9, 0];"
        "[[nodes]]; name = 'Wheel'; shape = 'cuboid'; position = [1, -2, 0];"
        "parent = 'Cart';"
        "[[nodes]]; name = 'Anchor'; shape = 'cuboid'; position = [0, -7, 0];"
        "parent = 'Cart'; terrain_binding = false;"
        "[[nodes]]; name = 'Rider'; parent = 'Cart'; position = [0, 3, 0];"
        "collider = 'ball'; body = {gravity = false};"
        "[[nodes]]; name = 'Fallen'; parent = 'Cart'; position = [3, -30, 0];"
        "collider = 'ball'; body = 'dynamic';"
        "[[nodes]]; name = 'Table'; position = [-5, -9, 0]; body = 'static';"
        "[[nodes]]; name = 'Leg'; parent = 'Table'; position = [0, -1, 0];"
        "collider = 'cuboid';"
        "[[nodes]]; name = 'Wreck'; position = [5, -9, 5]; body = 'static';"
        "terrain_binding = false;"
        "[[nodes]]; name = 'Hull'; parent = 'Wreck'; collider = 'cuboid';"
        "[[nodes]]; name = 'House'; position = [-5, -9, -5]; mesh_renderer = 'roof.glb'",
        "recover('Rock Cart Fallen Table House'); near(at('Ground'), vec3(0, 3, 0));"
        "near(at('Rock'), vec3(1, 3.5, 1)); near(at('Cart'), vec3(0, 5.5, 0));"
        "near(at('Wheel'), vec3(1, 3.5, 0)); near(at('Anchor'), vec3(0, -1.5, 0));"
        "near(at('Table'), vec3(-5, 4.5, 0)); near(at('Hull'), vec3(5, -9, 5));"
        "near(at('House'), vec3(-5, 2, -5)); wait(0.5);"
        "near(at('Rider'), vec3(0, 8.5, 0)); near(at('Fallen'), vec3(3, 3.5, 0), 0.01)");
}

Test(recovery, without_terrain_nothing_moves) {
    expect_recovery("[[nodes]]; name = 'Under'; shape = 'cuboid'; position = [0, -9, 0];"
                    "[[nodes]]; name = 'Ground'; position = [0, 3, 0]; terrain = {size = [20, 20]};"
                    "active = false",
                    "recover('')");
}

/* Something that keeps its place outside the tree, and reaches 2 m below it. */
typedef struct balloon {
    rw_vec3 position;
    rw_status answer, nested;
} balloon;

static rw_vec3 balloon_origin(rw_world *world, rw_node node, void *user) {
    (void)world, (void)node;
    return ((balloon *)user)->position;
}

static void balloon_bounds(rw_world *world, rw_node node, rw_vec3 *low, rw_vec3 *high, void *user) {
    *high = balloon_origin(world, node, user);
    *low = rw_vec3_subtract(*high, (rw_vec3){0, 2, 0});
}

static rw_status balloon_move(rw_world *world, rw_node node, rw_vec3 position, void *user) {
    (void)world, (void)node;
    balloon *self = user;
    self->nested = rw_terrain_recover(game.engine, NULL);
    if (self->answer == RW_OK)
        self->position = position;
    return self->answer;
}

static bool is_at(rw_vec3 got, double x, double y, double z) {
    return rw_vec3_length(rw_vec3_subtract(got, (rw_vec3){x, y, z})) < 1e-9;
}

Test(recovery, a_plugin_supplies_its_own_origin_bounds_and_move) {
    sample_write_text(
        "scenes/main.toml",
        "[[nodes]]; name = 'Ground'; position = [0, 3, 0]; terrain = {size = [20, 20]};");
    stage_play(&game, 1);
    rw_world *world = rw_engine_world(game.engine);
    rw_node node = rw_node_create(world, rw_world_root(world), "Balloon");
    balloon own = {{30, -9, 4}, .answer = RW_DENIED};
    rw_recovery_adapter adapter = {balloon_origin, balloon_bounds, balloon_move, &own};
    cr_assert_eq(rw_terrain_bind(game.engine, node, &adapter), RW_OK);
    rw_nodes moved;
    cr_expect(rw_terrain_recover(game.engine, &moved) == RW_OK && moved.count == 0);
    own.answer = RW_OK;
    cr_assert(rw_terrain_recover(game.engine, &moved) == RW_OK && moved.count == 1);
    cr_expect(rw_node_equal(moved.items[0], node) && is_at(own.position, 10, 5, 4));
    cr_expect(is_at(rw_node_world_position(world, node), 0, 0, 0));
    cr_expect_eq(own.nested, RW_INVALID);
    cr_expect(rw_terrain_recover(game.engine, &moved) == RW_OK && moved.count == 0);
}

Test(recovery, a_plan_needs_no_running_game_and_moves_nothing) {
    sample_write_grey("white.png", 1, 1, (const unsigned char[]){255});
    sample_write_text("scenes/main.toml",
                      "[[nodes]]; name = 'Ground'; terrain = 'white.png';"
                      "[[nodes]]; name = 'First'; shape = 'cuboid'; position = [1, 0, 2];"
                      "[[nodes]]; name = 'Second'; shape = 'cuboid'; position = [3, 0, 4];");
    cr_assert_eq(rw_engine_create(".", &game.options, &game.engine), RW_OK);
    cr_assert_eq(rw_engine_open_scene(game.engine), RW_OK);
    rw_world *world = rw_engine_world(game.engine);
    rw_node first = rw_world_find(world, "First");
    rw_recovery_plan plan;
    cr_assert(rw_terrain_plan_recovery(game.engine, &plan) == RW_OK && plan.nodes.count == 2);
    cr_expect(rw_node_equal(plan.nodes.items[0], first) && is_at(plan.positions[0], 1, 10.5, 2));
    cr_expect(is_at(rw_node_world_position(world, first), 1, 0, 2));

    rw_node_destroy(world, first);
    rw_world_flush(world);
    rw_nodes moved;
    cr_assert(rw_terrain_carry_out(game.engine, &plan, &moved) == RW_OK && moved.count == 1);
    cr_expect(is_at(rw_node_world_position(world, moved.items[0]), 3, 10.5, 4));
}

Test(recovery, a_lack_of_memory_moves_nothing) {
    test_memory memory = {0};
    sample_write_text(
        "scenes/main.toml",
        "[[nodes]]; name = 'Ground'; position = [0, 3, 0]; terrain = {size = [20, 20]};"
        "[[nodes]]; name = 'Under'; shape = 'cuboid'; position = [0, -9, 0];");
    game.options.world.allocator = test_allocator(&memory);
    stage_play(&game, 0);
    rw_world *world = rw_engine_world(game.engine);
    rw_status status = RW_NO_MEMORY;
    for (size_t failing = 1; status == RW_NO_MEMORY; failing++) {
        cr_expect(is_at(rw_node_world_position(world, rw_world_find(world, "Under")), 0, -9, 0));
        memory.fail_at = memory.calls + failing;
        status = rw_terrain_recover(game.engine, NULL);
    }
    cr_expect(is_at(rw_node_world_position(world, rw_world_find(world, "Under")), 0, 3.5, 0));
    rw_engine_destroy(game.engine);
    game.engine = NULL;
    cr_expect_eq(memory.live, 0);
}
