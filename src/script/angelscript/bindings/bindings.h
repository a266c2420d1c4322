/* What scripts can call. Each function that binds gives false if the machine refuses something. */
#ifndef RW_SCRIPT_ANGELSCRIPT_BINDINGS_BINDINGS_H
#define RW_SCRIPT_ANGELSCRIPT_BINDINGS_BINDINGS_H

#include "engine/operations/table.h"
#include "script/angelscript/guard.h"

/* A native function, as rw_as_declare takes it. */
typedef struct rw_as_row {
    const char *owner, *declaration;
    rw_as_native *run;
    const void *user;
} rw_as_row;

#define RW_AS_SELF(type) RW_AS_AT(type, frame->self)
#define RW_AS_ARGUMENT(type, index) RW_AS_AT(type, frame->arguments[index].address)
#define RW_AS_RESULT(type) RW_AS_AT(type, frame->result.address)

bool rw_as_bind_all(rw_as_host *host);
bool rw_as_bind_rows(rw_as_host *host, const rw_as_row *rows, size_t count);

/* One overload for each count of `parameter` in the place of the `...` in its declaration. */
bool rw_as_bind_variadic(rw_as_host *host, const rw_as_row *row, const char *parameter);

bool rw_as_bind_strings(rw_as_host *host);
bool rw_as_bind_values(rw_as_host *host);
bool rw_as_bind_maths(rw_as_host *host);
bool rw_as_bind_own_rows(rw_as_host *host);
bool rw_as_bind_entities(rw_as_host *host);

/* A way to call one row's C function. */
typedef struct rw_as_operation {
    const char *name; /* in messages */
    rw_operation_function *run;
    void *user;
    rw_api_type self; /* RW_API_NONE unless the object is the first argument */
    const rw_api_parameter *parameters, *result;
    uint32_t parameter_count;
} rw_as_operation;

/* That of a row with a C function, followed by that of a property's setter. They live as long as
 * the host. NULL if there is none. */
const rw_as_operation *rw_as_operation_of(rw_as_host *host, const rw_api_entry *entry);
const rw_as_operation *rw_as_operation_named(rw_as_host *host, const char *owner, const char *name);

/* Checks the frame's arguments, calls the operation that is its `user`, and stores the result. */
bool rw_as_operate(rw_as_frame *frame);

/* Acts on the status of a function that was given the engine's call. */
bool rw_as_heed(rw_as_host *host, rw_status status);

/* These refuse what is null or destroyed. */
bool rw_as_check_node(rw_as_host *host, rw_node node);
bool rw_as_place_of(rw_as_host *host, rw_as_value value, rw_vec3 *position);

/* Gives a string result that is what has been written to the host's text. */
bool rw_as_give_text(rw_as_frame *frame);

/* Appends whatever a script has passed to the host's text. */
bool rw_as_show(rw_as_host *host, rw_as_place place);

#endif
