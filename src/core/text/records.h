/* Hands the items of long lists to the caller one at a time. */
#ifndef RW_CORE_TEXT_RECORDS_H
#define RW_CORE_TEXT_RECORDS_H

#include "core/text/scanner.h"

/* The entry of `record_lists` that is this member's key, or NULL. */
const char *rw_record_key(const rw_scanner *reader, const rw_value *member);

/* Call it before reading the value of any member. */
static inline void rw_expect_records(rw_scanner *reader, const rw_value *table,
                                     const rw_value *member) {
    if (RW_UNLIKELY(table == reader->root)) {
        reader->record_key = rw_record_key(reader, member);
        reader->record_list = reader->record_key ? member : NULL;
    }
}

/* Calls back with the record, which lives in `store`, and then empties that store. */
bool rw_deliver_record(rw_scanner *reader, rw_store *store, rw_record record);

typedef struct rw_list_grammar {
    const char *(*skip_gap)(rw_scanner *reader, const char *at); /* white space and comments */
    const char *(*read_value)(rw_scanner *reader, const char *at, rw_value *value);
} rw_list_grammar;

/* Reads `reader->record_list` from its `[` to just after its `]`. */
const char *rw_read_records(rw_scanner *reader, const char *at, rw_list_grammar grammar);

#endif
