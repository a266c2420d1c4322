#include "core/base/utf8.h"
#include "core/text/ron/ron.h"
#include "core/text/write.h"
#include "core/text/writer.h"

#include <limits.h>
#include <math.h>

enum {
    INDENT = 4,
};

/* Whether the text is made of letters beyond ASCII and the characters of `others`. */
static bool is_name(const char *text, size_t length, rw_class others) {
    for (size_t i = 0; i < length;) {
        if (!rw_is(text[i], others) && !rw_is_foreign_letter(text + i, text + length))
            return false;
        uint32_t code;
        i += rw_utf8_decode(text + i, text + length, &code);
    }
    return length > 0;
}

static bool is_identifier(const char *text, size_t length) {
    return is_name(text, length, RW_CLASS_WORD) && !rw_is_digit(text[0]);
}

bool rw_ron_name(rw_buffer *out, const char *name, size_t length) {
    if (!is_identifier(name, length) || rw_ron_is_keyword(name, length)) {
        if (!is_name(name, length, RW_CLASS_RAW_NAME))
            return false;
        rw_buffer_add_text(out, "r#");
    }
    rw_buffer_add(out, name, length);
    return true;
}

static void write_escape(rw_buffer *out, char byte) {
    static const char meanings[] = "\n\r\t\0\"'\\";
    static const char letters[] = "nrt0\"'\\";
    const char *meaning = memchr(meanings, byte, sizeof meanings - 1);
    if (meaning)
        rw_buffer_add(out, (char[]){'\\', letters[meaning - meanings]}, 2);
    else
        rw_buffer_format(out, "\\x%02x", (unsigned char)byte);
}

static void write_quoted(rw_buffer *out, const char *text, size_t length, char quote) {
    bool of_bytes = length > 0 && rw_utf8_valid_length(text, length) != length;
    if (of_bytes)
        rw_buffer_add_char(out, 'b');
    rw_buffer_add_char(out, quote);
    for (size_t done = 0; done < length;) {
        size_t start = done;
        while (done < length && rw_is(text[done], RW_CLASS_QUOTED) && text[done] != quote &&
               text[done] != '\t' && (!of_bytes || rw_is_ascii(text[done])))
            done++;
        rw_buffer_add(out, text + start, done - start);
        if (done < length)
            write_escape(out, text[done++]);
    }
    rw_buffer_add_char(out, quote);
}

static void write_string(rw_buffer *out, const rw_value *value) {
    size_t length = rw_text_length(value);
    rw_style style = value->style & RW_STYLE_MASK;
    if (style == RW_STYLE_IDENTIFIER && rw_ron_name(out, value->text, length))
        return;
    uint32_t code;
    bool is_character = style == RW_STYLE_CHARACTER && length > 0 &&
                        rw_utf8_decode(value->text, value->text + length, &code) == length;
    write_quoted(out, value->text, length, is_character ? '\'' : '"');
}

static void write_float(rw_buffer *out, double number) {
    char text[RW_NUMBER_SIZE];
    rw_buffer_add(out, text, rw_ron_format_float(number, text));
}

/* A float key made in C may be spelled `2` or `nan`, which RON would read as something else. */
void rw_ron_map_key(rw_buffer *out, const rw_value *member) {
    size_t length = rw_key_length(member);
    double number;
    if (length == 0 || member->key_kind == 0 || member->key_kind == RW_VALUE_STRING)
        write_quoted(out, member->key, length, '"');
    else if (member->key_kind == RW_VALUE_FLOAT && rw_parse_double(member->key, length, &number))
        write_float(out, number);
    else if (member->key_kind == RW_VALUE_FLOAT && strcmp(member->key, "nan") == 0)
        write_float(out, NAN);
    else
        rw_buffer_add(out, member->key, length);
}

/* A map cannot have a tag, so raw names are worth their look only where they keep one. */
static bool has_only_fields(const rw_value *table) {
    for (const rw_value *member = table->first; member; member = member->next) {
        size_t length = rw_key_length(member);
        if (member->key_kind || !(table->tag ? is_name(member->key, length, RW_CLASS_RAW_NAME)
                                             : is_identifier(member->key, length)))
            return false;
    }
    return true;
}

/* Writes the tag, if the value can have one, and gives the two brackets that it needs. */
static const char *write_tag(rw_buffer *out, const rw_value *value) {
    bool is_table = value->kind == RW_VALUE_TABLE;
    const char *plain = is_table ? "{}" : "[]";
    if (is_table ? !has_only_fields(value) : !value->first)
        return plain;
    if (value->tag && rw_ron_name(out, value->tag, strlen(value->tag)))
        return "()";
    rw_style style = value->style & RW_STYLE_MASK;
    if (is_table)
        return value->first && style != RW_STYLE_MAP ? "()" : plain;
    return style == RW_STYLE_PARENTHESES ? "()" : plain;
}

/* Where a value is being written. */
typedef struct place {
    size_t indent;
    int levels; /* how many more levels of containers may have a line for each member */
} place;

static void write_value(rw_buffer *out, const rw_value *value, place at);

bool rw_ron_field_name(rw_buffer *out, const rw_value *member) {
    if (member->key_kind || !is_identifier(member->key, rw_key_length(member)))
        return false;
    rw_buffer_add(out, member->key, rw_key_length(member));
    return true;
}

static void write_members(rw_buffer *out, const rw_value *value, place at) {
    const char *brackets = write_tag(out, value);
    bool is_marked = value->style & RW_STYLE_LINES;
    bool has_lines = value->first && (is_marked || (at.levels > 0 && !rw_is_flat_array(value)));
    place inside = {at.indent + (has_lines ? INDENT : 0), at.levels - 1};
    rw_buffer_add_char(out, brackets[0]);
    for (const rw_value *member = value->first; member; member = member->next) {
        if (has_lines)
            rw_begin_line(out, inside.indent);
        if (value->kind == RW_VALUE_TABLE) {
            if (brackets[0] == '{')
                rw_ron_map_key(out, member);
            else if (!rw_ron_field_name(out, member))
                rw_ron_name(out, member->key, rw_key_length(member));
            rw_buffer_add_text(out, ": ");
        }
        write_value(out, member, inside);
        if (has_lines || member->next)
            rw_buffer_add_text(out, has_lines ? "," : ", ");
    }
    if (has_lines)
        rw_begin_line(out, at.indent);
    rw_buffer_add_char(out, brackets[1]);
}

static void write_content(rw_buffer *out, const rw_value *value, place at) {
    char text[RW_NUMBER_SIZE];
    switch (value->kind) {
    case RW_VALUE_BOOL:
        rw_buffer_add_text(out, value->boolean ? "true" : "false");
        break;
    case RW_VALUE_INT:
        rw_buffer_add(out, text, rw_format_integer(value->integer, text));
        break;
    case RW_VALUE_FLOAT:
        write_float(out, value->number);
        break;
    case RW_VALUE_STRING:
    case RW_VALUE_DATE:
        write_string(out, value);
        break;
    case RW_VALUE_ARRAY:
    case RW_VALUE_TABLE:
        write_members(out, value, at);
        break;
    default:
        rw_buffer_add_text(out,
                           (value->style & RW_STYLE_MASK) == RW_STYLE_PARENTHESES ? "()" : "None");
    }
}

static void write_value(rw_buffer *out, const rw_value *value, place at) {
    bool is_some = value->style & RW_STYLE_SOME;
    if (is_some)
        rw_buffer_add_text(out, "Some(");
    write_content(out, value, at);
    if (is_some)
        rw_buffer_add_char(out, ')');
}

void rw_ron_value(rw_buffer *out, const rw_value *value) {
    write_value(out, value, (place){.levels = INT_MAX});
}

void rw_ron_compact(rw_buffer *out, const rw_value *value) {
    write_value(out, value, (place){0});
}
