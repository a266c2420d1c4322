/* Whole files and folders, on top of the replaceable file layer. */
#ifndef RW_CORE_BASE_FILES_H
#define RW_CORE_BASE_FILES_H

#include "rowan/extend/arena.h"

enum {
    RW_MAX_FILE_SIZE = 1 << 30,
    RW_FILE_PADDING = 32, /* zero bytes after what was read, so that parsers can look ahead */
};

/* Reads a regular file into a new block, which the caller frees.
 * Fails with RW_LIMIT past RW_MAX_FILE_SIZE, and RW_INVALID for a folder, a pipe or a device. */
rw_status rw_file_read(const rw_files *files, const rw_allocator *allocator, const char *path,
                       char **bytes, size_t *size);

/* Why a read failed, for a message. */
const char *rw_file_failure_text(rw_status status);

/* Writes the file whole or not at all, making its folders. A symbolic link stays one. */
rw_status rw_file_replace(const rw_files *files, const char *path, const void *bytes, size_t size);

/* Makes the folders above a file. `path` is as it was when this returns. */
rw_status rw_file_make_folders(const rw_files *files, char *path);

bool rw_file_is(const rw_files *files, const char *path, rw_file_kind kind);

/* A number that changes when a file within `root` does. It is odd, or 0 for no file. */
uint64_t rw_file_version(const rw_files *files, const char *root, const char *path);

typedef struct rw_listing {
    const char **names;
    uint32_t count;
} rw_listing;

/* The names in a folder, sorted by bytes, without hidden ones. A missing folder is empty. */
rw_status rw_folder_list(const rw_files *files, rw_arena *arena, const char *folder,
                         rw_listing *listing);

/* The absolute path of a file that need not exist, with links followed in as much of its folder as
 * does, but not in its name. */
bool rw_file_absolute(const rw_files *files, const char *given, char absolute[RW_PATH_SIZE]);

#endif
