/* Text that grows. Running out of memory is remembered, so a writer checks once, at the end. */
#ifndef ROWAN_EXTEND_BUFFER_H
#define ROWAN_EXTEND_BUFFER_H

#include "rowan/extend/memory.h"

#include <stdarg.h>

/* Start one as `(rw_buffer){.allocator = allocator}`. */
typedef struct rw_buffer {
    const rw_allocator *allocator;
    char *bytes;
    size_t length, capacity;
    bool failed;
} rw_buffer;

void rw_buffer_add(rw_buffer *buffer, const void *bytes, size_t length);
void rw_buffer_add_text(rw_buffer *buffer, const char *text);
void rw_buffer_add_char(rw_buffer *buffer, char character);
void rw_buffer_format(rw_buffer *buffer, const char *format, ...) RW_PRINTF(2, 3);
void rw_buffer_format_list(rw_buffer *buffer, const char *format, va_list values) RW_PRINTF(2, 0);

/* Terminated and never NULL. It lives until the buffer next changes. */
const char *rw_buffer_text(const rw_buffer *buffer);

void rw_buffer_clear(rw_buffer *buffer);
void rw_buffer_free(rw_buffer *buffer);

#endif
