#include "editor/viewport/sculpt.h"

#include <math.h>
#include <png.h>

static double within_one(double number) {
    return fmin(fmax(number, 0), 1);
}

double rw_height_at(const rw_height_field *field, rw_vec2 place) {
    double x = within_one(place.x) * (field->columns - 1);
    double z = within_one(place.y) * (field->rows - 1);
    double column = fmin(floor(x), field->columns - 2);
    double row = fmin(floor(z), field->rows - 2);
    const float *near = field->heights + (size_t)row * field->columns + (size_t)column;
    const float *far = near + field->columns;
    x -= column;
    z -= row;
    return (near[0] * (1 - x) + near[1] * x) * (1 - z) + (far[0] * (1 - x) + far[1] * x) * z;
}

/* The samples of a grid that a dab reaches. It always reaches the nearest, however coarse the grid.
 */
typedef struct reach {
    rw_dab dab; /* in samples */
    uint32_t left, top, right, bottom;
} reach;

static reach reach_of(rw_dab dab, uint32_t columns, uint32_t rows) {
    rw_vec2 last = {columns - 1, rows - 1};
    dab.centre = (rw_vec2){dab.centre.x * last.x, dab.centre.y * last.y};
    dab.radii = (rw_vec2){fmax(dab.radii.x * last.x, 1), fmax(dab.radii.y * last.y, 1)};
    return (reach){dab, (uint32_t)fmin(fmax(dab.centre.x - dab.radii.x, 0), last.x),
                   (uint32_t)fmin(fmax(dab.centre.y - dab.radii.y, 0), last.y),
                   (uint32_t)fmin(fmax(ceil(dab.centre.x + dab.radii.x), 0), last.x),
                   (uint32_t)fmin(fmax(ceil(dab.centre.y + dab.radii.y), 0), last.y)};
}

static double amount_at(const reach *part, uint32_t column, uint32_t row) {
    double inward = 1 - within_one(hypot((column - part->dab.centre.x) / part->dab.radii.x,
                                         (row - part->dab.centre.y) / part->dab.radii.y));
    return part->dab.amount * inward * inward * (3 - 2 * inward);
}

void rw_dab_lift(rw_height_field *field, float *heights, rw_dab dab) {
    reach part = reach_of(dab, field->columns, field->rows);
    for (uint32_t row = part.top; row <= part.bottom; row++) {
        for (uint32_t column = part.left; column <= part.right; column++) {
            float *height = &heights[(size_t)row * field->columns + column];
            *height = (float)within_one(*height + amount_at(&part, column, row));
            field->lowest = fminf(field->lowest, *height);
            field->highest = fmaxf(field->highest, *height);
        }
    }
}

/* The neighbours are further off for a larger brush, so that it feels the same on any grid. */
void rw_dab_smooth(const rw_height_field *field, float *heights, rw_dab dab) {
    static const rw_vec2 ways[] = {{1, 0},  {0.5, 0.87},   {-0.5, 0.87},
                                   {-1, 0}, {-0.5, -0.87}, {0.5, -0.87}};
    reach part = reach_of(dab, field->columns, field->rows);
    rw_vec2 apart = {fmax(part.dab.radii.x / 5, 1), fmax(part.dab.radii.y / 5, 1)};
    for (uint32_t row = part.top; row <= part.bottom; row++) {
        for (uint32_t column = part.left; column <= part.right; column++) {
            float *height = &heights[(size_t)row * field->columns + column];
            double sum = 0;
            for (size_t i = 0; i < RW_COUNT(ways); i++)
                sum += rw_height_at(field,
                                    (rw_vec2){(column + ways[i].x * apart.x) / (field->columns - 1),
                                              (row + ways[i].y * apart.y) / (field->rows - 1)});
            *height += (float)((sum / 6 - *height) * within_one(amount_at(&part, column, row)));
        }
    }
}

void rw_dab_paint(const rw_image *image, uint8_t *pixels, rw_dab dab, rw_color color) {
    reach part = reach_of(dab, image->width, image->height);
    const double wanted[] = {color.r, color.g, color.b};
    for (uint32_t row = part.top; row <= part.bottom; row++) {
        for (uint32_t column = part.left; column <= part.right; column++) {
            uint8_t *texel = &pixels[((size_t)row * image->width + column) * 4];
            double share = within_one(amount_at(&part, column, row));
            double old = texel[3] / 255.0 * (1 - share);
            double alpha = old + color.a * share;
            for (size_t i = 0; i < RW_COUNT(wanted) && alpha > 0; i++)
                texel[i] = (uint8_t)lround(
                    (texel[i] * old + 255 * within_one(wanted[i]) * color.a * share) / alpha);
            texel[3] = (uint8_t)lround(255 * alpha);
        }
    }
}

static void take_bytes(png_structp png, png_bytep bytes, size_t count) {
    rw_buffer_add(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

/* With no chunk about gamma, since heights are data. */
static bool encode(const uint8_t *rows, uint32_t width, uint32_t height, bool is_grey,
                   rw_buffer *out) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info || setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_set_write_fn(png, out, take_bytes, flush_nothing);
    png_set_compression_level(png, 3);
    png_set_IHDR(png, info, width, height, is_grey ? 16 : 8,
                 is_grey ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (size_t row = 0; row < height; row++)
        png_write_row(png, rows + row * png_get_rowbytes(png, info));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return !out->failed;
}

bool rw_encode_heights(const rw_height_field *field, rw_buffer *out) {
    size_t count = (size_t)field->columns * field->rows;
    uint8_t *samples = rw_alloc(out->allocator, 2 * count);
    for (size_t i = 0; samples && i < count; i++) {
        long sample = lround(within_one(field->heights[i]) * UINT16_MAX);
        samples[2 * i] = (uint8_t)(sample >> 8);
        samples[2 * i + 1] = (uint8_t)sample;
    }
    bool is_encoded = samples && encode(samples, field->columns, field->rows, true, out);
    rw_free(out->allocator, samples);
    return is_encoded;
}

bool rw_encode_paint(const rw_image *image, rw_buffer *out) {
    return encode(image->pixels, image->width, image->height, false, out);
}
