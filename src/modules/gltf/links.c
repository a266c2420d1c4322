/* The files that a model names: where they are, and mending their URIs when something moves. */
#include "core/base/bytes.h"
#include "modules/gltf/reading.h"

#include "core/base/path.h"
#include "core/base/utf8.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FILE_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    LENGTH_PLACE = 8,
};

static size_t word_at(const unsigned char *bytes) {
    return rw_little_endian(bytes, 4);
}

static void set_word(char *bytes, size_t word) {
    for (size_t i = 0; i < 4; i++)
        bytes[i] = (char)(word >> 8 * i & 0xFF);
}

/* tinygltf lets the second chunk overrun by its header. */
bool rw_gltf_find_json(rw_gltf_bytes file, rw_gltf_bytes *json) {
    *json = file;
    if (file.count < 4 || memcmp(file.items, "glTF", 4) != 0)
        return true;
    if (file.count < FILE_HEADER_SIZE + CHUNK_HEADER_SIZE)
        return false;
    size_t length = word_at(file.items + LENGTH_PLACE);
    if (length > file.count)
        return false;
    size_t end = FILE_HEADER_SIZE;
    while (end + CHUNK_HEADER_SIZE <= length)
        end += CHUNK_HEADER_SIZE + word_at(file.items + end);
    *json = (rw_gltf_bytes){file.items + FILE_HEADER_SIZE + CHUNK_HEADER_SIZE,
                            word_at(file.items + FILE_HEADER_SIZE)};
    return end == length && end > FILE_HEADER_SIZE;
}

bool rw_gltf_path_beside(const char *model, const char *name, char path[RW_PATH_SIZE]) {
    int folder_length = *name == '/' || *name == '\\' ? 0 : (int)(rw_path_name(model) - model);
    return snprintf(path, RW_PATH_SIZE, "%.*s%s", folder_length, model, name) < RW_PATH_SIZE;
}

/* False unless so many hexadecimal digits, at most four, stand there. */
static bool read_hexadecimal(const char *text, size_t count, uint32_t *number) {
    char digits[5] = "";
    for (size_t i = 0; i < count; i++) {
        if (!isxdigit((unsigned char)text[i]))
            return false;
        digits[i] = text[i];
    }
    *number = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

char *rw_gltf_decode_uri(rw_arena *arena, const char *uri) {
    char *plain = rw_arena_alloc(arena, strlen(uri) + 1);
    char *end = plain;
    for (uint32_t byte; plain && *uri; uri++) {
        bool is_escape = *uri == '%' && read_hexadecimal(uri + 1, 2, &byte);
        *end++ = is_escape ? (char)byte : *uri;
        uri += is_escape ? 2 : 0;
    }
    if (plain)
        *end = '\0';
    return plain;
}

static void add_encoded_uri(rw_buffer *out, const char *path) {
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (*at < 128 && (isalnum(*at) || strchr("-._~/", *at)))
            rw_buffer_add_char(out, (char)*at);
        else
            rw_buffer_format(out, "%%%02X", *at);
    }
}

/* Reads the four digits of a `\u`, and those of the second half of a pair. Gives their length. */
static size_t read_code_point(const char *digits, uint32_t *code) {
    uint32_t second;
    if (!read_hexadecimal(digits, 4, code))
        return 0;
    if (*code >> 10 != 0xD800 >> 10 || strncmp(digits + 4, "\\u", 2) != 0 ||
        !read_hexadecimal(digits + 6, 4, &second))
        return 4;
    *code = 0x10000 + ((*code & 0x3FF) << 10 | (second & 0x3FF));
    return 10;
}

/* Undoes JSON's escapes in place. No path holds the control characters that the rest stand for. */
static void unescape(char *text) {
    char *end = text;
    while (*text) {
        uint32_t code = 0;
        size_t length = strncmp(text, "\\u", 2) == 0 ? read_code_point(text + 2, &code) : 0;
        if (length > 0) {
            end = rw_utf8_encode(end, code);
            text += 2 + length;
        } else {
            text += *text == '\\' && text[1];
            *end++ = *text++;
        }
    }
    *end = '\0';
}

/* What a URI, as JSON spells it, must now say; or NULL. */
static const char *relinked(rw_relinking *job, const char *spelling, size_t length) {
    if (length == 0 || length >= RW_PATH_SIZE || strncmp(spelling, "data:", 5) == 0)
        return NULL;
    char *uri = rw_arena_text(job->arena, spelling, length);
    if (uri)
        unescape(uri);
    const char *path = uri ? rw_gltf_decode_uri(job->arena, uri) : NULL;
    job->failed |= !path;
    return path ? rw_relink_relative(job, path) : NULL;
}

static const char *closing_quote(const char *text, const char *end) {
    while (text < end && *text != '"')
        text += *text == '\\' && text + 1 < end ? 2 : 1;
    return text;
}

/* Adds the JSON to the output, if it changes, up to its last change; and gives that place. NULL if
 * a string is left open. */
static const char *mend_json(rw_relinking *job, const char *text, const char *end) {
    const char *copied = job->bytes;
    bool follows_key = false;
    for (; text < end; text++) {
        if (*text != '"') {
            follows_key = follows_key && (*text == ':' || isspace((unsigned char)*text));
            continue;
        }
        const char *start = text + 1;
        text = closing_quote(start, end);
        if (text == end)
            return NULL;
        const char *path = follows_key ? relinked(job, start, (size_t)(text - start)) : NULL;
        follows_key = strncmp(start, "uri\"", 4) == 0;
        if (!path)
            continue;
        rw_buffer_add(job->out, copied, (size_t)(start - copied));
        add_encoded_uri(job->out, path);
        copied = text;
    }
    return copied;
}

void rw_gltf_finish_binary(rw_buffer *out, rw_gltf_bytes file, rw_gltf_bytes json) {
    while (!out->failed && out->length % 4 != 0)
        rw_buffer_add_char(out, ' ');
    size_t json_length = out->length - FILE_HEADER_SIZE - CHUNK_HEADER_SIZE;
    const unsigned char *rest = json.items + json.count;
    size_t length = word_at(file.items + LENGTH_PLACE);
    rw_buffer_add(out, (const char *)rest, (size_t)(file.items + length - rest));
    if (out->failed)
        return;
    set_word(out->bytes + LENGTH_PLACE, out->length);
    set_word(out->bytes + FILE_HEADER_SIZE, json_length);
}

rw_status rw_gltf_relink(rw_relinking *job) {
    rw_gltf_bytes json;
    const rw_gltf_bytes file = {(const unsigned char *)job->bytes, job->size};
    if (!rw_gltf_find_json(file, &json))
        return RW_INVALID;
    const char *start = (const char *)json.items;
    const char *copied = mend_json(job, start, start + json.count);
    if (!copied)
        return RW_INVALID;
    if (copied != job->bytes) {
        rw_buffer_add(job->out, copied, (size_t)(start + json.count - copied));
        if (start != job->bytes)
            rw_gltf_finish_binary(job->out, file, json);
    }
    return job->failed || job->out->failed ? RW_NO_MEMORY : RW_OK;
}
