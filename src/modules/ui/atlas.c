#include "modules/ui/atlas.h"
#include "rowan/extend/engine.h"

#include <string.h>

enum {
    PAGE_SIDE = 512,
    KEPT_PAGES = 16,
    KEPT_PICTURES = 1 << 16,
    LARGEST_SIZE = 256, /* larger text is stretched from this */
    SIZE_STEPS = 8,     /* to a pixel, so that a size that changes smoothly repeats itself */
};

typedef struct key {
    uint64_t font;
    uint32_t glyph;
    uint16_t size, step;
} key;

void rw_atlas_free(rw_atlas *atlas) {
    const rw_allocator *allocator = atlas->arena.allocator;
    rw_arena_free(&atlas->arena);
    rw_map_free(allocator, &atlas->indices);
    rw_array_free(allocator, &atlas->pictures);
    *atlas = (rw_atlas){.engine = atlas->engine, .arena.allocator = allocator};
}

void rw_atlas_trim(rw_atlas *atlas) {
    if (atlas->page_count > KEPT_PAGES || atlas->pictures.count > KEPT_PICTURES)
        rw_atlas_free(atlas);
}

static bool add_page(rw_atlas *atlas) {
    const size_t size = (size_t)PAGE_SIDE * PAGE_SIDE * 4;
    uint8_t *pixels = rw_arena_zeroed(&atlas->arena, size);
    if (!pixels)
        return false;
    atlas->pages[atlas->page_count++] = (rw_image){pixels, PAGE_SIDE, .height = PAGE_SIDE};
    atlas->left = atlas->top = atlas->bottom = 0;
    return true;
}

/* Moves on to a shelf that has room, on a new page if need be. */
static rw_status make_room(rw_atlas *atlas, uint32_t width, uint32_t height) {
    if (atlas->left + width > PAGE_SIDE) {
        atlas->left = 0;
        atlas->top = atlas->bottom;
    }
    if (atlas->page_count > 0 && atlas->top + height <= PAGE_SIDE)
        return RW_OK;
    if (atlas->page_count == RW_MOST_ATLAS_PAGES)
        return RW_LIMIT;
    return add_page(atlas) ? RW_OK : RW_NO_MEMORY;
}

static void copy_to_page(rw_atlas *atlas, const uint8_t *coverage, uint32_t width, uint32_t height,
                         rw_glyph_picture *picture) {
    rw_image *page = &atlas->pages[atlas->page_count - 1];
    for (size_t y = 0; y < height; y++) {
        uint8_t *row = (uint8_t *)page->pixels + ((atlas->top + y) * PAGE_SIDE + atlas->left) * 4;
        for (size_t x = 0; x < width; x++)
            memcpy(row + 4 * x, (uint8_t[]){255, 255, 255, coverage[y * width + x]}, 4);
    }
    rw_image_mark_changed(rw_engine_assets(atlas->engine), page);
    picture->image = page;
    picture->source =
        (rw_rect){{atlas->left, atlas->top}, {atlas->left + width, atlas->top + height}};
    atlas->left += width;
    atlas->bottom = atlas->top + height > atlas->bottom ? atlas->top + height : atlas->bottom;
}

/* A glyph for which there is no room stays blank until the atlas starts afresh. */
static bool draw(rw_atlas *atlas, const rw_font *font, key wanted, rw_glyph_picture *picture) {
    float scale = (float)(font->unit * wanted.size / SIZE_STEPS);
    float shift = (float)wanted.step / RW_PEN_STEPS;
    int box[4];
    stbtt_GetGlyphBitmapBoxSubpixel(&font->outlines, (int)wanted.glyph, scale, scale, shift, 0,
                                    &box[0], &box[1], &box[2], &box[3]);
    *picture = (rw_glyph_picture){.place = {{box[0], box[1]}, {box[2], box[3]}}};
    int width = box[2] - box[0];
    int height = box[3] - box[1];
    if (width <= 0 || height <= 0 || width > PAGE_SIDE || height > PAGE_SIDE)
        return true;
    rw_status status = make_room(atlas, (uint32_t)width, (uint32_t)height);
    uint8_t *coverage =
        status == RW_OK ? rw_alloc_zeroed(atlas->arena.allocator, (size_t)width * (size_t)height)
                        : NULL;
    if (!coverage)
        return status == RW_LIMIT;
    stbtt_MakeGlyphBitmapSubpixel(&font->outlines, coverage, width, height, width, scale, scale,
                                  shift, 0, (int)wanted.glyph);
    copy_to_page(atlas, coverage, (uint32_t)width, (uint32_t)height, picture);
    rw_free(atlas->arena.allocator, coverage);
    return true;
}

static bool find_or_draw(rw_atlas *atlas, const rw_font *font, key wanted,
                         rw_glyph_picture *picture) {
    const rw_allocator *allocator = atlas->arena.allocator;
    const uint32_t *index = rw_map_get(&atlas->indices, &wanted, sizeof wanted);
    if (index) {
        *picture = atlas->pictures.items[*index];
        return true;
    }
    const key *kept = rw_arena_copy(&atlas->arena, &wanted, sizeof wanted);
    return kept && draw(atlas, font, wanted, picture) &&
           rw_array_push(allocator, &atlas->pictures, *picture) &&
           rw_map_put(allocator, &atlas->indices, kept, sizeof wanted, atlas->pictures.count - 1);
}

bool rw_atlas_picture(rw_atlas *atlas, const rw_font *font, uint32_t glyph, double size, int step,
                      rw_glyph_picture *picture) {
    double stretch = fmax(size / LARGEST_SIZE, 1);
    key wanted = {font->version, glyph, (uint16_t)fmax(round(size / stretch * SIZE_STEPS), 1),
                  (uint16_t)(stretch > 1 ? 0 : step)};
    if (!find_or_draw(atlas, font, wanted, picture))
        return false;
    rw_rect place = picture->place;
    picture->place = (rw_rect){{place.low.x * stretch, place.low.y * stretch},
                               {place.high.x * stretch, place.high.y * stretch}};
    return true;
}
