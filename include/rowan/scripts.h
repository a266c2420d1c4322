/* The Lua and AngelScript scripts of nodes. Part of librowan.
 *
 * Each failure sets rw_engine_last_error, which also says how long results live. */
#ifndef ROWAN_SCRIPTS_H
#define ROWAN_SCRIPTS_H

#include "rowan/engine.h"
#include "rowan/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Adds a script beside any others. `path` is from the project's root, and `params` is a table or
 * NULL. Its `on_ready` runs by the end of the phase, or of the start. */
rw_status rw_script_attach(rw_engine *engine, rw_node node, const char *path,
                           const rw_value *params);

/* That of one of the node's scripts, from 0; NULL past the last. It lives until they change. */
const char *rw_script_path(const rw_engine *engine, rw_node node, size_t index);

/* Calls a function of the first of the node's enabled scripts that has it. `result` may be NULL,
 * and `*result` is NULL for nil. A fault in the function is reported and stops its script, and the
 * result is then nil.
 *
 * RW_NOT_FOUND if no script has the function, or RW_INVALID if one that has stopped might have.
 * RW_DENIED within an operation, a query or a component's callback, where no script may run. */
rw_status rw_script_call(rw_engine *engine, rw_node node, const char *function,
                         const rw_value *arguments, size_t count, const rw_value **result);

#ifdef __cplusplus
}
#endif

#endif
