#include "modules/render/gl/capture.h"

#include "core/base/files.h"

#include <epoxy/gl.h>
#include <png.h>

rw_status rw_capture_png(const rw_files *files, const rw_allocator *allocator, int width,
                         int height, const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *pixels = rw_alloc(allocator, (size_t)width * (size_t)height * 3);
    void *encoded = rw_alloc(allocator, size);
    rw_status status = RW_NO_MEMORY;
    if (pixels && encoded) {
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
        /* The stride is negative because OpenGL's rows run from the bottom up. */
        if (png_image_write_to_memory(&image, encoded, &size, false, pixels, -3 * width, NULL))
            status = rw_file_replace(files, path, encoded, size);
    }
    rw_free(allocator, encoded);
    rw_free(allocator, pixels);
    return status;
}
