/* Reads the project file. */
#ifndef RW_ENGINE_PROJECT_PROJECT_H
#define RW_ENGINE_PROJECT_PROJECT_H

#include "rowan/extend/project.h"

/* Finds the root for `path`, a folder or a scene file, reads the project file if there is one, and
 * adds its layers to the world. Faults are reported. Free the project even if this fails. */
rw_status rw_project_open(rw_project *project, rw_world *world, const char *path);
void rw_project_free(rw_project *project);

#endif
