#include "editor/viewport/sculpt.h"

#include <criterion/criterion.h>
#include <math.h>
#include <png.h>

enum {
    SIDE = 9,
    MIDDLE = 4 * SIDE + 4,
};

static const rw_dab middle = {{0.5, 0.5}, {0.25, 0.25}, 0.4};

Test(sculpt, a_dab_falls_off_to_its_rim_and_keeps_within_the_range) {
    float heights[SIDE * SIDE] = {0};
    rw_height_field field = {.heights = heights, .columns = SIDE, .rows = SIDE};
    rw_dab_lift(&field, heights, middle);
    cr_expect_float_eq(heights[MIDDLE], 0.4, 1e-6);
    cr_expect_float_eq(heights[MIDDLE + 1], 0.2, 1e-6);
    cr_expect_eq(heights[MIDDLE + 2], 0);
    cr_expect_float_eq(rw_height_at(&field, (rw_vec2){0.5625, 0.5}), 0.3, 1e-6);
    rw_dab_smooth(&field, heights, middle);
    cr_expect(heights[MIDDLE] < 0.35 && heights[MIDDLE] > 0.2);
    rw_dab_lift(&field, heights, (rw_dab){{1, 1}, {3, 3}, 50});
    cr_expect(heights[0] == 1 && field.highest == 1);
    rw_dab_lift(&field, heights, (rw_dab){{-0.1, 0}, {3, 3}, -50});
    cr_expect_eq(heights[SIDE * SIDE - 1], 0);
}

Test(sculpt, paint_covers_and_rubs_out) {
    uint8_t pixels[SIDE * SIDE][4] = {{0}};
    rw_image image = {.pixels = pixels[0], .width = SIDE, .height = SIDE};
    rw_dab_paint(&image, pixels[0], middle, (rw_color){1, 0, 0, 1});
    cr_expect_arr_eq(pixels[MIDDLE], ((uint8_t[]){255, 0, 0, 102}), 4);
    rw_dab_paint(&image, pixels[0], (rw_dab){middle.centre, middle.radii, 0.5}, (rw_color){0});
    cr_expect_arr_eq(pixels[MIDDLE], ((uint8_t[]){255, 0, 0, 51}), 4);
    cr_expect_eq(pixels[0][3], 0);
}

Test(sculpt, heights_are_written_in_sixteen_bits) {
    const float heights[] = {0, 1.0F / 65535, 0.5F, 1};
    rw_allocator allocator = rw_default_allocator();
    rw_buffer file = {.allocator = &allocator};
    cr_assert(
        rw_encode_heights(&(rw_height_field){.heights = heights, .columns = 2, .rows = 2}, &file));
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint16_t samples[4];
    cr_assert(png_image_begin_read_from_memory(&image, file.bytes, file.length));
    cr_assert_eq(image.format, PNG_FORMAT_LINEAR_Y);
    cr_assert(png_image_finish_read(&image, NULL, samples, 0, NULL));
    cr_expect_arr_eq(samples, ((uint16_t[]){0, 1, 32768, 65535}), sizeof samples);
    rw_buffer_free(&file);
}
