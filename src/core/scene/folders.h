/* Listings of folders, kept for as long as a file's prefabs are being looked for. */
#ifndef RW_CORE_SCENE_FOLDERS_H
#define RW_CORE_SCENE_FOLDERS_H

#include "core/base/files.h"
#include "core/base/map.h"

/* Empty when zeroed, but for the arena's allocator. */
typedef struct rw_folders {
    rw_arena arena;
    rw_map places;  /* in `listings`, by a folder's path */
    rw_map matches; /* in `links`, by a folder's place and a name in small letters */
    RW_ARRAY(rw_listing) listings;
    RW_ARRAY(struct rw_folder_link) links;
    uint64_t offers; /* of names as hints */
} rw_folders;

/* Finds the TOML or RON file of a folder that a name or a stem means, in any case. With
 * RW_NOT_FOUND, `found` is a hint or is empty. */
rw_status rw_folders_search(rw_folders *folders, const rw_files *files, const char *folder,
                            const char *name, char found[RW_PATH_SIZE]);

void rw_folders_free(rw_folders *folders);

#endif
