/* Paths as text. Nothing here touches a file. */
#ifndef RW_CORE_BASE_PATH_H
#define RW_CORE_BASE_PATH_H

#include "rowan/base.h"

/* Tidies a path that is relative to the project root: `\` becomes `/`, and `.`, `..` and doubled
 * slashes go. Fails with RW_DENIED if it is absolute or leaves the root, RW_LIMIT if too long. */
rw_status rw_path_clean(const char *path, char clean[RW_PATH_SIZE]);

/* `folder/name`, or `name` alone for the folders "" and ".". False if that is too long. */
bool rw_path_join(const char *folder, const char *name, char joined[RW_PATH_SIZE]);

/* Cuts off the last part in place. False, with no change, at a root and where there is no slash. */
bool rw_path_to_parent(char *path);

/* What follows the last slash. */
const char *rw_path_name(const char *path);

/* On this system: `C:/a` is so only on Windows. */
bool rw_path_is_absolute(const char *path);

/* The name without its extension; `.prefab.ron` counts as one. */
void rw_path_stem(const char *path, char stem[RW_PATH_SIZE]);

/* By its extension, in any letter case. */
bool rw_path_is_toml_or_ron(const char *path);

/* What follows `folder` in `path`, or NULL if `path` is not inside it. Both are absolute. */
const char *rw_path_within(const char *folder, const char *path);

#endif
