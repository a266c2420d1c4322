/* The AngelScript library behind a C interface. It knows nothing of the engine. */
#ifndef RW_SCRIPT_ANGELSCRIPT_MACHINE_MACHINE_H
#define RW_SCRIPT_ANGELSCRIPT_MACHINE_MACHINE_H

#ifdef __cplusplus
extern "C" {
#endif

#include "script/angelscript/machine/heap.h"

typedef struct rw_as_host rw_as_host;
typedef struct rw_as_machine rw_as_machine;
typedef struct rw_as_module rw_as_module;
typedef struct rw_as_class rw_as_class;
typedef struct rw_as_object rw_as_object;
typedef struct rw_as_function rw_as_function;
typedef struct rw_as_thread rw_as_thread;
typedef struct rw_as_text rw_as_text;

enum {
    RW_AS_MAX_ARGUMENTS = 10,
    RW_AS_MESSAGE_SIZE = 1024,
};

/* Up to RW_AS_DOUBLE these are the library's own numbers. */
typedef enum rw_as_type {
    RW_AS_VOID,
    RW_AS_BOOL,
    RW_AS_INT8,
    RW_AS_INT16,
    RW_AS_INT32,
    RW_AS_INT64,
    RW_AS_UINT8,
    RW_AS_UINT16,
    RW_AS_UINT32,
    RW_AS_UINT64,
    RW_AS_FLOAT,
    RW_AS_DOUBLE,
    RW_AS_STRING, /* a counted rw_as_text pointer; NULL is empty */
    RW_AS_VALUE,
    RW_AS_NODE,
    RW_AS_VEC2,
    RW_AS_VEC3,
    RW_AS_QUAT, /* an rw_vec4 */
    RW_AS_ENUM,
    RW_AS_ARRAY,
    RW_AS_OTHER,
} rw_as_type;

/* Where a script holds something. The address may be aligned to only four bytes. */
typedef struct rw_as_place {
    rw_as_type type;
    int id; /* of the type, in the library */
    void *address;
} rw_as_place;

/* A call from a script to C. A result that is an object starts zeroed. */
typedef struct rw_as_frame {
    rw_as_host *host;
    const void *user;
    void *self;
    int count;
    rw_as_place result, arguments[RW_AS_MAX_ARGUMENTS];
} rw_as_frame;

/* False raises the host's problem in the script. */
typedef bool rw_as_native(rw_as_frame *frame);

typedef struct rw_as_fault {
    char file[RW_PATH_SIZE]; /* "" if unknown */
    int line, column;
    char message[RW_AS_MESSAGE_SIZE];
    char callers[RW_AS_MESSAGE_SIZE]; /* such as "a.as:3 in aim, a.as:9 in on_update", or "" */
} rw_as_fault;

/* What the machine needs of its host. */
typedef struct rw_as_callbacks {
    rw_as_host *host;
    rw_as_heap *heap;
    const char *problem;
    int *countdown;                 /* of statements; at zero the machine asks `look` */
    bool (*look)(rw_as_host *host); /* false aborts the script */
    void (*complain)(rw_as_host *host, const rw_diagnostic *diagnostic); /* of a compilation */
    rw_as_text *(*make_text)(rw_as_host *host, const char *bytes, size_t length);
    void (*release_text)(rw_as_text *text);
    const char *(*text_bytes)(const rw_as_text *text, size_t *length);
} rw_as_callbacks;

/* It starts with the types `string` and `array`. */
rw_as_machine *rw_as_machine_create(const rw_as_callbacks *callbacks);
void rw_as_machine_destroy(rw_as_machine *machine);
void rw_as_machine_collect(rw_as_machine *machine);

/* Declarations. Each is false if the library refuses it, which it has complained of. */

bool rw_as_declare_type(rw_as_machine *machine, const char *name, size_t size, rw_as_type type);
bool rw_as_declare_field(rw_as_machine *machine, const char *owner, const char *declaration,
                         size_t offset);
bool rw_as_declare_callback(rw_as_machine *machine, const char *declaration);

/* A global object called `name`, of a type `type` that has nothing but methods. */
bool rw_as_declare_library(rw_as_machine *machine, const char *type, const char *name);

/* `owner` is a type, a namespace such as "ECS::", or "". Methods called `construct`,
 * `construct_from_pairs` and `destruct` are those behaviours. One that returns a reference returns
 * its own object. */
bool rw_as_declare(rw_as_machine *machine, const char *owner, const char *declaration,
                   rw_as_native *run, const void *user);

bool rw_as_has_type(rw_as_machine *machine, const char *name);

typedef enum rw_as_token {
    RW_AS_TOKEN_BLANK,
    RW_AS_TOKEN_NAME,
    RW_AS_TOKEN_OTHER,
} rw_as_token;

rw_as_token rw_as_scan(rw_as_machine *machine, const char *text, size_t size, size_t *length);

/* Every name in a source must pass through this before it is compiled. */
void rw_as_respell(char *name, size_t length);

/* Places. */

const char *rw_as_type_name(rw_as_machine *machine, rw_as_place place);

/* NULL past the last option. */
const char *rw_as_enum_option(rw_as_machine *machine, rw_as_place place, int index, int *number);

/* A null handle is empty, and resizing makes its array. An item past the end has only a type. */
size_t rw_as_array_size(rw_as_place array);
bool rw_as_array_resize(rw_as_machine *machine, rw_as_place array, size_t size);
rw_as_place rw_as_array_item(rw_as_machine *machine, rw_as_place array, size_t index);

/* Reads on through the pairs that follow the count which `construct_from_pairs` is given. */
void rw_as_next_pair(rw_as_machine *machine, char **cursor, rw_as_place *key, rw_as_place *value);

/* Modules. */

typedef struct rw_as_section {
    const char *name, *text;
    size_t length;
} rw_as_section;

/* NULL after complaints. It runs no script code. */
rw_as_module *rw_as_module_build(rw_as_machine *machine, const rw_as_section *sections,
                                 size_t count);
void rw_as_module_discard(rw_as_module *module);

/* These give NULL past the last. */
rw_as_class *rw_as_class_at(rw_as_module *module, int index);
const char *rw_as_class_name(rw_as_class *type);
rw_as_function *rw_as_class_factory(rw_as_class *type); /* the one without parameters, if any */

/* A public method of a class; or with none, a function of the module. */
rw_as_function *rw_as_function_at(rw_as_module *module, rw_as_class *type, int index);
const char *rw_as_function_name(rw_as_function *function); /* "" for one that is hidden */
int rw_as_parameter_count(rw_as_function *function);
rw_as_type rw_as_parameter_type(rw_as_machine *machine, rw_as_function *function, int index);
void rw_as_function_locate(rw_as_function *function, rw_as_fault *fault);
void rw_as_function_retain(rw_as_function *function);
void rw_as_function_release(rw_as_function *function);

void rw_as_object_retain(rw_as_object *object);
void rw_as_object_release(rw_as_object *object);

typedef struct rw_as_variable {
    const char *name;
    rw_as_place place;
    bool is_constant, is_public;
} rw_as_variable;

/* A field of an object; or with none, a global of the module. False past the last. */
bool rw_as_variable_at(rw_as_machine *machine, rw_as_module *module, rw_as_object *object,
                       int index, rw_as_variable *variable);

/* Running. */

/* One of `module`, `thread` and `function`: sets the globals, goes on after a wait, or calls. */
typedef struct rw_as_job {
    rw_as_module *module;
    rw_as_thread *thread; /* afterwards set if the job waits, and else NULL */
    rw_as_function *function;
    rw_as_object *object;
    bool may_wait;
    /* A false `give` has set the host's problem. `take` may be NULL. */
    bool (*give)(void *user, int index, rw_as_place parameter);
    void (*take)(void *user, rw_as_place result);
    void *user;
} rw_as_job;

/* False with the fault, whose message is "" if `look` has aborted it. */
bool rw_as_machine_run(rw_as_machine *machine, rw_as_job *job, rw_as_fault *fault);

/* From a native function: whether this is a variable that its caller has named, and no temporary.
 */
bool rw_as_machine_is_variable(const void *address);

/* From a native function: whether the innermost job can wait, which it cannot within a destructor
 * or the like; and making it wait. The function's result may still be changed until it goes on. */
bool rw_as_machine_can_suspend(const rw_as_machine *machine);
void rw_as_machine_suspend(rw_as_machine *machine);
void rw_as_thread_drop(rw_as_machine *machine, rw_as_thread *thread);

/* The place in the script that is running, if one is. */
void rw_as_machine_locate(rw_as_fault *fault);

#ifdef __cplusplus
}
#endif

#endif
