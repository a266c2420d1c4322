/* Which projects may run their native code. The list is a file in the user's config folder, with
 * the real path of one project's root on each line, so nothing that a project holds can add to it.
 * Each `path` is a project's folder or a file within it. */
#ifndef RW_ENGINE_PROJECT_TRUST_H
#define RW_ENGINE_PROJECT_TRUST_H

#include "rowan/base.h"

/* Whether the project names native plugins, and the user has not trusted it. */
bool rw_project_wants_trust(const rw_files *files, const char *path);

bool rw_project_is_trusted(const rw_files *files, const char *path);

/* Remembers the user's answer, for the engines that are made from now on. RW_DENIED means that the
 * user has no config folder outside the project. */
rw_status rw_project_set_trusted(const rw_files *files, const char *path, bool trusted);

#endif
