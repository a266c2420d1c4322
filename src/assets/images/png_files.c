#include "rowan/extend/png.h"

#include "rowan/extend/images.h"

enum {
    SIGNATURE_SIZE = 8,
};

typedef struct decoder {
    rw_asset_job *job;
    png_structp png;
    png_infop info;
    const unsigned char *bytes;
    size_t bytes_left;
    bool is_out_of_memory;
} decoder;

static void on_error(png_structp png, png_const_charp message) {
    const decoder *work = png_get_error_ptr(png);
    if (strstr(message, "CRC") || strstr(message, "data check") || strstr(message, "ADLER32"))
        rw_asset_fail(work->job, "it is damaged: a checksum is wrong (%s)", message);
    else
        rw_asset_fail(work->job, "it is damaged (%s)", message);
    png_longjmp(png, 1);
}

/* libpng only warns of a wrong sum of the pixels if it has had them all. Its other warnings are
 * about colour profiles and the like, which are not used. */
static void on_warning(png_structp png, png_const_charp message) {
    if (strstr(message, "IDAT") && (strstr(message, "data check") || strstr(message, "ADLER32")))
        png_error(png, message);
}

static void *allocate(png_structp png, png_alloc_size_t size) {
    decoder *work = png_get_mem_ptr(png);
    void *block = rw_alloc(work->job->arena->allocator, size);
    work->is_out_of_memory |= !block;
    return block;
}

static void release(png_structp png, void *block) {
    const decoder *work = png_get_mem_ptr(png);
    rw_free(work->job->arena->allocator, block);
}

static void take_bytes(png_structp png, png_bytep to, size_t count) {
    decoder *work = png_get_io_ptr(png);
    if (count > work->bytes_left) {
        rw_asset_fail(work->job, "it is cut short");
        png_longjmp(png, 1);
    }
    memcpy(to, work->bytes, count);
    work->bytes += count;
    work->bytes_left -= count;
}

static rw_status read_file(decoder *work, rw_png_row_reader *read_rows, void *user) {
    if (setjmp(png_jmpbuf(work->png)))
        return RW_INVALID;
    png_set_read_fn(work->png, work, take_bytes);
    png_set_user_limits(work->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_crc_action(work->png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(work->png, work->info);
    rw_status status = rw_image_check_size(work->job, png_get_image_width(work->png, work->info),
                                           png_get_image_height(work->png, work->info));
    return status == RW_OK ? read_rows(work->png, work->info, user) : status;
}

rw_status rw_png_read(rw_asset_job *job, const unsigned char *bytes, size_t size,
                      rw_png_row_reader *read_rows, void *user) {
    if (size < SIGNATURE_SIZE || png_sig_cmp(bytes, 0, SIGNATURE_SIZE) != 0)
        return rw_asset_fail(job, "it is not a PNG file");
    decoder work = {.job = job, .bytes = bytes, .bytes_left = size};
    work.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &work, on_error, on_warning, &work,
                                        allocate, release);
    work.info = png_create_info_struct(work.png);
    rw_status status = work.info ? read_file(&work, read_rows, user) : RW_NO_MEMORY;
    png_destroy_read_struct(&work.png, &work.info, NULL);
    if (status == RW_OK || !work.is_out_of_memory)
        return status;
    *job->problem = '\0';
    return RW_NO_MEMORY;
}
