/* Pictures of TrueType glyphs, made when they are first drawn at a size. */
#ifndef RW_MODULES_UI_ATLAS_H
#define RW_MODULES_UI_ATLAS_H

#include "core/base/map.h"
#include "modules/ui/font.h"

enum {
    RW_MOST_ATLAS_PAGES = 32,
    RW_PEN_STEPS = 4, /* the places within a pixel that a glyph may start at */
};

/* Set `engine` and the arena's allocator in a zeroed one. */
typedef struct rw_atlas {
    rw_engine *engine;
    rw_arena arena; /* pixels and keys */
    rw_map indices;
    RW_ARRAY(rw_glyph_picture) pictures;
    rw_image pages[RW_MOST_ATLAS_PAGES];
    uint32_t page_count;
    uint32_t left, top, bottom; /* of the free end of the last page's last shelf */
} rw_atlas;

/* For a font of `size` pixels, with the pen `step` of RW_PEN_STEPS into a pixel. The place is in
 * pixels from that pixel's corner. False when memory runs out. */
bool rw_atlas_picture(rw_atlas *atlas, const rw_font *font, uint32_t glyph, double size, int step,
                      rw_glyph_picture *picture);

/* Starts afresh if it has grown large. Call it only when none of its pictures is in use. */
void rw_atlas_trim(rw_atlas *atlas);
void rw_atlas_free(rw_atlas *atlas);

#endif
