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

#include "core/text/syntax.h"

/* By the name's extension, and failing that by the text. */
rw_syntax rw_detect_syntax(const rw_source *source);

/* Builds `*root` in `arena`, with its own strings. `options` may be NULL.
 * The first syntax error is reported and gives RW_INVALID. RW_NO_MEMORY is not reported. */
rw_status rw_parse(rw_source *source, rw_syntax syntax, const rw_parse_options *options,
                   rw_arena *arena, rw_value **root);

/* The same for text that is no file. Its fault goes to `reporter`. */
rw_status rw_parse_text(const char *text, size_t length, rw_syntax syntax, rw_reporter reporter,
                        rw_arena *arena, rw_value **root);

#endif
