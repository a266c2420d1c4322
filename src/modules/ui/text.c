#include "modules/ui/text.h"

#include "core/base/hash.h"
#include "core/base/utf8.h"

enum {
    REPLACEMENT = 0xFFFD,
    SPACES_PER_TAB = 4,
};

/* A width that was measured must hold the same text again, whatever sums it has been through. */
static const double slack = 1e-6;

static rw_remembered_pair look_up(const rw_ui_text *text, uint32_t previous, uint32_t code) {
    rw_remembered_pair pair = {text->font->version, previous, .code = code};
    const rw_font *font = text->font;
    pair.glyph = rw_font_glyph(font, code < ' ' ? ' ' : code);
    if (pair.glyph == 0) {
        font = &text->typesetter->default_font;
        pair.glyph = rw_font_glyph(font, code < ' ' ? ' ' : code);
        pair.is_borrowed = true;
    } else if (previous) {
        pair.kerning = rw_font_kerning(font, rw_font_glyph(font, previous), pair.glyph);
    }
    pair.advance =
        rw_font_advance(font, pair.glyph) * (code == '\t' ? SPACES_PER_TAB : code >= ' ');
    return pair;
}

static uint32_t take_character(const char **text) {
    uint32_t code;
    size_t size = rw_utf8_decode(*text, *text + strnlen(*text, 4), &code);
    *text += size ? size : 1;
    return size ? code : REPLACEMENT;
}

void rw_pen_step(const rw_ui_text *text, rw_pen *pen) {
    uint32_t previous = pen->code;
    pen->code = take_character(&pen->next);
    uint64_t hash = rw_hash_word(text->font->version << 44, (uint64_t)previous << 22 | pen->code);
    rw_remembered_pair *pair = &text->typesetter->pairs[hash % RW_REMEMBERED_PAIRS];
    if (pair->font != text->font->version || pair->previous != previous || pair->code != pen->code)
        *pair = look_up(text, previous, pen->code);
    pen->x += pen->advance + pair->kerning * text->size;
    pen->advance = pair->advance * text->size;
    pen->glyph = pair->glyph;
    pen->font = pair->is_borrowed ? &text->typesetter->default_font : text->font;
}

rw_line rw_text_line(const rw_ui_text *text, const char *start, double limit) {
    rw_line line = {.start = start, .end = start};
    rw_line at_space = {0};
    for (rw_pen pen = {.next = start}; *line.end && *line.end != '\n'; line.end = pen.next) {
        bool follows_space = pen.code == ' ';
        rw_pen_step(text, &pen);
        if (pen.code == ' ' && !follows_space && line.end > start)
            at_space = line;
        if (pen.code != ' ' && follows_space)
            at_space.next = line.end;
        if (pen.code != ' ' && pen.x + pen.advance > limit + slack && line.end > start) {
            line.next = line.end;
            return at_space.start ? at_space : line;
        }
        line.width = pen.x + pen.advance;
    }
    line.next = *line.end ? line.end + 1 : NULL;
    return line;
}

rw_vec2 rw_text_size(const rw_ui_text *text, double limit) {
    rw_vec2 size = {0, 0};
    for (const char *start = *text->characters ? text->characters : NULL; start;) {
        rw_line line = rw_text_line(text, start, limit);
        size = (rw_vec2){fmax(size.x, line.width), size.y + rw_text_line_height(text)};
        start = line.next;
    }
    return size;
}
