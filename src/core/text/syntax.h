/* What the parsers tell of a text, beside its values. */
#ifndef RW_CORE_TEXT_SYNTAX_H
#define RW_CORE_TEXT_SYNTAX_H

#include "rowan/extend/source.h"
#include "rowan/extend/value.h"

typedef enum rw_syntax {
    RW_SYNTAX_TOML,
    RW_SYNTAX_RON,
} rw_syntax;

/* The low bits of rw_value.style. */
typedef enum rw_style {
    RW_STYLE_PLAIN,       /* a scalar, `[1, 2]`, or `{ a = 1 }` in TOML */
    RW_STYLE_HEADER,      /* TOML: a table or an array made by `[a]` or `[[a]]` */
    RW_STYLE_IMPLICIT,    /* TOML: `a` in `[a.b]` */
    RW_STYLE_DOTTED,      /* TOML: `a` in `a.b = 1` */
    RW_STYLE_PARENTHESES, /* RON: a struct, a tuple or the unit */
    RW_STYLE_MAP,         /* RON: `{"a": 1}` */
    RW_STYLE_IDENTIFIER,  /* RON: a bare name */
    RW_STYLE_CHARACTER,   /* RON: 'c' */
    RW_STYLE_MASK = 0x0F,
    RW_STYLE_LINES = 0x40, /* for the RON writer: a line for each member */
    RW_STYLE_SOME = 0x80,
} rw_style;

/* One item of a list of nodes. */
typedef struct rw_record {
    const char *list; /* the list's key; NULL when the list is the whole RON file */
    /* What has been read of the whole file so far: its tag and its earlier keys. */
    const rw_value *root;
    rw_value *value;
    rw_arena *arena; /* holds `value`. The callback may add to it; it is reset afterwards */
    /* The whole lines that belong to the item, with the comment lines directly above it; where an
     * item shares a line, its own text and its comma. Records never overlap. */
    uint32_t start, end;
    /* TOML: another table interrupts the item, as `[lighting]` between `[[nodes]]` and
     * `[nodes.collider]`. `end` is that of the first part; the spans in `value` find the rest. */
    bool scattered;
} rw_record;

typedef struct rw_parse_options {
    /* With `on_record`, the items of a top-level list with one of these keys (the array ends with
     * NULL), and of a RON file that is one list, are handed over in order as each is complete, and
     * left out of the result, where that list is empty. So a scene of any size needs the memory of
     * one node's values. A status other than RW_OK ends the parse with that status. */
    const char *const *record_lists;
    rw_status (*on_record)(void *user, const rw_record *record);
    void *user;
} rw_parse_options;

#endif
