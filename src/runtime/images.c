#include "runtime/images.h"

#include "runtime/services.h"

#include <stb_image.h>
#include <string.h>

enum {
    READ_AHEAD = 128, /* stb asks for so many bytes when it needs only one */
};

#define DARK_LIGHT 255, 0, 255, 255, 255, 255, 255, 255
#define LIGHT_DARK 255, 255, 255, 255, 255, 0, 255, 255

static const uint8_t checker[] = {DARK_LIGHT, DARK_LIGHT, LIGHT_DARK, LIGHT_DARK,
                                  DARK_LIGHT, DARK_LIGHT, LIGHT_DARK, LIGHT_DARK};

const rw_image rw_checker_image = {checker, 4, 4, .is_placeholder = true};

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

static bool starts_with(const reader *file, const char *signature) {
    return file->size >= strlen(signature) &&
           memcmp(file->bytes, signature, strlen(signature)) == 0;
}

/* TGA has no signature, but its second byte is 0 or 1, as in no other format that stb reads. */
static bool has_known_format(const reader *file) {
    return starts_with(file, "\x89PNG") || starts_with(file, "\xFF\xD8") ||
           starts_with(file, "BM") || starts_with(file, "GIF8") ||
           (file->size > 18 && file->bytes[1] <= 1);
}

static uint32_t word_at(const unsigned char *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* stb does not tell the size of a PNG that it finds too large. */
static bool read_size(const reader *file, rw_image *image) {
    if (starts_with(file, "\x89PNG") && file->size >= 24) {
        image->width = word_at(file->bytes + 16);
        image->height = word_at(file->bytes + 20);
        return true;
    }
    int width = 0;
    int height = 0;
    bool is_known = stbi_info_from_memory(file->bytes, (int)file->size, &width, &height, &(int){0});
    /* A BMP that runs from the top down has a negative height. */
    image->width = (uint32_t)width;
    image->height = height < 0 ? 0 - (uint32_t)height : (uint32_t)height;
    return is_known;
}

/* The pixels are stb's, to be freed by the caller. */
static rw_status decode(rw_asset_job *job, const void *bytes, size_t size, rw_image *image) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    reader file = {.bytes = bytes, .size = size};
    *image = (rw_image){.version = rw_assets_new_version(job->engine)};
    if (!has_known_format(&file))
        return rw_asset_fail(job, "it is not a PNG, JPEG, BMP, GIF or TGA file");
    if (!read_size(&file, image) || image->width == 0 || image->height == 0)
        return rw_asset_fail(job, "its header is damaged");
    if (image->width > RW_MAX_IMAGE_SIDE || image->height > RW_MAX_IMAGE_SIDE)
        return rw_asset_fail(job, "it is %ux%u, past the limit of %d pixels a side", image->width,
                             image->height, RW_MAX_IMAGE_SIDE);
    int width = 0;
    int height = 0;
    image->pixels = stbi_load_from_callbacks(&callbacks, &file, &width, &height, &(int){0}, 4);
    if (file.has_run_out)
        return rw_asset_fail(job, "it is cut short");
    if (!image->pixels || width != (int)image->width || height != (int)image->height)
        return rw_asset_fail(job, "it is damaged");
    return RW_OK;
}

static void note_alphas(rw_image *image, const uint8_t *pixels, size_t length) {
    for (size_t i = 3; i < length; i += 4) {
        image->has_holes |= pixels[i] == 0;
        image->has_shades |= pixels[i] > 0 && pixels[i] < UINT8_MAX;
    }
}

/* Moves the pixels into the job's arena, or into a block of their own. */
static rw_status decode_and_keep(rw_asset_job *job, bool in_arena, const void *bytes, size_t size,
                                 rw_image *image) {
    rw_status status = decode(job, bytes, size, image);
    void *decoded = (void *)image->pixels;
    image->pixels = NULL;
    if (status == RW_OK && decoded) {
        size_t length = (size_t)image->width * image->height * 4;
        note_alphas(image, decoded, length);
        void *kept =
            in_arena ? rw_arena_alloc(job->arena, length) : rw_alloc(job->arena->allocator, length);
        image->pixels = kept ? memcpy(kept, decoded, length) : NULL;
        status = kept ? RW_OK : RW_NO_MEMORY;
    }
    stbi_image_free(decoded);
    return status;
}

rw_status rw_image_decode(rw_asset_job *job, const void *bytes, size_t size, rw_image *image) {
    return decode_and_keep(job, true, bytes, size, image);
}

static rw_status decode_file(rw_asset_job *job, const unsigned char *bytes, size_t size) {
    rw_image *image = rw_arena_alloc(job->arena, sizeof *image);
    job->result = image;
    return image ? decode_and_keep(job, false, bytes, size, image) : RW_NO_MEMORY;
}

static void release(rw_engine *engine, void *result) {
    rw_image *image = result;
    rw_free(rw_engine_allocator(engine), image->pixels);
    *image = rw_checker_image;
}

const rw_image *rw_image_get(rw_engine *engine, const char *path) {
    static const rw_asset_kind kind = {.noun = "image", .decode = decode_file, .release = release};
    if (!path || !*path)
        return NULL;
    const rw_image *image = rw_asset_get(engine, &kind, path, path);
    return image ? image : &rw_checker_image;
}

void rw_image_mark_changed(rw_engine *engine, rw_image *image) {
    image->version = rw_assets_new_version(engine);
}

void rw_image_check(rw_engine *engine, const char *path) {
    rw_image_get(engine, path);
}
