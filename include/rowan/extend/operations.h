/* For the glue between a script's row and the public function that does its job. Glue unpacks the
 * arguments, calls that function, and packs the result; whatever else it would do, C would miss. */
#ifndef ROWAN_EXTEND_OPERATIONS_H
#define ROWAN_EXTEND_OPERATIONS_H

#include "rowan/extend/value.h"
#include "rowan/game.h"
#include "rowan/operations.h"

enum {
    RW_MAX_ARGUMENTS = 6,
};

/* One call from a script. A method's node or handle is its first argument. The arguments live
 * until the operation returns, and the result must live until the next call. */
struct rw_call {
    rw_engine *engine;
    rw_world *world;
    void *user;      /* that of the operation's table */
    rw_arena *arena; /* for results; emptied between calls */
    const char *message;
    const char *reason; /* why the result is nil, where the signature gives one; else NULL */
    uint32_t given;     /* a bit for each argument that was not left out */
    /* An optional result is nil if this is set, or if it is a null node, text or value. */
    bool gives_nil;
    rw_slot result;
    rw_slot arguments[RW_MAX_ARGUMENTS];
};

/* As rw_engine_add_operations, for glue that can be trusted to set its result. `run` is NULL in a
 * row that each language provides in its own way. */
rw_status rw_api_add(rw_engine *engine, const char *heading, const rw_operation *rows, size_t count,
                     void *user);

/* Glue that is one expression of `call`. The first defines a function that returns it, as a status.
 * The second defines one that puts it into a field of the result. */
#define RW_GLUE(name, status)                                                                      \
    static rw_status name(rw_call *call) {                                                         \
        return status;                                                                             \
    }
#define RW_GLUE_GIVING(name, field, ...)                                                           \
    static rw_status name(rw_call *call) {                                                         \
        call->result.field = __VA_ARGS__;                                                          \
        return RW_OK;                                                                              \
    }

/* Returned by rw_call_report: the call has not failed, but there is a message. */
#define RW_CALL_WARNS ((rw_status)100)
#define RW_CALL_COMPLAINS ((rw_status)101)

/* Has the language report a message at the script's line and carry on. Return its result. */
rw_status rw_call_report(rw_call *call, rw_severity severity, const char *format, ...)
    RW_PRINTF(3, 4);

/* A method's node. */
static inline rw_node rw_call_self(const rw_call *call) {
    return call->arguments[0].node;
}

/* An argument of any loose type, or NULL if it was left out. */
static inline const rw_value *rw_call_value(const rw_call *call, int argument) {
    return call->given >> argument & 1 ? call->arguments[argument].value : NULL;
}

/* Optional arguments. A node that was left out is null. */
static inline double rw_call_number(const rw_call *call, int argument, double otherwise) {
    return call->given >> argument & 1 ? call->arguments[argument].number : otherwise;
}

static inline rw_node rw_call_node(const rw_call *call, int argument) {
    return call->given >> argument & 1 ? call->arguments[argument].node : (rw_node){0};
}

/* Fails the call unless `options` is NULL, or a table with no other keys than `known`, which is as
 * in "parent, params, overrides". */
rw_status rw_call_check_options(rw_call *call, const rw_value *options, const char *known);

/* Passes a status on, but makes RW_NOT_FOUND a result of nil. */
static inline rw_status rw_call_or_nil(rw_call *call, rw_status status) {
    return status == RW_NOT_FOUND ? rw_call_return_nil(call) : status;
}

/* These make their argument the result, without copying it. NULL means that memory ran out. */
rw_status rw_call_give(rw_call *call, const rw_value *value);
rw_status rw_call_give_names(rw_call *call, rw_names names);

/* Reads a position, or a table of `pos`, `rot` and `scale`, over a transform. */
rw_status rw_call_read_transform(rw_call *call, const rw_value *value, rw_transform *transform);

/* Reads what `scene.spawn` takes after the prefab, which `def` must have. Either may be NULL. The
 * caller has checked the keys of the options. */
rw_status rw_call_read_spawn(rw_call *call, const rw_value *at, const rw_value *options,
                             rw_spawn_def *def);

/* Between these two, a diagnostic that blames no file is kept for the script's line, and the script
 * goes on. The second takes the status of what was called, and gives the one to return. */
typedef struct rw_call_listener {
    rw_call *call;
    rw_reporter outer;
    rw_status heard;
} rw_call_listener;

void rw_call_listen(rw_call *call, rw_call_listener *listener);
rw_status rw_call_stop_listening(const rw_call_listener *listener, rw_status status);

#endif
