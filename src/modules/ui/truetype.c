/* stb_truetype trusts its input. So each table that it reads must be whole and match its checksum
 * before it sees the file. */
#include "core/base/embedded.h"
#include "modules/ui/font.h"
#include "rowan/extend/engine.h"

#include <string.h>

extern const rw_embedded_file rw_default_font_files[];

enum {
    DIRECTORY_SIZE = 12,
    ENTRY_SIZE = 16,
    /* In `head`, which cannot hold its own checksum. */
    ADJUSTMENT_AT = 8,
};

typedef struct file {
    const unsigned char *bytes;
    size_t size;
    size_t start; /* of the first font's directory */
} file;

static const struct {
    const char *tag;
    uint32_t least_size;
    bool is_needed;
} tables[] = {
    {"head", 54, true}, {"hhea", 36, true},  {"maxp", 6, true},  {"hmtx", 4, true},
    {"cmap", 4, true},  {"loca", 4, false},  {"glyf", 0, false}, {"CFF ", 4, false},
    {"kern", 4, false}, {"GPOS", 10, false},
};

/* Bytes from `end` on read as zeros. */
static uint32_t word_at(const file *font, size_t at, size_t end) {
    uint32_t word = 0;
    for (size_t i = at; i < at + 4; i++)
        word = word << 8 | (i < end ? font->bytes[i] : 0);
    return word;
}

/* The offset of its entry in the directory; 0 if there is none. */
static size_t find_entry(const file *font, const char *tag) {
    size_t count = word_at(font, font->start + 4, font->size) >> 16;
    for (size_t i = 0; i < count; i++) {
        size_t at = font->start + DIRECTORY_SIZE + i * ENTRY_SIZE;
        if (memcmp(font->bytes + at, tag, 4) == 0)
            return at;
    }
    return 0;
}

static bool matches_checksum(const file *font, size_t entry, size_t start, size_t end) {
    uint32_t sum = 0;
    for (size_t at = start; at < end; at += 4)
        sum += word_at(font, at, end);
    if (memcmp(font->bytes + entry, "head", 4) == 0)
        sum -= word_at(font, start + ADJUSTMENT_AT, end);
    return sum == word_at(font, entry + 4, font->size);
}

static rw_status check_tables(rw_asset_job *job, const file *font) {
    size_t count = word_at(font, font->start + 4, font->size) >> 16;
    if (font->start + DIRECTORY_SIZE + count * ENTRY_SIZE > font->size)
        return rw_asset_fail(job, "it is cut short");
    for (size_t i = 0; i < RW_COUNT(tables); i++) {
        size_t entry = find_entry(font, tables[i].tag);
        if (!entry && tables[i].is_needed)
            return rw_asset_fail(job, "it has no '%s' table", tables[i].tag);
        if (!entry)
            continue;
        size_t start = word_at(font, entry + 8, font->size);
        size_t length = word_at(font, entry + 12, font->size);
        if (start + length > font->size)
            return rw_asset_fail(job, "it is cut short");
        if (length < tables[i].least_size || !matches_checksum(font, entry, start, start + length))
            return rw_asset_fail(job, "its '%s' table is damaged, or has a wrong checksum",
                                 tables[i].tag);
    }
    return RW_OK;
}

static bool open_outlines(const file *source, rw_font *font) {
    int ascent;
    int descent;
    int gap;
    if (!stbtt_InitFont(&font->outlines, source->bytes, (int)source->start))
        return false;
    stbtt_GetFontVMetrics(&font->outlines, &ascent, &descent, &gap);
    font->unit = stbtt_ScaleForMappingEmToPixels(&font->outlines, 1);
    font->ascent = (ascent + gap / 2.0) * font->unit;
    font->line_height = (ascent - descent + gap) * font->unit;
    return isfinite(font->unit) && font->line_height > 0;
}

bool rw_font_open_default(rw_engine *engine, rw_font *font) {
    const rw_embedded_file *embedded = &rw_default_font_files[0];
    *font = (rw_font){.version = rw_assets_new_version(rw_engine_assets(engine))};
    return open_outlines(&(file){(const unsigned char *)embedded->text, embedded->size, 0}, font);
}

static bool starts_with(const file *font, const char *signature) {
    return font->start + 4 <= font->size && memcmp(font->bytes + font->start, signature, 4) == 0;
}

rw_status rw_truetype_read(rw_asset_job *job, const unsigned char *bytes, size_t size,
                           rw_font *font) {
    file source = {bytes, size, 0};
    if (starts_with(&source, "ttcf"))
        source.start = word_at(&source, DIRECTORY_SIZE, size);
    if (starts_with(&source, "wOFF") || starts_with(&source, "wOF2"))
        return rw_asset_fail(job, "it is a web font; convert it to TrueType");
    if (!starts_with(&source, "\0\1\0\0") && !starts_with(&source, "true") &&
        !starts_with(&source, "OTTO"))
        return rw_asset_fail(job, "it is not a TrueType, OpenType or BMFont file");
    rw_status status = check_tables(job, &source);
    if (status != RW_OK)
        return status;
    source.bytes = rw_arena_copy(job->arena, bytes, size);
    if (!source.bytes)
        return RW_NO_MEMORY;
    return open_outlines(&source, font)
               ? RW_OK
               : rw_asset_fail(job, "it has no outlines for Unicode characters");
}
