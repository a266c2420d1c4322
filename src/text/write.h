/* Values as JSON and RON. */
#ifndef RW_TEXT_WRITE_H
#define RW_TEXT_WRITE_H

#include "base/buffer.h"
#include "rowan/value.h"

/* A quoted string. Bytes that are not UTF-8 become U+FFFD, so the result is always valid JSON. */
void rw_json_string(rw_buffer *out, const char *text, size_t length);

/* The shortest exact text. JSON has no infinity or NaN: they become "inf", "-inf" and "nan". */
void rw_json_double(rw_buffer *out, double number);
void rw_json_float(rw_buffer *out, float number);

typedef struct rw_json_options {
    bool indented;  /* one member a line, but for arrays of scalars */
    bool tagged;    /* toml-test's form: each scalar as {"type": ..., "value": ...} */
    bool with_tags; /* `Name(...)` as {"Name": ...}; otherwise tags are left out */
} rw_json_options;

/* A node is written as null. */
void rw_json_value(rw_buffer *out, const rw_value *value, rw_json_options options);

/* Indented RON that rw_parse reads back as an equal value: tags, key kinds, integers against
 * floats, infinities, NaN, and strings of any bytes included. A node is written as None and a
 * date as a string. RON has no place for the tag of an empty array or of a table that needs the map
 * form, so those tags are left out. */
void rw_ron_value(rw_buffer *out, const rw_value *value);

#endif
