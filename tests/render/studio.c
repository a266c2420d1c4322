#include "render/studio.h"

#include "core/base/files.h"
#include "core/base/maths.h"
#include "engine/operations/glue.h"
#include "engine/profile/stats.h"
#include "engine/scenes.h"
#include "modules/animation/animation.h"
#include "modules/gltf/gltf.h"
#include "modules/particles/particles.h"
#include "modules/render/gl/renderer.h"
#include "modules/terrain/terrain.h"
#include "platform/files.h"
#include "rowan/extend/engine.h"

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

static double read_clock(void *set) {
    return ((const studio *)set)->clock;
}

void studio_prepare(studio *set) {
    static const rw_plugin *const plugins[] = {&rw_render_plugin,
                                               &rw_gl_plugin,
                                               &rw_terrain_plugin,
                                               &rw_gltf_plugin,
                                               &rw_animation_plugin,
                                               &rw_particles_plugin,
                                               NULL};
    *set = (studio){.folder = "/tmp/rowan-studio-XXXXXX", .options = rw_default_engine_options()};
    cr_assert_not_null(mkdtemp(set->folder));
    snprintf(set->shot_path, sizeof set->shot_path, "%s/shot.png", set->folder);
    set->options.plugins = plugins;
    set->options.world.allocator = test_allocator(&set->memory);
    set->options.world.reporter = test_reporter(&set->log);
    set->options.clock = read_clock;
    set->options.user = set;
    set->options.hot_reload = true;
}

static void create(studio *set, const char *scene, rw_status (*enter)(rw_engine *)) {
    char path[sizeof set->shot_path];
    snprintf(path, sizeof path, "%s/main.toml", set->folder);
    write_scene(path, scene);
    cr_assert_eq(rw_engine_create(path, &set->options, &set->engine), RW_OK, "%s", set->log.text);
    cr_assert_eq(enter(set->engine), RW_OK, "%s", set->log.text);
    unlink(path);
    set->world = rw_engine_world(set->engine);
}

void studio_load(studio *set, const char *scene) {
    create(set, scene, rw_engine_open_scene);
}

void studio_start(studio *set, const char *scene) {
    create(set, scene, rw_engine_start);
    rw_input_event size = {.kind = RW_INPUT_RESIZE, .x = WIDTH, .y = HEIGHT};
    cr_assert_eq(rw_input_push(set->engine, size), RW_OK);
    rw_engine_frame(set->engine, 0);
}

void studio_open(studio *set, const char *scene) {
    studio_prepare(set);
    studio_start(set, scene);
}

void studio_write(const studio *set, const char *name, const void *bytes, size_t size) {
    char path[256];
    snprintf(path, sizeof path, "%s/art/%s", set->folder, name);
    rw_files files = rw_default_files();
    cr_assert_eq(rw_file_replace(&files, path, bytes, size), RW_OK);
}

void studio_write_text(const studio *set, const char *name, const char *text) {
    studio_write(set, name, text, strlen(text));
}

void studio_write_model(const studio *set, const char *name, const sample_model *model,
                        const char *members) {
    sample_bytes file = sample_model_file(model, members);
    studio_write(set, name, file.items, file.count);
}

void studio_write_image(const studio *set, const char *name, const char *texels) {
    static const char letters[] = "rgbywkh.";
    static const uint8_t colors[][4] = {
        {255, 0, 0, 255},     {0, 255, 0, 255}, {0, 0, 255, 255},     {255, 255, 0, 255},
        {255, 255, 255, 255}, {0, 0, 0, 255},   {255, 255, 255, 128}, {0, 255, 0, 0}};
    uint8_t pixels[256][4];
    uint32_t count = 0;
    for (const char *at = texels; *at; at++) {
        if (*at != '/')
            memcpy(pixels[count++], colors[strchr(letters, *at) - letters], 4);
    }
    uint32_t width = (uint32_t)strcspn(texels, "/");
    sample_bytes file = sample_png(
        (sample_image){width, count / width, 8, PNG_COLOR_TYPE_RGBA, false, (uint8_t *)pixels});
    studio_write(set, name, file.items, file.count);
}

void studio_wait(studio *set, int frames) {
    for (; frames > 0; frames--) {
        set->clock += 1.0 / 60;
        rw_engine_frame(set->engine, 1.0 / 60);
    }
}

int studio_counter(studio *set, const char *name) {
    rw_arena arena = {.allocator = rw_engine_allocator(set->engine)};
    const rw_value *stats = rw_engine_stats(set->engine, &arena);
    double count = 0;
    cr_assert(rw_value_number(rw_value_get(stats, name), &count));
    rw_arena_free(&arena);
    return (int)count;
}

int studio_draw_calls(studio *set) {
    studio_shoot(set);
    return studio_counter(set, "draw_calls");
}

void studio_set(studio *set, const char *node, const char *component, const char *properties) {
    studio_set_node(set, rw_world_find(set->world, node), component, properties);
}

void studio_set_node(studio *set, rw_node node, const char *component, const char *properties) {
    rw_call *call = rw_api_call(set->engine);
    const char *text = rw_arena_format(call->arena, "value = %s", properties);
    rw_source source = {call->arena->allocator, rw_engine_diagnostics(set->engine),
                        .name = component};
    rw_value *root;
    cr_assert_eq(rw_source_set_text(&source, text, strlen(text)), RW_OK);
    cr_assert_eq(rw_parse(&source, RW_SYNTAX_TOML, NULL, call->arena, &root), RW_OK);
    rw_source_free(&source);
    rw_status status =
        rw_call_merge_component(call, node, rw_component_find(set->world, component), root->first);
    cr_assert_eq(status, RW_OK, "%s", call->message);
}

void studio_expect_error(studio *set, const char *words) {
    const char *end = strchr(set->log.text, '\n');
    cr_expect(set->log.errors == 1 && end && !end[1], "not one error: %s", set->log.text);
    cr_expect_not_null(strstr(set->log.text, words), "no \"%s\" in: %s", words, set->log.text);
    set->log = (test_log){0};
}

void studio_close(studio *set) {
    char art[sizeof set->shot_path];
    snprintf(art, sizeof art, "%s/art", set->folder);
    rw_remove_tree(art);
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

picture studio_picture(studio *set, const char *scene) {
    studio_start(set, scene);
    picture shot = studio_shoot(set);
    studio_close(set);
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

double highlight(rw_vec3 normal, rw_vec3 to_eye, rw_vec3 to_light) {
    rw_vec3 halfway = rw_vec3_normalized(rw_vec3_add(to_eye, to_light));
    double alpha2 = pow(0.55, 4);
    double lit = rw_vec3_dot(normal, to_light);
    double seen = rw_vec3_dot(normal, to_eye);
    double distribution = alpha2 / pow(pow(rw_vec3_dot(normal, halfway), 2) * (alpha2 - 1) + 1, 2);
    double visibility = 0.5 / (lit * sqrt(alpha2 + (1 - alpha2) * seen * seen) +
                               seen * sqrt(alpha2 + (1 - alpha2) * lit * lit));
    double fresnel = 0.04 + 0.96 * pow(1 - rw_vec3_dot(to_eye, halfway), 5);
    return distribution * visibility * fresnel * lit;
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
