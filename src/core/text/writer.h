/* What the JSON and the RON writer share. */
#ifndef RW_CORE_TEXT_WRITER_H
#define RW_CORE_TEXT_WRITER_H

#include "rowan/extend/buffer.h"
#include "rowan/extend/value.h"

#include <string.h>

/* Values built by hand in C may leave the lengths out. */
static inline size_t rw_text_length(const rw_value *value) {
    return value->count || !value->text ? value->count : strlen(value->text);
}

static inline size_t rw_key_length(const rw_value *member) {
    return member->key_length || !member->key ? member->key_length : strlen(member->key);
}

/* An array of scalars is written on one line. */
static inline bool rw_is_flat_array(const rw_value *value) {
    if (value->kind != RW_VALUE_ARRAY)
        return false;
    for (const rw_value *item = value->first; item; item = item->next) {
        if (rw_value_has_members(item))
            return false;
    }
    return true;
}

static inline void rw_begin_line(rw_buffer *out, size_t indent) {
    static const char spaces[] = "                                ";
    rw_buffer_add_char(out, '\n');
    for (; indent > sizeof spaces - 1; indent -= sizeof spaces - 1)
        rw_buffer_add(out, spaces, sizeof spaces - 1);
    rw_buffer_add(out, spaces, indent);
}

#endif
