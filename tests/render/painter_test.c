/* What plugins draw through rowan/extend/canvas.h. */
#include "render/studio.h"

#include "rowan/extend/canvas.h"
#include "rowan/extend/engine.h"

#define FLAT "[lighting]; background = '#000000';" FROM_FRONT

static const rw_affine front = {.x_axis.x = 1, .y_axis.y = 1, .z_axis.z = 1};
static const rw_color white = {1, 1, 1, 1};
static const uint8_t four_texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255};

static picture painted(const char *scene, rw_painter painter) {
    studio set;
    studio_open(&set, scene);
    rw_image image = {.pixels = four_texels, .width = 2, .height = 2};
    rw_image_mark_changed(rw_engine_assets(set.engine), &image);
    painter.user = painter.user ? painter.user : &image;
    cr_assert_eq(rw_drawing_add_painter(set.engine, &painter), RW_OK);
    picture shot = studio_shoot(&set);
    studio_close(&set);
    return shot;
}

static void paint_every_flip(rw_canvas *canvas, void *image) {
    for (uint8_t flips = 0; flips < 8; flips++)
        rw_canvas_add_rect(canvas, &front, (rw_rect){{2 * flips - 8, -1}, {2 * flips - 6, 1}},
                           &(rw_fill){.image = image, .color = white, .flips = flips});
}

Test(painter, flips_are_those_of_tiled) {
    /* The quarter that is red, and the one that is green, counted row by row. */
    static const int quarters[8][2] = {{0, 1}, {1, 0}, {2, 3}, {3, 2},
                                       {0, 2}, {1, 3}, {2, 0}, {3, 1}};
    picture shot = painted(FLAT, (rw_painter){.paint_world = paint_every_flip});
    for (int flips = 0; flips < 8; flips++) {
        const int *at = quarters[flips];
        expect_pixel(shot, 20 * flips + 5 + at[0] % 2 * 10, 55 + at[0] / 2 * 10, 255, 0, 0, 0);
        expect_pixel(shot, 20 * flips + 5 + at[1] % 2 * 10, 55 + at[1] / 2 * 10, 0, 255, 0, 0);
    }
}

static void paint_tiles(rw_canvas *canvas, void *image) {
    const rw_affine tilted = {{0.013, 0, 0}, {0.31f, 0.11f, 0}, {-0.11f, 0.31f, 0}, {0, 0, 1}};
    rw_rect seen = {{-1e6, -1e6}, {1e6, 1e6}};
    cr_assert(rw_canvas_visible_part(canvas, &tilted, &seen));
    for (int y = (int)floor(seen.low.y); y < seen.high.y; y++) {
        for (int x = (int)floor(seen.low.x); x < seen.high.x; x++) {
            rw_fill fill = {
                image, {{1, 0}, {2, 1}}, {1, 1, 1, 0.5f}, .filter = canvas->view.orthographic};
            rw_canvas_add_rect(canvas, &tilted, (rw_rect){{x, y}, {x + 1, y + 1}}, &fill);
        }
    }
}

Test(painter, tiles_over_the_visible_part_cover_each_pixel_once) {
    static const char *const scenes[] = {FLAT, "[lighting]; background = '#000000'" NODE
                                               "position = [3, 1, 7]; camera = {};"
                                               "rotation_degrees = [20, 10, 0]"};
    for (size_t i = 0; i < RW_COUNT(scenes); i++) {
        picture shot = painted(scenes[i], (rw_painter){.paint_world = paint_tiles});
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            pixel got = shot.rows[at / WIDTH][at % WIDTH];
            cr_assert(got.r == 0 && got.g >= 127 && got.g <= 128 && got.b == 0, "%zu: %d", i, at);
        }
    }
}

static void note_visible_part(rw_canvas *canvas, void *rect) {
    cr_expect(rw_canvas_visible_part(canvas, &front, rect));
    cr_expect_not(rw_canvas_visible_part(canvas, &front, &(rw_rect){{8.1, 0}, {9, 1}}));
}

Test(painter, the_visible_part_is_no_more_than_the_view) {
    rw_rect rect = {{-100, -2}, {100, 100}};
    painted(FLAT, (rw_painter){.paint_world = note_visible_part, .user = &rect});
    cr_expect_lt(fabs(rect.low.x + 8) + fabs(rect.low.y + 2), 1e-9);
    cr_expect_lt(fabs(rect.high.x - 8) + fabs(rect.high.y - 6), 1e-9);
}

static void paint_every_blend(rw_canvas *canvas, void *user) {
    (void)user;
    for (rw_blend blend = RW_BLEND_ALPHA; blend <= RW_BLEND_MULTIPLY; blend++)
        rw_canvas_add_rect(canvas, &front, (rw_rect){{blend, -1}, {blend + 1, 1}},
                           &(rw_fill){.color = {1, 0.5f, 0, 0.5f}, .blend = blend});
}

Test(painter, blend_modes) {
    picture shot = painted("[lighting]; background = [0.8, 0.4, 0.4]" FROM_FRONT,
                           (rw_painter){.paint_world = paint_every_blend});
    expect_pixel(shot, 85, 60, 230, 115, 51, 1);
    expect_pixel(shot, 95, 60, 255, 166, 102, 1);
    expect_pixel(shot, 105, 60, 230, 115, 51, 1);
    expect_pixel(shot, 115, 60, 230, 140, 102, 1);
    expect_pixel(shot, 125, 60, 204, 77, 51, 1);
}

static void paint_panels(rw_canvas *canvas, void *image) {
    const rw_screen_quad quads[] = {
        {.rect = {{10, 20}, {30, 40}}, .fill = {.image = image, .color = white}},
        {.rect = {{40, 20}, {80, 60}}, .fill.color = white, .radius = 10},
        {.rect = {{90, 20}, {110, 40}}, .fill.color = white, .border = 2},
        {.rect = {{0, 70}, {160, 120}},
         .fill.color = {1, 1, 1, 0.5f},
         .is_clipped = true,
         .clip = {{20, 80}, {50, 90}}},
    };
    for (size_t i = 0; i < RW_COUNT(quads); i++)
        rw_canvas_add_screen_quad(canvas, &quads[i]);
}

Test(painter, the_screen_is_drawn_last_from_the_top_left_and_in_srgb) {
    picture shot = painted(NO_LIGHT FROM_ABOVE FLOOR, (rw_painter){.paint_screen = paint_panels});
    expect_outline(shot, 10, 20, 110, 90, 0);
    expect_pixel(shot, 10, 20, 255, 0, 0, 0);
    expect_pixel(shot, 29, 39, 9, 9, 9, 0);
    expect_pixel(shot, 41, 21, 0, 0, 0, 0);
    expect_pixel(shot, 44, 24, 255, 255, 255, 0);
    expect_pixel(shot, 60, 20, 255, 255, 255, 0);
    expect_pixel(shot, 91, 30, 255, 255, 255, 0);
    expect_pixel(shot, 92, 30, 0, 0, 0, 0);
    expect_pixel(shot, 20, 80, 128, 128, 128, 1);
    expect_pixel(shot, 19, 80, 0, 0, 0, 0);
    expect_pixel(shot, 50, 89, 0, 0, 0, 0);
}
