/* Changes to several files of a folder that happen all or not at all.
 *
 * Each new content is first written beside its file. Then a journal that lists the changes appears
 * in one step, and from that moment they count as made: whoever finds it finishes them.
 *
 * All of these but rw_transaction_recover are for a caller that holds the folder's lock. */
#ifndef RW_CORE_BASE_TRANSACTION_H
#define RW_CORE_BASE_TRANSACTION_H

#include "rowan/extend/diagnostics.h"

#define RW_JOURNAL ".rowan-journal"

typedef enum rw_file_action {
    RW_FILE_WRITE = 'w',
    RW_FILE_REMOVE = 'r',
    RW_FILE_MOVE = 'm', /* a file or a folder, to where there is nothing */
} rw_file_action;

typedef struct rw_file_change {
    rw_file_action action;
    const char *path, *new_path; /* from the folder */
    const void *bytes;
    size_t size;
} rw_file_change;

/* Makes the changes in order. A symbolic link stays one, and a file keeps its permissions.
 * After a failure the files are as they were, unless the journal is there. */
rw_status rw_transaction_run(const rw_files *files, const rw_allocator *allocator,
                             const char *folder, const rw_file_change *changes, size_t count);

/* Finishes the changes of a journal, if there is one. RW_INVALID if it makes no sense. */
rw_status rw_transaction_finish(const rw_files *files, const rw_allocator *allocator,
                                const char *folder);

/* The same for one that only reads: it takes the lock if there is a journal. */
rw_status rw_transaction_recover(const rw_files *files, const rw_allocator *allocator,
                                 const char *folder);

/* Reports a failure of either, and returns it. */
rw_status rw_transaction_report(rw_diagnostics *diagnostics, const char *folder, rw_status status);

/* Removes what was written for changes that never came to count. */
void rw_transaction_tidy(const rw_files *files, const rw_allocator *allocator, const char *folder);

#endif
