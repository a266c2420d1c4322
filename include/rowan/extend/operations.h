/* The script API as a table. One row gives an operation's binding in every language, its type
 * stub and its entry in the reference. */
#ifndef RW_ENGINE_OPERATIONS_TABLE_H
#define RW_ENGINE_OPERATIONS_TABLE_H

#include "core/base/value.h"
#include "rowan/operations.h"

enum {
    RW_MAX_ARGUMENTS = 6,
};

/* The types of a signature, and the field of rw_slot that holds each. */
typedef enum rw_api_type {
    RW_API_NONE,
    RW_API_BOOL,    /* boolean */
    RW_API_INTEGER, /* number, and whole */
    RW_API_NUMBER,  /* number, and finite */
    RW_API_STRING,  /* text */
    RW_API_NODE,    /* node, and alive */
    RW_API_VEC2,    /* vec2, and finite; likewise the next two */
    RW_API_VEC3,    /* vec3 */
    RW_API_QUAT,    /* vec4 */
    RW_API_NODES,   /* nodes; a result only */
    RW_API_VALUE,   /* value: any other type, such as `table`, `string[]` or `string|Node` */
    RW_API_HANDLE,  /* number: a class of a plugin's own, such as `Sound`, with methods in C */
} rw_api_type;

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

/* Returned by rw_call_report: the call has not failed, but there is a message. */
#define RW_CALL_WARNS ((rw_status)100)
#define RW_CALL_COMPLAINS ((rw_status)101)

/* Has the language report a message at the script's line and carry on. Return its result. */
rw_status rw_call_report(rw_call *call, rw_severity severity, const char *format, ...)
    RW_PRINTF(3, 4);

/* As rw_engine_add_operations, but `run` is NULL in a row that each language provides in its own
 * way. */
rw_status rw_api_add(rw_engine *engine, const char *heading, const rw_operation *rows, size_t count,
                     void *user);

/* What follows is for the languages, and for the tools that describe the table. */

typedef struct rw_api_parameter {
    const char *name;
    const char *type_text; /* as written, without the `?` */
    rw_api_type type;
    bool optional;
} rw_api_parameter;

typedef enum rw_api_form {
    RW_API_FUNCTION,
    RW_API_METHOD,
    RW_API_PROPERTY,
} rw_api_form;

/* A row, parsed. */
typedef struct rw_api_entry {
    const rw_operation *row;
    void *user;
    const char *heading;
    const char *owner; /* "Node", "scene", ...; "" for a global */
    const char *name;
    rw_api_form form;
    uint32_t parameter_count; /* without a method's node */
    rw_api_parameter parameters[RW_MAX_ARGUMENTS];
    rw_api_parameter result; /* or a property's type */
    bool has_reason;         /* the signature ends in `, string?` */
} rw_api_entry;

/* The engine's one call record, which every language fills in turn. */
rw_call *rw_api_call(rw_engine *engine);

/* NULL past the last. */
const rw_api_entry *rw_api_entry_at(const rw_engine *engine, uint32_t index);

#endif
