/* Which project a path belongs to. */
#ifndef RW_ENGINE_PROJECT_PROJECT_ROOT_H
#define RW_ENGINE_PROJECT_PROJECT_ROOT_H

#include "rowan/base.h"

typedef struct rw_project_root {
    char folder[RW_PATH_SIZE]; /* from the working folder if it lies within that, else absolute */
    char scene[RW_PATH_SIZE];  /* the file that was given, from the root; "" for a folder */
    const char *file;          /* "project.toml" or "project.ron"; NULL if it has neither */
} rw_project_root;

/* Whether a path from the root is "project.toml" or "project.ron". */
bool rw_is_project_file(const char *name);

/* The nearest folder at or above `path` with a project file; failing that, the parent of an
 * enclosing scenes/ or prefabs/; failing that, the path's own folder. */
rw_status rw_find_project_root(const rw_files *files, const char *path, rw_project_root *root);

#endif
