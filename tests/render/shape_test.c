#include "render/studio.h"

#include "core/base/maths.h"
#include "rowan/extend/buffer.h"

/* A sun from the right, and no other light: see side_lit. */
#define SIDE_LIGHT                                                                                 \
    "[lighting]; background = '#000000'; ambient_intensity = 0; directional_intensity = 1;"        \
    "directional_color = '#ffffff'; directional_direction = [-1, 0, 0];"

/* A white surface that is seen from the front shows the X of its normal, and a highlight. */
static double side_lit(double x, double z) {
    rw_vec3 normal = rw_vec3_normalized((rw_vec3){x, 0, z});
    return normal.x + highlight(normal, (rw_vec3){0, 0, 1}, (rw_vec3){1, 0, 0});
}

Test(shape, a_cuboid_takes_its_extents_and_the_nodes_scale) {
    picture shot = picture_of(FLAT_LIGHT FROM_FRONT NODE
                              "scale = [2, 1, 1]; shape3d = {half_extents = [2, 3, 1]}");
    expect_outline(shot, 40, 30, 120, 90, 0);
    cr_expect_eq(outline_of(&shot).area, 80 * 60);
}

Test(shape, a_ball_is_round) {
    picture shot = picture_of(FLAT_LIGHT FROM_FRONT NODE "shape = {source = 'sphere', r = 5}");
    expect_outline(shot, 30, 10, 130, 110, 0);
    cr_expect_float_eq(outline_of(&shot).area, RW_PI * 50 * 50, 150);
}

Test(shape, few_rings_and_slices_are_kept) {
    picture shot = picture_of(FLAT_LIGHT FROM_FRONT NODE
                              "shape = {kind = 'ball', radius = 5, rings = 2, slices = 4}");
    cr_expect_float_eq(outline_of(&shot).area, 100 * 100 / 2.0, 150);
}

Test(shape, a_capsule_has_round_ends_at_any_height) {
    static const struct {
        int height, rings, drawn_height;
    } cases[] = {{10, 24, 100}, {6, 23, 60}, {1, 24, 40}};
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        picture shot = picture_of(FLAT_LIGHT FROM_FRONT NODE
                                  "shape = {kind = 'capsule', r = 2, h = %d, rings = %d}",
                                  cases[i].height, cases[i].rings);
        int height = cases[i].drawn_height;
        expect_outline(shot, 60, 60 - height / 2, 100, 60 + height / 2, 0);
        cr_expect_float_eq(outline_of(&shot).area, RW_PI * 20 * 20 + 40 * (height - 40), 70);
    }
}

Test(shape, a_capsule_is_shaded_as_a_cylinder_and_two_half_balls) {
    picture shot =
        picture_of(SIDE_LIGHT FROM_FRONT NODE "shape = {kind = 'capsule', r = 3, h = 12}");
    expect_grey(shot, 89, 60, 9.5 / 30);
    expect_grey(shot, 89, 10, 9.5 / 30);
    expect_grey(shot, 89, 109, 9.5 / 30);
}

Test(shape, a_plane_is_lit_on_whichever_side_is_seen) {
    for (int turn = 0; turn <= 180; turn += 180) {
        picture shot = picture_of(FLAT_LIGHT FROM_ABOVE NODE
                                  "rotation_degrees = [%d, 0, 0]; color = '#336699';"
                                  "shape = {kind = 'plane', half_extents = [4, 9, 2]}",
                                  turn);
        expect_outline(shot, 40, 40, 120, 80, 0);
        expect_pixel(shot, 80, 60, 0x33, 0x66, 0x99, 0);
    }
}

Test(shape, every_colour_survives_the_round_trip) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer scene = {.allocator = &allocator};
    for (int value = 0; value < 256; value++)
        rw_buffer_format(&scene,
                         NODE "position = [%g, 0, %g]; color = '#%02x%02x00';"
                              "shape = {kind = 'plane', half_extents = [0.25, 0, 0.25]}",
                         value % 16 * 0.5 - 3.75, (value >> 4) * 0.5 - 3.75, value, 255 - value);
    picture shot = picture_of(FLAT_LIGHT FROM_ABOVE "%s", rw_buffer_text(&scene));
    rw_buffer_free(&scene);
    for (int value = 0; value < 256; value++)
        expect_pixel(shot, 42 + value % 16 * 5, 22 + value / 16 * 5, value, 255 - value, 0, 0);
}

Test(shape, edges_are_smoothed_in_linear_light) {
    picture shot = picture_of(FLAT_LIGHT FROM_ABOVE NODE
                              "shape = {kind = 'plane', half_extents = [2.05, 0, 2]}");
    expect_grey(shot, 99, 60, 1);
    expect_grey(shot, 100, 60, 0.5);
    expect_grey(shot, 101, 60, 0);
}

Test(shape, normals_follow_uneven_scale) {
    picture shot = picture_of(SIDE_LIGHT FROM_FRONT NODE
                              "scale = [6, 2, 2]; shape = {kind = 'ball', radius = 1}");
    /* The gradient of (x/6)^2 + (z/2)^2, at x = 4.05. */
    double x = 4.05;
    double z = 2 * sqrt(1 - x * x / 36);
    expect_grey(shot, 120, 60, side_lit(x / 36, z / 4));
}

Test(shape, normals_follow_shear) {
    /* Turned 45 degrees and then stretched along X, a face's normal (1, 0, 1) becomes (1/3, 0, 1).
     */
    picture shot =
        picture_of(SIDE_LIGHT FROM_FRONT NODE "name = 'Wide'; scale = [3, 1, 1]" NODE
                                              "parent = 'Wide'; rotation_degrees = [0, 45, 0];"
                                              "shape = {half_extents = [1, 1, 1]}");
    expect_grey(shot, 100, 60, side_lit(1, 3));
    expect_outline(shot, 80, 50, 123, 70, 1);
}

Test(shape, mirrored_shapes_show_their_outsides) {
    static const char *const scales[] = {"-2, 2, 2", "2, -2, 2", "-2, -2, 2", "-2, -2, -2"};
    static const char scene[] =
        FROM_ABOVE FLOOR NODE "position = [-4, 2, 0]; rotation_degrees = [20, 30, 0];"
                              "scale = [%s]; shape = 'cuboid'" NODE
                              "position = [0, 3, 3]; scale = [%s]; shape = 'capsule'" NODE
                              "position = [3, 2, 0]; scale = [%s]; shape = 'plane'" NODE
                              "position = [0, 2, -3]; scale = [2, 2, 2]; shape = 'ball'";
    picture plain = picture_of(scene, "2, 2, 2", "2, 2, 2", "2, 2, 2");
    for (size_t i = 0; i < RW_COUNT(scales); i++) {
        picture mirrored = picture_of(scene, scales[i], scales[i], scales[i]);
        /* A mirror flips the diagonals of a capsule's quads, which shows faintly at its rim. */
        cr_expect_eq(count_differences(&plain, &mirrored, 16), 0, "%s", scales[i]);
    }
}

Test(shape, zero_scale_flattens_or_hides) {
    picture shot = picture_of(FLAT_LIGHT FROM_ABOVE NODE
                              "position = [-4, 0, 0]; scale = [4, 0, 4]; shape = 'cuboid'" NODE
                              "position = [4, 0, 0]; scale = [4, 0, 4]; shape = 'ball'" NODE
                              "scale = [0, 0, 0]; shape = 'capsule'" NODE
                              "scale = [0, 0, 4]; shape = 'cuboid'" NODE
                              "shape = {kind = 'capsule', radius = 0}" NODE
                              "scale = [1e30, 1, 1]; shape = {kind = 'ball', radius = 1e30}");
    expect_grey(shot, 40, 60, 1);
    expect_grey(shot, 120, 60, 1);
    expect_grey(shot, 80, 60, 0);
    expect_outline(shot, 20, 40, 140, 80, 0);
}

Test(shape, what_takes_no_part_is_not_drawn) {
    picture shot =
        picture_of(FLAT_LIGHT FROM_ABOVE NODE
                   "name = 'Off'; active = false; shape = 'ball'" NODE
                   "parent = 'Off'; position = [-2, 0, 0]; shape = 'ball'" NODE
                   "position = [-4, 0, 0]; shape = {enabled = false}" NODE
                   "position = [-6, 0, 0]; shape = 'ball'; color = '#ffffff00'" NODE
                   "name = 'Hidden'; position = [2, 0, 0]; shape = {visible = false}" NODE
                   "parent = 'Hidden'; position = [2, 0, 0]; shape = 'cuboid';"
                   "color = {rgba = '#ff0000', enabled = false}");
    expect_outline(shot, 115, 55, 125, 65, 0);
    expect_grey(shot, 120, 60, 1);
}

Test(shape, transparent_ones_blend_from_back_to_front) {
    static const char *const layers[] = {
        "position = [0, 3, 0]; color = [1, 0, 0, 0.5]; shape = 'plane'",
        "position = [0, 2, 0]; color = [0, 1, 0, 0.5]; shape = 'cuboid'",
        "position = [0, 1, 0]; color = [0, 0, 1]; shape = 'plane'",
        "position = [0, 0, 0]; color = [1, 1, 1, 0.5]; shape = 'plane'",
    };
    for (size_t first = 0; first < RW_COUNT(layers); first++) {
        picture shot =
            picture_of(FLAT_LIGHT FROM_ABOVE NODE "%s" NODE "%s" NODE "%s" NODE "%s", layers[first],
                       layers[(first + 1) % 4], layers[(first + 2) % 4], layers[(first + 3) % 4]);
        expect_pixel(shot, 80, 60, encoded(0.5), encoded(0.25), encoded(0.25), 1);
    }
}

Test(shape, one_that_reaches_in_from_off_the_screen_is_drawn) {
    picture shot = picture_of(FLAT_LIGHT NODE
                              "camera = {fov = 90}" NODE
                              "position = [107, 0, -6]; rotation_degrees = [0, 0, 90];"
                              "shape = {kind = 'plane', facing = 'z', half_extents = [1, 100, 0]}");
    expect_outline(shot, 150, 50, WIDTH, 70, 0);
}
