/* File names that Windows cannot hold. */
#ifndef RW_AUTHORING_CHECK_FILE_NAMES_H
#define RW_AUTHORING_CHECK_FILE_NAMES_H

#include "core/base/files.h"
#include "rowan/extend/diagnostics.h"

/* Characters that no name there has. */
#define RW_WINDOWS_FORBIDS "<>:\"/\\|?*"

/* As `con` and `NUL.txt` are. */
bool rw_is_windows_device(const char *name, size_t length);

/* NULL if this system can hold a new file at this tidy path of a project. */
const char *rw_why_no_name_here(const char *path);

/* Reports each file or folder among these paths from `root` that Windows cannot hold: by its own
 * name, or because another's differs only in case. */
void rw_check_file_names(rw_diagnostics *diagnostics, rw_severity severity, rw_arena *arena,
                         const char *root, rw_listing paths);

#endif
