/* Particles are read off the quads that a view from the front is given. */
#include "render/studio.h"

#include "rowan/extend/canvas.h"

#include <stdio.h>
#include <string.h>

#define EFFECT(top, track) "(" top " tracks: [(" track ")])"
#define BURST(count, life)                                                                         \
    "clips: [(start: 0.0, end: " #life ", emit: Some(Burst(count: " #count ")))],"
#define RATE(rate, life) "clips: [(start: 0.0, end: " #life ", emit: Some(Rate(rate: " #rate ")))],"
#define STILL "velocity: Const(Vec3((0.0, 0.0, 0.0))),"

static studio set;
static rw_canvas canvas;

static void prepare(const char *effect) {
    studio_prepare(&set);
    studio_write_image(&set, "four.png", "rg/by");
    studio_write_text(&set, "a.vfx.ron", effect);
}

static void start(void) {
    studio_start(&set, "[lighting]; background = '#000000'" FROM_FRONT NODE
                       "name = 'Jet'; particle_emitter = 'art/a'");
}

static void play(const char *effect) {
    prepare(effect);
    start();
}

static void end(void) {
    rw_canvas_free(&canvas);
    canvas = (rw_canvas){0};
    studio_close(&set);
}

static uint32_t count_after(int frames) {
    studio_wait(&set, frames);
    rw_transform pose = {{0, 0, 500}, {0, 0, 0, 1}, {1, 1, 1}};
    rw_view view = rw_view_orthographic(&pose, 1000, 0, 1000, (rw_vec2){100, 100});
    cr_assert_eq(rw_canvas_paint(&canvas, set.engine, &view, false), RW_OK);
    return canvas.quads.count;
}

static rw_vec3 centre_of(uint32_t index) {
    const rw_vec3 *corners = canvas.quads.items[index].corners;
    return rw_vec3_times(rw_vec3_add(corners[0], corners[3]), 0.5);
}

static rw_vec3 side_of(uint32_t index, int from, int to) {
    return rw_vec3_subtract(canvas.quads.items[index].corners[to],
                            canvas.quads.items[index].corners[from]);
}

static void expect_near(rw_vec3 got, double x, double y, double z) {
    cr_expect_lt(rw_vec3_length(rw_vec3_subtract(got, (rw_vec3){x, y, z})), 1e-3,
                 "%g %g %g is not %g %g %g", got.x, got.y, got.z, x, y, z);
}

static rw_node jet(void) {
    return rw_world_find(set.world, "Jet");
}

Test(particles, by_default_one_rises_white_for_as_long_as_its_clip) {
    play(EFFECT("", BURST(1, 0.5)));
    cr_assert_eq(count_after(29), 1);
    expect_near(centre_of(0), 0, 29 / 60.0, 0);
    expect_near(side_of(0, 0, 3), 0.25, -0.25, 0);
    cr_expect_eq(canvas.quads.items[0].fill.color.g, 1);
    cr_expect_eq(count_after(1), 0);
    end();
}

Test(particles, gravity_and_drag_agree_with_small_steps) {
    play(EFFECT("lifetime: 2,",
                BURST(1, 2) "velocity: Const(Vec3((3.0, 5.0, 0.0))), gravity: 9.0, drag: 0.7"));
    rw_vec3 position = {0};
    rw_vec3 velocity = {3, 5, 0};
    for (int i = 0; i < 100000; i++) {
        position = rw_vec3_add(position, rw_vec3_times(velocity, 1e-5));
        velocity = rw_vec3_add(rw_vec3_times(velocity, 1 - 0.7e-5), (rw_vec3){0, -9e-5, 0});
    }
    cr_assert_eq(count_after(60), 1);
    expect_near(centre_of(0), position.x, position.y, 0);
    end();
}

Test(particles, curves_run_over_a_life) {
    play(EFFECT("lifetime: 2,",
                BURST(1, 2) "velocity: Curve((keys: [(t: 0.0, v: Vec3((0.0, 0.0, 0.0))), (t: 1.0, "
                            "v: Vec3((8.0, 0.0, 0.0)))])),"
                            "size: Curve((keys: [(t: 0.25, v: F32(1.0), interp: Bezier, out_tan: "
                            "4.0), (t: 0.75, v: F32(3.0))])),"
                            "color: Curve((keys: [(t: 0.0, v: Rgba((1.0, 0.0, 0.0, 1.0)), interp: "
                            "Step), (t: 0.4, v: Rgba((0.0, 1.0, 0.0, 1.0))),"
                            "(t: 0.8, v: Rgba((0.0, 0.0, 0.0, 0.2)))])), angular_velocity: "
                            "Const(Vec3((0.0, 0.0, 1.5707963)))"));
    cr_assert_eq(count_after(20), 1);
    cr_expect_eq(canvas.quads.items[0].fill.color.r, 1);
    cr_expect_float_eq(rw_vec3_length(side_of(0, 0, 1)), 1, 1e-5);
    cr_assert_eq(count_after(40), 1);
    expect_near(centre_of(0), 2, 0, 0);
    /* Halfway, a slope of 4 over a span of a half adds an eighth of 2. */
    expect_near(side_of(0, 0, 1), 0, 2.25, 0);
    cr_expect_float_eq(canvas.quads.items[0].fill.color.g, 0.75, 1e-5);
    cr_expect_float_eq(canvas.quads.items[0].fill.color.a, 0.8, 1e-5);
    end();
}

Test(particles, a_rate_is_even_across_loops_and_stops_when_told) {
    play(EFFECT("lifetime: 0.5, playback: Looping,", RATE(200, 0.5)));
    cr_expect_eq(count_after(6), 20);
    for (int i = 0; i < 20; i++)
        cr_expect_eq(count_after(31), 99 + (i % 3 != 2), "%d", i);
    studio_set(&set, "Jet", "particle_emitter", "{playing = false}");
    cr_expect_eq(count_after(15), 50);
    cr_expect_eq(count_after(15), 0);
    end();
}

Test(particles, an_effect_ends_its_particles_unless_it_persists) {
    play(EFFECT("lifetime: 0.5,", BURST(3, 1)));
    cr_expect_eq(count_after(29), 3);
    cr_expect_eq(count_after(1), 0);
    studio_set(&set, "Jet", "particle_emitter", "{playing = true}");
    cr_expect_eq(count_after(1), 3);
    end();
    play(EFFECT("lifetime: 0.5, end: Persist,", BURST(3, 1)));
    cr_expect_eq(count_after(40), 3);
    rw_node_destroy(set.world, jet());
    cr_expect_eq(count_after(19), 3);
    cr_expect_eq(count_after(1), 0);
    end();
}

Test(particles, pulses_repeat_a_burst) {
    play(EFFECT(
        "", "clips: [(start: 0.1, end: 0.9, emit: Burst(count: 5, pulses: 3, interval: 0.2))]"));
    static const uint32_t wanted[] = {0, 5, 5, 10, 10, 15, 15, 15};
    for (size_t i = 0; i < RW_COUNT(wanted); i++)
        cr_expect_eq(count_after(i ? 6 : 3), wanted[i], "%zu", i);
    end();
}

Test(particles, local_ones_ride_with_the_emitter_and_others_leave_an_even_trail) {
    play("(tracks: [(" BURST(1, 1) "), (space: World, inherit_velocity: 0.0," STILL RATE(240,
                                                                                         1) ")])");
    rw_node_set_transform(set.world, jet(),
                          &(rw_transform){{4, 0, 0}, {0, 0, 0.70710678f, 0.70710678f}, {2, 2, 2}});
    cr_assert_eq(count_after(1), 5);
    expect_near(centre_of(0), 4 - 2 / 60.0, 0, 0);
    expect_near(side_of(0, 0, 1), 0.5, 0, 0);
    for (uint32_t i = 0; i < 4; i++)
        expect_near(centre_of(1 + i), i, 0, 0);
    rw_node_teleport(set.world, jet(), (rw_vec3){100, 0, 0});
    cr_assert_eq(count_after(1), 9);
    expect_near(centre_of(5), 100, 0, 0);
    rw_node_set_active(set.world, jet(), false);
    cr_expect_eq(count_after(0), 0);
    rw_node_set_active(set.world, jet(), true);
    cr_expect_eq(count_after(1), 5);
    end();
}

Test(particles, each_birthplace_is_filled_evenly) {
    /* After a second at a metre a second: the mean, and the mean of the squares, of X, Y and Z. */
    static const struct {
        const char *shape;
        double mean_y, squares[3];
    } rows[] = {
        {"Edge(length: 6.0)", 1, {3, 1, 0}},
        {"Ring(radius: 1.0)", 0, {2, 0, 2}},
        {"Sphere(radius: 2.0, shell: true)", 0, {3, 3, 3}},
        {"Sphere(radius: 2.0)", 0, {6.4 / 3, 6.4 / 3, 6.4 / 3}},
        {"Cone(angle: 90.0, radius: 2.0)", 0.5, {4.0 / 3, 1.0 / 3, 4.0 / 3}},
    };
    for (size_t i = 0; i < RW_COUNT(rows); i++) {
        char effect[256];
        snprintf(effect, sizeof effect, EFFECT("lifetime: 2,", BURST(4000, 2) "shape: %s"),
                 rows[i].shape);
        if (i > 0)
            end();
        play(effect);
        cr_assert_eq(count_after(60), 4000);
        rw_vec3 sum = {0};
        rw_vec3 squares = {0};
        for (uint32_t j = 0; j < 4000; j++) {
            rw_vec3 at = centre_of(j);
            sum = rw_vec3_add(sum, at);
            squares = rw_vec3_add(squares, (rw_vec3){at.x * at.x, at.y * at.y, at.z * at.z});
            cr_assert(j == 0 || at.z >= centre_of(j - 1).z, "not from back to front");
        }
        const double *wanted = rows[i].squares;
        rw_vec3 miss = rw_vec3_subtract(rw_vec3_times(squares, 1 / 4000.0),
                                        (rw_vec3){wanted[0], wanted[1], wanted[2]});
        cr_expect_lt(rw_vec3_length(miss), 0.15, "%s", rows[i].shape);
        miss = rw_vec3_subtract(rw_vec3_times(sum, 1 / 4000.0), (rw_vec3){0, rows[i].mean_y, 0});
        cr_expect_lt(rw_vec3_length(miss), 0.1, "%s", rows[i].shape);
    }
    end();
}

static rw_vec3 scattered(uint64_t seed, int frames) {
    prepare(EFFECT("", RATE(50, 1) "blend: Additive, velocity: Range(Vec3((-9.0, 1.0, -9.0)), "
                                   "Vec3((9.0, 11.0, 9.0)))"));
    set.options.seed = seed;
    start();
    for (int i = 0; i < frames; i++)
        rw_engine_frame(set.engine, 0.5 / frames);
    cr_assert_eq(count_after(0), 25);
    return centre_of(7);
}

Test(particles, they_follow_from_the_seed_whatever_the_frame_rate) {
    rw_vec3 first = scattered(1, 30);
    end();
    expect_near(scattered(1, 7), first.x, first.y, first.z);
    end();
    cr_expect_gt(rw_vec3_length(rw_vec3_subtract(scattered(2, 30), first)), 0.1);
    end();
}

Test(particles, a_streak_lies_along_its_velocity_and_a_level_one_flat) {
    play("(tracks: [(orient: Velocity, stretch: 4.0, size: 1.0, velocity: (3.0, 4.0, 0.0)," BURST(
        1, 1) "),"
              "(orient: Horizontal, aspect: 2.0, size: 1.0," BURST(1, 1) ")])");
    cr_assert_eq(count_after(1), 2);
    expect_near(side_of(0, 2, 0), 2.4, 3.2, 0);
    expect_near(side_of(0, 0, 1), 0.8, -0.6, 0);
    expect_near(side_of(1, 2, 1), 2, 0, -1);
    end();
}

Test(particles, a_sheet_plays_over_a_life_and_thousands_take_one_draw_call) {
    play(EFFECT("", BURST(2000, 1) STILL
                "size: 2.0, render: Billboard(texture: Some(\"art/four.png\")),"
                "flipbook: Some((cols: 2, rows: 2, mode: OverLife))"));
    studio_wait(&set, 35);
    picture shot = studio_shoot(&set);
    expect_outline(shot, 70, 50, 90, 70, 0);
    expect_pixel(shot, 70, 50, 0, 0, 255, 0);
    cr_expect_eq(studio_draw_calls(&set), 2);
    end();
}

Test(particles, meshes_are_drawn_as_models) {
    sample_model triangle = {0};
    sample_add(&triangle, VEC3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    prepare(EFFECT(
        "",
        BURST(1, 1) "size: 2.0, color: (1.0, 0.0, 0.0), render: Mesh(asset_path: \"art/m.glb\")"));
    studio_write_model(
        &set, "m.glb", &triangle,
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'nodes': [{'mesh': 0}]");
    start();
    studio_wait(&set, 30);
    picture shot = studio_shoot(&set);
    expect_outline(shot, 80, 35, 100, 55, 0);
    cr_expect(shot.rows[50][85].r > 100 && shot.rows[50][85].g == 0);
    end();
}

Test(particles, the_older_form_plays_with_one_warning) {
    play("(tracks: [(clips: [(start: 0.0, end: 0.1)], bursts: [(t: 0.0, count: 4)],\nrate: 30.0, "
         "particle_lifetime: 0.5), (rate: 0.0)])");
    cr_expect_eq(count_after(20), 7);
    cr_expect_eq(set.log.warnings, 1);
    cr_expect_not_null(strstr(set.log.text, "a.vfx.ron:2:1: warning: `rate` on a track"), "%s",
                       set.log.text);
    set.log = (test_log){0};
    end();
}

Test(particles, each_fault_is_located_and_mending_it_starts_the_effect) {
    static const char *const faults[][2] = {
        {"[1]", "1:1: error: the file: expected named values"},
        {"(tracks: [", "a.vfx.ron:1:"},
        {"(format: 2)", "1:10: error: format: the file has format 2"},
        {"(lifetime: 0)", "1:12: error: lifetime: expected a number from 0.001"},
        {"(tracks: 3)", "1:10: error: tracks: expected a list"},
        {"(tracks: [3])", "1:11: error: tracks: expected named values"},
        {EFFECT("", "blend: Add"), "blend: expected one of Alpha, Additive,"},
        {EFFECT("", "size: Range(F32(1.0))"), "size: a Range has two ends"},
        {EFFECT("", "size: Const(Vec3((1, 2, 3)))"), "size: expected a number"},
        {EFFECT("", "size: Const(F32(inf))"), "size: expected"},
        {EFFECT("", "color: Const(Rgba((1, 2)))"), "color:"},
        {EFFECT("", "size: Curve((keys: [(t: 1, v: 1), (t: 0, v: 1)]))"),
         "t: expected a number from 1"},
        {EFFECT("", "clips: [(start: 2, end: 1)]"), "end: expected a number from 2"},
        {EFFECT("", RATE(1e30, 1)), "rate: expected a number from 0 to 1e+06"},
        {EFFECT("", "render: Mesh"), "a Mesh needs an `asset_path`"},
        {EFFECT("", "\nrender: Billboard(texture: \"no.png\")"),
         "a.vfx.ron:2:28: error: cannot load the image"},
    };
    play("(tracks: [])");
    for (size_t i = 0; i < RW_COUNT(faults); i++) {
        studio_write_text(&set, "a.vfx.ron", faults[i][0]);
        cr_expect_eq(count_after(15), 0);
        studio_expect_error(&set, faults[i][1]);
    }
    studio_write_text(&set, "a.vfx.ron", EFFECT("", BURST(2, 1)));
    cr_expect_eq(count_after(15), 2);
    end();
}

Test(particles, no_effect_passes_the_limit) {
    play(EFFECT("lifetime: 0.001, playback: Looping,",
                "clips: [(end: 9.0, emit: Burst(count: 1e6, pulses: 1e4, interval: 0.0))]"));
    studio_wait(&set, 2);
    cr_expect_eq(studio_counter(&set, "particles"), 1000000);
    end();
}
