/* Values as each syntax is usually written. Each of these makes a copy in the fields' arena, for
 * the fields' syntax, and gives NULL for NULL. */
#ifndef RW_AUTHORING_DOCUMENT_FORMATTING_H
#define RW_AUTHORING_DOCUMENT_FORMATTING_H

#include "authoring/document/fields.h"

/* A script's parameter, or a node's own key. Tags mean nothing there. */
rw_value *rw_format_plain(const rw_fields *fields, const rw_value *value);

/* In RON an option is a bare name, and a vector is a tuple. */
rw_value *rw_format_property(const rw_fields *fields, const rw_property *property,
                             const rw_value *value);

/* Any value, for the key with these parts. */
rw_value *rw_format_value(const rw_fields *fields, const char *const *parts, size_t count,
                          const rw_value *value);

/* A formatted component, or one script, as an item of RON's `components`: `Light(...)`. */
rw_value *rw_format_as_item(const rw_fields *fields, const rw_schema *schema, rw_value *value);

/* Gives the record a key that it lacks, where a person would put it. `value` is not copied. */
void rw_fields_add(rw_fields *fields, const char *name, rw_value *value);
void rw_fields_add_override(rw_fields *fields, const char *target, const char *path,
                            rw_value *value);

/* The record's fields as a new record in another syntax, or the same. NULL without memory. */
rw_value *rw_fields_translate(const rw_fields *fields, rw_syntax syntax);

/* A node with no keys. */
rw_value *rw_blank_record(rw_arena *arena, rw_syntax syntax);

#endif
