/* Results, and the doors through which memory, files and diagnostics pass. */
#ifndef ROWAN_BASE_H
#define ROWAN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RW_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rw_status {
    RW_OK = 0,
    RW_NO_MEMORY,
    RW_DEAD_NODE, /* a null handle, or that of a destroyed node */
    RW_INVALID,   /* a bad argument, or a fault in a file that a diagnostic has described */
    RW_NOT_FOUND,
    RW_EXISTS,
    RW_CYCLE,
    RW_LIMIT,
    RW_SINGULAR, /* a transform of zero scale has no inverse */
    RW_DENIED,   /* no permission, or a path that leaves the project */
    RW_NO_SPACE, /* on the disk */
    RW_IO,
} rw_status;

/* A short phrase in static storage, such as "out of memory". */
const char *rw_status_text(rw_status status);

/* A node of one world. All zeros is null. The handle of a destroyed node stays dead for ever. */
typedef struct rw_node {
    uint32_t index, generation;
} rw_node;

/* A borrowed array of nodes. Whoever hands one out says how long it lives. */
typedef struct rw_nodes {
    const rw_node *items;
    uint32_t count;
} rw_nodes;

/* The same of strings. */
typedef struct rw_names {
    const char *const *items;
    uint32_t count;
} rw_names;

typedef struct rw_world rw_world;

typedef struct rw_allocator {
    /* Like realloc, and as aligned. A size of 0 frees. On failure it returns NULL and leaves the
     * block alone. */
    void *(*reallocate)(void *user, void *block, size_t size);
    void *user;
} rw_allocator;

/* The C library's. */
rw_allocator rw_default_allocator(void);

typedef enum rw_file_kind {
    RW_FILE_REGULAR,
    RW_FILE_FOLDER,
    RW_FILE_OTHER,
} rw_file_kind;

typedef struct rw_file_info {
    rw_file_kind kind;
    uint64_t size;
    uint64_t version; /* differs whenever the file has been written or replaced */
} rw_file_info;

enum {
    RW_PATH_SIZE = 4096, /* the longest path, with its terminator */
};

/* Every file that the engine touches goes through these, and none may be NULL. Symbolic links are
 * followed. A path that leads nowhere gives RW_NOT_FOUND. */
typedef struct rw_files {
    rw_status (*stat)(void *user, const char *path, rw_file_info *info);
    /* Reads at most `*size` bytes from the start, and sets `*size` to how many there were. */
    rw_status (*read)(void *user, const char *path, void *bytes, size_t *size);
    /* Creates or overwrites, and returns once the bytes are on the disk. */
    rw_status (*write)(void *user, const char *path, const void *bytes, size_t size);
    /* Replaces `to` in one step. A file that was there passes on its permissions. */
    rw_status (*rename)(void *user, const char *from, const char *to);
    rw_status (*remove)(void *user, const char *path);      /* a file or an empty folder */
    rw_status (*make_folder)(void *user, const char *path); /* RW_EXISTS if it is there */
    /* Calls `visit` with each name but `.` and `..`, in any order, until it fails. */
    rw_status (*list)(void *user, const char *folder,
                      rw_status (*visit)(void *context, const char *name), void *context);
    /* The absolute path of an existing file, without links. */
    rw_status (*resolve)(void *user, const char *path, char resolved[RW_PATH_SIZE]);
    void *user;
} rw_files;

/* The operating system's. */
rw_files rw_default_files(void);

typedef enum rw_severity {
    RW_WARNING,
    RW_ERROR,
} rw_severity;

typedef struct rw_diagnostic {
    rw_severity severity;
    const char *file;      /* NULL when no file is to blame */
    uint32_t line, column; /* from 1; 0 when unknown */
    const char *message;
} rw_diagnostic;

typedef struct rw_reporter {
    /* The diagnostic and its strings live until this returns. NULL drops every diagnostic. */
    void (*report)(void *user, const rw_diagnostic *diagnostic);
    void *user;
} rw_reporter;

/* Prints `FILE:LINE:COL: error: message` to stderr. */
rw_reporter rw_default_reporter(void);

#ifdef __cplusplus
}
#endif

#endif
