/* The files of a project: where they are, and those that have been compiled. */
#ifndef RW_CORE_SCENE_LIBRARY_H
#define RW_CORE_SCENE_LIBRARY_H

#include "core/scene/template.h"
#include "core/tree/world.h"
#include "rowan/extend/buffer.h"
#include "rowan/extend/source.h"
#include "rowan/scene.h"

enum {
    RW_SCENE_FORMAT = 1,
    RW_MAX_PREFAB_DEPTH = 32,
};

/* Set in a value of a map of ids or names that several nodes have. */
#define RW_REPEATED 0x80000000U

/* A file is read with all that it names before any is built, so that one which would expand past
 * the limits is refused while it is still small. */
typedef enum rw_prefab_state {
    RW_PREFAB_UNREAD,
    RW_PREFAB_READING,
    RW_PREFAB_READ,
    RW_PREFAB_BUILT,
    RW_PREFAB_BROKEN, /* its faults have been reported */
} rw_prefab_state;

typedef struct rw_pool {
    uint32_t capacity; /* 0 for a prefab that is not pooled */
    uint32_t in_use, most_in_use;
    uint32_t promised; /* instances for which the world holds room */
    uint64_t reused;
    rw_archetype *root_archetype; /* the root's, as a member; set once the pool has been filled */
} rw_pool;

typedef struct rw_prefab_file {
    uint64_t identity;                   /* the same by whichever path or link it is reached */
    uint64_t read_version, seen_version; /* the second at the last look for a change */
    bool is_outdated;                    /* reading it again may give something else */
} rw_prefab_file;

struct rw_prefab {
    rw_library *library;
    uint32_t index; /* among the library's prefabs */
    rw_prefab_file file;
    RW_ARRAY(uint32_t) inner; /* the indices of those that it has instances of */
    const char *path;         /* from the root */
    const char *name;         /* the scene's own, or the file's stem */
    rw_prefab_state state;
    rw_arena arena;
    rw_template compiled;
    rw_map ids;   /* of the file's own nodes */
    rw_map names; /* of those too, once `has_names` is set */
    bool has_names;
    uint32_t own_count;         /* those nodes, and node 0 */
    uint64_t expanded_count;    /* the nodes of an instance */
    uint32_t depth;             /* of instances within it */
    struct rw_draft *draft;     /* until it is built */
    const rw_prefab *wanted_by; /* while it is being read */
    rw_pool pool;
};

/* A place where a file names an asset. `property` and `node` may be NULL. */
typedef struct rw_asset_naming {
    const char *path, *key, *property, *node;
    rw_source *source;
    uint32_t offset;
} rw_asset_naming;

struct rw_library {
    rw_world *world;
    const char *root;
    const char *real_root; /* absolute, without links */
    rw_component script, pooled;
    bool is_for_editing; /* a missing prefab is then only a warning */
    RW_ARRAY(rw_prefab *) prefabs;
    rw_map prefab_names;        /* paths, and every name by which one has been found */
    struct rw_folders *folders; /* while a file's prefabs are being read */
    rw_map asset_paths;
    RW_ARRAY(rw_location) asset_origins;
    void (*on_asset)(void *user, const rw_asset_naming *naming); /* may be NULL */
    /* A file has all its nodes, faults or not, and still has its draft. May be NULL. */
    void (*on_expanded)(void *user, const rw_prefab *prefab);
    void *asset_user; /* of both */
    rw_arena texts;
    /* Kept between uses, so that spawning allocates nothing. */
    rw_arena scratch;
    rw_buffer text;
    RW_ARRAY(rw_node) handles;
};

/* The path by which the file layer, and diagnostics, know a file of the project.
 * RW_DENIED if it leaves the project, by `..` or through a symbolic link. */
rw_status rw_library_locate(const rw_library *library, const char *path, char full[RW_PATH_SIZE]);

/* Whether a new file can have this path. Where names ignore case, a file that is not found under it
 * may still be in its way, and so may a folder above it. */
bool rw_library_is_free(const rw_library *library, const char *path);

/* As in rw_prefab_file. Each is 0 for a file that is not there. */
uint64_t rw_library_file_identity(const rw_library *library, const char *path);
uint64_t rw_library_file_version(const rw_library *library, const char *path);

/* Why a file could not be located or read, for a message. */
const char *rw_library_failure_text(rw_status status);

/* The path of the scene or prefab that `name` means: itself, or a file of that name in `folder`,
 * with any of the extensions and in any letter case. On RW_NOT_FOUND, `path` has a hint instead. */
rw_status rw_library_resolve(rw_library *library, const char *folder, const char *name,
                             char path[RW_PATH_SIZE]);

/* The record of a prefab, which may not have been read yet. */
rw_status rw_library_entry(rw_library *library, const char *name, rw_prefab **prefab);

/* An unread prefab that the library does not hold. NULL when memory runs out. */
rw_prefab *rw_prefab_create(rw_library *library, const char *path);

/* Fills `names`, once the nodes have their final names. False when memory runs out. */
bool rw_prefab_index_names(rw_prefab *prefab);

/* The index of the file's own node with this id, or else with this name, which needs the names to
 * have been indexed. RW_REPEATED is set in it if there are several. 0 if there is none. */
uint32_t rw_prefab_look_up(const rw_prefab *prefab, const char *text, size_t length);

void rw_prefab_disown(rw_prefab *prefab);

/* For when a name may have come to mean another file. Each prefab stays known by its path. */
void rw_library_forget_names(rw_library *library);

/* Remembers where an asset was first named, for the message if it turns out to be missing. */
void rw_library_note_asset(rw_library *library, const char *path, rw_source *source,
                           uint32_t offset);

/* The same in two steps, for a place that takes time to work out. */
bool rw_library_knows_asset(const rw_library *library, const char *path);
void rw_library_set_asset_origin(rw_library *library, const char *path, rw_location origin);

/* That place, or no place. */
rw_location rw_library_asset_origin(const rw_library *library, const char *path);

#endif
