/* The parts of the TOML parser. They follow the conventions of reader.h. */
#ifndef RW_CORE_TEXT_TOML_TOML_H
#define RW_CORE_TEXT_TOML_TOML_H

#include "core/text/scanner.h"

/* From the `#` to the line break or the end of the file. */
const char *rw_toml_skip_comment(rw_scanner *reader, const char *at);

/* Any of the four kinds of string, from its opening quote. */
const char *rw_toml_read_string(rw_scanner *reader, const char *at, rw_text *text);

/* A boolean, a number, a date or a time. */
const char *rw_toml_read_scalar(rw_scanner *reader, const char *at, rw_value *value);

/* `key = value`, into `table`. */
const char *rw_toml_read_pair(rw_scanner *reader, const char *at, rw_value *table);

const char *rw_toml_read_quoted_key(rw_scanner *reader, const char *at, rw_text *key);

/* One part of a dotted key, and the blanks after it. */
static inline const char *rw_toml_read_key(rw_scanner *reader, const char *at, rw_text *key) {
    const char *end = rw_skip(at, RW_CLASS_BARE_KEY);
    if (RW_UNLIKELY(end == at))
        return rw_toml_read_quoted_key(reader, at, key);
    *key = rw_text_between(at, end);
    return rw_skip(end, RW_CLASS_BLANK);
}

/* For a key that does not go on as it should. */
RW_COLD void *rw_toml_fail_after_key(rw_scanner *reader, const char *at, const char *expected);

/* For a key that reaches into something that cannot be added to. */
RW_COLD void *rw_toml_fail_closed(rw_scanner *reader, const char *at, const rw_value *closed);

#endif
