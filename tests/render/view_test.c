/* What an editor needs: any view, into any target, of an engine that has never started. */
#include "render/studio.h"

#include "modules/render/gl/renderer.h"
#include "platform/gl_context.h"
#include "rowan/extend/canvas.h"

#include <epoxy/gl.h>

static const rw_transform above = {{0, 20, 0}, {-0.70710678f, 0, 0, 0.70710678f}, {1, 1, 1}};
static const rw_transform in_front = {{0, 0, 20}, {0, 0, 0, 1}, {1, 1, 1}};

static rw_view ten_pixels_from(const rw_transform *pose) {
    return rw_view_orthographic(pose, 12, 0.1, 100, (rw_vec2){WIDTH, HEIGHT});
}

static void look_at(studio *set, const char *scene) {
    sample_model triangle = {0};
    sample_add(&triangle, VEC3, 0, 0, 0, 2, 0, 0, 0, 2, 0);
    studio_prepare(set);
    studio_write_image(set, "holed.png", "r./rr");
    studio_write_image(set, "ramp.png", "kw");
    studio_write_model(
        set, "m.glb", &triangle,
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'nodes': [{'mesh': 0}]");
    studio_load(set, scene);
}

static pixel read_pixel(int x, int y) {
    uint8_t channels[4];
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, channels);
    return (pixel){channels[0], channels[1], channels[2]};
}

static void expect_read(int x, int y, int r, int g, int b) {
    pixel got = read_pixel(x, y);
    cr_expect(got.r == r && got.g == g && got.b == b, "%d, %d is %d %d %d", x, y, got.r, got.g,
              got.b);
}

static GLuint new_grey_framebuffer(void) {
    GLuint framebuffer;
    GLuint renderbuffer;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &renderbuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 400, 200);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    glClearColor(0.2f, 0.2f, 0.2f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return framebuffer;
}

static void paint_corner(rw_canvas *canvas, void *user) {
    (void)user;
    rw_canvas_add_screen_quad(canvas,
                              &(rw_screen_quad){{{-9, -9}, {9, 9}}, .fill.color = {1, 1, 0, 1}});
}

Test(view, two_engines_draw_side_by_side_in_one_context) {
    rw_offscreen context;
    cr_assert_null(rw_offscreen_open(&context));
    GLuint framebuffer = new_grey_framebuffer();
    studio sets[2];
    look_at(&sets[0], FLAT_LIGHT NODE "terrain = {size = [4, 4], palette = ['#00ff00']}");
    look_at(&sets[1], NO_LIGHT NODE
            "mesh_renderer = 'art/m.glb'; material = {unlit = true}" NODE
            "position = [-4, 0, 0]; sprite = {texture = 'art/holed.png', pixels_per_unit = 1}");
    for (int i = 0; i < 4; i++) {
        rw_view view = ten_pixels_from(i % 2 ? &in_front : &above);
        rw_drawing_add_painter(sets[i % 2].engine, &(rw_painter){.paint_screen = paint_corner});
        rw_render_target target = {framebuffer, 10 + 200 * (i % 2), 30, .shows_ui = i % 2};
        cr_assert_eq(rw_render_view(sets[i % 2].engine, &view, target), RW_OK);
    }
    expect_read(90, 90, 0, 255, 0);
    expect_read(10, 149, 0, 0, 0);
    expect_read(170, 90, 51, 51, 51);
    expect_read(295, 95, 255, 255, 255);
    expect_read(245, 95, 255, 0, 0);
    expect_read(210, 149, 255, 255, 0);
    expect_read(209, 149, 51, 51, 51);
    expect_read(210, 150, 51, 51, 51);

    uint32_t texture = 0;
    rw_view view = rw_view_perspective(&above, 90, 0.1, 100, (rw_vec2){100, 100});
    cr_assert_eq(rw_render_texture(sets[0].engine, &view, false, &texture), RW_OK);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    expect_read(54, 50, 0, 255, 0);
    expect_read(55, 50, 0, 0, 0);
    cr_expect_eq(glGetError(), GL_NO_ERROR);
    for (int i = 0; i < 2; i++) {
        rw_render_release(sets[i].engine);
        studio_close(&sets[i]);
    }
    rw_offscreen_close(&context);
}

static void expect_pick(studio *set, const rw_view *view, double x, double y, const char *name,
                        double distance) {
    rw_pick pick;
    cr_assert_eq(rw_render_pick(set->engine, view, (rw_vec2){x, y}, &pick), RW_OK);
    cr_expect_str_eq(rw_node_name(set->world, pick.node), name, "at %g, %g is '%s'", x, y,
                     rw_node_name(set->world, pick.node));
    if (*name)
        cr_expect_float_eq(pick.distance, distance, 0.02, "%s is at %g", name, pick.distance);
}

Test(view, picking_goes_by_triangles_and_texels) {
    studio set;
    look_at(&set, NODE
            "name = 'Wall'; position = [0, 0, -5]; shape = {half_extents = [6, 6, 1]}" NODE
            "name = 'Pill'; position = [-4, 0, 0]; shape = {kind = 'capsule', radius = 1, height = "
            "6}" NODE "name = 'Model'; position = [0, 2, 1]; mesh_renderer = 'art/m.glb'" NODE
            "name = 'Art'; position = [4, 0, 0]; sprite = {texture = 'art/holed.png', "
            "pixels_per_unit = 1, flip_x = true, order = 1}" NODE
            "name = 'Disc'; position = [4, -1, 2]; shape2d = {kind = 'circle', radius = 1}" NODE
            "name = 'Buried'; position = [0, 0, -9]; shape2d = {order = 5}");
    rw_view view = ten_pixels_from(&in_front);
    expect_pick(&set, &view, 80, 60, "Wall", 24);
    expect_pick(&set, &view, 5, 60, "", 0);
    expect_pick(&set, &view, 46, 41, "Pill", 19.2);
    expect_pick(&set, &view, 49, 31, "Wall", 24);
    expect_pick(&set, &view, 85, 35, "Model", 19);
    expect_pick(&set, &view, 95, 25, "Wall", 24);
    expect_pick(&set, &view, 125, 55, "Art", 20);
    expect_pick(&set, &view, 115, 55, "Wall", 24);
    expect_pick(&set, &view, 120, 65, "Art", 20);
    expect_pick(&set, &view, 120, 75, "Disc", 18);
    expect_pick(&set, &view, 129, 79, "Wall", 24);
    studio_close(&set);
}

Test(view, picking_meets_terrain_in_perspective_and_far_out) {
    studio set;
    look_at(&set, NODE "name = 'Hill'; position = [1e7, 0, 0]; terrain = {heights = "
                       "'art/ramp.png', size = [40, 40], height = 20}");
    rw_transform pose = above;
    pose.position.x = 1e7;
    rw_view view = rw_view_perspective(&pose, 90, 0.1, 100, (rw_vec2){100, 100});
    /* The ray (t, 20 - t) meets the slope y = 10 + x / 2 at t = 20 / 3. */
    expect_pick(&set, &view, 100, 50, "Hill", sqrt(2) * 20 / 3);
    studio_close(&set);
}

Test(view, bounds_hold_all_that_a_node_draws) {
    studio set;
    look_at(&set, NODE
            "name = 'A'; position = [10, 0, 0]; rotation_degrees = [0, 0, 90]; mesh_renderer = "
            "'art/m.glb';"
            "sprite = {texture = 'art/holed.png', pixels_per_unit = 2, pivot = [1, 1]}" NODE
            "name = 'Child'; parent = 'A'; shape = {radius = 50, kind = 'ball', visible = false}");
    rw_bounds bounds = {0};
    cr_assert_eq(rw_render_add_bounds(set.engine, rw_world_find(set.world, "Child"), &bounds),
                 RW_OK);
    cr_expect_not(bounds.has_points);
    cr_assert_eq(rw_render_add_bounds(set.engine, rw_world_find(set.world, "A"), &bounds), RW_OK);
    cr_expect_lt(rw_vec3_length(rw_vec3_subtract(bounds.low, (rw_vec3){8, -1, 0})), 1e-5);
    cr_expect_lt(rw_vec3_length(rw_vec3_subtract(bounds.high, (rw_vec3){11, 2, 0})), 1e-5);
    studio_close(&set);
}
