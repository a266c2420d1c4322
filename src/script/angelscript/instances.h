/* Makes the bodies of script instances, and calls them. */
#ifndef RW_SCRIPT_ANGELSCRIPT_INSTANCES_H
#define RW_SCRIPT_ANGELSCRIPT_INSTANCES_H

#include "engine/events.h"
#include "engine/languages.h"
#include "script/angelscript/code.h"

/* Sets the globals and makes the object, with the default params. NULL after a report. */
rw_as_body *rw_as_body_make(rw_as_host *host, rw_as_code *code, rw_instance *instance,
                            const char *class_name);

/* Gives an instance a body from its file's code, and that its params. NULL after a report. */
rw_as_body *rw_as_instance_build(rw_as_host *host, rw_instance *instance);

/* The same, unless it has been loaded already. NULL if it has no body then, or is being loaded. */
rw_as_body *rw_as_instance_load(rw_as_host *host, rw_instance *instance);

/* As rw_host_next_chore hands them out. */
void rw_as_do_chores(rw_as_host *host, uint32_t floor, bool readies);

/* Params. A false has been reported. */

bool rw_as_apply_params(rw_as_host *host, rw_as_body *body);
void rw_as_note_defaults(rw_as_host *host, rw_as_body *body);

/* Passes on those that are no longer at their defaults. */
void rw_as_carry_params(rw_as_host *host, const rw_as_body *old, const rw_as_body *body);

/* A table of their values, with whatever else the node gives. NULL when memory runs out. */
rw_value *rw_as_params_of(rw_as_host *host, const rw_as_body *body, rw_arena *arena);

/* Adds a schema entry for each, as a Lua script's `defaults` may have them. */
void rw_as_list_defaults(rw_as_host *host, const rw_as_body *body, rw_arena *arena,
                         rw_value *table);

/* Hooks and calls. */

/* False after a fault. `body` may be NULL. */
bool rw_as_run_hook(rw_as_host *host, rw_as_body *body, rw_hook hook, const rw_as_value *arguments,
                    int count);
void rw_as_run_frame_hook(rw_as_host *host, rw_phase phase, double seconds, bool of_scene_script);
void rw_as_deliver_events(rw_as_host *host);
void rw_as_deliver_touches(rw_as_host *host);

/* True if it has run. With a `destination`, the function may wait if its caller may. Its result
 * then goes there later.
 */
bool rw_as_call_instance(rw_as_host *host, rw_instance *instance, const char *name,
                         const rw_as_value *arguments, int count, rw_as_value *result,
                         void *destination);

#endif
