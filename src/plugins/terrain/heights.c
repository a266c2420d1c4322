#include "plugins/terrain/heights.h"

#include "runtime/assets.h"
#include "runtime/images.h"

#include <math.h>
#include <png.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
};

typedef struct decoder {
    rw_asset_job *job;
    png_structp png;
    png_infop info;
    const unsigned char *bytes;
    size_t bytes_left;
} decoder;

static void on_error(png_structp png, png_const_charp message) {
    const decoder *work = png_get_error_ptr(png);
    rw_asset_fail(work->job, "%s", message);
    png_longjmp(png, 1);
}

/* Warnings are about colour profiles and the like, which heights do without. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void *allocate(png_structp png, png_alloc_size_t size) {
    return rw_alloc(png_get_mem_ptr(png), size);
}

static void release(png_structp png, void *block) {
    rw_free(png_get_mem_ptr(png), block);
}

static void take_bytes(png_structp png, png_bytep to, size_t count) {
    decoder *work = png_get_io_ptr(png);
    if (count > work->bytes_left)
        png_error(png, "it is cut short");
    memcpy(to, work->bytes, count);
    work->bytes += count;
    work->bytes_left -= count;
}

/* Heights are data, so no gamma is applied. Returns the number of passes over the rows. */
static int ask_for_16_bit_grey(const decoder *work) {
    png_set_expand_16(work->png);
    png_set_strip_alpha(work->png);
    if (png_get_color_type(work->png, work->info) & PNG_COLOR_MASK_COLOR)
        png_set_rgb_to_gray_fixed(work->png, PNG_ERROR_ACTION_NONE, -1, -1);
    int passes = png_set_interlace_handling(work->png);
    png_read_update_info(work->png, work->info);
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
static rw_status read_pixels(const decoder *work, uint32_t width, uint32_t height) {
    size_t columns = width > 1 ? width : 2;
    size_t rows = height > 1 ? height : 2;
    rw_heights *heights = rw_arena_alloc(work->job->arena, sizeof *heights);
    float *items = rw_arena_alloc(work->job->arena, columns * rows * sizeof *items);
    if (!heights || !items)
        return RW_NO_MEMORY;
    *heights = (rw_heights){items, (uint32_t)columns, (uint32_t)rows, .lowest = 1};
    for (int passes = ask_for_16_bit_grey(work); passes > 0; passes--) {
        for (size_t row = 0; row < height; row++)
            png_read_row(work->png, (png_bytep)(items + row * columns), NULL);
    }
    png_read_end(work->png, NULL);
    for (size_t row = 0; row < height; row++)
        widen_row(items + row * columns, width, heights);
    if (height == 1)
        memcpy(items + columns, items, columns * sizeof *items);
    work->job->result = heights;
    return RW_OK;
}

static rw_status read_image(decoder *work) {
    if (setjmp(png_jmpbuf(work->png)))
        return RW_INVALID;
    png_set_read_fn(work->png, work, take_bytes);
    png_set_user_limits(work->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(work->png, work->info);
    uint32_t width = png_get_image_width(work->png, work->info);
    uint32_t height = png_get_image_height(work->png, work->info);
    if (width > RW_MAX_IMAGE_SIDE || height > RW_MAX_IMAGE_SIDE)
        return rw_asset_fail(work->job, "it is %ux%u, past the limit of %d pixels a side", width,
                             height, RW_MAX_IMAGE_SIDE);
    return read_pixels(work, width, height);
}

static rw_status decode(rw_asset_job *job, const unsigned char *bytes, size_t size) {
    if (size < SIGNATURE_SIZE || png_sig_cmp(bytes, 0, SIGNATURE_SIZE) != 0)
        return rw_asset_fail(job, "it is not a PNG file");
    decoder work = {.job = job, .bytes = bytes, .bytes_left = size};
    work.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &work, on_error, on_warning,
                                        (void *)job->arena->allocator, allocate, release);
    work.info = png_create_info_struct(work.png);
    rw_status status = work.info ? read_image(&work) : RW_NO_MEMORY;
    png_destroy_read_struct(&work.png, &work.info, NULL);
    return status;
}

const rw_heights *rw_heights_get(rw_engine *engine, const char *path) {
    static const rw_asset_kind kind = {.noun = "height map", .decode = decode};
    static const float zeros[4] = {0};
    static const rw_heights flat = {.items = zeros, .columns = 2, .rows = 2};
    const rw_heights *heights = path && *path ? rw_asset_get(engine, &kind, path, path) : NULL;
    return heights ? heights : &flat;
}
