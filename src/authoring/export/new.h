/* A new project, from one of the folders of templates/. */
#ifndef RW_AUTHORING_EXPORT_NEW_H
#define RW_AUTHORING_EXPORT_NEW_H

#include "rowan/engine.h"

bool rw_template_exists(const char *name);

/* The project takes its title from the folder, which is made if need be. No file is overwritten.
 * False after a report to the options' reporter, and then what it wrote has been removed. */
bool rw_new_project(const char *folder, const char *template_name,
                    const rw_engine_options *options);

#endif
