/* What scripts hold: strings, and the type `Value`, which stands for whatever Lua would pass
 * without a type. Strings and tables are counted. A value that a function makes is the caller's
 * to release, and one that it is given is borrowed. Each false has set the host's problem. */
#ifndef RW_SCRIPT_ANGELSCRIPT_VALUES_H
#define RW_SCRIPT_ANGELSCRIPT_VALUES_H

#include "rowan/extend/buffer.h"
#include "rowan/extend/value.h"
#include "script/angelscript/machine/machine.h"
#include "script/angelscript/value_types.h"

/* What lies at an address of the machine's, whatever its alignment. */
#define RW_AS_AT(type, address)                                                                    \
    (((struct __attribute__((packed, may_alias)) { type held; } *)(address))->held)

/* NULL for no bytes, and when memory runs out. */
rw_as_text *rw_as_text_make(rw_as_host *host, const char *bytes, size_t length);
bool rw_as_text_append(rw_as_host *host, rw_as_text **text, const char *bytes, size_t length);
rw_as_text *rw_as_text_retain(rw_as_text *text);
void rw_as_text_release(rw_as_text *text);

static inline const char *rw_as_bytes(const rw_as_text *text) {
    return text ? text->bytes : "";
}

static inline size_t rw_as_length(const rw_as_text *text) {
    return text ? text->length : 0;
}

rw_as_value rw_as_retain(rw_as_value value);
void rw_as_release(rw_as_value value);

bool rw_as_make_string(rw_as_host *host, const char *bytes, size_t length, rw_as_value *value);
bool rw_as_make_table(rw_as_host *host, bool is_list, rw_as_value *value);

/* The result is borrowed. */
rw_as_value rw_as_table_get(const rw_as_table *table, const char *key, size_t length);
bool rw_as_table_set(rw_as_table *table, rw_as_text *key, rw_as_value value);
bool rw_as_list_insert(rw_as_table *list, uint32_t index, rw_as_value value);
void rw_as_list_remove(rw_as_table *list, uint32_t index);
void rw_as_free_tables(rw_as_host *host);

/* Frees the tables that only hold each other. */
void rw_as_collect_tables(rw_as_host *host);

bool rw_as_equal(rw_as_value first, rw_as_value second);
bool rw_as_number(rw_as_value value, double *number);

/* How many numbers a vector or a quat is; else 0. */
int rw_as_part_count(rw_as_kind kind);

/* For messages: "a string", "nil", ... */
const char *rw_as_kind_text(rw_as_value value);

/* As `print` shows it. */
void rw_as_write(rw_as_host *host, rw_buffer *out, rw_as_value value);

/* Between these values and the machine's typed places. */
bool rw_as_load(rw_as_host *host, rw_as_place place, rw_as_value *value);
bool rw_as_store(rw_as_host *host, rw_as_place place, rw_as_value value);

/* Stores a value as a native function's result, and releases it. */
bool rw_as_give(rw_as_frame *frame, rw_as_value value);

/* Between these values and the engine's. `loose` may be NULL. */
bool rw_as_import(rw_as_host *host, const rw_value *loose, rw_as_value *value);
rw_value *rw_as_export(rw_as_host *host, rw_arena *arena, rw_as_value value);

#endif
