/* What the replaceable file layer lacks, for tools that work on the real disk. That layer's
 * default, rw_default_files, is the platform's too. A failure leaves its reason in errno. */
#ifndef RW_PLATFORM_FILES_H
#define RW_PLATFORM_FILES_H

#include "rowan/base.h"

#include <stdio.h>

typedef enum rw_entry_kind {
    RW_ENTRY_NONE,
    RW_ENTRY_FOLDER,
    RW_ENTRY_LINK,
    RW_ENTRY_OTHER,
} rw_entry_kind;

/* What has that name, without following a link there. */
rw_entry_kind rw_entry_at(const char *path);

/* Opens a new file for writing. NULL if anything has that name already. */
FILE *rw_create_file(const char *path, bool is_program);

/* For reading. */
FILE *rw_open_file(const char *path);

/* Replaces `to`, and does not wait for the disk. */
bool rw_move_file(const char *from, const char *to);

/* Whether another program keeps it from being removed, as one that is running does on Windows. */
bool rw_file_is_in_use(const char *path);

/* Removes a file or a link. A folder stays; that, and nothing there, are no failure. */
bool rw_remove_file(const char *path);

/* Anything but an empty folder stays. */
void rw_remove_empty_folder(const char *path);

/* With all that is in it. It follows no link, and stays on one disk. */
void rw_remove_tree(const char *path);

/* By a shell's `*`, `?` and `[]`, none of which matches a slash. On Windows, in any case. */
bool rw_path_matches(const char *pattern, const char *path);

/* For a system's rw_file_info: a number that changes when any of these does. */
static inline uint64_t rw_version_of_marks(uint64_t id, uint64_t size, uint64_t time,
                                           uint64_t more) {
    uint64_t marks[] = {id, size, time, more};
    uint64_t version = 0;
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        version = (version ^ marks[i]) * 0x9E3779B97F4A7C15U;
        version ^= version >> 32;
    }
    return version;
}

#endif
