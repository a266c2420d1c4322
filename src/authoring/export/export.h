/* A project as a folder that plays on a machine without Rowan. */
#ifndef RW_AUTHORING_EXPORT_EXPORT_H
#define RW_AUTHORING_EXPORT_EXPORT_H

#include "authoring/export/options.h"

/* Checks the project that `path` belongs to, and exports it. Given a scene, the game starts there.
 *
 * `folder` must be missing, empty or an earlier export. Of that, only the files that an export
 * wrote are replaced, and only once the new ones are complete. False after a report. */
bool rw_export(const char *path, const char *folder, const rw_export_options *options);

#endif
