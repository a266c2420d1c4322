/* Script files, and what they compile to. */
#ifndef RW_SCRIPT_ANGELSCRIPT_CODE_H
#define RW_SCRIPT_ANGELSCRIPT_CODE_H

#include "script/angelscript/guard.h"

typedef struct rw_as_instance rw_as_instance;

/* The touch hooks are in the order of rw_touch_stage. */
typedef enum rw_as_hook {
    RW_AS_ON_READY,
    RW_AS_ON_UPDATE,
    RW_AS_ON_FIXED_UPDATE,
    RW_AS_ON_LATE_UPDATE,
    RW_AS_ON_EVENT,
    RW_AS_ON_DESTROY,
    RW_AS_ON_COLLISION,
    RW_AS_ON_TRIGGER = RW_AS_ON_COLLISION + 3,
    RW_AS_HOOK_COUNT = RW_AS_ON_TRIGGER + 3,
} rw_as_hook;

typedef struct rw_as_hooks {
    rw_as_function *functions[RW_AS_HOOK_COUNT];
    uint32_t present, node_first; /* a bit for each */
} rw_as_hooks;

/* A file that a compilation has read, or tried to. */
typedef struct rw_as_input {
    const char *path;
    uint64_t version, seen_version; /* 0 if it is not there */
} rw_as_input;

typedef struct rw_as_file {
    const char *path;  /* from the project's root; but a test's is as it was given */
    const char *shown; /* in diagnostics */
    bool is_test;
    bool is_stopped;              /* by a limit, until it is saved again */
    rw_as_code *code;             /* NULL until it is first wanted */
    RW_ARRAY(rw_as_input) inputs; /* of its last compilation, good or bad */
    RW_ARRAY(rw_as_instance *) instances;
    uint32_t hooks_present; /* among those */
    bool has_ended_instances;
    bool has_account;
    uint32_t account; /* in the profile */
} rw_as_file;

/* One version of a file, with what it includes. */
struct rw_as_code {
    uint32_t users;
    rw_as_file *file;
    rw_arena texts;
    RW_ARRAY(rw_as_section) sections;
    rw_as_module *module; /* NULL if it has faults */
    bool has_variables;   /* globals that are not constant */
    bool has_started;     /* the module's globals have been set */
    bool has_failed;      /* at that */
};

/* NULL after a report. */
rw_as_file *rw_as_file_get(rw_as_host *host, const char *path, bool is_test);

/* Compiles the file as it is now, into `code`. Faults are reported. */
void rw_as_code_compile(rw_as_host *host, rw_as_code *code);
rw_as_code *rw_as_code_create(rw_as_host *host, rw_as_file *file);
void rw_as_code_release(rw_as_host *host, rw_as_code *code);

/* The file's code, compiled if need be. NULL if it has faults. */
rw_as_code *rw_as_file_code(rw_as_host *host, rw_as_file *file);

/* Reads the file and those that it includes into the code's sections. False after a report. */
bool rw_as_read_sources(rw_as_host *host, rw_as_code *code);
uint64_t rw_as_version_on_disk(rw_as_host *host, const rw_as_file *file, const char *path);

/* Those of a class, or with none of the module. False after reporting a wrong signature. */
bool rw_as_find_hooks(rw_as_host *host, const rw_as_code *code, rw_as_module *module,
                      rw_as_class *type, rw_as_hooks *hooks);

/* The class of that name. Without a name: none if the file has hooks of its own, and else the class
 * that is named as the file is, or the only one with hooks. False with the host's problem. */
bool rw_as_choose_class(rw_as_host *host, const rw_as_code *code, const char *name,
                        rw_as_class **type);
bool rw_as_has_hooks(rw_as_host *host, rw_as_module *module, rw_as_class *type);

/* Of several with the name, one with so many parameters. NULL if there is none. */
rw_as_function *rw_as_find_function(rw_as_module *module, rw_as_class *type, const char *name,
                                    int count);

#endif
