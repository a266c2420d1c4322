/* Sets UTF-8 text in lines. Lengths are pixels. */
#ifndef RW_MODULES_UI_TEXT_H
#define RW_MODULES_UI_TEXT_H

#include "modules/ui/font.h"

enum {
    RW_REMEMBERED_PAIRS = 1024,
};

/* A character after another, as the font has it. Looking that up takes several searches. */
typedef struct rw_remembered_pair {
    uint64_t font;
    uint32_t previous, code;
    uint32_t glyph;
    bool is_borrowed; /* from the default font */
    double kerning, advance;
} rw_remembered_pair;

typedef struct rw_typesetter {
    rw_font default_font;
    rw_remembered_pair pairs[RW_REMEMBERED_PAIRS];
} rw_typesetter;

typedef struct rw_ui_text {
    rw_typesetter *typesetter;
    const rw_font *font;
    double size;
    const char *characters; /* terminated; bytes that are not UTF-8 show as U+FFFD */
} rw_ui_text;

/* Goes along a line. Start it with `next` alone. */
typedef struct rw_pen {
    const char *next;
    double x, advance; /* of the glyph in hand */
    uint32_t code, glyph;
    const rw_font *font;
} rw_pen;

/* Takes in the next character, of which there must be one. */
void rw_pen_step(const rw_ui_text *text, rw_pen *pen);

typedef struct rw_line {
    const char *start, *end;
    const char *next; /* NULL after the last */
    double width;
} rw_line;

/* Breaks at a newline, and to stay within `limit` at a space, or failing that anywhere. */
rw_line rw_text_line(const rw_ui_text *text, const char *start, double limit);

static inline double rw_text_line_height(const rw_ui_text *text) {
    return text->font->line_height * text->size;
}

/* Empty text has no size. */
rw_vec2 rw_text_size(const rw_ui_text *text, double limit);

#endif
