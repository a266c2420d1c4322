/* Turns a file's bytes into UTF-8, or says why they are not text that can be read. */
#include "rowan/extend/source.h"

#include "core/base/files.h"
#include "core/base/utf8.h"

#include <string.h>

static void forget_locations(rw_source *source) {
    rw_array_free(source->allocator, &source->line_starts);
    rw_array_free(source->allocator, &source->character_counts);
}

void rw_source_free(rw_source *source) {
    forget_locations(source);
    rw_free(source->allocator, source->text);
    source->text = NULL;
    source->length = 0;
}

/* `text` has room for the padding. */
static void adopt_text(rw_source *source, char *text, size_t length) {
    rw_source_free(source);
    memset(text + length, 0, RW_FILE_PADDING);
    source->text = text;
    source->length = (uint32_t)length;
}

static bool starts_with(const rw_source *source, const char *mark, size_t size) {
    return source->length >= size && memcmp(source->text, mark, size) == 0;
}

/* Scene files begin with ASCII, so where the zero bytes fall tells the width of a character. */
static const char *unreadable_encoding(const rw_source *source) {
    if (source->length < 4)
        return NULL;
    unsigned zeros = 0;
    for (int i = 0; i < 4; i++)
        zeros = zeros << 4 | (source->text[i] == 0);
    if (zeros == 0x0111 || zeros == 0x1110 || starts_with(source, "\xFF\xFE\0\0", 4) ||
        starts_with(source, "\0\0\xFE\xFF", 4))
        return "UTF-32";
    return zeros == 0x0101 || zeros == 0x1010 ? "UTF-16 with no byte order mark" : NULL;
}

static uint32_t read_unit(const char *at, rw_encoding encoding) {
    uint32_t first = (unsigned char)at[0];
    uint32_t second = (unsigned char)at[1];
    return encoding == RW_ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

/* Converts up to the first fault, and gives where that is. The padding ends any pair. */
static const char *convert_utf16(const rw_source *source, char **out) {
    const char *end = source->text + source->length;
    const char *at = source->text + 2;
    for (; end - at >= 2; at += 2) {
        uint32_t code = read_unit(at, source->encoding);
        if (!rw_is_character(code)) {
            uint32_t low = read_unit(at + 2, source->encoding);
            if (code >= 0xDC00 || end - at < 4 || low < 0xDC00 || low > 0xDFFF)
                break;
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
            at += 2;
        }
        *out = rw_utf8_encode(*out, code);
    }
    return at;
}

static rw_status decode_utf16(rw_source *source, rw_encoding encoding) {
    source->encoding = encoding;
    char *text = rw_alloc(source->allocator, (size_t)source->length / 2 * 3 + RW_FILE_PADDING);
    if (!text)
        return RW_NO_MEMORY;
    char *out = text;
    ptrdiff_t left = source->text + source->length - convert_utf16(source, &out);
    adopt_text(source, text, (size_t)(out - text));
    if (left == 0)
        return RW_OK;
    rw_source_report(source, RW_ERROR, source->length, "the UTF-16 encoding is broken: %s",
                     left == 1 ? "the file ends in the middle of a character"
                               : "here is an unpaired surrogate");
    return RW_INVALID;
}

static rw_status validate_utf8(rw_source *source) {
    uint32_t valid = (uint32_t)rw_utf8_valid_length(source->text, source->length);
    if (valid == source->length)
        return RW_OK;
    const unsigned char *fault = (const unsigned char *)source->text + valid;
    bool is_surrogate = fault[0] == 0xED && fault[1] >= 0xA0 && fault[1] <= 0xBF;
    rw_source_report(source, RW_ERROR, valid,
                     "byte 0x%02X is not valid UTF-8: %s; save the file as UTF-8", fault[0],
                     is_surrogate ? "it begins an unpaired surrogate"
                                  : "the encoding is probably Latin-1 or Windows-1252");
    return RW_INVALID;
}

static rw_status decode(rw_source *source) {
    source->encoding = RW_ENCODING_UTF8;
    const char *unreadable = unreadable_encoding(source);
    if (unreadable) {
        rw_source_report(source, RW_ERROR, 0, "the encoding is %s; save the file as UTF-8",
                         unreadable);
        return RW_INVALID;
    }
    if (starts_with(source, "\xFF\xFE", 2))
        return decode_utf16(source, RW_ENCODING_UTF16_LE);
    if (starts_with(source, "\xFE\xFF", 2))
        return decode_utf16(source, RW_ENCODING_UTF16_BE);
    if (starts_with(source, "\xEF\xBB\xBF", 3)) {
        source->encoding = RW_ENCODING_UTF8_BOM;
        source->length -= 3;
        memmove(source->text, source->text + 3, source->length + RW_FILE_PADDING);
    }
    return validate_utf8(source);
}

rw_status rw_source_read(rw_source *source, const rw_files *files, const char *path) {
    char *bytes;
    size_t size;
    rw_status status = rw_file_read(files, source->allocator, path, &bytes, &size);
    if (status != RW_OK)
        return status == RW_INVALID ? RW_IO : status;
    adopt_text(source, bytes, size);
    return decode(source);
}

rw_status rw_source_load(rw_source *source, const rw_files *files) {
    rw_status status = rw_source_read(source, files, source->name);
    if (status == RW_OK || status == RW_INVALID)
        return status;
    bool is_no_file = status == RW_IO && !rw_file_is(files, source->name, RW_FILE_REGULAR);
    rw_report(source->diagnostics, RW_ERROR, (rw_location){.file = source->name},
              "cannot read the file: %s", rw_file_failure_text(is_no_file ? RW_INVALID : status));
    return status;
}

rw_status rw_source_set_text(rw_source *source, const char *bytes, size_t size) {
    if (size > RW_MAX_FILE_SIZE)
        return RW_LIMIT;
    char *text = rw_alloc(source->allocator, size + RW_FILE_PADDING);
    if (!text)
        return RW_NO_MEMORY;
    if (size)
        memcpy(text, bytes, size);
    adopt_text(source, text, size);
    return decode(source);
}

static void write_unit(rw_buffer *out, rw_encoding encoding, uint32_t unit) {
    char low = (char)(unit & 0xFF);
    char high = (char)(unit >> 8);
    rw_buffer_add(out, encoding == RW_ENCODING_UTF16_LE ? (char[]){low, high} : (char[]){high, low},
                  2);
}

void rw_encode_text(rw_buffer *out, rw_encoding encoding, const char *text, size_t length) {
    if (encoding == RW_ENCODING_UTF8_BOM)
        rw_buffer_add_text(out, "\xEF\xBB\xBF");
    if (encoding == RW_ENCODING_UTF8 || encoding == RW_ENCODING_UTF8_BOM) {
        rw_buffer_add(out, text, length);
        return;
    }
    write_unit(out, encoding, 0xFEFF);
    for (const char *end = text + length; text < end;) {
        uint32_t code = 0xFFFD;
        size_t size = rw_utf8_decode(text, end, &code);
        text += size ? size : 1;
        if (code >= 0x10000) {
            write_unit(out, encoding, 0xD800 + ((code - 0x10000) >> 10));
            code = 0xDC00 + (code & 0x3FF);
        }
        write_unit(out, encoding, code);
    }
}
