#include "modules/ui/font.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>
#include <string.h>

static rw_status decode(rw_asset_job *job, const unsigned char *bytes, size_t size) {
    rw_font *font = rw_arena_alloc(job->arena, sizeof *font);
    if (!font)
        return RW_NO_MEMORY;
    job->result = font;
    *font = (rw_font){.version = rw_assets_new_version(job->assets)};
    if (size >= 3 && memcmp(bytes, "BMF", 3) == 0)
        return rw_asset_fail(job, "it is in BMFont's binary form; export it as text or XML");
    if (rw_is_bitmap_font((const char *)bytes, size))
        return rw_bitmap_font_read(job, font);
    return rw_truetype_read(job, bytes, size, font);
}

const rw_font *rw_font_get(rw_engine *engine, const char *path) {
    static const rw_asset_kind kind = {.noun = "font", .decode = decode};
    return path && *path ? rw_asset_get(rw_engine_assets(engine), &kind, path, path) : NULL;
}

int rw_compare_glyphs(const void *first, const void *second) {
    return RW_COMPARE(((const rw_bitmap_glyph *)first)->code,
                      ((const rw_bitmap_glyph *)second)->code);
}

int rw_compare_kernings(const void *first, const void *second) {
    return RW_COMPARE(((const rw_kerning *)first)->pair, ((const rw_kerning *)second)->pair);
}

uint32_t rw_font_glyph(const rw_font *font, uint32_t code) {
    if (!font->is_bitmap) {
        int glyph = stbtt_FindGlyphIndex(&font->outlines, (int)code);
        return glyph > 0 && glyph < font->outlines.numGlyphs ? (uint32_t)glyph : 0;
    }
    const rw_bitmap_glyph *found = bsearch(&(rw_bitmap_glyph){.code = code}, font->glyphs,
                                           font->glyph_count, sizeof *found, rw_compare_glyphs);
    return found ? (uint32_t)(found - font->glyphs) + 1 : 0;
}

double rw_font_advance(const rw_font *font, uint32_t glyph) {
    int advance = 0;
    if (font->is_bitmap)
        return glyph ? font->glyphs[glyph - 1].advance : 0;
    stbtt_GetGlyphHMetrics(&font->outlines, (int)glyph, &advance, NULL);
    return advance * font->unit;
}

double rw_font_kerning(const rw_font *font, uint32_t first, uint32_t second) {
    if (!font->is_bitmap)
        return stbtt_GetGlyphKernAdvance(&font->outlines, (int)first, (int)second) * font->unit;
    if (!first || !second || font->kerning_count == 0)
        return 0;
    rw_kerning wanted = {.pair = (uint64_t)font->glyphs[first - 1].code << 32 |
                                 font->glyphs[second - 1].code};
    const rw_kerning *found =
        bsearch(&wanted, font->kernings, font->kerning_count, sizeof wanted, rw_compare_kernings);
    return found ? found->amount : 0;
}
