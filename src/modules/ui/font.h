/* TrueType and bitmap fonts. Lengths are in ems: times the font's size, they are pixels. */
#ifndef RW_MODULES_UI_FONT_H
#define RW_MODULES_UI_FONT_H

#include "rowan/extend/canvas.h"
#include "rowan/extend/formats.h"

#include <stb_truetype.h>

/* A glyph's picture, and where it lies from the pen on the baseline, with +Y down. */
typedef struct rw_glyph_picture {
    const rw_image *image; /* NULL for a blank */
    rw_rect source, place;
} rw_glyph_picture;

typedef struct rw_bitmap_glyph {
    uint32_t code;
    double advance;
    rw_glyph_picture picture;
} rw_bitmap_glyph;

typedef struct rw_kerning {
    uint64_t pair; /* two codes, with the first in the high half */
    double amount;
} rw_kerning;

typedef struct rw_font {
    uint64_t version;           /* no other font has it, nor another reading of this file */
    double ascent, line_height; /* the first is from a line's top to its baseline */
    double unit;                /* of its own measures: a bitmap's pixel, or an outline's step */
    bool is_bitmap;

    stbtt_fontinfo outlines;

    const rw_bitmap_glyph *glyphs; /* by rising code */
    const rw_kerning *kernings;    /* by rising pair */
    uint32_t glyph_count, kerning_count;
} rw_font;

/* NULL for no path, and for a file that cannot be loaded, which is reported once. A font lives
 * as long as any asset. */
const rw_font *rw_font_get(rw_engine *engine, const char *path);

/* A glyph's number is 0 if the font lacks the character. A bitmap's count from 1. */
uint32_t rw_font_glyph(const rw_font *font, uint32_t code);
double rw_font_advance(const rw_font *font, uint32_t glyph);
double rw_font_kerning(const rw_font *font, uint32_t first, uint32_t second);

/* truetype.c */
bool rw_font_open_default(rw_engine *engine, rw_font *font);
rw_status rw_truetype_read(rw_asset_job *job, const unsigned char *bytes, size_t size,
                           rw_font *font);

/* bitmap_font.c: the text and XML forms of AngelCode's BMFont. */
bool rw_is_bitmap_font(const char *bytes, size_t size);
rw_status rw_bitmap_font_read(rw_asset_job *job, rw_font *font);
rw_status rw_bitmap_font_relink(rw_relinking *job);

/* For rw_sort and bsearch. */
int rw_compare_glyphs(const void *first, const void *second);
int rw_compare_kernings(const void *first, const void *second);

#endif
