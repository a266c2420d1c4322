#include "rowan/extend/buffer.h"

#include <stdio.h>
#include <string.h>

static bool make_room(rw_buffer *buffer, size_t more) {
    if (buffer->failed)
        return false;
    if (buffer->length + more < buffer->capacity)
        return true;
    size_t capacity = (buffer->length + more) * 2 + 64;
    char *bytes = buffer->allocator->reallocate(buffer->allocator->user, buffer->bytes, capacity);
    if (!bytes) {
        buffer->failed = true;
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void rw_buffer_add(rw_buffer *buffer, const void *bytes, size_t length) {
    if (length == 0 || !make_room(buffer, length))
        return;
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

void rw_buffer_add_text(rw_buffer *buffer, const char *text) {
    rw_buffer_add(buffer, text, strlen(text));
}

void rw_buffer_add_char(rw_buffer *buffer, char character) {
    rw_buffer_add(buffer, &character, 1);
}

void rw_buffer_format(rw_buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    rw_buffer_format_list(buffer, format, values);
    va_end(values);
}

void rw_buffer_format_list(rw_buffer *buffer, const char *format, va_list values) {
    va_list measured;
    va_copy(measured, values);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length <= 0 || !make_room(buffer, (size_t)length))
        return;
    vsnprintf(buffer->bytes + buffer->length, (size_t)length + 1, format, values);
    buffer->length += (size_t)length;
}

const char *rw_buffer_text(const rw_buffer *buffer) {
    return buffer->length ? buffer->bytes : "";
}

void rw_buffer_clear(rw_buffer *buffer) {
    buffer->length = 0;
    buffer->failed = false;
}

void rw_buffer_free(rw_buffer *buffer) {
    rw_free(buffer->allocator, buffer->bytes);
    *buffer = (rw_buffer){.allocator = buffer->allocator};
}
