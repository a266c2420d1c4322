#include "modules/terrain/heights.h"

#include "rowan/extend/engine.h"
#include "rowan/extend/png.h"

#include <math.h>

/* Heights are data, so no gamma is applied. Returns the number of passes over the rows. */
static int ask_for_16_bit_grey(png_structp png, png_infop info) {
    png_set_expand_16(png);
    png_set_strip_alpha(png);
    if (png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR)
        png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, -1, -1);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    return passes;
}

/* A row's samples lie at the start of its floats, so it is widened from the end. */
static void widen_row(float *row, uint32_t width, rw_heights *heights) {
    const unsigned char *samples = (const unsigned char *)row;
    for (size_t i = width; i-- > 0;) {
        row[i] = (float)(samples[2 * i] << 8 | samples[2 * i + 1]) / UINT16_MAX;
        heights->lowest = fminf(heights->lowest, row[i]);
        heights->highest = fmaxf(heights->highest, row[i]);
    }
    if (width == 1)
        row[1] = row[0];
}

/* A side of one pixel is doubled, to make a cell. */
static rw_status read_rows(png_structp png, png_infop info, void *user) {
    rw_asset_job *job = user;
    uint32_t width = png_get_image_width(png, info);
    uint32_t height = png_get_image_height(png, info);
    size_t columns = width > 1 ? width : 2;
    size_t rows = height > 1 ? height : 2;
    rw_heights *heights = rw_arena_alloc(job->arena, sizeof *heights);
    float *items = rw_arena_alloc(job->arena, columns * rows * sizeof *items);
    if (!heights || !items)
        return RW_NO_MEMORY;
    *heights = (rw_heights){items, (uint32_t)columns, (uint32_t)rows, .lowest = 1};
    for (int passes = ask_for_16_bit_grey(png, info); passes > 0; passes--) {
        for (size_t row = 0; row < height; row++)
            png_read_row(png, (png_bytep)(items + row * columns), NULL);
    }
    png_read_end(png, NULL);
    for (size_t row = 0; row < height; row++)
        widen_row(items + row * columns, width, heights);
    if (height == 1)
        memcpy(items + columns, items, columns * sizeof *items);
    job->result = heights;
    return RW_OK;
}

static rw_status decode(rw_asset_job *job, const unsigned char *bytes, size_t size) {
    return rw_png_read(job, bytes, size, read_rows, job);
}

const rw_heights *rw_heights_get(rw_engine *engine, const char *path) {
    static const rw_asset_kind kind = {.noun = "height map", .decode = decode};
    static const float zeros[4] = {0};
    static const rw_heights flat = {.items = zeros, .columns = 2, .rows = 2};
    const rw_heights *heights =
        path && *path ? rw_asset_get(rw_engine_assets(engine), &kind, path, path) : NULL;
    return heights ? heights : &flat;
}
