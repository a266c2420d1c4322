#include "render/studio.h"

#define SQUARE "shape = {kind = 'plane', facing = 'z', half_extents = [1, 1, 0]};"

Test(camera, orthographic_shows_its_size_whatever_the_depth) {
    picture shot = picture_of(FLAT_LIGHT FROM_FRONT NODE "position = [3, 2, -70];" SQUARE);
    expect_outline(shot, 100, 30, 120, 50, 0);
}

Test(camera, perspective_divides_by_depth) {
    /* At 90 degrees, 6 m away, the 120 rows span 12 m; at 12 m away they span 24 m. */
    for (int depth = 6; depth <= 12; depth += 6) {
        picture shot = picture_of(
            FLAT_LIGHT NODE "camera = {fov = 90}" NODE "position = [3, -2, -%d];" SQUARE, depth);
        int metre = 60 / depth;
        expect_outline(shot, 80 + 2 * metre, 60 + metre, 80 + 4 * metre, 60 + 3 * metre, 0);
    }
}

Test(camera, turns_with_its_node_and_ignores_scale) {
    picture shot = picture_of(FLAT_LIGHT NODE "position = [0, 0, -20]; scale = [-3, 0.5, 7];"
                                              "rotation_degrees = [0, 180, 0];" TEN_PIXELS NODE
                                              "position = [3, 2, 0];" SQUARE);
    expect_outline(shot, 40, 30, 60, 50, 0);
}

Test(camera, clips_at_near_and_far) {
    static const char *const kinds[] = {"perspective", "orthographic"};
    for (size_t i = 0; i < RW_COUNT(kinds); i++) {
        /* One long floor, seen at depths of 6 to 12 m alone. */
        picture shot = picture_of(
            FLAT_LIGHT NODE "camera = {kind = '%s', fov = 90, size = 12, near = 6, far = 12}" NODE
                            "position = [0, 0, -12]; rotation_degrees = [45, 0, 0];"
                            "shape = {kind = 'plane', half_extents = [50, 0, 50]}",
            kinds[i]);
        expect_outline(shot, 0, 60, WIDTH, HEIGHT, 1);
    }
    picture shot =
        picture_of(FLAT_LIGHT NODE "camera = {near = 6}" NODE "position = [0, 0, -5.9];" SQUARE);
    cr_expect_eq(outline_of(&shot).area, 0);
}

Test(camera, the_first_active_one_in_scene_order_draws) {
    studio set;
    studio_open(&set,
                NODE "camera = {active = false, clear = '#010000'}" NODE
                     "active = false; camera = {clear = '#020000'}" NODE
                     "camera = {enabled = false, clear = '#030000'}" NODE "name = 'Rig'" NODE
                     "name = 'Last'; camera = {clear = '#060000'}" NODE
                     "name = 'Outer'; parent = 'Rig'; camera = {clear = '#040000'};"
                     "color = '#ffffff'" NODE "parent = 'Outer'; camera = {clear = '#050000'}");
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 0, 0, 4, 0, 0, 0);
    rw_node_move_before(set.world, rw_world_find(set.world, "Rig"), (rw_node){0});
    shot = studio_shoot(&set);
    expect_pixel(shot, 0, 0, 6, 0, 0, 0);
    studio_close(&set);
}

Test(camera, the_background_is_exact_and_clear_lies_over_it) {
    picture shot = picture_of("[lighting]; background = '#101820'" FROM_FRONT);
    expect_pixel(shot, 0, 0, 0x10, 0x18, 0x20, 0);
    expect_pixel(shot, WIDTH - 1, HEIGHT - 1, 0x10, 0x18, 0x20, 0);
    shot =
        picture_of("[lighting]; background = '#ff0000'" NODE "camera = {clear = [0, 0, 1, 0.25]}");
    expect_pixel(shot, 0, 0, encoded(0.75), 0, encoded(0.25), 1);
}

Test(camera, without_one_the_whole_scene_is_seen_from_the_diagonal) {
    picture shot = picture_of(FLAT_LIGHT NODE "position = [104, 0, 0]; color = '#ff0000';"
                                              "shape = {half_extents = [2, 2, 2]}" NODE
                                              "position = [100, 0, 4]; color = '#0000ff';"
                                              "shape = {half_extents = [2, 2, 2]}" NODE
                                              "position = [900, 0, 0]; shape = {visible = false}");
    outline seen = outline_of(&shot);
    cr_expect(seen.left > 0 && seen.top > 0 && seen.right < WIDTH && seen.bottom < HEIGHT);
    cr_expect_gt(seen.right - seen.left, WIDTH * 3 / 4);
    cr_expect_leq(abs(seen.left - (WIDTH - seen.right)), 1, "the two boxes stand alike");
    cr_expect_leq(abs(seen.top - (HEIGHT - seen.bottom)), 2);
    /* The tops are seen, with +X to the right and +Z to the left. */
    expect_pixel(shot, (80 + seen.right) / 2, seen.top + 12, 255, 0, 0, 0);
    expect_pixel(shot, (80 + seen.left) / 2, seen.top + 12, 0, 0, 255, 0);
}

Test(camera, an_empty_scene_is_its_background) {
    picture shot = picture_of("[lighting]; background = '#336699'");
    expect_pixel(shot, 80, 60, 0x33, 0x66, 0x99, 0);
}

Test(camera, a_scene_far_from_the_origin_draws_as_it_does_there) {
    static const char *const cameras[] = {"camera = 'perspective'", TEN_PIXELS, ""};
    static const char scene[] =
        NODE "name = 'All'; position = [%d, 0, -%d]" NODE
             "parent = 'All'; position = [0.3, 3.1, 6.7]; rotation_degrees = [-25, 5, 0]; %s" NODE
             "parent = 'All'; shape = {kind = 'plane', half_extents = [6, 0, 6]}" NODE
             "parent = 'All'; position = [-1.27, 1, 0.4]; shape = 'capsule'; color = '#ff8000'" NODE
             "parent = 'All'; position = [1.13, 1, 0]; rotation_degrees = [10, 20, 30];"
             "shape = 'cuboid'" NODE
             "parent = 'All'; position = [0.4, 0.6, 2.2]; light = {color = '#0000ff', range = 4}";
    for (size_t i = 0; i < RW_COUNT(cameras); i++) {
        picture here = picture_of(scene, 0, 0, cameras[i]);
        picture there = picture_of(scene, 10000000, 10000000, cameras[i]);
        picture empty = picture_of("%s", "");
        cr_expect_gt(count_differences(&here, &empty, 8), WIDTH * HEIGHT / 8);
        cr_expect_eq(count_differences(&here, &there, 1), 0, "%s", cameras[i]);
    }
}
