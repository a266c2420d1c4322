/* Images, and the reloading of assets. */
#include "render/studio.h"

#include "modules/render/gl/renderer.h"
#include "platform/gl_context.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/images.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>
#include <webp/encode.h>
#include <zlib.h>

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
    sample_bytes files[5] = {0};
    stbi_write_png_to_func(keep_bytes, &files[0], 16, 8, 3, orange, 0);
    stbi_write_jpg_to_func(keep_bytes, &files[1], 16, 8, 3, orange, 95);
    stbi_write_bmp_to_func(keep_bytes, &files[2], 16, 8, 3, orange);
    stbi_write_tga_to_func(keep_bytes, &files[3], 16, 8, 3, orange);
    uint8_t *webp;
    size_t webp_size = WebPEncodeLosslessRGB(orange[0], 16, 8, 16 * 3, &webp);
    keep_bytes(&files[4], webp, (int)webp_size);
    WebPFree(webp);
    studio set;
    studio_open(&set, "");
    for (size_t i = 0; i < RW_COUNT(files); i++) {
        for (size_t cut = 0; cut < files[i].count; cut += 13) {
            char path[64];
            snprintf(path, sizeof path, "art/%zu-%zu", i, cut);
            studio_write(&set, path + 4, files[i].items, files[i].count - cut);
            const rw_image *image = rw_image_get(rw_engine_assets(set.engine), path);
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

/* Where the data of a PNG's first chunk of that name starts. */
static unsigned char *chunk_of(sample_bytes *file, const char *name, size_t *length) {
    unsigned char *found = memmem(file->items, file->count, name, 4);
    cr_assert_not_null(found);
    *length = (size_t)found[-2] << 8 | found[-1];
    return found + 4;
}

static void mend_sum(unsigned char *data, size_t length) {
    uLong sum = crc32(0, data - 4, (uInt)length + 4);
    for (size_t i = 0; i < 4; i++)
        data[length + i] = (unsigned char)(sum >> (24 - 8 * i));
}

Test(image, each_checksum_of_a_png_is_checked) {
    const sample_bytes sound =
        sample_png((sample_image){2, 1, 8, 0, false, (const uint8_t[]){9, 7}});
    const char *const chunks[] = {"IHDR", "gAMA", "IDAT", "IEND", "IDAT"};
    studio set;
    studio_open(&set, "");
    for (size_t i = 0; i < RW_COUNT(chunks); i++) {
        sample_bytes file = sound;
        size_t length;
        unsigned char *data = chunk_of(&file, chunks[i], &length);
        data[length] ^= 1;
        /* The last is the sum of the pixels, within a chunk whose own is right. */
        if (i == RW_COUNT(chunks) - 1) {
            data[length - 1] ^= 1;
            mend_sum(data, length);
        }
        char path[32];
        snprintf(path, sizeof path, "art/%zu.png", i);
        studio_write(&set, path + 4, file.items, file.count);
        cr_expect(rw_image_get(rw_engine_assets(set.engine), path)->is_placeholder, "%s",
                  chunks[i]);
        studio_expect_error(&set, "a checksum is wrong");
    }
    studio_close(&set);
}

Test(image, a_jpeg_is_turned_in_each_of_the_eight_ways_that_exif_has) {
    /* The stored picture has a grey for each quarter. These are the quarters of the upright one. */
    static const char *const upright[] = {"0123", "1032", "3210", "2301",
                                          "0213", "2031", "3120", "1302"};
    uint8_t greys[16][32];
    for (size_t i = 0; i < sizeof greys; i++)
        greys[i / 32][i % 32] = (uint8_t)(60 * (i / 32 / 8 * 2 + i % 32 / 16));
    sample_bytes plain = {0};
    stbi_write_jpg_to_func(keep_bytes, &plain, 32, 16, 1, greys, 100);
    studio set;
    studio_open(&set, "");
    for (size_t i = 0; i < 2 * RW_COUNT(upright); i++) {
        char big[] = "\xFF\xD8\xFF\xE1\0\036Exif\0\0MM\0*\0\0\0\010\0\1\1\022\0\3\0\0\0\1\0?\0";
        char little[] = "\xFF\xD8\xFF\xE1\0\036Exif\0\0II*\0\010\0\0\0\1\0\022\1\3\0\1\0\0\0?\0\0";
        char *header = i < 8 ? big : little;
        *(char *)memchr(header, '?', sizeof big) = (char)(i % 8 + 1);
        sample_bytes file = {0};
        keep_bytes(&file, header, sizeof big);
        keep_bytes(&file, plain.items + 2, (int)plain.count - 2);
        char path[32];
        snprintf(path, sizeof path, "art/%zu.jpg", i);
        studio_write(&set, path + 4, file.items, file.count);
        const rw_image *image = rw_image_get(rw_engine_assets(set.engine), path);
        cr_assert_eq(image->width, i % 8 < 4 ? 32 : 16, "%zu %s", i, set.log.text);
        for (size_t quarter = 0; quarter < 4; quarter++) {
            size_t x = quarter % 2 * (image->width - 1);
            size_t y = quarter / 2 * (image->height - 1);
            int grey = image->pixels[4 * (y * image->width + x)];
            cr_expect_leq(abs(grey - 60 * (upright[i % 8][quarter] - '0')), 3, "%zu", i);
        }
    }
    studio_close(&set);
}

Test(image, the_limit_is_checked_before_decoding) {
    sample_bytes file = sample_png((sample_image){1, 1, 8, 0, false, (const uint8_t[]){0}});
    memcpy(file.items + 16, (uint8_t[]){0, 0, 0x40, 1, 0, 0, 0x40, 0}, 8);
    size_t length;
    mend_sum(chunk_of(&file, "IHDR", &length), 13);
    studio set;
    studio_open(&set, "");
    studio_write(&set, "wide.png", file.items, file.count);
    studio_write_text(&set, "text.png", "This is not an image at all.");
    rw_image_get(rw_engine_assets(set.engine), "art/wide.png");
    studio_expect_error(&set, "it is 16385x16384, past the limit of 16384 pixels a side");
    rw_image_get(rw_engine_assets(set.engine), "art/text.png");
    studio_expect_error(&set, "it is not a PNG, JPEG, WebP, BMP, GIF or TGA file");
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
    picture shot = studio_shoot(&set);
    expect_pixel(shot, 80, 60, 255, 0, 0, 0);

    studio_write_text(&set, "dot.png", "damaged");
    studio_wait(&set, 3 * QUARTER_SECOND);
    studio_expect_error(&set, "cannot load the image 'art/dot.png'");
    cr_expect_eq(rw_engine_exit_status(set.engine), 0);
    cr_expect(rw_image_get(rw_engine_assets(set.engine), "art/dot.png")->is_placeholder);

    studio_write_image(&set, "dot.png", "bb");
    studio_wait(&set, QUARTER_SECOND);
    shot = studio_shoot(&set);
    expect_pixel(shot, 72, 60, 0, 0, 255, 0);
    cr_expect_eq(rw_assets_generation(rw_engine_assets(set.engine)), 2);
    rw_render_release(set.engine);
    rw_offscreen_close(&context);
    studio_close(&set);
}

static rw_status load_width(rw_asset_job *job) {
    job->result = rw_arena_copy(job->arena, &rw_image_get(job->assets, "art/dot.png")->width, 4);
    return RW_OK;
}

Test(reloading, an_asset_follows_those_it_asked_for_with_no_frames) {
    static const rw_asset_kind kind = {.noun = "width", .load = load_width};
    studio set;
    studio_open(&set, "");
    const uint32_t *before =
        rw_asset_get(rw_engine_assets(set.engine), &kind, "art/user", "art/user");
    studio_expect_error(&set, "error: cannot load the image 'art/dot.png'");
    studio_write_image(&set, "dot.png", "rgb");
    int reloads = 0;
    for (int i = 0; i < 10; i++) {
        set.clock += 0.05;
        reloads += rw_assets_poll(rw_engine_assets(set.engine));
    }
    cr_expect_eq(reloads, 1);
    cr_expect_eq(*(const uint32_t *)rw_asset_get(rw_engine_assets(set.engine), &kind, "art/user",
                                                 "art/user"),
                 3);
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
    cr_expect_eq(rw_image_get(rw_engine_assets(set.engine), "art/dot.png")->width, 1);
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
