/* What the asset cache lets go of, and what it keeps. */
#include "render/studio.h"

#include "modules/render/gl/renderer.h"
#include "platform/gl_context.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/images.h"

#include <stb_image_write.h>
#include <stdio.h>

enum {
    SIDE = 512,
    IMAGE_SIZE = SIDE * SIDE * 4, /* 1 MiB */
    QUARTER_SECOND = 15,
    SOME_SECONDS = 130,
};

static void write_grey(const studio *set, const char *name, int grey) {
    char path[128];
    snprintf(path, sizeof path, "%s/art/%s", set->folder, name);
    studio_write_text(set, name, "");
    uint8_t *pixels = malloc((size_t)SIDE * SIDE);
    cr_assert_not_null(pixels);
    memset(pixels, grey, (size_t)SIDE * SIDE);
    cr_assert(stbi_write_png(path, SIDE, SIDE, 1, pixels, 0));
    free(pixels);
}

static void prepare(studio *set, const char *project) {
    char path[128];
    studio_prepare(set);
    snprintf(path, sizeof path, "%s/project.toml", set->folder);
    sample_write_text(path, project);
}

static void finish(studio *set) {
    char path[128];
    snprintf(path, sizeof path, "%s/project.toml", set->folder);
    remove(path);
    studio_close(set);
}

static void show(studio *set, int number) {
    char text[64];
    snprintf(text, sizeof text, "{texture = 'art/%d.png'}", number);
    studio_set(set, "Sign", "sprite", text);
    studio_wait(set, 3);
    picture shot = studio_shoot(set);
    expect_pixel(shot, 80, 60, 20 * number, 20 * number, 20 * number, 0);
}

Test(eviction, the_longest_unused_go_with_their_textures_and_come_back) {
    rw_offscreen context;
    cr_assert_null(rw_offscreen_open(&context));
    studio set;
    prepare(&set, "asset_budget = 2.5");
    for (int i = 0; i < 10; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.png", i);
        write_grey(&set, name, 20 * i);
    }
    write_grey(&set, "kept.png", 0);
    studio_start(&set, FROM_FRONT NODE "name = 'Sign'; sprite = 'art/0.png'" NODE
                                       "active = false; sprite = './art/kept.png'");
    uint64_t kept = rw_image_get(rw_engine_assets(set.engine), "art/kept.png")->version;
    uint64_t versions[10];
    int objects = 0;
    for (int i = 0; i < 10; i++) {
        char name[32];
        snprintf(name, sizeof name, "art/%d.png", i);
        show(&set, i);
        versions[i] = rw_image_get(rw_engine_assets(set.engine), name)->version;
        objects = i == 4 ? studio_counter(&set, "gpu_objects") : objects;
        cr_expect_lt(studio_counter(&set, "asset_bytes"), 5.5 * IMAGE_SIZE);
    }
    cr_expect_eq(studio_counter(&set, "gpu_objects"), objects);
    studio_wait(&set, SOME_SECONDS);
    cr_expect_eq(studio_counter(&set, "asset_bytes") / IMAGE_SIZE, 4);
    cr_expect_eq(rw_image_get(rw_engine_assets(set.engine), "art/kept.png")->version, kept);
    cr_expect_eq(rw_image_get(rw_engine_assets(set.engine), "art/7.png")->version, versions[7]);
    cr_expect_neq(rw_image_get(rw_engine_assets(set.engine), "art/6.png")->version, versions[6]);
    show(&set, 1);
    rw_render_release(set.engine);
    finish(&set);
    rw_offscreen_close(&context);
}

Test(eviction, what_is_asked_for_in_each_frame_stays_and_so_does_what_it_names) {
    studio set;
    prepare(&set, "asset_budget = 0");
    write_grey(&set, "drawn.png", 0);
    write_grey(&set, "map.png", 0);
    studio_write_text(&set, "a.material.toml", "texture = 'art/map.png'");
    studio_start(&set, NODE "shape = 'ball'; material = {file = 'art/a.material.toml'}");
    uint64_t drawn = rw_image_get(rw_engine_assets(set.engine), "art/drawn.png")->version;
    uint64_t map = rw_image_get(rw_engine_assets(set.engine), "art/map.png")->version;
    for (int i = 0; i < 2 * SOME_SECONDS; i++) {
        studio_wait(&set, 1);
        cr_assert_eq(rw_image_get(rw_engine_assets(set.engine), "art/drawn.png")->version, drawn);
    }
    cr_expect_eq(rw_image_get(rw_engine_assets(set.engine), "art/map.png")->version, map);
    finish(&set);
}

Test(eviction, an_asset_that_comes_back_repeats_no_warning_and_sees_its_new_file) {
    studio set;
    prepare(&set, "asset_budget = 0");
    studio_write_text(&set, "a.material.toml", "glossy = 1");
    write_grey(&set, "a.png", 10);
    studio_start(&set, NODE "name = 'Ball'; shape = 'ball'; material = {}");
    for (int round = 0; round < 2; round++) {
        cr_expect_eq(rw_image_get(rw_engine_assets(set.engine), "art/a.png")->pixels[0],
                     round ? 30 : 10);
        studio_set(&set, "Ball", "material", "{file = 'art/a.material.toml'}");
        studio_set(&set, "Ball", "material", "{file = ''}");
        studio_wait(&set, SOME_SECONDS);
        write_grey(&set, "a.png", 30);
        studio_wait(&set, QUARTER_SECOND);
        cr_expect_eq(studio_counter(&set, "asset_bytes"), 0);
    }
    cr_expect_eq(set.log.warnings, 1, "%s", set.log.text);
    set.log = (test_log){0};
    finish(&set);
}

Test(eviction, a_reloaded_terrain_frees_the_one_before) {
    studio set;
    prepare(&set, "");
    write_grey(&set, "hills.png", 0);
    studio_start(&set, NODE
                 "terrain = {heights = 'art/hills.png', paint = 'art/hills.png', height = 255}");
    int size = studio_counter(&set, "asset_bytes");
    cr_expect_geq(size, 2 * IMAGE_SIZE);
    for (int grey = 1; grey <= 4; grey++) {
        write_grey(&set, "hills.png", grey);
        studio_wait(&set, 2 * QUARTER_SECOND);
        double height;
        cr_assert_eq(rw_terrain_height(set.engine, 0, 0, &height), RW_OK);
        cr_expect_float_eq(height, grey, 1e-4);
        cr_expect_eq(studio_counter(&set, "asset_bytes"), size);
    }
    finish(&set);
}
