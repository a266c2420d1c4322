#include "rowan/extend/images.h"

#define DARK_LIGHT 255, 0, 255, 255, 255, 255, 255, 255
#define LIGHT_DARK 255, 255, 255, 255, 255, 0, 255, 255

static const uint8_t checker[] = {DARK_LIGHT, DARK_LIGHT, LIGHT_DARK, LIGHT_DARK,
                                  DARK_LIGHT, DARK_LIGHT, LIGHT_DARK, LIGHT_DARK};

const rw_image rw_checker_image = {checker, 4, 4, .is_placeholder = true};

static rw_status decode_file(rw_asset_job *job, const unsigned char *bytes, size_t size) {
    rw_image *image = rw_arena_alloc(job->arena, sizeof *image);
    job->result = image;
    return image ? rw_image_decode(job, bytes, size, image) : RW_NO_MEMORY;
}

const rw_image *rw_image_get(rw_assets *assets, const char *path) {
    static const rw_asset_kind kind = {.noun = "image", .decode = decode_file};
    if (!path || !*path)
        return NULL;
    const rw_image *image = rw_asset_get(assets, &kind, path, path);
    return image ? image : &rw_checker_image;
}

void rw_image_mark_changed(rw_assets *assets, rw_image *image) {
    image->version = rw_assets_new_version(assets);
}
