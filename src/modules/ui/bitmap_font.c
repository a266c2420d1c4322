/* BMFont's text and XML forms are both records: a name, and then pairs of a key and a value. */
#include "core/base/number.h"
#include "core/base/path.h"
#include "modules/ui/font.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PAGES = 256,
    LAST_CODE = 0x10FFFF,
};

typedef struct span {
    const char *start;
    size_t length;
} span;

/* A line, or a tag. */
typedef struct record {
    span name;
    const char *end;
} record;

typedef struct reading {
    rw_asset_job *job;
    rw_source source;
    record current;
    rw_status status;
    double size, line_height, base, promised_glyphs;
    const rw_image *pages[MOST_PAGES];
    RW_ARRAY(rw_bitmap_glyph) glyphs;
    RW_ARRAY(rw_kerning) kernings;
} reading;

static const char spaces[] = " \t\r\n";

static const char *past_mark(const char *text) {
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return text + strspn(text, spaces);
}

bool rw_is_bitmap_font(const char *bytes, size_t size) {
    const char *text = past_mark(bytes);
    bool is_utf16 =
        size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
    return is_utf16 || *text == '<' || strncmp(text, "info", 4) == 0 ||
           strncmp(text, "common", 6) == 0;
}

static bool is(span text, const char *word) {
    return text.length == strlen(word) && memcmp(text.start, word, text.length) == 0;
}

/* Moves on from `end`. False at the end of the text. */
static bool next_record(record *current) {
    const char *at = past_mark(current->end);
    bool is_tag = *at == '<';
    at += is_tag;
    current->name = (span){at, strcspn(at, " \t\r\n>")};
    bool is_quoted = false;
    for (; *at && (is_tag ? *at != '>' || is_quoted : *at != '\n'); at++)
        is_quoted = *at != '\n' && is_quoted != (*at == '"');
    current->end = at + (*at != '\0');
    return is_tag || current->name.length > 0 || *at;
}

/* Without its quotes. Its start is NULL if the record has no such key. */
static span value_of(const record *current, const char *key) {
    const char *at = current->name.start + current->name.length;
    while ((at += strspn(at, spaces)) < current->end && *at) {
        span name = {at, strcspn(at, "= \t\r\n")};
        at += name.length;
        if (*at != '=')
            continue;
        bool is_quoted = at[1] == '"' || at[1] == '\'';
        const char quote[] = {at[1], '\n', '\0'};
        span value = {at + 1 + is_quoted, strcspn(at + 1 + is_quoted, is_quoted ? quote : spaces)};
        if (is(name, key))
            return value;
        at = value.start + value.length;
        at += is_quoted && *at;
    }
    return (span){0};
}

static void fail(reading *work, const char *problem, const char *key) {
    if (work->status != RW_OK)
        return;
    rw_source_report(&work->source, RW_ERROR,
                     (uint32_t)(work->current.name.start - work->source.text),
                     "cannot read the font: %s%s%s", key, *key ? " " : "", problem);
    work->job->is_reported = true;
    work->status = RW_INVALID;
}

/* With NAN for `otherwise` it must be there. */
static double number_of(reading *work, const char *key, double otherwise, double low, double high) {
    span text = value_of(&work->current, key);
    double number = otherwise;
    if ((!text.start || rw_parse_double(text.start, text.length, &number)) && number >= low &&
        number <= high)
        return number;
    fail(work, text.start ? "is not a number that it may be" : "is missing", key);
    return low;
}

static double pixels_of(reading *work, const char *key, double otherwise, bool is_signed) {
    return number_of(work, key, otherwise, is_signed ? -RW_MAX_IMAGE_SIDE : 0, RW_MAX_IMAGE_SIDE);
}

static void read_page(reading *work) {
    rw_asset_job *job = work->job;
    size_t id = (size_t)number_of(work, "id", NAN, 0, MOST_PAGES - 1);
    span name = value_of(&work->current, "file");
    if (name.length == 0)
        fail(work, "is missing", "file");
    if (work->status != RW_OK)
        return;
    const char *path =
        rw_arena_format(job->arena, "%.*s%.*s", (int)(rw_path_name(job->path) - job->path),
                        job->path, (int)name.length, name.start);
    if (!path) {
        work->status = RW_NO_MEMORY;
        return;
    }
    rw_assets_note_origin(rw_engine_assets(job->engine), path, &work->source,
                          (uint32_t)(name.start - work->source.text));
    work->pages[id] = rw_image_get(job->assets, path);
}

static rw_rect rect_of(reading *work, const char *x, const char *y, bool is_signed) {
    rw_rect rect;
    rect.low.x = pixels_of(work, x, NAN, is_signed);
    rect.low.y = pixels_of(work, y, NAN, is_signed);
    rect.high.x = rect.low.x + pixels_of(work, "width", NAN, false);
    rect.high.y = rect.low.y + pixels_of(work, "height", NAN, false);
    return rect;
}

/* The code -1 is BMFont's picture for a character that is missing. */
static void read_glyph(reading *work) {
    rw_bitmap_glyph glyph = {.code = (uint32_t)(int32_t)number_of(work, "id", NAN, -1, LAST_CODE)};
    glyph.picture.source = rect_of(work, "x", "y", false);
    glyph.picture.place = rect_of(work, "xoffset", "yoffset", true);
    glyph.advance = pixels_of(work, "xadvance", NAN, true);
    const rw_image *page = work->pages[(size_t)number_of(work, "page", 0, 0, MOST_PAGES - 1)];
    rw_rect source = glyph.picture.source;
    if (!page)
        fail(work, "is none of those above", "page");
    if (source.low.x < source.high.x && source.low.y < source.high.y)
        glyph.picture.image = page;
    if (work->status == RW_OK && !rw_array_push(work->source.allocator, &work->glyphs, glyph))
        work->status = RW_NO_MEMORY;
}

static void read_kerning(reading *work) {
    rw_kerning kerning = {.pair = (uint64_t)number_of(work, "first", NAN, 0, LAST_CODE) << 32};
    kerning.pair |= (uint64_t)number_of(work, "second", NAN, 0, LAST_CODE);
    kerning.amount = pixels_of(work, "amount", NAN, true);
    if (work->status == RW_OK && !rw_array_push(work->source.allocator, &work->kernings, kerning))
        work->status = RW_NO_MEMORY;
}

static void read_record(reading *work) {
    span name = work->current.name;
    if (is(name, "info")) {
        work->size = fabs(pixels_of(work, "size", 0, true));
    } else if (is(name, "common")) {
        work->line_height = number_of(work, "lineHeight", NAN, 1, RW_MAX_IMAGE_SIDE);
        work->base = pixels_of(work, "base", work->line_height, true);
    } else if (is(name, "chars")) {
        work->promised_glyphs = number_of(work, "count", 0, 0, UINT32_MAX);
    } else if (is(name, "page")) {
        read_page(work);
    } else if (is(name, "char")) {
        read_glyph(work);
    } else if (is(name, "kerning")) {
        read_kerning(work);
    }
}

static void convert_to_ems(reading *work, rw_font *font) {
    double unit = 1 / (work->size >= 1 ? work->size : work->line_height);
    font->unit = unit;
    font->ascent = work->base * unit;
    font->line_height = work->line_height * unit;
    for (uint32_t i = 0; i < work->glyphs.count; i++) {
        rw_rect *place = &work->glyphs.items[i].picture.place;
        *place = (rw_rect){{place->low.x * unit, (place->low.y - work->base) * unit},
                           {place->high.x * unit, (place->high.y - work->base) * unit}};
        work->glyphs.items[i].advance *= unit;
    }
    for (uint32_t i = 0; i < work->kernings.count; i++)
        work->kernings.items[i].amount *= unit;
}

static void *sorted_copy(rw_arena *arena, void *items, size_t count, size_t size,
                         int (*compare)(const void *, const void *)) {
    if (count == 0)
        return NULL;
    rw_sort(items, count, size, compare);
    return rw_arena_copy(arena, items, count * size);
}

/* Some tools count one character too many. */
static void finish(reading *work, rw_font *font) {
    if (work->line_height == 0)
        fail(work, "it has no 'common' line", "");
    if (work->glyphs.count == 0 || work->glyphs.count + 1 < work->promised_glyphs)
        fail(work, "it is cut short", "");
    if (work->status != RW_OK)
        return;
    convert_to_ems(work, font);
    font->is_bitmap = true;
    font->glyph_count = work->glyphs.count;
    font->kerning_count = work->kernings.count;
    font->glyphs = sorted_copy(work->job->arena, work->glyphs.items, font->glyph_count,
                               sizeof(rw_bitmap_glyph), rw_compare_glyphs);
    font->kernings = sorted_copy(work->job->arena, work->kernings.items, font->kerning_count,
                                 sizeof(rw_kerning), rw_compare_kernings);
    if (!font->glyphs || (font->kerning_count > 0 && !font->kernings))
        work->status = RW_NO_MEMORY;
}

rw_status rw_bitmap_font_read(rw_asset_job *job, rw_font *font) {
    reading work = {.job = job};
    work.status = rw_asset_read_text(job, &work.source);
    work.current.end = work.source.text;
    while (work.status == RW_OK && next_record(&work.current))
        read_record(&work);
    finish(&work, font);
    rw_array_free(work.source.allocator, &work.glyphs);
    rw_array_free(work.source.allocator, &work.kernings);
    rw_source_free(&work.source);
    return work.status;
}

rw_status rw_bitmap_font_relink(rw_relinking *job) {
    const char *done = job->bytes;
    if (!rw_is_bitmap_font(job->bytes, job->size) || strlen(job->bytes) < job->size)
        return RW_INVALID;
    for (record current = {.end = job->bytes}; next_record(&current);) {
        span name = is(current.name, "page") ? value_of(&current, "file") : (span){0};
        const char *old = name.length > 0 ? rw_arena_text(job->arena, name.start, name.length) : "";
        if (!old)
            return RW_NO_MEMORY;
        const char *path = *old && name.start >= done ? rw_relink_relative(job, old) : NULL;
        if (!path)
            continue;
        const char *quote = name.start[-1] == '=' ? "\"" : "";
        rw_buffer_format(job->out, "%.*s%s%s%s", (int)(name.start - done), done, quote, path,
                         quote);
        done = name.start + name.length;
    }
    if (done != job->bytes)
        rw_buffer_add_text(job->out, done);
    return RW_OK;
}
