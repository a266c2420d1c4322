/* Image files into pixels: PNG by libpng, WebP by libwebp, and the rest by stb. */
#include "assets/images/exif.h"
#include "rowan/extend/images.h"
#include "rowan/extend/png.h"

#include <stb_image.h>
#include <webp/demux.h>

enum {
    READ_AHEAD = 128, /* stb asks for so many bytes when it needs only one */
    PIXEL_SIZE = 4,
};

typedef struct decoding {
    rw_asset_job *job;
    const unsigned char *bytes;
    size_t size;
    rw_image *image;
    bool is_animated;
    uint8_t *rows; /* of a PNG, while libpng fills them */
} decoding;

rw_status rw_image_check_size(rw_asset_job *job, uint32_t width, uint32_t height) {
    if (width > RW_MAX_IMAGE_SIDE || height > RW_MAX_IMAGE_SIDE)
        return rw_asset_fail(job, "it is %ux%u, past the limit of %d pixels a side", width, height,
                             RW_MAX_IMAGE_SIDE);
    return RW_OK;
}

static void copy_upright(uint8_t *to, const uint8_t *from, size_t width, size_t height,
                         rw_exif_orientation turn) {
    if (!turn.swaps_axes && !turn.flips_x && !turn.flips_y) {
        memcpy(to, from, width * height * PIXEL_SIZE);
        return;
    }
    for (size_t row = 0; row < height; row++) {
        size_t y = turn.flips_y ? height - 1 - row : row;
        for (size_t column = 0; column < width; column++, from += PIXEL_SIZE) {
            size_t x = turn.flips_x ? width - 1 - column : column;
            memcpy(to + PIXEL_SIZE * (turn.swaps_axes ? x * height + y : y * width + x), from,
                   PIXEL_SIZE);
        }
    }
}

/* Makes the image, in the job's arena. */
static rw_status keep(const decoding *work, const uint8_t *pixels, uint32_t width, uint32_t height,
                      rw_exif_orientation turn) {
    size_t length = (size_t)width * height * PIXEL_SIZE;
    uint8_t *kept = rw_arena_alloc(work->job->arena, length);
    if (!kept)
        return RW_NO_MEMORY;
    copy_upright(kept, pixels, width, height, turn);
    rw_image image = {kept, turn.swaps_axes ? height : width, turn.swaps_axes ? width : height,
                      .version = rw_assets_new_version(work->job->assets)};
    for (size_t i = PIXEL_SIZE - 1; i < length; i += PIXEL_SIZE) {
        image.has_holes |= kept[i] == 0;
        image.has_shades |= kept[i] > 0 && kept[i] < UINT8_MAX;
    }
    *work->image = image;
    return RW_OK;
}

/* Colours are taken to be sRGB, whatever gamma the file states. */
static rw_status read_png_rows(png_structp png, png_infop info, void *user) {
    decoding *work = user;
    uint32_t width = png_get_image_width(png, info);
    uint32_t height = png_get_image_height(png, info);
    work->rows = rw_alloc(work->job->arena->allocator, (size_t)width * height * PIXEL_SIZE);
    if (!work->rows)
        return RW_NO_MEMORY;
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (; passes > 0; passes--) {
        for (size_t row = 0; row < height; row++)
            png_read_row(png, work->rows + row * width * PIXEL_SIZE, NULL);
    }
    png_read_end(png, info);
    png_uint_32 exif_size = 0;
    png_bytep exif = NULL;
    png_get_eXIf_1(png, info, &exif_size, &exif);
    return keep(work, work->rows, width, height, rw_exif_read(exif, exif_size));
}

static rw_status decode_png(decoding *work) {
    static const char animation_chunk[] = "\0\0\0\010acTL";
    work->is_animated =
        memmem(work->bytes, work->size, animation_chunk, sizeof animation_chunk - 1);
    rw_status status = rw_png_read(work->job, work->bytes, work->size, read_png_rows, work);
    rw_free(work->job->arena->allocator, work->rows);
    return status;
}

static rw_exif_orientation orientation_of_webp(const WebPAnimDecoder *decoder) {
    WebPChunkIterator found;
    if (!WebPDemuxGetChunk(WebPAnimDecoderGetDemuxer(decoder), "EXIF", 1, &found))
        return (rw_exif_orientation){0};
    rw_exif_orientation turn = rw_exif_read(found.chunk.bytes, found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    return turn;
}

/* The decoder of animations reads still images too. */
static rw_status decode_webp(decoding *work) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(work->bytes, work->size, &features) != VP8_STATUS_OK)
        return rw_asset_fail(work->job, "its header is damaged");
    uint32_t width = (uint32_t)features.width;
    uint32_t height = (uint32_t)features.height;
    if (rw_image_check_size(work->job, width, height) != RW_OK)
        return RW_INVALID;
    work->is_animated = features.has_animation;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){work->bytes, work->size}, NULL);
    uint8_t *pixels;
    rw_status status = decoder && WebPAnimDecoderGetNext(decoder, &pixels, &(int){0})
                           ? keep(work, pixels, width, height, orientation_of_webp(decoder))
                           : rw_asset_fail(work->job, "it is cut short, or damaged");
    WebPAnimDecoderDelete(decoder);
    return status;
}

/* stb takes what lies past the end of a file for zeros, so the reader notes that it was asked. */
typedef struct reader {
    const unsigned char *bytes;
    size_t size, done;
    bool has_run_out;
} reader;

static int read_bytes(void *user, char *to, int wanted) {
    reader *from = user;
    size_t left = from->size - from->done;
    size_t count = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(to, from->bytes + from->done, count);
    from->done += count;
    from->has_run_out |= count < (size_t)wanted && (count == 0 || wanted != READ_AHEAD);
    return (int)count;
}

static void skip_bytes(void *user, int count) {
    reader *from = user;
    size_t left = from->size - from->done;
    from->done += (size_t)count < left ? (size_t)count : left;
}

static int is_at_end(void *user) {
    const reader *from = user;
    return from->done == from->size;
}

static bool has_at(const decoding *work, size_t offset, const char *signature) {
    return work->size >= offset + strlen(signature) &&
           memcmp(work->bytes + offset, signature, strlen(signature)) == 0;
}

static rw_status decode_by_stb(decoding *work) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(work->bytes, (int)work->size, &width, &height, &(int){0}) ||
        width == 0 || height == 0)
        return rw_asset_fail(work->job, "its header is damaged");
    /* A BMP that runs from the top down has a negative height. */
    uint32_t columns = (uint32_t)width;
    uint32_t rows = height < 0 ? 0 - (uint32_t)height : (uint32_t)height;
    if (rw_image_check_size(work->job, columns, rows) != RW_OK)
        return RW_INVALID;
    reader file = {.bytes = work->bytes, .size = work->size};
    uint8_t *pixels =
        stbi_load_from_callbacks(&callbacks, &file, &width, &height, &(int){0}, PIXEL_SIZE);
    rw_exif_orientation turn = {0};
    if (has_at(work, 0, "\xFF\xD8"))
        turn = rw_exif_read_jpeg(work->bytes, work->size);
    rw_status status;
    if (file.has_run_out)
        status = rw_asset_fail(work->job, "it is cut short");
    else if (!pixels || width != (int)columns || height != (int)rows)
        status = rw_asset_fail(work->job, "it is damaged");
    else
        status = keep(work, pixels, columns, rows, turn);
    stbi_image_free(pixels);
    return status;
}

static rw_status decode_gif(decoding *work) {
    static const char loop_count[] = "NETSCAPE2.0";
    work->is_animated = memmem(work->bytes, work->size, loop_count, strlen(loop_count));
    return decode_by_stb(work);
}

/* TGA has no signature, but its second byte is 0 or 1, as in no other format that stb reads. AVIF
 * and HEIC have such a byte too. */
static rw_status decode_any(decoding *work) {
    if (has_at(work, 0, "\x89PNG"))
        return decode_png(work);
    if (has_at(work, 0, "RIFF") && has_at(work, 8, "WEBP"))
        return decode_webp(work);
    if (has_at(work, 0, "GIF8"))
        return decode_gif(work);
    if (has_at(work, 0, "\xFF\xD8") || has_at(work, 0, "BM") ||
        (work->size > 18 && work->bytes[1] <= 1 && !has_at(work, 4, "ftyp")))
        return decode_by_stb(work);
    return rw_asset_fail(work->job, "it is not a PNG, JPEG, WebP, BMP, GIF or TGA file");
}

rw_status rw_image_decode(rw_asset_job *job, const void *bytes, size_t size, rw_image *image) {
    decoding work = {.job = job, .bytes = bytes, .size = size, .image = image};
    rw_status status = decode_any(&work);
    if (status == RW_OK && work.is_animated)
        rw_asset_complain(job, RW_WARNING, "'%s' is animated, and only its first frame is shown",
                          job->path);
    return status;
}
