/* The rows of the script API, parsed. */
#ifndef RW_ENGINE_OPERATIONS_ENTRIES_H
#define RW_ENGINE_OPERATIONS_ENTRIES_H

#include "rowan/extend/operations.h"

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

#endif
