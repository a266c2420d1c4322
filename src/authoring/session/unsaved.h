/* Files of a project that have been changed but not saved, and a file layer through which an engine
 * sees them in the place of those on the disk. That layer never writes to the project. */
#ifndef RW_AUTHORING_SESSION_UNSAVED_H
#define RW_AUTHORING_SESSION_UNSAVED_H

#include "core/base/map.h"
#include "rowan/extend/arena.h"

/* A file's contents, followed by RW_FILE_PADDING zeros; `bytes` is NULL where there is no file. */
typedef struct rw_blob {
    char *bytes;
    size_t size;
} rw_blob;

typedef struct rw_open_file {
    const char *path; /* from the root */
    rw_blob now;
    rw_blob saved;         /* as it was last read or written */
    uint64_t attempt;      /* the hash of what a save that failed may have left */
    uint64_t version;      /* of `now` */
    uint64_t disk_version; /* at the last look for changes from outside */
    bool is_unsaved;
} rw_open_file;

/* Fill in the first four. It must not move. */
typedef struct rw_unsaved_files {
    rw_files disk;
    rw_arena arena;
    const char *root, *real_root;
    RW_ARRAY(rw_open_file *) files;
    rw_map indices;
    uint64_t versions;
} rw_unsaved_files;

void rw_unsaved_free(rw_unsaved_files *unsaved);

rw_files rw_unsaved_layer(rw_unsaved_files *unsaved);

/* Reads a file, which need not exist, unless it has unsaved changes. */
rw_status rw_unsaved_open(rw_unsaved_files *unsaved, const char *path, rw_open_file **file);

/* Exchanges a file's contents with `other`. */
void rw_unsaved_swap(rw_unsaved_files *unsaved, rw_open_file *file, rw_blob *other);

/* Has the file count as saved with these contents, which it takes over. */
void rw_unsaved_set_saved(rw_unsaved_files *unsaved, rw_open_file *file, rw_blob saved);

/* What the disk holds now. */
rw_status rw_unsaved_read_disk(const rw_unsaved_files *unsaved, const char *path, rw_blob *blob);

/* `bytes` may be NULL. False when memory runs out. */
bool rw_blob_copy(const rw_allocator *allocator, const char *bytes, size_t size, rw_blob *blob);
rw_blob rw_blob_keep(rw_arena *arena, rw_blob blob); /* a copy, with no padding */
bool rw_blob_equal(rw_blob first, rw_blob second);
uint64_t rw_blob_hash(rw_blob blob);

#endif
