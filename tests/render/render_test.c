#include "render/studio.h"

#include "modules/render/gl/renderer.h"
#include "rowan/extend/buffer.h"
#include "rowan/extend/engine.h"

#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef _WIN32
#include <criterion/redirect.h>
#include <link.h>
#endif

Test(render, ten_thousand_different_shapes_take_a_few_draw_calls) {
    static const char *const kinds[] = {"cuboid", "ball", "capsule"};
    rw_allocator allocator = rw_default_allocator();
    rw_buffer scene = {.allocator = &allocator};
    for (int i = 0; i < 10000; i++) {
        double size = 0.2 + i * 0.00003;
        rw_buffer_format(&scene,
                         NODE
                         "position = [%d, 0, %d]; color = [%g, 0.5, 0.5]; shape = {kind = '%s',"
                         " radius = %g, height = %g, half_extents = [%g, 1, 0.3]}",
                         i % 100, i / 100, i / 1e4, kinds[i % 3], size, 3 - size, size);
    }
    studio set;
    studio_open(&set, rw_buffer_text(&scene));
    rw_buffer_free(&scene);
    /* Boxes and round shapes, into the shadow map and the picture; then the resolve. */
    cr_expect_eq(studio_draw_calls(&set), 5);
    studio_close(&set);
}

Test(render, what_is_out_of_view_is_culled) {
    static const rw_vec3 outside[] = {{16, 0, -10},  {-16, 0, -10}, {0, 12, -10},
                                      {0, -12, -10}, {0, 0, 2},     {0, 0, -102}};
    studio set;
    studio_open(&set, FLAT_LIGHT NODE "camera = {fov = 90, far = 100}" NODE
                                      "name = 'Box'; position = [0, 0, -10]; shape = 'cuboid'");
    cr_expect_eq(studio_draw_calls(&set), 2);
    for (size_t i = 0; i < RW_COUNT(outside); i++) {
        rw_node_set_position(set.world, rw_world_find(set.world, "Box"), outside[i]);
        cr_expect_eq(studio_draw_calls(&set), 1, "place %zu", i);
    }
    studio_close(&set);
}

#ifndef _WIN32
static int is_driver(struct dl_phdr_info *library, size_t size, void *user) {
    (void)size;
    (void)user;
    return strstr(library->dlpi_name, "/libEGL") || strstr(library->dlpi_name, "/libGL");
}

Test(render, no_driver_is_loaded_before_the_first_picture) {
    studio set;
    studio_open(&set, FROM_ABOVE FLOOR);
    cr_expect_not(dl_iterate_phdr(is_driver, NULL));
    studio_shoot(&set);
    cr_expect(dl_iterate_phdr(is_driver, NULL));
    studio_close(&set);
}

Test(render, a_screenshot_is_silent_where_the_driver_has_no_cache, .init = cr_redirect_stderr) {
    setenv("MESA_SHADER_CACHE_DIR", "/dev/null/cache", true);
    picture shot = picture_of(FLAT_LIGHT FROM_ABOVE FLOOR);
    expect_grey(shot, 80, 60, 1);
    fflush(stderr);
    cr_expect_stderr_eq_str("");
}

Test(render, a_missing_driver_is_reported) {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "", true);
    studio set;
    studio_open(&set, "");
    cr_expect_eq(rw_render_screenshot(set.engine, 8, 8, set.shot_path), RW_IO);
    studio_expect_error(&set, "no EGL driver");
    studio_close(&set);
}
#endif

Test(render, misuse_is_reported) {
    studio set;
    studio_open(&set, "");
    cr_expect_eq(rw_render_draw(set.engine, 8, 8), RW_INVALID);
    studio_expect_error(&set, "no OpenGL context");
    cr_expect_eq(rw_render_screenshot(set.engine, 0, 8, set.shot_path), RW_LIMIT);
    studio_expect_error(&set, "not 0x8");
    cr_expect_eq(rw_render_screenshot(set.engine, 8, 16385, set.shot_path), RW_LIMIT);
    studio_expect_error(&set, "16384");
    cr_expect_neq(rw_render_screenshot(set.engine, 8, 8, set.folder), RW_OK);
    studio_expect_error(&set, "cannot write the screenshot");
    studio_close(&set);
}

Test(render, each_allocation_can_fail) {
    static const char scene[] = FROM_ABOVE FLOOR NODE
        "position = [0, 1, 0]; shape = 'ball'; color = [1, 0, 0, 0.6]; light = 'point'";
    picture wanted = picture_of("%s", scene);
    size_t failures = 0;
    for (size_t number = 1, made = 1; number <= made; number++) {
        studio set;
        studio_open(&set, scene);
        size_t before = set.memory.calls;
        set.memory.fail_at = before + number;
        rw_status status = rw_render_screenshot(set.engine, WIDTH, HEIGHT, set.shot_path);
        made = set.memory.calls - before + (status != RW_OK);
        set.memory.fail_at = 0;
        /* Only a figure of the statistics may be lost without a failure. */
        failures += status != RW_OK;
        if (status != RW_OK) {
            cr_assert_eq(status, RW_NO_MEMORY);
            cr_expect_neq(access(set.shot_path, F_OK), 0);
            studio_expect_error(&set, "out of memory");
        }
        picture shot = studio_shoot(&set);
        cr_expect_eq(count_differences(&shot, &wanted, 0), 0);
        studio_close(&set);
    }
    cr_expect_gt(failures, 10);
}

#ifndef _WIN32
Test(render, a_driver_without_multisampling_draws_hard_edges) {
    setenv("GALLIUM_DRIVER", "softpipe", true);
    picture shot = picture_of(NO_LIGHT FROM_FRONT NODE
                              "shape = {kind = 'ball', radius = 3}; material = {unlit = true}");
    expect_outline(shot, 50, 30, 110, 90, 1);
    for (int x = 0; x < WIDTH; x++)
        cr_expect(shot.rows[40][x].r == 0 || shot.rows[40][x].r == 255);
}

/* A driver that refuses to multisample. */
static PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC real_storage;

static void GLAPIENTRY storage_of_one(GLenum target, GLsizei samples, GLenum format, GLsizei width,
                                      GLsizei height) {
    real_storage(target, samples > 0 ? 1000 : 0, format, width, height);
}

static void count_coverages(const picture *shot, int counts[5]) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        for (int quarters = 0; quarters <= 4; quarters++)
            counts[quarters] +=
                abs(shot->rows[i / WIDTH][i % WIDTH].r - encoded(quarters / 4.0)) <= 2;
    }
}

Test(render, edges_have_as_many_samples_as_the_driver_gives) {
    static const char scene[] =
        NO_LIGHT FROM_FRONT NODE "shape = {kind = 'ball', radius = 3}; material = {unlit = true}";
    int four[5] = {0};
    int one[5] = {0};
    setenv("GALLIUM_DRIVER", "llvmpipe", true);
    picture shot = picture_of("%s", scene);
    count_coverages(&shot, four);
    real_storage = epoxy_glRenderbufferStorageMultisample;
    epoxy_glRenderbufferStorageMultisample = storage_of_one;
    shot = picture_of("%s", scene);
    count_coverages(&shot, one);
    expect_outline(shot, 50, 30, 110, 90, 1);
    cr_expect(four[1] > 10 && four[3] > 10);
    cr_expect_eq(one[0] + one[4], WIDTH * HEIGHT);
}
#endif
