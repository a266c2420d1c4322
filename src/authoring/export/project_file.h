/* Changes one setting of a project file that has just been written. */
#ifndef RW_AUTHORING_EXPORT_PROJECT_FILE_H
#define RW_AUTHORING_EXPORT_PROJECT_FILE_H

#include "rowan/world.h"

/* The rest of the text is kept. Bytes of `text` that are not UTF-8 become `_`. */
rw_status rw_project_file_set(const rw_world_options *doors, const char *file, const char *key,
                              const char *text);

#endif
