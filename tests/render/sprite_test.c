#include "render/studio.h"

#include "modules/render/sprites/sprites.h"
#include "rowan/extend/buffer.h"
#include "rowan/extend/events.h"

#define FLAT "[lighting]; background = '#000000';" FROM_FRONT
#define FOUR "texture = 'art/four.png', pixels_per_unit = 1"
#define SHEET "texture = 'art/sheet.png', pixels_per_unit = 1, grid = [3, 2]"

static void open_with_art(studio *set, const char *scene) {
    studio_prepare(set);
    studio_write_image(set, "four.png", "rg/by");
    studio_write_image(set, "sheet.png", "rrggbb/rrggbb/yywwh./yyww.h");
    studio_start(set, scene);
}

static picture sprite_picture(const char *scene) {
    studio set;
    open_with_art(&set, scene);
    picture shot = studio_shoot(&set);
    studio_close(&set);
    return shot;
}

static int count_color(const picture *shot, pixel color) {
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        pixel at = shot->rows[i / WIDTH][i % WIDTH];
        count += at.r == color.r && at.g == color.g && at.b == color.b;
    }
    return count;
}

Test(sprite, it_is_centred_upright_and_unlit) {
    picture shot = sprite_picture(FLAT NODE "sprite = {" FOUR "}");
    expect_outline(shot, 70, 50, 90, 70, 0);
    expect_pixel(shot, 79, 59, 255, 0, 0, 0);
    expect_pixel(shot, 80, 59, 0, 255, 0, 0);
    expect_pixel(shot, 79, 60, 0, 0, 255, 0);
    expect_pixel(shot, 80, 60, 255, 255, 0, 0);
}

Test(sprite, flips_turn_about_the_pivot) {
    picture shot = sprite_picture(FLAT NODE "sprite = {" FOUR ", pivot = [0, 0]}" NODE
                                            "sprite = {" FOUR ", pivot = [0, 0], flip_x = true, "
                                            "flip_y = true}");
    expect_outline(shot, 60, 40, 100, 80, 0);
    expect_pixel(shot, 81, 58, 0, 0, 255, 0);
    expect_pixel(shot, 98, 41, 0, 255, 0, 0);
    expect_pixel(shot, 78, 61, 0, 0, 255, 0);
    expect_pixel(shot, 61, 78, 0, 255, 0, 0);
    expect_pixel(shot, 78, 78, 255, 0, 0, 0);
}

Test(sprite, pixel_art_keeps_even_texels_at_any_offset) {
    studio set;
    open_with_art(&set, FLAT NODE "name = 'Art'; sprite = {texture = 'art/four.png', "
                                  "pixels_per_unit = 5}");
    for (int eighths = 0; eighths < 8; eighths++) {
        rw_node_set_position(set.world, rw_world_find(set.world, "Art"),
                             (rw_vec3){eighths / 80.0, eighths / 80.0, 0});
        picture shot = studio_shoot(&set);
        cr_expect_eq(outline_of(&shot).area, 16, "at %d eighths", eighths);
        cr_expect_eq(count_color(&shot, (pixel){255, 0, 0}), 4, "at %d eighths", eighths);
        cr_expect_eq(count_color(&shot, (pixel){255, 255, 0}), 4, "at %d eighths", eighths);
    }
    studio_close(&set);
}

Test(sprite, a_frame_shows_none_of_its_neighbours) {
    picture shot = sprite_picture(FLAT NODE "position = [0.013, 0.027, 0]; scale = 3.3; "
                                            "rotation_degrees = [0, 0, 20]; sprite = {" SHEET
                                            ", frame = 1, filter = 'linear'}");
    cr_expect_gt(count_color(&shot, (pixel){0, 255, 0}), 60 * 60);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        cr_assert_eq(shot.rows[i / WIDTH][i % WIDTH].r + shot.rows[i / WIDTH][i % WIDTH].b, 0);
}

Test(sprite, a_region_is_cut_before_the_grid) {
    picture shot =
        sprite_picture(FLAT NODE "sprite = {texture = 'art/sheet.png', grid = [2, 1], "
                                 "pixels_per_unit = 1, region = [2, 0, 0, 1], frame = 3}");
    expect_outline(shot, 70, 55, 90, 65, 0);
    cr_expect_eq(count_color(&shot, (pixel){0, 0, 255}), 200);
}

Test(sprite, a_flat_scene_blends_in_srgb_and_a_solid_one_in_linear_light) {
#define HALF_WHITE NODE "color = '#ff8000'; sprite = {" SHEET ", frame = 5}"
    picture flat = sprite_picture(FLAT HALF_WHITE);
    expect_pixel(flat, 75, 55, 128, 64, 0, 1);
    expect_pixel(flat, 85, 55, 0, 0, 0, 0);
    picture solid = sprite_picture(FLAT HALF_WHITE NODE "position = [90, 0, 0]; shape = 'ball'");
    expect_pixel(solid, 75, 55, encoded(0.502), encoded(0.502 * 0.216), 0, 1);
    picture chosen = sprite_picture(
        "[lighting]; background = '#000000'; blending = 'linear'" FROM_FRONT HALF_WHITE);
    cr_expect_eq(count_differences(&solid, &chosen, 0), 0);
}

static void add_ball(studio *set) {
    rw_node ball = rw_node_create(set->world, rw_world_root(set->world), "Ball");
    rw_node_set_position(set->world, ball, (rw_vec3){90, 0, 0});
    studio_set(set, "Ball", "shape", "{kind = 'ball'}");
}

Test(sprite, what_is_spawned_or_destroyed_does_not_change_the_blending) {
    studio set;
    open_with_art(&set, FLAT HALF_WHITE);
    add_ball(&set);
    studio_wait(&set, 2);
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 75, 55, 128, 64, 0, 1);
    studio_close(&set);

    /* One that starts with a solid, and an empty one that its scripts fill. */
    for (int starts_empty = 0; starts_empty < 2; starts_empty++) {
        open_with_art(&set, starts_empty ? FLAT NODE "name = 'Hero'"
                                         : FLAT NODE "name = 'Hero'" NODE
                                                     "name = 'Ball'; shape = 'ball'");
        studio_wait(&set, 2);
        if (starts_empty)
            add_ball(&set);
        studio_wait(&set, 1);
        rw_node_destroy(set.world, rw_world_find(set.world, "Ball"));
        studio_set(&set, "Hero", "sprite", "{" SHEET ", frame = 5}");
        studio_wait(&set, 2);
        shot = studio_shoot(&set);
        expect_grey(shot, 75, 55, 0.502);
        studio_close(&set);
    }
}

Test(sprite, a_hidden_colour_leaves_no_fringe) {
    studio set;
    studio_prepare(&set);
    studio_write_image(&set, "edge.png", "r.");
    studio_start(&set,
                 FLAT NODE "scale = 400; sprite = {texture = 'art/edge.png', filter = 'linear'}");
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 80, 60, 124, 0, 0, 2);
    studio_close(&set);
}

Test(sprite, order_comes_first_then_depth_then_the_scene) {
    picture shot =
        picture_of(FLAT NODE "position = [-4, 0, -1]; color = '#ff0000'; shape2d = {order = 1}" NODE
                             "position = [-4, 0, 1]; color = '#0000ff'; shape2d = 'rect'" NODE
                             "position = [0, 0, 1]; color = '#ff0000'; shape2d = 'rect'" NODE
                             "position = [0, 0, 0]; color = '#0000ff'; shape2d = 'rect'" NODE
                             "position = [4, 0, 0]; id = 'first'" NODE
                             "position = [4, 0, 0]; color = '#ff0000'; shape2d = 'rect'" NODE
                             "parent = 'first'; color = '#0000ff'; shape2d = 'rect'");
    for (int x = 40; x <= 120; x += 40)
        expect_pixel(shot, x, 60, 255, 0, 0, 0);
}

Test(sprite, solids_hide_it_and_glass_is_sorted_with_it) {
    picture shot = picture_of(
        FLAT_LIGHT FROM_ABOVE NODE
        "rotation_degrees = [-90, 0, 0]; color = '#ff0000'; shape2d = {half_extents = [6, 1]}" NODE
        "position = [-4, 2, 0]; color = '#0000ff'; shape = 'plane'" NODE
        "position = [0, 2, 0]; color = [0, 0, 1, 0.5]; shape = 'plane'" NODE
        "position = [4, -2, 0]; color = [0, 0, 1, 0.5]; shape = 'plane'");
    expect_pixel(shot, 40, 60, 0, 0, 255, 1);
    expect_pixel(shot, 80, 60, encoded(0.5), 0, encoded(0.5), 1);
    expect_pixel(shot, 120, 60, 255, 0, 0, 0);
}

Test(sprite, a_circle_is_round_and_stretches_with_its_node) {
    picture shot =
        picture_of(FLAT NODE "scale = [2, 1, 1]; shape2d = {kind = 'circle', radius = 3}");
    expect_outline(shot, 20, 30, 140, 90, 0);
    double area = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            area += shot.rows[y][x].r / 255.0;
    }
    cr_expect_float_eq(area, RW_PI * 60 * 30, 15);
}

Test(sprite, a_camera_in_its_plane_sees_it) {
    picture shot = picture_of("[lighting]; background = '#000000'" NODE TEN_PIXELS NODE
                              "shape2d = 'rect'" NODE "position = [3, 0, 1]; shape2d = 'rect'");
    expect_outline(shot, 75, 55, 85, 65, 0);
}

Test(sprite, without_a_camera_a_flat_scene_is_framed_from_the_front) {
    picture shot = sprite_picture(
        "[lighting]; background = '#000000'" NODE "position = [1e7, 5, 0]; sprite = {" FOUR "}" NODE
        "position = [10000006, 5, -3]; shape2d = {half_extents = [1, 1]}");
    /* Eight metres fill the width, but for the margin of 15%. */
    expect_outline(shot, 10, 43, 150, 77, 1);
    expect_pixel(shot, 15, 50, 255, 0, 0, 0);
}

Test(sprite, two_images_by_turns_take_two_draw_calls_unless_they_overlap) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer scene = {.allocator = &allocator};
    rw_buffer_add_text(&scene, FLAT);
    for (int i = 0; i < 100; i++)
        rw_buffer_format(&scene, NODE "name = 'n%d'; position = [%d, %d, 0]; sprite = 'art/%s.png'",
                         i, i % 10 - 5, i / 10 - 5, i % 2 ? "four" : "sheet");
    studio set;
    open_with_art(&set, rw_buffer_text(&scene));
    rw_buffer_free(&scene);
    cr_expect_eq(studio_draw_calls(&set), 3);
    rw_node_set_position(set.world, rw_world_find(set.world, "n2"), (rw_vec3){-4, -5, 0});
    cr_expect_eq(studio_draw_calls(&set), 4);
    studio_close(&set);
}

Test(sprite, batching_keeps_the_order_around_a_large_one) {
    picture shot =
        sprite_picture(FLAT NODE "position = [-3, 0, 0]; sprite = {" FOUR "}" NODE
                                 "position = [0, 5, 0]; sprite = {" SHEET "}" NODE
                                 "color = '#00ffff'; shape2d = {half_extents = [7, 4]}" NODE
                                 "position = [3, 0, 0]; sprite = {" FOUR "}");
    expect_pixel(shot, 45, 55, 0, 255, 255, 0);
    expect_pixel(shot, 105, 55, 255, 0, 0, 0);
}

Test(sprite, a_missing_image_is_one_located_error_and_a_checker) {
    studio set;
    studio_open(&set, FLAT NODE "sprite = 'art/no.png'; scale = 4" NODE
                                "sprite = 'art/no.png'; scale = 4");
    studio_expect_error(&set, "main.toml:10:10: error: cannot load the image 'art/no.png'");
    picture shot = studio_shoot(&set);
    cr_expect_eq(count_color(&shot, (pixel){255, 0, 255}), 800);
    studio_close(&set);
}

static int64_t frame_of(studio *set) {
    const rw_sprite *sprite = rw_node_get(set->world, rw_world_find(set->world, "Hero"),
                                          rw_component_find(set->world, "sprite"));
    return sprite->frame;
}

Test(flipbook, it_steps_on_the_beat_and_loops_over_the_sheet) {
    studio set;
    open_with_art(&set, NODE "name = 'Hero'; flipbook = 10; sprite = {" SHEET "}");
    for (int frame = 1; frame <= 400; frame++) {
        studio_wait(&set, 1);
        cr_assert_eq(frame_of(&set), frame / 6 % 6, "in frame %d", frame);
    }
    studio_set(&set, "Hero", "flipbook", "{playing = false}");
    studio_wait(&set, 9);
    cr_expect_eq(frame_of(&set), 400 / 6 % 6);
    studio_close(&set);
}

Test(flipbook, a_new_range_restarts_it_and_one_that_ends_says_so_once) {
    static const int64_t wanted[] = {4, 3, 3, 2, 2, 2, 2, 2};
    studio set;
    open_with_art(&set, NODE "name = 'Hero'; flipbook = 30; sprite = {" SHEET "}");
    studio_wait(&set, 3);
    studio_set(&set, "Hero", "flipbook", "{first = 4, last = 2, looped = false}");
    for (size_t i = 0; i < RW_COUNT(wanted); i++) {
        studio_wait(&set, 1);
        cr_expect_eq(frame_of(&set), wanted[i], "in frame %zu", i);
        uint32_t count;
        rw_events_current(set.engine, &count);
        cr_expect_eq(count, i == 5, "in frame %zu", i);
    }
    studio_close(&set);
}
