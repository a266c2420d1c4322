/* Reads loose values as files and scripts write them, and complains of what is wrong in their own
 * terms. */
#ifndef ROWAN_EXTEND_READER_H
#define ROWAN_EXTEND_READER_H

#include "rowan/extend/schema.h"
#include "rowan/extend/value.h"

typedef struct rw_reader {
    rw_world *world;
    rw_arena *scratch;
    /* `at_key` is true when the fault is in the key of `at` rather than in its value. */
    void (*complain)(void *user, rw_severity severity, const rw_value *at, bool at_key,
                     const char *message);
    /* Finds the node that a string or an integer names. A failure has been complained of. */
    rw_status (*find_node)(void *user, const rw_value *name, rw_node *node);
    /* May be NULL, and so may `property`. */
    void (*note_asset)(void *user, const rw_value *at, const char *path, const char *key,
                       const char *property);
    void *user;
} rw_reader;

/* Complains of "SUBJECT: MESSAGE", and returns RW_INVALID. */
rw_status rw_reader_refuse(const rw_reader *reader, const rw_value *at, const char *subject,
                           const char *format, ...) RW_PRINTF(4, 5);

/* Reads between `least` and `most` finite numbers, from a list or from a table of x, y, z and w.
 * Those that are not given are left as they were. */
rw_status rw_read_numbers(const rw_reader *reader, const rw_value *value, const char *subject,
                          double *numbers, size_t least, size_t most);

/* Reads text, or a whole number as its digits. It lives as long as `value` and the scratch. */
rw_status rw_read_text(const rw_reader *reader, const rw_value *value, const char *subject,
                       const char **text);

/* Reads a path, tidied, into the scratch. One that leaves the project is refused. */
rw_status rw_read_asset(const rw_reader *reader, const rw_value *value, const char *subject,
                        const char **path);

rw_status rw_read_bool(const rw_reader *reader, const rw_value *value, const char *subject,
                       bool *boolean);

/* Merges a table of a component's properties, or its shorthand, into a struct of that component. It
 * complains of every fault, and keeps the properties that were fine. The struct's strings and
 * lists are then copies in `arena`. */
rw_status rw_read_struct(const rw_reader *reader, rw_component component, const rw_value *value,
                         rw_arena *arena, void *data);

#endif
