/* The objects of script instances. An instance gets a body when it is loaded.
 *
 * Nothing here is freed while a script runs: what has ended waits for rw_as_tidy. */
#ifndef RW_SCRIPT_ANGELSCRIPT_INSTANCES_H
#define RW_SCRIPT_ANGELSCRIPT_INSTANCES_H

#include "engine/events.h"
#include "engine/languages.h"
#include "script/angelscript/code.h"

/* One run of a file's code: an object of its class, or else its globals. A reload makes another. */
struct rw_as_body {
    rw_as_code *code;
    rw_instance *instance; /* whose `object` it is; NULL for a test */
    rw_owner *owner;       /* of its tasks: the instance's, or else the next */
    rw_owner own_tasks;
    rw_node node;
    rw_as_module *module; /* the code's own, unless the body needs globals to itself */
    rw_as_class *type;
    rw_as_object *object;
    rw_as_hooks hooks;
    rw_as_value defaults; /* its params as its code left them; kept only for hot reload */
    bool is_built, is_over;
    rw_as_body *next_over;
};

/* Sets the globals and makes the object, with the default params. NULL after a report. */
rw_as_body *rw_as_body_make(rw_as_host *host, rw_as_code *code, rw_instance *instance,
                            const char *class_name);

/* Accepts NULL. The second is for a fault, and stops an instance whose body it is. */
void rw_as_body_end(rw_as_host *host, rw_as_body *body);
void rw_as_body_stop(rw_as_host *host, rw_as_body *body, bool is_fatal);

/* Ends the bodies of the instances that have stopped, gone or been unloaded. */
void rw_as_follow_instances(rw_as_host *host);

/* Gives an instance a body from its file's code, and that its params. NULL after a report. */
rw_as_body *rw_as_instance_build(rw_as_host *host, rw_instance *instance);

/* The same, unless it has been loaded already. NULL if it has no body then, or is being loaded. */
rw_as_body *rw_as_instance_load(rw_as_host *host, rw_instance *instance);

/* As rw_host_next_chore hands them out. */
void rw_as_do_chores(rw_as_host *host, uint32_t floor, bool readies);

/* Frees what has ended. No script may be running. */
void rw_as_tidy(rw_as_host *host);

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

/* False after a fault. */
bool rw_as_run_hook(rw_as_host *host, rw_as_body *body, rw_hook hook, const rw_as_value *arguments,
                    int count);
void rw_as_run_frame_hook(rw_as_host *host, rw_phase phase, double seconds, bool of_scene_script);
void rw_as_deliver_events(rw_as_host *host);
void rw_as_deliver_touches(rw_as_host *host);

/* With a `destination`, the function may wait if its caller may. Its result then goes there later.
 */
rw_answer rw_as_call_instance(rw_as_host *host, rw_instance *instance, const char *name,
                              const rw_as_value *arguments, int count, rw_as_value *result,
                              void *destination);

#endif
