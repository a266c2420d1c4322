#include "render/studio.h"

#include "base/files.h"
#include "plugins/render/render.h"
#include "plugins/terrain/terrain.h"

#include <math.h>
#include <png.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void write_scene(const char *path, const char *scene) {
    char *text = strdup(scene);
    cr_assert_not_null(text);
    for (char *at = strchr(text, ';'); at; at = strchr(at, ';'))
        *at = '\n';
    rw_files files = rw_default_files();
    cr_assert_eq(rw_file_replace(&files, path, text, strlen(text)), RW_OK);
    free(text);
}

void studio_open(studio *set, const char *scene) {
    static const rw_plugin *const plugins[] = {&rw_render_plugin, &rw_terrain_plugin, NULL};
    *set = (studio){.folder = "/tmp/rowan-studio-XXXXXX"};
    cr_assert_not_null(mkdtemp(set->folder));
    snprintf(set->shot_path, sizeof set->shot_path, "%s/shot.png", set->folder);
    char path[sizeof set->shot_path];
    snprintf(path, sizeof path, "%s/main.toml", set->folder);
    write_scene(path, scene);

    rw_engine_options options = rw_default_engine_options();
    options.plugins = plugins;
    options.world.allocator = test_allocator(&set->memory);
    options.world.reporter = test_reporter(&set->log);
    cr_assert_eq(rw_engine_create(path, &options, &set->engine), RW_OK, "%s", set->log.text);
    cr_assert_eq(rw_engine_start(set->engine), RW_OK, "%s", set->log.text);
    unlink(path);
    set->world = rw_engine_world(set->engine);
    rw_input_event size = {.kind = RW_INPUT_RESIZE, .x = WIDTH, .y = HEIGHT};
    cr_assert_eq(rw_input_push(set->engine, size), RW_OK);
    rw_engine_frame(set->engine, 0);
}

void studio_close(studio *set) {
    rw_engine_destroy(set->engine);
    unlink(set->shot_path);
    cr_expect_eq(rmdir(set->folder), 0, "a file was left behind");
    cr_expect_eq(set->memory.live, 0);
    cr_expect_str_empty(set->log.text, "%s", set->log.text);
}

picture studio_shoot(studio *set) {
    rw_status status = rw_render_screenshot(set->engine, WIDTH, HEIGHT, set->shot_path);
    cr_assert_eq(status, RW_OK, "%s", set->log.text);
    picture shot;
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, set->shot_path));
    cr_assert(image.width == WIDTH && image.height == HEIGHT && image.format == PNG_FORMAT_RGB);
    cr_assert(png_image_finish_read(&image, NULL, shot.rows, 0, NULL));
    return shot;
}

picture picture_of(const char *format, ...) {
    char *scene = NULL;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&scene, format, values);
    va_end(values);
    cr_assert_geq(length, 0);
    studio set;
    studio_open(&set, scene);
    free(scene);
    picture shot = studio_shoot(&set);
    studio_close(&set);
    return shot;
}

int encoded(double linear) {
    double value = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (int)lround(255 * fmin(value, 1));
}

outline outline_of(const picture *shot) {
    outline found = {.left = WIDTH, .top = HEIGHT};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            pixel at = shot->rows[y][x];
            if (at.r + at.g + at.b == 0)
                continue;
            found.area++;
            found.left = x < found.left ? x : found.left;
            found.top = y < found.top ? y : found.top;
            found.right = x >= found.right ? x + 1 : found.right;
            found.bottom = y + 1;
        }
    }
    return found;
}

static bool is_near(pixel got, const int wanted[3], int tolerance) {
    return abs(got.r - wanted[0]) <= tolerance && abs(got.g - wanted[1]) <= tolerance &&
           abs(got.b - wanted[2]) <= tolerance;
}

int count_differences(const picture *first, const picture *second, int tolerance) {
    int count = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            pixel other = second->rows[y][x];
            count += !is_near(first->rows[y][x], (int[]){other.r, other.g, other.b}, tolerance);
        }
    }
    return count;
}

void check_pixel(int line, const picture *shot, int x, int y, const int wanted[3], int tolerance) {
    pixel got = shot->rows[y][x];
    cr_expect(is_near(got, wanted, tolerance), "line %d: pixel %d, %d is %d %d %d, not %d %d %d",
              line, x, y, got.r, got.g, got.b, wanted[0], wanted[1], wanted[2]);
}

void check_outline(int line, const picture *shot, const int wanted[4], int tolerance) {
    outline got = outline_of(shot);
    cr_expect(abs(got.left - wanted[0]) <= tolerance && abs(got.top - wanted[1]) <= tolerance &&
                  abs(got.right - wanted[2]) <= tolerance &&
                  abs(got.bottom - wanted[3]) <= tolerance,
              "line %d: the outline is %d %d %d %d, not %d %d %d %d", line, got.left, got.top,
              got.right, got.bottom, wanted[0], wanted[1], wanted[2], wanted[3]);
}
