/* TOML's `key = value`: dotted keys, arrays and inline tables. */
#include "core/text/plain_number.h"
#include "core/text/records.h"
#include "core/text/toml/toml.h"

static inline const char *read_value(rw_scanner *reader, const char *at, rw_value *value);

const char *rw_toml_skip_comment(rw_scanner *reader, const char *at) {
    at = rw_skip(at, RW_CLASS_TEXT);
    if (rw_line_break(at) || at == reader->end)
        return at;
    return rw_fail(reader, at, "a comment cannot hold the control character U+%04X", (unsigned)*at);
}

/* Blanks, comments and line breaks, as arrays allow them. */
static inline const char *skip_gap(rw_scanner *reader, const char *at) {
    while (at) {
        at = rw_skip(at, RW_CLASS_BLANK);
        if (*at > '#')
            break;
        if (*at == '#')
            at = rw_toml_skip_comment(reader, at);
        else if (rw_line_break(at))
            at += rw_line_break(at);
        else
            break;
    }
    return at;
}

static const char *read_array(rw_scanner *reader, const char *at, rw_value *array) {
    array->kind = RW_VALUE_ARRAY;
    if (RW_UNLIKELY(array == reader->record_list))
        return rw_read_records(reader, at, (rw_list_grammar){skip_gap, read_value});
    if (!rw_enter(reader, at))
        return NULL;
    at = skip_gap(reader, at + 1);
    while (at && *at != ']') {
        rw_value *item = rw_store_add_item(reader->store, array, rw_offset(reader, at));
        if (!item)
            return rw_fail_memory(reader);
        at = skip_gap(reader, read_value(reader, at, item));
        if (at && *at == ',')
            at = skip_gap(reader, at + 1);
        else if (at && *at != ']')
            return rw_fail_separator(reader, item, at);
    }
    reader->depth--;
    return at ? at + 1 : NULL;
}

static bool ends_line(const char *at) {
    return *at == '#' || rw_line_break(at);
}

RW_COLD static const char *fail_inline_table(rw_scanner *reader, const rw_value *table,
                                             const char *at) {
    if (ends_line(at)) {
        return rw_fail(reader, at,
                       "the '{' opened on line %u is not closed; an inline table must end on the "
                       "line where it begins",
                       rw_line_of(reader, reader->text + table->start));
    }
    return rw_fail_separator(reader, table, at);
}

static const char *read_inline_table(rw_scanner *reader, const char *at, rw_value *table) {
    table->kind = RW_VALUE_TABLE;
    if (!rw_enter(reader, at))
        return NULL;
    at = rw_skip(at + 1, RW_CLASS_BLANK);
    while (*at != '}') {
        if (ends_line(at))
            return fail_inline_table(reader, table, at);
        at = rw_toml_read_pair(reader, at, table);
        if (!at)
            return NULL;
        at = rw_skip(at, RW_CLASS_BLANK);
        if (*at == '}')
            break;
        if (*at != ',')
            return fail_inline_table(reader, table, at);
        at = rw_skip(at + 1, RW_CLASS_BLANK);
        if (*at == '}')
            return rw_fail(reader, at, "an inline table cannot end with a comma");
    }
    reader->depth--;
    return at + 1;
}

static const char *read_string(rw_scanner *reader, const char *at, rw_value *value) {
    if (*at == '"') {
        const char *closing = rw_skip(at + 1, RW_CLASS_QUOTED);
        if (closing[0] == '"' && closing[1] != '"')
            return rw_set_string(reader, value, rw_text_between(at + 1, closing), closing + 1);
    }
    rw_text text;
    at = rw_toml_read_string(reader, at, &text);
    return at ? rw_set_string(reader, value, text, at) : NULL;
}

static const char *read_other_value(rw_scanner *reader, const char *at, rw_value *value) {
    if (*at == '"' || *at == '\'')
        return read_string(reader, at, value);
    if (*at == '[')
        return read_array(reader, at, value);
    if (*at == '{')
        return read_inline_table(reader, at, value);
    return rw_toml_read_scalar(reader, at, value);
}

static inline const char *read_value(rw_scanner *reader, const char *at, rw_value *value) {
    value->start = rw_offset(reader, at);
    const char *end = rw_may_be_number(*at) ? rw_read_plain_number(at, value) : NULL;
    if (!end)
        end = read_other_value(reader, at, value);
    if (end)
        value->end = rw_offset(reader, end);
    return end;
}

void *rw_toml_fail_after_key(rw_scanner *reader, const char *at, const char *expected) {
    if (rw_is_foreign_letter(at, reader->end))
        return rw_fail(reader, at, "a key with letters outside ASCII needs quotes");
    return rw_fail_expected(reader, at, expected);
}

void *rw_toml_fail_closed(rw_scanner *reader, const char *at, const rw_value *closed) {
    const char *what = rw_value_kind_text(closed);
    if (closed->kind == RW_VALUE_TABLE)
        what = closed->style == RW_STYLE_HEADER ? "a table with a header" : "an inline table";
    return rw_fail(reader, at,
                   "'%.*s' cannot be added to here; it was first defined on line %u, as %s",
                   rw_shown_length(closed->key, closed->key + closed->key_length), closed->key,
                   rw_line_of(reader, reader->text + closed->key_start), what);
}

/* The table that one part of a dotted key names. */
static rw_value *dotted_table(rw_scanner *reader, rw_value *table, rw_text key, const char *entry) {
    rw_value *inner = rw_store_find(reader->store, table, key);
    if (inner && inner->style == RW_STYLE_DOTTED)
        return inner;
    if (inner && inner->style != RW_STYLE_IMPLICIT)
        return rw_toml_fail_closed(reader, entry, inner);
    if (!inner)
        inner = rw_store_add_member(reader->store, table, key, 0);
    if (!inner)
        return rw_fail_memory(reader);
    inner->kind = RW_VALUE_TABLE;
    inner->style = RW_STYLE_DOTTED;
    inner->key_start = rw_offset(reader, entry);
    inner->start = inner->key_start;
    return inner;
}

static const char *read_assignment(rw_scanner *reader, const char *at, rw_value *table, rw_text key,
                                   const char *entry) {
    if (*at != '=')
        return rw_toml_fail_after_key(reader, at, "'=' after the key");
    const rw_value *first = rw_store_find(reader->store, table, key);
    if (first)
        return rw_fail_repeated(reader, entry, first);
    rw_value *member = rw_store_add_member(reader->store, table, key, rw_offset(reader, entry));
    if (!member)
        return rw_fail_memory(reader);
    rw_expect_records(reader, table, member);
    return read_value(reader, rw_skip(at + 1, RW_CLASS_BLANK), member);
}

/* Reads on from one part of the key that begins at `entry`. */
static const char *read_rest_of_pair(rw_scanner *reader, const char *at, rw_value *table,
                                     const char *entry) {
    rw_text key;
    at = rw_toml_read_key(reader, at, &key);
    if (!at)
        return NULL;
    if (RW_UNLIKELY(*at == '.')) {
        rw_value *inner = dotted_table(reader, table, key, entry);
        if (!inner || !rw_enter(reader, at))
            return NULL;
        at = read_rest_of_pair(reader, rw_skip(at + 1, RW_CLASS_BLANK), inner, entry);
        reader->depth--;
    } else {
        at = read_assignment(reader, at, table, key, entry);
    }
    if (at)
        table->end = rw_offset(reader, at);
    return at;
}

const char *rw_toml_read_pair(rw_scanner *reader, const char *at, rw_value *table) {
    return read_rest_of_pair(reader, at, table, at);
}
