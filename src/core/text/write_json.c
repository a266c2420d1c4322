#include "core/base/number.h"
#include "core/base/utf8.h"
#include "core/text/write.h"
#include "core/text/writer.h"

#include <math.h>

enum {
    INDENT = 2,
};

/* The size of a character that needs no escape, or 0. */
static size_t verbatim_size(const char *at, const char *end) {
    unsigned char byte = (unsigned char)*at;
    if (byte < 0x80)
        return byte >= ' ' && byte != '"' && byte != '\\';
    uint32_t code;
    return rw_utf8_decode(at, end, &code);
}

static void write_escape(rw_buffer *out, char byte) {
    static const char meanings[] = "\b\t\n\f\r\"\\";
    static const char letters[] = "btnfr\"\\";
    const char *meaning = memchr(meanings, byte, sizeof meanings - 1);
    if (meaning)
        rw_buffer_add(out, (char[]){'\\', letters[meaning - meanings]}, 2);
    else if ((unsigned char)byte < 0x80)
        rw_buffer_format(out, "\\u%04x", (unsigned)byte);
    else
        rw_buffer_add_text(out, "\xEF\xBF\xBD");
}

void rw_json_string(rw_buffer *out, const char *text, size_t length) {
    rw_buffer_add_char(out, '"');
    for (size_t done = 0; done < length;) {
        size_t start = done;
        for (size_t size; done < length && (size = verbatim_size(text + done, text + length));)
            done += size;
        rw_buffer_add(out, text + start, done - start);
        if (done < length)
            write_escape(out, text[done++]);
    }
    rw_buffer_add_char(out, '"');
}

static void write_word(rw_buffer *out, const char *text, size_t length, bool quoted) {
    if (quoted)
        rw_json_string(out, text, length);
    else
        rw_buffer_add(out, text, length);
}

void rw_json_double(rw_buffer *out, double number) {
    char text[RW_NUMBER_SIZE];
    write_word(out, text, rw_format_double(number, text), !isfinite(number));
}

void rw_json_float(rw_buffer *out, float number) {
    char text[RW_NUMBER_SIZE];
    write_word(out, text, rw_format_float(number, text), !isfinite(number));
}

static const char *date_type(const rw_value *date) {
    size_t length = rw_text_length(date);
    if (length > 2 && date->text[2] == ':')
        return "time-local";
    if (length <= sizeof "1979-05-27")
        return "date-local";
    return strpbrk(date->text + sizeof "1979-05-27", "Zz+-") ? "datetime" : "datetime-local";
}

static const char *scalar_type(const rw_value *value) {
    switch (value->kind) {
    case RW_VALUE_BOOL:
        return "bool";
    case RW_VALUE_INT:
        return "integer";
    case RW_VALUE_FLOAT:
        return "float";
    case RW_VALUE_STRING:
        return "string";
    case RW_VALUE_DATE:
        return date_type(value);
    default:
        return "null";
    }
}

/* As RFC 3339 has it: `T` between the date and the time, and `Z` in upper case. */
static void write_date(rw_buffer *out, const rw_value *date) {
    size_t start = out->length;
    rw_json_string(out, date->text, rw_text_length(date));
    for (size_t i = start; i < out->length && !out->failed; i++) {
        bool is_separator = i - start == sizeof "1979-05-27" && strchr(" t", out->bytes[i]);
        if (is_separator)
            out->bytes[i] = 'T';
        else if (out->bytes[i] == 'z')
            out->bytes[i] = 'Z';
    }
}

static void write_scalar(rw_buffer *out, const rw_value *value, bool quoted) {
    char text[RW_NUMBER_SIZE];
    switch (value->kind) {
    case RW_VALUE_BOOL:
        write_word(out, value->boolean ? "true" : "false", value->boolean ? 4 : 5, quoted);
        break;
    case RW_VALUE_INT:
        write_word(out, text, rw_format_integer(value->integer, text), quoted);
        break;
    case RW_VALUE_FLOAT:
        write_word(out, text, rw_format_double(value->number, text),
                   quoted || !isfinite(value->number));
        break;
    case RW_VALUE_STRING:
        rw_json_string(out, value->text, rw_text_length(value));
        break;
    case RW_VALUE_DATE:
        write_date(out, value);
        break;
    default:
        write_word(out, "null", 4, quoted);
    }
}

static void write_value(rw_buffer *out, const rw_value *value, rw_json_options options,
                        size_t indent);

static void write_key(rw_buffer *out, const char *key, size_t length, rw_json_options options) {
    rw_json_string(out, key, length);
    rw_buffer_add_text(out, options.indented ? ": " : ":");
}

static void write_members(rw_buffer *out, const rw_value *value, rw_json_options options,
                          size_t indent) {
    bool is_table = value->kind == RW_VALUE_TABLE;
    bool has_lines = options.indented && value->first && !rw_is_flat_array(value);
    rw_buffer_add_char(out, is_table ? '{' : '[');
    for (const rw_value *member = value->first; member; member = member->next) {
        if (has_lines)
            rw_begin_line(out, indent + INDENT);
        if (is_table)
            write_key(out, member->key, rw_key_length(member), options);
        write_value(out, member, options, indent + INDENT);
        if (member->next)
            rw_buffer_add_text(out, options.indented && !has_lines ? ", " : ",");
    }
    if (has_lines)
        rw_begin_line(out, indent);
    rw_buffer_add_char(out, is_table ? '}' : ']');
}

static void write_value(rw_buffer *out, const rw_value *value, rw_json_options options,
                        size_t indent) {
    bool is_wrapped = options.with_tags && value->tag;
    if (is_wrapped) {
        rw_buffer_add_char(out, '{');
        write_key(out, value->tag, strlen(value->tag), options);
    }
    if (rw_value_has_members(value)) {
        write_members(out, value, options, indent);
    } else if (options.tagged) {
        const char *space = options.indented ? " " : "";
        rw_buffer_format(out, "{\"type\":%s\"%s\",%s\"value\":%s", space, scalar_type(value), space,
                         space);
        write_scalar(out, value, true);
        rw_buffer_add_char(out, '}');
    } else {
        write_scalar(out, value, false);
    }
    if (is_wrapped)
        rw_buffer_add_char(out, '}');
}

void rw_json_value(rw_buffer *out, const rw_value *value, rw_json_options options) {
    write_value(out, value, options, 0);
}
