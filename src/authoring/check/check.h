/* Every fault of a project that shows without running it. */
#ifndef RW_AUTHORING_CHECK_CHECK_H
#define RW_AUTHORING_CHECK_CHECK_H

#include "rowan/engine.h"

/* `path` is a project's folder; or a scene, and then only what that names is looked at.
 * The faults go to the options' reporter. Gives the number of errors. */
uint32_t rw_check(const char *path, const rw_engine_options *options);

#endif
