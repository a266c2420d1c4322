/* The kinds of file that plugins read, as `rowan check` and `rowan mv` need to know them. */
#ifndef ROWAN_EXTEND_FORMATS_H
#define ROWAN_EXTEND_FORMATS_H

#include "rowan/engine.h"
#include "rowan/extend/arena.h"
#include "rowan/extend/buffer.h"

/* The mending of one file's references, when a file or a folder moves. */
typedef struct rw_relinking {
    rw_engine *engine;
    const char *from, *to; /* what moves; like `path`, from the project's root */
    const char *path;      /* of the file in hand, before the move */
    const char *bytes;     /* its contents, terminated */
    size_t size;
    rw_buffer *out; /* its whole new contents; left empty if nothing changes */
    rw_arena *arena;
    bool failed; /* memory ran out */
    /* May be NULL. For a text at that offset of `bytes` which a script may take for a file's name.
     */
    void (*note_name)(struct rw_relinking *job, const char *text, size_t offset);
    void *user;
} rw_relinking;

/* What a reference must now say, in the arena, or NULL if it is still right. The first is for a
 * path from the root, which may end in `#Name`. The second is for one from the file's own folder,
 * and allows for that file moving too. */
const char *rw_relink_from_root(rw_relinking *job, const char *reference);
const char *rw_relink_relative(rw_relinking *job, const char *reference);

/* Each list ends with NULL, and each member may be NULL. */
typedef struct rw_format {
    const char *const *properties; /* those that name such a file, as "material.texture" */
    /* Loads what such a property names and all that it names in turn, with no GPU and no sound
     * device, and reports every fault. */
    void (*check)(rw_engine *engine, const char *named);

    const char *const *extensions; /* with the dot */
    const char *folder; /* where a bare name is looked for, with the first of the extensions */
    /* One of the extensions, of files that the loader looks for though nothing names them. An
     * export always brings those. */
    const char *unnamed_extension;

    /* For a file that names others. Either it is TOML or RON, and the strings under these keys, at
     * any depth, are paths from the root; or `relink` rewrites it, changing nothing else. A file
     * that `relink` cannot make sense of gives RW_INVALID. */
    const char *const *path_keys;
    rw_status (*relink)(rw_relinking *job);
} rw_format;

/* For a plugin's setup. `format` must outlive the engine. */
rw_status rw_engine_add_format(rw_engine *engine, const rw_format *format);

/* NULL if there is none. */
const rw_format *rw_format_of_property(const rw_engine *engine, const char *component,
                                       const char *property);
const rw_format *rw_format_of_file(const rw_engine *engine, const char *path);

/* The `check` of a property that names an image. */
void rw_image_check(rw_engine *engine, const char *path);

#endif
