/* Compiled code, and the objects that run it. Nothing here is freed while a script runs: what has
 * ended waits for the next frame. */
#ifndef RW_SCRIPT_ANGELSCRIPT_BODIES_H
#define RW_SCRIPT_ANGELSCRIPT_BODIES_H

#include "script/angelscript/host.h"

typedef struct rw_as_hooks {
    rw_as_function *functions[RW_HOOK_COUNT];
    uint32_t present, node_first; /* a bit for each */
} rw_as_hooks;

/* One version of a file, with what it includes. */
struct rw_as_code {
    uint32_t users;
    rw_script_file *file;
    rw_arena texts;
    RW_ARRAY(rw_as_section) sections;
    rw_as_module *module; /* NULL if it has faults */
    bool has_variables;   /* globals that are not constant */
    bool has_started;     /* the module's globals have been set */
    bool has_failed;      /* at that */
};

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

/* Accepts NULL. The second is for a fault, and stops an instance whose body it is. */
void rw_as_body_end(rw_as_host *host, rw_as_body *body);
void rw_as_body_stop(rw_as_host *host, rw_as_body *body, bool is_fatal);

/* Ends the bodies of the instances that have stopped, gone or been unloaded. */
void rw_as_follow_instances(rw_as_host *host);

#endif
