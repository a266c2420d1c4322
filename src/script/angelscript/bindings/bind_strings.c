/* The type `string`, with the names of the library's usual one. It is Rowan's own so that its
 * memory counts against the limit. */
#include "core/base/number.h"
#include "script/angelscript/bindings/bindings.h"

#include <stdlib.h>
#include <string.h>

#define TEXT(index) RW_AS_ARGUMENT(rw_as_text *, index)

enum {
    BYTES_IN_A_STEP = 1024,
    WIDEST = 1000,
};

bool rw_as_show(rw_as_host *host, rw_as_place place) {
    rw_as_value value;
    if (!rw_as_load(host, place, &value))
        return false;
    rw_as_write(host, &host->text, value);
    rw_as_release(value);
    return !host->text.failed || rw_as_refuse_memory(host);
}

static bool give_bytes(rw_as_frame *frame, const char *bytes, size_t length) {
    rw_as_value value;
    return rw_as_make_string(frame->host, bytes, length, &value) && rw_as_give(frame, value);
}

bool rw_as_give_text(rw_as_frame *frame) {
    const rw_buffer *text = &frame->host->text;
    return text->failed ? rw_as_refuse_memory(frame->host)
                        : give_bytes(frame, text->bytes, text->length);
}

/* The string of a method that may read all of it. */
static const rw_as_text *whole(rw_as_frame *frame) {
    rw_as_charge(frame->host, rw_as_length(RW_AS_SELF(rw_as_text *)) / BYTES_IN_A_STEP);
    return RW_AS_SELF(rw_as_text *);
}

static bool construct(rw_as_frame *frame) {
    RW_AS_SELF(rw_as_text *) = frame->count ? rw_as_text_retain(TEXT(0)) : NULL;
    return true;
}

static bool destruct(rw_as_frame *frame) {
    rw_as_text_release(RW_AS_SELF(rw_as_text *));
    return true;
}

static bool assign(rw_as_frame *frame) {
    rw_as_text *old = RW_AS_SELF(rw_as_text *);
    RW_AS_SELF(rw_as_text *) = rw_as_text_retain(TEXT(0));
    rw_as_text_release(old);
    return true;
}

static bool append_place(rw_as_host *host, rw_as_text **text, rw_as_place place) {
    if (place.type == RW_AS_STRING) {
        const rw_as_text *other = RW_AS_AT(rw_as_text *, place.address);
        return rw_as_text_append(host, text, rw_as_bytes(other), rw_as_length(other));
    }
    rw_buffer_clear(&host->text);
    return rw_as_show(host, place) &&
           rw_as_text_append(host, text, host->text.bytes, host->text.length);
}

static bool append(rw_as_frame *frame) {
    rw_as_text *text = RW_AS_SELF(rw_as_text *);
    bool is_fine = append_place(frame->host, &text, frame->arguments[0]);
    RW_AS_SELF(rw_as_text *) = text;
    return is_fine;
}

static bool give_joined(rw_as_frame *frame, rw_as_place left, rw_as_place right) {
    rw_as_value joined = {.kind = RW_AS_IS_STRING};
    if (append_place(frame->host, &joined.text, left) &&
        append_place(frame->host, &joined.text, right))
        return rw_as_give(frame, joined);
    rw_as_release(joined);
    return false;
}

static bool add(rw_as_frame *frame) {
    return give_joined(frame, (rw_as_place){RW_AS_STRING, 0, frame->self}, frame->arguments[0]);
}

static bool add_to(rw_as_frame *frame) {
    return give_joined(frame, frame->arguments[0], (rw_as_place){RW_AS_STRING, 0, frame->self});
}

static int order(const rw_as_text *first, const rw_as_text *second) {
    size_t a = rw_as_length(first);
    size_t b = rw_as_length(second);
    int difference = memcmp(rw_as_bytes(first), rw_as_bytes(second), a < b ? a : b);
    return difference ? difference : (a > b) - (a < b);
}

static bool equals(rw_as_frame *frame) {
    RW_AS_RESULT(bool) = order(whole(frame), TEXT(0)) == 0;
    return true;
}

static bool compare(rw_as_frame *frame) {
    RW_AS_RESULT(int) = order(whole(frame), TEXT(0));
    return true;
}

static bool length(rw_as_frame *frame) {
    RW_AS_RESULT(uint32_t) = (uint32_t)rw_as_length(RW_AS_SELF(rw_as_text *));
    return true;
}

static bool is_empty(rw_as_frame *frame) {
    RW_AS_RESULT(bool) = rw_as_length(RW_AS_SELF(rw_as_text *)) == 0;
    return true;
}

static bool byte_at(rw_as_frame *frame) {
    const rw_as_text *text = RW_AS_SELF(rw_as_text *);
    uint32_t index = RW_AS_ARGUMENT(uint32_t, 0);
    if (index >= rw_as_length(text))
        return rw_as_refuse(frame->host, "a string of %zu bytes has no index %u",
                            rw_as_length(text), index);
    RW_AS_RESULT(uint8_t) = (uint8_t)text->bytes[index];
    return true;
}

static bool substring(rw_as_frame *frame) {
    const rw_as_text *text = RW_AS_SELF(rw_as_text *);
    size_t size = rw_as_length(text);
    size_t start = RW_AS_ARGUMENT(uint32_t, 0) < size ? RW_AS_ARGUMENT(uint32_t, 0) : size;
    size_t count = (size_t)RW_AS_ARGUMENT(int, 1);
    return give_bytes(frame, rw_as_bytes(text) + start,
                      count < size - start ? count : size - start);
}

/* -1 if it is not there. */
static int find(const rw_as_text *text, const rw_as_text *part, size_t start) {
    const char *bytes = rw_as_bytes(text);
    const char *found = start <= rw_as_length(text)
                            ? memmem(bytes + start, rw_as_length(text) - start, rw_as_bytes(part),
                                     rw_as_length(part))
                            : NULL;
    return found ? (int)(found - bytes) : -1;
}

static bool find_first(rw_as_frame *frame) {
    RW_AS_RESULT(int) = find(whole(frame), TEXT(0), RW_AS_ARGUMENT(uint32_t, 1));
    return true;
}

static bool find_last(rw_as_frame *frame) {
    RW_AS_RESULT(int) = -1;
    for (int at = -1; (at = find(RW_AS_SELF(rw_as_text *), TEXT(0), (size_t)at + 1)) >= 0;) {
        RW_AS_RESULT(int) = at;
        rw_as_charge(frame->host, 1 + rw_as_length(TEXT(0)) / BYTES_IN_A_STEP);
        if (frame->host->guard.countdown == 0 && !rw_as_look(frame->host))
            break;
    }
    return true;
}

static bool split(rw_as_frame *frame) {
    const rw_as_text *text = whole(frame);
    rw_as_value list;
    if (rw_as_length(TEXT(0)) == 0)
        return rw_as_refuse(frame->host, "split: the separator is empty");
    bool is_fine = rw_as_make_table(frame->host, true, &list);
    for (size_t start = 0; is_fine && start <= rw_as_length(text);) {
        int found = find(text, TEXT(0), start);
        size_t end = found < 0 ? rw_as_length(text) : (size_t)found;
        rw_as_value part;
        is_fine = rw_as_make_string(frame->host, rw_as_bytes(text) + start, end - start, &part) &&
                  rw_as_list_insert(list.table, list.table->members.count, part);
        rw_as_release(part);
        start = end + rw_as_length(TEXT(0));
    }
    is_fine = is_fine && rw_as_store(frame->host, frame->result, list);
    rw_as_release(list);
    return is_fine;
}

static bool join(rw_as_frame *frame) {
    rw_as_host *host = frame->host;
    rw_buffer_clear(&host->text);
    for (size_t i = 0; i < rw_as_array_size(frame->arguments[0]); i++) {
        if ((i > 0 && !rw_as_show(host, frame->arguments[1])) ||
            !rw_as_show(host, rw_as_array_item(host->machine, frame->arguments[0], i)))
            return false;
    }
    return rw_as_give_text(frame);
}

/* Its arguments are the number, the options, the width and, for a float, the precision. */
static bool format_number(rw_as_frame *frame) {
    const char *options = rw_as_bytes(TEXT(1));
    bool is_float = frame->arguments[0].type == RW_AS_DOUBLE;
    uint32_t width = RW_AS_ARGUMENT(uint32_t, 2);
    uint32_t precision = is_float ? RW_AS_ARGUMENT(uint32_t, 3) : 0;
    if (width > WIDEST || precision > WIDEST)
        return rw_as_refuse(frame->host, "a width or a precision is at most %d", WIDEST);
    char format[16] = "%";
    size_t end = 1;
    for (const char *option = "l0+ "; *option; option++) {
        if (strchr(options, *option))
            format[end++] = *option == 'l' ? '-' : *option;
    }
    const char *style = is_float               ? (strchr(options, 'e') ? "*.*e" : "*.*f")
                        : strchr(options, 'h') ? "*llx"
                        : strchr(options, 'H') ? "*llX"
                                               : "*lld";
    memcpy(format + end, style, strlen(style) + 1);
    rw_buffer *text = &frame->host->text;
    rw_buffer_clear(text);
    if (is_float)
        rw_buffer_format(text, format, (int)width, (int)precision, RW_AS_ARGUMENT(double, 0));
    else
        rw_buffer_format(text, format, (int)width, (long long)RW_AS_ARGUMENT(int64_t, 0));
    return rw_as_give_text(frame);
}

static bool parse_int(rw_as_frame *frame) {
    RW_AS_RESULT(int64_t) = strtoll(rw_as_bytes(TEXT(0)), NULL, RW_AS_ARGUMENT(int, 1));
    return true;
}

static bool parse_float(rw_as_frame *frame) {
    const char *text = rw_as_bytes(TEXT(0));
    double number = 0;
    bool is_number = rw_parse_double(text, strspn(text, "+-0123456789.eE"), &number);
    RW_AS_RESULT(double) = is_number ? number : 0;
    return true;
}

bool rw_as_bind_strings(rw_as_host *host) {
    static const rw_as_row rows[] = {
        {"string", "void construct()", .run = construct},
        {"string", "void construct(const string &in)", .run = construct},
        {"string", "void destruct()", .run = destruct},
        {"string", "string &opAssign(const string &in)", .run = assign},
        {"string", "string &opAddAssign(const ?&in)", .run = append},
        {"string", "string opAdd(const ?&in) const", .run = add},
        {"string", "string opAdd_r(const ?&in) const", .run = add_to},
        {"string", "bool opEquals(const string &in) const", .run = equals},
        {"string", "int opCmp(const string &in) const", .run = compare},
        {"string", "uint8 opIndex(uint) const", .run = byte_at},
        {"string", "uint length() const", .run = length},
        {"string", "bool isEmpty() const", .run = is_empty},
        {"string", "string substr(uint start = 0, int count = -1) const", .run = substring},
        {"string", "int findFirst(const string &in, uint start = 0) const", .run = find_first},
        {"string", "int findLast(const string &in) const", .run = find_last},
        {"string", "array<string>@ split(const string &in) const", .run = split},
        {"", "string join(const array<string> &in, const string &in)", .run = join},
        {"", "string formatInt(int64, const string &in options = \"\", uint width = 0)",
         .run = format_number},
        {"",
         "string formatFloat(double, const string &in options = \"\", uint width = 0, "
         "uint precision = 0)",
         .run = format_number},
        {"", "int64 parseInt(const string &in, int base = 10)", .run = parse_int},
        {"", "double parseFloat(const string &in)", .run = parse_float},
    };
    return rw_as_bind_rows(host, rows, RW_COUNT(rows));
}
