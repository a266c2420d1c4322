#include "core/base/utf8.h"
#include "core/text/ron/ron.h"
#include "core/text/write.h"
#include "core/text/writer.h"

#include <math.h>

/* A byte that is not UTF-8, as RON may hold, becomes the character of its number. */
static void write_string(rw_buffer *out, const char *text, size_t length) {
    static const char meanings[] = "\n\r\t\"\\";
    static const char letters[] = "nrt\"\\";
    rw_buffer_add_char(out, '"');
    for (const char *end = text + length; text < end;) {
        uint32_t code;
        size_t size = rw_utf8_decode(text, end, &code);
        const char *meaning = memchr(meanings, *text, sizeof meanings - 1);
        if (meaning)
            rw_buffer_add(out, (char[]){'\\', letters[meaning - meanings]}, 2);
        else if (size == 0 || !rw_is(*text, RW_CLASS_TEXT))
            rw_buffer_format(out, "\\u%04X", (unsigned char)*text);
        else
            rw_buffer_add(out, text, size);
        text += size ? size : 1;
    }
    rw_buffer_add_char(out, '"');
}

void rw_toml_key(rw_buffer *out, const char *key, size_t length) {
    if (length > 0 && rw_skip(key, RW_CLASS_BARE_KEY) >= key + length)
        rw_buffer_add(out, key, length);
    else
        write_string(out, key, length);
}

static void write_pair(rw_buffer *out, const rw_value *member) {
    rw_toml_key(out, member->key, rw_key_length(member));
    rw_buffer_add_text(out, " = ");
    rw_toml_value(out, member);
}

static void write_members(rw_buffer *out, const rw_value *value) {
    bool is_table = value->kind == RW_VALUE_TABLE;
    const char *padding = is_table && value->first ? " " : "";
    rw_buffer_format(out, "%c%s", is_table ? '{' : '[', padding);
    for (const rw_value *member = value->first; member; member = member->next) {
        if (is_table)
            write_pair(out, member);
        else
            rw_toml_value(out, member);
        if (member->next)
            rw_buffer_add_text(out, ", ");
    }
    rw_buffer_format(out, "%s%c", padding, is_table ? '}' : ']');
}

void rw_toml_value(rw_buffer *out, const rw_value *value) {
    char text[RW_NUMBER_SIZE];
    switch (value->kind) {
    case RW_VALUE_BOOL:
        rw_buffer_add_text(out, value->boolean ? "true" : "false");
        break;
    case RW_VALUE_INT:
        rw_buffer_add(out, text, rw_format_integer(value->integer, text));
        break;
    case RW_VALUE_FLOAT:
        rw_ron_format_float(value->number, text);
        rw_buffer_add_text(out, isnan(value->number) ? "nan" : text);
        break;
    case RW_VALUE_STRING:
        write_string(out, value->text, rw_text_length(value));
        break;
    case RW_VALUE_DATE:
        rw_buffer_add(out, value->text, rw_text_length(value));
        break;
    case RW_VALUE_ARRAY:
    case RW_VALUE_TABLE:
        write_members(out, value);
        break;
    default:
        rw_buffer_add_text(out, "{}");
    }
}

static bool is_section(const rw_value *member) {
    return member->kind == RW_VALUE_TABLE && (member->style & RW_STYLE_MASK) == RW_STYLE_HEADER;
}

static void write_section(rw_buffer *out, const rw_value *table, const char *above) {
    rw_buffer path = {.allocator = out->allocator};
    rw_buffer_format(&path, "%s%s", above, *above ? "." : "");
    rw_toml_key(&path, table->key, rw_key_length(table));
    rw_buffer_format(out, "%s[%s]\n", out->length || *above ? "\n" : "", rw_buffer_text(&path));
    rw_toml_table(out, table, rw_buffer_text(&path));
    out->failed |= path.failed;
    rw_buffer_free(&path);
}

void rw_toml_table(rw_buffer *out, const rw_value *table, const char *path) {
    for (const rw_value *member = table->first; member; member = member->next) {
        if (is_section(member))
            continue;
        write_pair(out, member);
        rw_buffer_add_char(out, '\n');
    }
    for (const rw_value *member = table->first; member; member = member->next) {
        if (is_section(member))
            write_section(out, member, path);
    }
}
