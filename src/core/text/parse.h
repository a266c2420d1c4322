/* TOML 1.0 and RON, read into values that remember where in the text they stand.
 *
 * Nothing of the text is lost or changed: a value's `key_start`, `start` and `end` are offsets in
 * its source, so an edit can be a splice. RON maps onto values like this:
 *
 *   (a: 1)  Name(a: 1)  {"a": 1}    a table; the name is its tag
 *   (1, 2)  Name(1, 2)  [1, 2]      an array; the name is its tag
 *   Name()                          an empty table with a tag
 *   Name  'c'                       a string, told apart by its style
 *   None  ()                        null
 *   Some(x)                         x, with RW_STYLE_SOME added; its span is that of x alone
 *   b"\xFF"  b'a'                   a string of any bytes; an integer
 *
 * A map's key that is not a string has a `key_kind`. Its text is the plain decimal spelling of a
 * number, and otherwise as written. A repeated map key is a warning, and the later value is used.
 * Line breaks within strings read as "\n", however the file ends its lines.
 *
 * `key_start` is where a value's entry begins: at the whole of a dotted key, at a header's `[`, or
 * for an item of a list at the item, `Some(` included. A table made by a header starts at its `[`
 * and ends with its last own key and value, and so does TOML's root, from offset 0. A table made by
 * dotted keys reaches from the first of them to the last one's value, and an array made by headers
 * from its first item to its last: other entries may lie between. An implicit table has the span of
 * the header that implied it.
 */
#ifndef RW_CORE_TEXT_PARSE_H
#define RW_CORE_TEXT_PARSE_H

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

/* By the name's extension, and failing that by the text. */
rw_syntax rw_detect_syntax(const rw_source *source);

/* Builds `*root` in `arena`, with its own strings. `options` may be NULL.
 * The first syntax error is reported and gives RW_INVALID. RW_NO_MEMORY is not reported. */
rw_status rw_parse(rw_source *source, rw_syntax syntax, const rw_parse_options *options,
                   rw_arena *arena, rw_value **root);

#endif
