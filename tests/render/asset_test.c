/* Images, and the reloading of assets. */
#include "render/studio.h"

#include "plugins/render/offscreen.h"
#include "plugins/render/render.h"
#include "runtime/formats.h"
#include "runtime/images.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

enum {
    QUARTER_SECOND = 15,
};

static void keep_bytes(void *user, void *bytes, int size) {
    sample_bytes *file = user;
    cr_assert_leq(file->count + (size_t)size, sizeof file->items);
    memcpy(file->items + file->count, bytes, (size_t)size);
    file->count += (size_t)size;
}

Test(image, each_format_is_read_and_refused_when_cut_short) {
    uint8_t orange[16 * 8][3];
    for (size_t i = 0; i < RW_COUNT(orange); i++)
        memcpy(orange[i], (uint8_t[]){250, 120, 10}, 3);
    sample_bytes files[4] = {0};
    stbi_write_png_to_func(keep_bytes, &files[0], 16, 8, 3, orange, 0);
    stbi_write_jpg_to_func(keep_bytes, &files[1], 16, 8, 3, orange, 95);
    stbi_write_bmp_to_func(keep_bytes, &files[2], 16, 8, 3, orange);
    stbi_write_tga_to_func(keep_bytes, &files[3], 16, 8, 3, orange);
    studio set;
    studio_open(&set, "");
    for (size_t i = 0; i < RW_COUNT(files); i++) {
        for (size_t cut = 0; cut < files[i].count; cut += 13) {
            char path[64];
            snprintf(path, sizeof path, "art/%zu-%zu", i, cut);
            studio_write(&set, path + 4, files[i].items, files[i].count - cut);
            const rw_image *image = rw_image_get(set.engine, path);
            cr_assert_eq(image->is_placeholder, cut > 0, "%s %s", path, set.log.text);
            if (cut > 0)
                studio_expect_error(&set, path);
            else
                cr_expect(image->width == 16 && image->height == 8 &&
                          abs(image->pixels[1] - 120) <= 2 && image->pixels[3] == 255);
        }
    }
    studio_close(&set);
}

Test(image, the_limit_is_checked_before_decoding) {
    sample_bytes file = sample_png((sample_image){1, 1, 8, 0, false, (const uint8_t[]){0}});
    memcpy(file.items + 16, (uint8_t[]){0, 0, 0x40, 1, 0, 0, 0x40, 0}, 8);
    studio set;
    studio_open(&set, "");
    studio_write(&set, "wide.png", file.items, file.count);
    studio_write_text(&set, "text.png", "This is not an image at all.");
    rw_image_get(set.engine, "art/wide.png");
    studio_expect_error(&set, "it is 16385x16384, past the limit of 16384 pixels a side");
    rw_image_get(set.engine, "art/text.png");
    studio_expect_error(&set, "it is not a PNG, JPEG, BMP, GIF or TGA file");
    studio_close(&set);
}

Test(formats, each_property_that_names_a_file_can_be_checked_with_no_game) {
    static const char *const rows[][3] = {
        {"sprite", "texture", "image"},
        {"material", "texture", "image"},
        {"material", "normal_texture", "image"},
        {"material", "shader_vs", "shader"},
        {"material", "shader_fs", "shader"},
        {"material", "file", "material"},
        {"mesh_renderer", "material", "material"},
        {"mesh_renderer", "mesh", "model"},
        {"collider", "mesh", "model"},
        {"terrain", "heights", "height map"},
        {"particle_emitter", "effect", "effect"},
    };
    studio set;
    studio_prepare(&set);
    studio_load(&set, "");
    for (size_t i = 0; i < RW_COUNT(rows); i++) {
        const rw_format *format = rw_format_of_property(set.engine, rows[i][0], rows[i][1]);
        cr_assert(format && format->check, "%s.%s", rows[i][0], rows[i][1]);
        char text[64];
        snprintf(text, sizeof text, "absent/%zu", i);
        format->check(set.engine, text);
        snprintf(text, sizeof text, "cannot load the %s 'absent/%zu", rows[i][2], i);
        studio_expect_error(&set, text);
    }
    studio_close(&set);
}

Test(reloading, a_sprite_follows_its_file_through_damage_and_mending) {
    rw_offscreen context;
    cr_assert_null(rw_offscreen_open(&context));
    studio set;
    studio_prepare(&set);
    studio_write_image(&set, "dot.png", "r");
    studio_start(&set, FROM_FRONT NODE "sprite = {texture = 'art/dot.png', pixels_per_unit = 1}");
    const rw_image *first = rw_image_get(set.engine, "art/dot.png");
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 80, 60, 255, 0, 0, 0);

    studio_write_text(&set, "dot.png", "damaged");
    studio_wait(&set, 3 * QUARTER_SECOND);
    studio_expect_error(&set, "cannot load the image 'art/dot.png'");
    cr_expect_eq(rw_engine_exit_status(set.engine), 0);
    cr_expect(first->is_placeholder);

    studio_write_image(&set, "dot.png", "bb");
    studio_wait(&set, QUARTER_SECOND);
    shot = studio_shoot(&set);
    expect_pixel(shot, 72, 60, 0, 0, 255, 0);
    cr_expect_eq(rw_assets_generation(set.engine), 2);
    rw_render_release(set.engine);
    rw_offscreen_close(&context);
    studio_close(&set);
}

static rw_status load_width(rw_asset_job *job) {
    job->result = rw_arena_copy(job->arena, &rw_image_get(job->engine, "art/dot.png")->width, 4);
    return RW_OK;
}

Test(reloading, an_asset_follows_those_it_asked_for_with_no_frames) {
    static const rw_asset_kind kind = {.noun = "width", .load = load_width};
    studio set;
    studio_open(&set, "");
    const uint32_t *before = rw_asset_get(set.engine, &kind, "art/user", "art/user");
    studio_expect_error(&set, "error: cannot load the image 'art/dot.png'");
    studio_write_image(&set, "dot.png", "rgb");
    int reloads = 0;
    for (int i = 0; i < 10; i++) {
        set.clock += 0.05;
        reloads += rw_assets_poll(set.engine);
    }
    cr_expect_eq(reloads, 1);
    cr_expect_eq(*(const uint32_t *)rw_asset_get(set.engine, &kind, "art/user", "art/user"), 3);
    cr_expect_eq(*before, 4, "the old version lives on");
    studio_close(&set);
}

Test(reloading, nothing_reloads_without_hot_reload) {
    studio set;
    studio_prepare(&set);
    set.options.hot_reload = false;
    studio_write_image(&set, "dot.png", "r");
    studio_start(&set, NODE "sprite = 'art/dot.png'");
    studio_write_image(&set, "dot.png", "bb");
    studio_wait(&set, 60);
    cr_expect_eq(rw_image_get(set.engine, "art/dot.png")->width, 1);
    studio_close(&set);
}

Test(reloading, rays_meet_the_new_terrain_and_the_new_mesh) {
    stage game;
    stage_open(&game);
    sample_write_grey("hill.png", 1, 1, (const uint8_t[]){51});
    sample_write_text("scenes/main.toml",
                      "script = 'main.lua'" NODE "terrain = 'hill.png'" NODE
                      "position = [100, 0, 0]; mesh_renderer = 'roof.glb'; collider = 'mesh'");
    stage_write(&game, "main.lua",
                "local function height(x)\n"
                "  local hit = raycast({x, 20, 0.5}, {0, -1, 0}, 50)\n"
                "  return hit and math.floor(hit.point.y + 0.5)\n"
                "end\n"
                "function on_update() if time.frame % 20 == 0 then print(height(0), height(100.1)) "
                "end end\n");
    stage_play(&game, 1);
    expect_one_line(&game, "cannot load the model 'roof.glb'");
    stage_play(&game, 19);
    expect_one_line(&game, "2\tnil");
    sample_write_grey("hill.png", 2, 1, (const uint8_t[]){204, 204});
    sample_write_roof("roof.glb");
    stage_play(&game, 20);
    expect_one_line(&game, "8\t3");
    stage_close(&game);
}
