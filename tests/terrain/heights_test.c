#include "geometry/samples.h"

#include "modules/terrain/heights.h"
#include "modules/terrain/terrain.h"
#include "support/doubles.h"

#include <stdio.h>

static stage game;
static int files_made;

static void begin(void) {
    stage_open(&game);
    stage_write(&game, "main.lua", "");
}

static void end(void) {
    stage_close(&game);
}

TestSuite(heights, .init = begin, .fini = end);

static const rw_heights *load(const sample_bytes *file) {
    char path[64];
    snprintf(path, sizeof path, "%d.png", files_made++);
    sample_write(path, file->items, file->count);
    stage_play(&game, 0);
    const rw_heights *heights = rw_heights_get(game.engine, path);
    cr_expect_eq(rw_heights_get(game.engine, path), heights);
    return heights;
}

static bool is_flat(const rw_heights *heights) {
    return heights->columns == 2 && heights->rows == 2 && heights->highest == 0;
}

#define ROWS(...) ((const unsigned char[]){__VA_ARGS__})

Test(heights, every_kind_of_png_gives_its_greys) {
    const struct {
        sample_image image;
        float wanted[4];
    } cases[] = {
        {{2, 2, 8, PNG_COLOR_TYPE_GRAY, false, ROWS(0, 51, 102, 255)}, {0, 0.2f, 0.4f, 1}},
        {{2, 2, 8, PNG_COLOR_TYPE_GRAY, true, ROWS(0, 51, 102, 255)}, {0, 0.2f, 0.4f, 1}},
        {{2, 2, 16, PNG_COLOR_TYPE_GRAY, false, ROWS(0, 1, 1, 0, 51, 51, 255, 255)},
         {1 / 65535.0f, 256 / 65535.0f, 0.2f, 1}},
        {{2, 2, 1, PNG_COLOR_TYPE_GRAY, false, ROWS(0x80, 0x40)}, {1, 0, 0, 1}},
        {{2, 1, 8, PNG_COLOR_TYPE_GRAY_ALPHA, false, ROWS(51, 0, 102, 9)},
         {0.2f, 0.4f, 0.2f, 0.4f}},
        {{1, 2, 8, PNG_COLOR_TYPE_RGB, false, ROWS(51, 51, 51, 102, 102, 102)},
         {0.2f, 0.2f, 0.4f, 0.4f}},
        {{1, 1, 16, PNG_COLOR_TYPE_RGBA, false, ROWS(51, 51, 51, 51, 51, 51, 0, 0)},
         {0.2f, 0.2f, 0.2f, 0.2f}},
        {{2, 2, 8, PNG_COLOR_TYPE_PALETTE, false, ROWS(0, 51, 102, 255)}, {1, 0.8f, 0.6f, 0}},
    };
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        sample_bytes file = sample_png(cases[i].image);
        const rw_heights *heights = load(&file);
        cr_assert(heights->columns == 2 && heights->rows == 2);
        for (size_t j = 0; j < 4; j++)
            cr_expect_float_eq(heights->items[j], cases[i].wanted[j], 1e-6, "case %zu has %g", i,
                               heights->items[j]);
    }
    cr_expect_eq(game.output.length, 0, "%s", rw_buffer_text(&game.output));
}

Test(heights, a_file_that_is_cut_or_damaged_is_flat_and_one_error) {
    sample_bytes file =
        sample_png((sample_image){2, 2, 8, PNG_COLOR_TYPE_GRAY, false, ROWS(9, 9, 9, 9)});
    sample_bytes damaged = file;
    for (damaged.count = 0; damaged.count < file.count; damaged.count++) {
        cr_expect(is_flat(load(&damaged)));
        expect_one_line(&game, damaged.count < 8 ? "not a PNG" : "cut short");
    }
    damaged.items[damaged.count - 20] ^= 1;
    cr_expect(is_flat(load(&damaged)));
    expect_one_line(&game, "IDAT");
}

Test(heights, a_header_may_promise_more_than_there_is) {
    enum {
        HEADER_SIZE = 33
    };
    static const unsigned char rows[64] = {255};
    sample_bytes small = sample_png((sample_image){2, 2, 8, PNG_COLOR_TYPE_GRAY, false, rows});
    sample_bytes large = sample_png((sample_image){8, 8, 8, PNG_COLOR_TYPE_GRAY, false, rows});
    memcpy(small.items, large.items, HEADER_SIZE);
    cr_expect(is_flat(load(&small)));
    expect_one_line(&game, "cannot load the height map");
}

Test(heights, a_side_has_a_limit) {
    static const unsigned char row[16385] = {255};
    sample_bytes file = sample_png((sample_image){16384, 1, 8, PNG_COLOR_TYPE_GRAY, false, row});
    cr_expect_eq(load(&file)->columns, 16384);
    file = sample_png((sample_image){1, 16385, 8, PNG_COLOR_TYPE_GRAY, false, row});
    cr_expect(is_flat(load(&file)));
    expect_one_line(&game, "1x16385, past the limit of 16384");
}

Test(heights, every_allocation_may_fail) {
    sample_write_grey("map.png", 2, 1, ROWS(0, 255));
    for (size_t failing = 1, is_done = false; !is_done; failing++) {
        test_memory memory = {0};
        rw_engine_options options = game.options;
        options.world.allocator = test_allocator(&memory);
        options.plugins = (const rw_plugin *const[]){&rw_terrain_plugin, NULL};
        rw_engine *engine;
        cr_assert_eq(rw_engine_create(".", &options, &engine), RW_OK);
        memory.fail_at = memory.calls + failing;
        if (is_flat(rw_heights_get(engine, "map.png")))
            expect_one_line(&game, "memory");
        is_done = memory.calls < memory.fail_at;
        cr_expect(!is_done || rw_heights_get(engine, "map.png")->highest == 1);
        rw_engine_destroy(engine);
        cr_expect_eq(memory.live, 0);
    }
}

Test(heights, each_cell_is_split_from_its_top_right_to_its_bottom_left) {
    sample_write_grey("peak.png", 2, 2, ROWS(0, 0, 0, 255));
    expect_test_passes(&game,
                       "[[nodes]]; terrain = {heights = 'peak.png', size = [4, 4], height = 8}",
                       "near(terrain.height(0, 0), 0); near(terrain.height(-1, 1), 0);"
                       "near(terrain.height(1, 1), 4); near(terrain.height(2, 1), 6);"
                       "near(terrain.height(2, 2), 8); assert(terrain.height(2.01, 0) == nil)");
}

#define TURNED_SITE                                                                                \
    "[[nodes]]; name = 'Site'; position = [100, 2, -50]; rotation_degrees = [0, 90, 0];"           \
    "scale = [2, 0.5, 3];"

Test(heights, rays_meet_a_turned_and_scaled_terrain_at_its_height) {
    unsigned char rows[7 * 5];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof rows; i++)
        rows[i] = (unsigned char)test_random(&seed, 256);
    sample_write_grey("rough.png", 7, 5, rows);
    expect_test_passes(
        &game,
        "[[nodes]]; name = 'Site'; position = [1e7, 2, -50]; rotation_degrees = [0, 35, 0];"
        "[[nodes]]; parent = 'Site'; scale = [2, 0.5, 3]; terrain = {heights = 'rough.png', size = "
        "[10, 4]}",
        "local hits = 0;"
        "for _ = 1, 500 do;"
        "  local x, z = 1e7 - 12 + 24 * math.random(), -62 + 24 * math.random();"
        "  local hit, height = raycast(vec3(x, 50, z), vec3(0, -1, 0), 99), terrain.height(x, z);"
        "  assert((hit == nil) == (height == nil));"
        "  if hit then near(hit.point.y, height, 1e-3) hits = hits + 1 end;"
        "end;"
        "assert(hits > 150 and hits < 270, hits)");
}

/* The ramp rises by 5 m over the 20 m from z = -40 to z = -60, so a ball's centre is 0.5 times the
 * square root of 17/16 above it. */
Test(heights, a_ball_rests_on_a_turned_and_scaled_ramp) {
    sample_write_grey("ramp.png", 6, 1, ROWS(0, 51, 102, 153, 204, 255));
    expect_test_passes(
        &game,
        TURNED_SITE "[[nodes]]; parent = 'Site'; terrain = {heights = 'ramp.png', size = [10, 4]};"
                    "[[nodes]]; name = 'Ball'; position = [103, 8, -54.5]; collider = 'ball';"
                    "body = {lock_position = [true, false, true], lock_rotation = true}",
        "near(terrain.height(100, -40), 2); near(terrain.height(94, -60), 7);"
        "near(terrain.height(103, -54.5), 5.625); assert(terrain.height(107, -50) == nil);"
        "wait(3); near(scene.find('Ball').pos, vec3(103, 6.1404, -54.5), 0.02)");
}

Test(heights, a_bad_file_is_flat_and_one_located_error_and_tree_never_looks) {
    sample_write_text("scenes/main.toml",
                      "[[nodes]];terrain = 'gone.png'; [[nodes]]; terrain = 'gone.png'");
    sample_write_text("test.lua", "assert(terrain.height(3, 3) == 0)");
    cr_expect_eq(stage_run(&game, "run --headless --test test.lua"), 1);
    expect_one_line(
        &game, "scenes/main.toml:2:11: error: cannot load the height map 'gone.png': no such file");
    cr_expect_eq(stage_run(&game, "tree"), 0);
}
