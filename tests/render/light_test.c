#include "render/studio.h"

#include "core/base/maths.h"
#include "rowan/extend/buffer.h"

#define SUN                                                                                        \
    "[lighting]; background = '#000000'; ambient_color = '#ffffff'; ambient_intensity = 0.1;"      \
    "directional_color = '#ffffff'; directional_intensity = 1; directional_direction = [1, -1, "   \
    "0];"

static const double in_shade = 0.1;
static const double in_sun = 0.1 + 0.70711;

/* The floor under the middle of a pixel, seen from above, in the light of a lamp over the origin.
 */
static double lamp_light(int x, double height, double range) {
    rw_vec3 up = {0, 1, 0};
    rw_vec3 to_lamp = {(80 - x - 0.5) / 10, height, 0};
    double distance = rw_vec3_length(to_lamp);
    return pow(1 - distance / range, 2) *
           (height / distance + highlight(up, up, rw_vec3_normalized(to_lamp)));
}

Test(light, ambient_is_full_from_above_and_half_from_below) {
    picture shot = picture_of(FLAT_LIGHT FROM_FRONT NODE "shape = {kind = 'ball', radius = 5}");
    expect_grey(shot, 80, 20, 0.75 + 0.25 * 39.5 / 50);
    expect_grey(shot, 80, 60, 0.75);
    expect_grey(shot, 80, 99, 0.75 - 0.25 * 39.5 / 50);
}

Test(light, colours_multiply_in_linear_light) {
    picture shot = picture_of("[lighting]; directional_intensity = 0; ambient_intensity = 0.5;"
                              "ambient_color = '#ff8000'" FROM_ABOVE FLOOR "color = '#80ffff'");
    double half_grey = 0.21586;
    expect_pixel(shot, 80, 60, encoded(half_grey / 2), encoded(half_grey / 2), 0, 1);
}

Test(light, a_point_light_fades_to_nothing_at_its_range) {
    picture shot = picture_of(NO_LIGHT FROM_ABOVE FLOOR NODE
                              "position = [0, 2, 0]; light = {intensity = 2, range = 7}");
    for (int x = 100; x <= 140; x += 10)
        expect_grey(shot, x, 60, 2 * lamp_light(x, 2, 7));
    expect_grey(shot, 150, 60, 0);
}

Test(light, a_spot_light_stays_inside_its_cone) {
    picture shot = picture_of(NO_LIGHT FROM_ABOVE FLOOR NODE
                              "position = [0, 3, 0]; rotation_degrees = [-90, 0, 0];"
                              "light = {kind = 'spot', angle = 120, range = 20}");
    expect_grey(shot, 106, 60, lamp_light(106, 3, 20));
    /* The cone meets the floor at 3 * tan(60 degrees) = 5.2 m. */
    expect_outline(shot, 28, 8, 132, 112, 1);
}

Test(light, a_directional_light_shines_along_its_node_from_anywhere) {
    picture shot = picture_of(NO_LIGHT FROM_ABOVE FLOOR NODE
                              "position = [0, -5000, 0]; rotation_degrees = [-30, 0, 0];"
                              "light = {kind = 'Dir', color = '#00ff00'}" NODE
                              "rotation_degrees = [30, 0, 0]; light = 'directional'");
    expect_pixel(shot, 5, 5, 0, encoded(0.5), 0, 1);
    expect_pixel(shot, 150, 110, 0, encoded(0.5), 0, 1);
}

Test(light, a_highlight_lies_where_the_light_is_mirrored) {
    picture shot = picture_of(NO_LIGHT FROM_FRONT NODE
                              "light = 'directional'" NODE
                              "shape = {kind = 'ball', radius = 5}; color = '#000000'");
    rw_vec3 front = {0, 0, 1};
    expect_grey(shot, 80, 60, highlight(front, front, front));
    expect_grey(shot, 110, 60, highlight((rw_vec3){0.61, 0, sqrt(1 - 0.61 * 0.61)}, front, front));
}

Test(light, lights_that_take_no_part_are_dark) {
    picture shot = picture_of(NO_LIGHT FROM_ABOVE FLOOR NODE
                              "position = [0, 1, 0]; active = false; light = 'point'" NODE
                              "position = [0, 1, 0]; light = {enabled = false}" NODE
                              "position = [0, 1, 0]; light = {range = 0}");
    cr_expect_eq(outline_of(&shot).area, 0);
}

Test(light, past_the_limit_the_most_relevant_are_kept) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer crowd = {.allocator = &allocator};
    for (int i = 0; i < 100; i++) {
        rw_buffer_add_text(&crowd, NODE "position = [500, 1, 0]; light = {intensity = 900}");
        rw_buffer_add_text(&crowd, NODE "position = [0, 2, 0];"
                                        "light = {color = '#ff0000', intensity = 0.01, range = 7}");
    }
    picture shot = picture_of(NO_LIGHT FROM_ABOVE FLOOR "%s" NODE "position = [0, 2, 0];"
                                                        "light = {color = '#00ff00', range = 7}",
                              rw_buffer_text(&crowd));
    rw_buffer_free(&crowd);
    double one = lamp_light(100, 2, 7);
    expect_pixel(shot, 100, 60, encoded(63 * 0.01 * one), encoded(one), 0, 0);
}

Test(shadow, falls_along_the_suns_light) {
    picture shot = picture_of(SUN FROM_ABOVE FLOOR NODE
                              "position = [-2, 5, 0]; shape = {half_extents = [1, 1, 1]}");
    /* The box spans x = -3..-1 at heights of 4..6, so its shadow spans x = 1..5. */
    expect_grey(shot, 87, 60, in_sun);
    expect_grey(shot, 92, 60, in_shade);
    expect_grey(shot, 127, 60, in_shade);
    expect_grey(shot, 132, 60, in_sun);
    expect_grey(shot, 110, 47, in_sun);
    expect_grey(shot, 60, 60, in_sun);
}

Test(shadow, is_that_of_the_brightest_directional_light) {
#define LAMP_AND_BOX                                                                               \
    FROM_ABOVE FLOOR NODE "position = [0, 3, 0]; shape = 'cuboid'" NODE                            \
                          "rotation_degrees = [-45, 0, 0]; light = {kind = 'Dir', color = "        \
                          "'#00ff00', intensity = %g}"
    picture shot = picture_of(NO_LIGHT LAMP_AND_BOX, 0.5);
    expect_pixel(shot, 80, 30, 0, 0, 0, 0);
    expect_pixel(shot, 110, 60, 0, encoded(0.5 * 0.72), 0, 2);
    shot = picture_of(SUN LAMP_AND_BOX, 0.5);
    expect_pixel(shot, 110, 60, encoded(in_shade), encoded(in_shade + 0.5 * 0.72),
                 encoded(in_shade), 2);
    shot = picture_of(SUN LAMP_AND_BOX, 4.0);
    expect_grey(shot, 80, 30, in_sun + 0.01);
    expect_pixel(shot, 110, 60, encoded(in_sun + 0.01), 255, encoded(in_sun + 0.01), 2);
}

Test(shadow, comes_from_far_outside_the_view) {
    picture shot = picture_of(SUN FROM_ABOVE FLOOR NODE
                              "position = [-3000, 3000, 0]; shape = {kind = 'ball', radius = 2}");
    expect_grey(shot, 80, 60, in_shade);
    expect_grey(shot, 80, 85, in_sun);
}

Test(shadow, can_be_turned_off_for_a_shape) {
    picture bare = picture_of(SUN FROM_ABOVE FLOOR);
    picture shot = picture_of(SUN FROM_ABOVE FLOOR NODE
                              "position = [-30, 30, -2]; shape = {cast_shadow = false}" NODE
                              "position = [-30, 30, 0]; shape = {visible = false}" NODE
                              "position = [-30, 30, 2]; shape = 'ball'; color = [1, 1, 1, 0.2]");
    cr_expect_eq(count_differences(&bare, &shot, 0), 0);
}

Test(shadow, reaches_through_every_cascade) {
    static const int heights[] = {3, 7, 15, 21, 50, 63, 160};
    for (size_t i = 0; i < RW_COUNT(heights); i++) {
        /* The roof is off the screen, and its shadow covers x < 0. */
        picture shot =
            picture_of(SUN NODE "position = [0, %d, 0]; rotation_degrees = [-90, 0, 0];"
                                "camera = 'perspective'" NODE
                                "shape = {kind = 'plane', half_extents = [500, 0, 500]}" NODE
                                "position = [-1000, 500, 0];"
                                "shape = {kind = 'plane', half_extents = [500, 0, 500]}",
                       heights[i]);
        expect_grey(shot, 0, 0, in_shade);
        expect_grey(shot, 76, 60, in_shade);
        expect_grey(shot, 84, 60, in_sun);
        expect_grey(shot, 0, HEIGHT - 1, in_shade);
    }
}

Test(shadow, a_surface_does_not_shadow_itself) {
    static const char *const suns[] = {"0, -1, 0", "1, -1, 0.3", "1, -0.1, 0.7"};
    static const char scene[] =
        "[lighting]; directional_direction = [%s]" NODE
        "position = [0, 4, 9]; rotation_degrees = [-20, 0, 0]; camera = 'perspective'" NODE
        "shape = {kind = '%s', half_extents = [300, 1, 300], radius = 3, cast_shadow = %s}";
    for (size_t i = 0; i < 2 * RW_COUNT(suns); i++) {
        const char *kind = i % 2 ? "ball" : "cuboid";
        picture casting = picture_of(scene, suns[i / 2], kind, "true");
        picture plain = picture_of(scene, suns[i / 2], kind, "false");
        cr_expect_eq(count_differences(&casting, &plain, 2), 0, "%s, %s", kind, suns[i / 2]);
    }
}

Test(shadow, has_soft_edges_that_stand_still_while_the_camera_moves) {
    /* At 90 degrees and 6 m up, a step of 0.1 m moves the floor by exactly one pixel. */
    studio set;
    studio_open(&set, SUN NODE "name = 'Eye'; position = [0, 6, 0]; rotation_degrees = [-90, 0, 0];"
                               "camera = {fov = 90}" FLOOR NODE
                               "position = [-30, 30, 0]; rotation_degrees = [10, 20, 30];"
                               "scale = [4, 4, 4]; shape = 'cuboid'");
    picture before = studio_shoot(&set);
    rw_node_set_position(set.world, rw_world_find(set.world, "Eye"), (rw_vec3){0.1, 6, 0.1});
    picture after = studio_shoot(&set);
    studio_close(&set);
    int half_lit = 0;
    int changed = 0;
    for (int y = 0; y < HEIGHT - 1; y++) {
        for (int x = 0; x < WIDTH - 1; x++) {
            int level = after.rows[y][x].g;
            half_lit += level > encoded(in_shade) + 20 && level < encoded(in_sun) - 20;
            changed += abs(level - before.rows[y + 1][x + 1].g) > 2;
        }
    }
    cr_expect_gt(half_lit, 100);
    cr_expect_eq(changed, 0);
}
