/* Scripts on nodes. An instance is made with its node. It gets a body when that first takes part or
 * is called, is then ready, and from the next frame on has the frame's hooks.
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
    rw_as_instance *instance; /* NULL for a test */
    rw_node node;
    rw_as_module *module; /* the code's own, unless the body needs globals to itself */
    rw_as_class *type;
    rw_as_object *object;
    rw_as_hooks hooks;
    rw_as_value defaults; /* its params as its code left them; kept only for hot reload */
    bool is_over;
    rw_as_body *next_over;
};

struct rw_as_instance {
    rw_node node;
    rw_as_file *file;
    uint32_t index;       /* among the node's scripts */
    uint64_t params_hash; /* of those that the node gives */
    rw_as_body *body;
    bool is_active, is_stopped, is_queued, has_new_params, was_ready;
    bool has_ended, is_unlinked; /* the second once it is no longer among its node's */
    uint64_t ready_frame;
    rw_listener listener; /* its `on_event` */
    rw_as_instance *next; /* of the node */
    char class_name[];
};

typedef struct rw_as_chores {
    RW_ARRAY(rw_as_instance *) queued; /* for what needs script code */
    rw_as_body *over;
    uint64_t frame;
    uint32_t rounds; /* of those, in this frame */
    double rounds_started;
} rw_as_chores;

/* Sets the globals and makes the object, with the default params. NULL after a report. */
rw_as_body *rw_as_body_make(rw_as_host *host, rw_as_code *code, rw_as_instance *instance,
                            const char *class_name);

/* Its timers and subscriptions end with it. An instance whose body it is stops. */
void rw_as_body_end(rw_as_host *host, rw_as_body *body);
void rw_as_file_stop(rw_as_host *host, rw_as_file *file);

/* Gives an instance that has none its body, and that its params. False if it has no body then. */
bool rw_as_instance_load(rw_as_host *host, rw_as_instance *instance);

/* Runs `on_destroy` if `on_ready` has run, and ends the instance. */
void rw_as_instance_finish(rw_as_host *host, rw_as_instance *instance);

/* The first of a node's instances, as of the notices that have been read. */
rw_as_instance *rw_as_instances_of(const rw_as_host *host, rw_node node);
rw_as_instance *rw_as_instance_at(const rw_as_host *host, rw_node node, size_t index);

/* Keeps instances in step with `script` components. It runs no script code. */
void rw_as_read_notices(rw_as_host *host);

/* The same, and then one round of what is due: `on_destroy`, new bodies, new params and `on_ready`.
 */
void rw_as_settle(rw_as_host *host);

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

/* Whether its timers and its hooks run, unless a pause stops them. */
bool rw_as_takes_part(const rw_as_body *body);

/* Whether the frame's hooks and timers are yet to begin for it. `instance` may be NULL. */
bool rw_as_is_new(const rw_as_host *host, const rw_as_instance *instance);

/* Whether one of its listeners gets this frame's event of that index now. */
bool rw_as_gets_event(rw_as_host *host, const rw_as_body *body, uint32_t event,
                      rw_listener *listener);

/* False after a fault. */
bool rw_as_run_hook(rw_as_host *host, rw_as_body *body, rw_as_hook hook,
                    const rw_as_value *arguments, int count);
void rw_as_run_frame_hook(rw_as_host *host, rw_phase phase, double seconds, bool of_scene_script);
void rw_as_deliver_events(rw_as_host *host);
void rw_as_deliver_touches(rw_as_host *host);
void rw_as_destroy_dying(rw_as_host *host);

/* With a `destination`, the function may wait if its caller may. Its result then goes there later.
 */
rw_answer rw_as_call_instance(rw_as_host *host, rw_as_instance *instance, const char *name,
                              const rw_as_value *arguments, int count, rw_as_value *result,
                              void *destination);

#endif
