/* Script operations. One row gives a C function to every script language, and its entry in the
 * type stubs and in `rowan schema`. Part of librowan. */
#ifndef ROWAN_OPERATIONS_H
#define ROWAN_OPERATIONS_H

#include "rowan/engine.h"
#include "rowan/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An argument or a result, beside the types of a signature that each field holds. */
typedef union rw_slot {
    bool boolean;          /* boolean */
    double number;         /* number, finite; integer; a class of your own, such as `Rope` */
    const char *text;      /* string */
    rw_node node;          /* Node, alive */
    rw_vec2 vec2;          /* vec2, finite; likewise the next two */
    rw_vec3 vec3;          /* vec3 */
    rw_vec4 vec4;          /* quat */
    rw_nodes nodes;        /* Node[]; a result only */
    const rw_value *value; /* any other, such as `table` or `string|Node`; it is yours to check */
} rw_slot;

/* One call from a script. It and its arguments live until the operation returns. */
typedef struct rw_call rw_call;

/* An operation never runs script code and never jumps out. Any status but RW_OK is an error at the
 * script's line. */
typedef rw_status rw_operation_function(rw_call *call);

/* The signatures take these forms, where `?` marks what may be nil:
 *
 *     Node:set_parent(parent: Node?, keep_world: boolean?)      a method
 *     scene.find(text: string) -> Node?                         a function
 *     Node.layer: string        time.scale: number              properties
 *
 * Three numbers serve as a vec3. `vec3|Node` also takes a node's world position, and `vec3|number`
 * one number for all three. There are at most six arguments, with a method's own. */
typedef struct rw_operation {
    const char *signature;
    rw_operation_function *run;
    const char *doc;              /* a sentence for the reference; required */
    rw_operation_function *write; /* of a property, whose new value is the last argument; or NULL */
    const char *c;                /* the name of the C function that does the same job; or NULL */
} rw_operation;

/* For a plugin's setup. Adds rows under a heading of the reference; both must outlive the engine.
 * A row that is malformed, or whose name is taken, is reported and gives RW_INVALID. */
rw_status rw_engine_add_operations(rw_engine *engine, const char *heading, const rw_operation *rows,
                                   size_t count, void *user);

/* The engine whose script has called. */
rw_engine *rw_call_engine(const rw_call *call);
void *rw_call_user(const rw_call *call); /* what came with the row */

/* They count from 0, and a method's node or handle is the first. Read an optional one only if
 * rw_call_has says that it was given. */
rw_slot rw_call_argument(const rw_call *call, int argument);

/* Whether an optional argument was given. */
bool rw_call_has(const rw_call *call, int argument);

/* An operation with a result ends by returning one of these. The first is for booleans, numbers,
 * vectors and single nodes; the next three copy what they are given; nil needs a `?`,
 * and is otherwise an error at the script's line. */
rw_status rw_call_return(rw_call *call, rw_slot result);
rw_status rw_call_return_text(rw_call *call, const char *text);
rw_status rw_call_return_nodes(rw_call *call, rw_nodes nodes);
rw_status rw_call_return_value(rw_call *call, const rw_value *value);
rw_status rw_call_return_nil(rw_call *call);

/* Sets the message of the script's error, and returns RW_INVALID. */
rw_status rw_call_fail(rw_call *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#ifdef __cplusplus
}
#endif

#endif
