/* Prints the reference of a game's components and script API. */
#ifndef RW_RUNNER_SCHEMA_H
#define RW_RUNNER_SCHEMA_H

#include "rowan/engine.h"

/* `form` is "pages", "components", "api", "json" or "lua". Gives the exit status. */
int rw_print_schema(const char *path, const rw_engine_options *options, const char *form);

#endif
