/* The files of a project, and what each is. */
#ifndef RW_AUTHORING_CHECK_INVENTORY_H
#define RW_AUTHORING_CHECK_INVENTORY_H

#include "core/base/files.h"
#include "rowan/engine.h"

typedef enum rw_file_role {
    RW_ROLE_PROJECT,
    RW_ROLE_SCHEMA,
    RW_ROLE_SCENE, /* or a prefab */
    RW_ROLE_SCRIPT,
    RW_ROLE_DATA, /* any other TOML or RON */
    RW_ROLE_OTHER,
} rw_file_role;

/* Paths from the root, sorted. Hidden files, linked folders and other projects are left out. */
rw_status rw_inventory_list(rw_engine *engine, rw_arena *arena, rw_listing *paths);

/* A scene outside scenes/ and prefabs/ is known by its text. */
rw_file_role rw_inventory_role(rw_engine *engine, const char *path);

#endif
