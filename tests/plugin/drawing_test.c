/* What a game's plugin draws, as the renderer gets it. */
#include "lua/stage.h"
#include "rowan/drawing.h"
#include "rowan/extend/canvas.h"

#include <criterion/criterion.h>

static void paint_world(rw_canvas *canvas, void *user) {
    rw_brush brush = {.color = {1, 0, 0, 1}, .order = 3, .additive = true};
    rw_vec3 corners[] = {{0, 1, -5}, {1, 1, -5}, {0, 0, -5}, {1, 0, -5}};
    rw_affine placement = {{0, 0, -5}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    (void)user;
    rw_draw_quad(canvas, corners, &brush);
    rw_draw_line(canvas, corners[2], corners[3], 0.5, &brush);
    rw_draw_disc(canvas, (rw_vec3){NAN, 0, 0}, 1, &brush);
    rw_draw_model(canvas, "ship.glb", &placement, brush.color);
}

static void paint_screen(rw_canvas *canvas, void *user) {
    rw_vec2 pixel;
    (void)user;
    cr_assert(rw_canvas_project(canvas, (rw_vec3){1, 1, -5}, &pixel));
    rw_draw_screen_rect(canvas, pixel, (rw_vec2){rw_canvas_size(canvas).x / 10, 4},
                        &(rw_brush){.color = {1, 1, 1, 1}});
}

Test(plugin_drawing, shapes_reach_the_canvas) {
    stage game;
    stage_open(&game);
    cr_assert_eq(rw_engine_create(".", &game.options, &game.engine), RW_OK);
    cr_assert_eq(rw_engine_add_painter(game.engine, paint_world, paint_screen, NULL), RW_OK);
    rw_transform pose = rw_identity_transform();
    rw_view view = rw_view_orthographic(&pose, 10, 0.1, 100, (rw_vec2){200, 100});
    rw_canvas canvas = {0};
    cr_assert_eq(rw_canvas_paint(&canvas, game.engine, &view, true), RW_OK);
    cr_assert(canvas.quads.count == 2 && canvas.models.count == 1 &&
              canvas.screen_quads.count == 1);
    cr_expect(canvas.groups.items[0].order == 3);
    cr_expect(canvas.quads.items[0].fill.blend == RW_BLEND_ADDITIVE);
    const rw_vec3 *line = canvas.quads.items[1].corners;
    cr_expect(line[0].y - line[2].y == 0.5 && line[1].x - line[0].x == 1);
    rw_rect rect = canvas.screen_quads.items[0].rect;
    cr_expect(fabs(rect.low.x - 110) + fabs(rect.low.y - 40) + fabs(rect.high.x - 130) < 1e-9);
    rw_canvas_free(&canvas);
    stage_close(&game);
}
