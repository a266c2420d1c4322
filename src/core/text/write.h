/* Values as JSON, RON and TOML. */
#ifndef RW_CORE_TEXT_WRITE_H
#define RW_CORE_TEXT_WRITE_H

#include "rowan/extend/buffer.h"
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

/* The same on one line, but for the containers that are marked with RW_STYLE_LINES. */
void rw_ron_compact(rw_buffer *out, const rw_value *value);

/* A tag or a bare name, raw if need be; and a member's key as a struct has it.
 * These are false, with nothing written, where RON has no such spelling. */
bool rw_ron_name(rw_buffer *out, const char *name, size_t length);
bool rw_ron_field_name(rw_buffer *out, const rw_value *member);

void rw_ron_map_key(rw_buffer *out, const rw_value *member);

/* On one line. TOML has no tags, so they are left out; and no null, which is written as `{}`. */
void rw_toml_value(rw_buffer *out, const rw_value *value);

/* Bare if it can be, and else quoted. */
void rw_toml_key(rw_buffer *out, const char *key, size_t length);

/* A table's `key = value` lines, and then a section for each member that has RW_STYLE_HEADER.
 * `path` is the table's own, as a header spells it; "" for a whole file. */
void rw_toml_table(rw_buffer *out, const rw_value *table, const char *path);

#endif
