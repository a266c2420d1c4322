/* Script languages. The runtime owns the `script` component and tells each language what happens to
 * it; a language owns its instances, and calls their hooks from systems of its own. */
#ifndef RW_RUNTIME_LANGUAGES_H
#define RW_RUNTIME_LANGUAGES_H

#include "base/value.h"
#include "rowan/engine.h"

typedef enum rw_notice_kind {
    RW_NOTICE_CHANGED, /* the list of scripts, or whether the node takes part */
    RW_NOTICE_DETACHED,
} rw_notice_kind;

/* Script code must not run inside an engine call, so what a call causes waits in a notice. */
typedef struct rw_notice {
    rw_node node;
    rw_notice_kind kind;
} rw_notice;

typedef struct rw_language {
    RW_ARRAY(rw_notice) notices; /* the language empties it, and frees it */
    bool has_work;               /* set by the language while some `on_ready` is due */

    const char *const *extensions; /* such as ".lua", ending with NULL */
    void *user;
    /* Acts on the notices, and runs every `on_ready` that is due. */
    void (*settle)(void *user);
    /* The old scene is gone, and the new one not yet there. */
    void (*leave_scene)(void *user);
    /* The parameters of a node's script as they are now; NULL if it has not run. */
    rw_value *(*params)(void *user, rw_arena *arena, rw_node node, size_t index);
    /* Calls a function of the first of the node's scripts that has it, with a node. False if none
     * has, unless that may be because one has failed. May be NULL. */
    bool (*call)(void *user, rw_node node, const char *function, rw_node argument);
    /* Compiles a file without running it, and reports its fault. */
    void (*check)(void *user, const char *path);
    /* Runs a file on the root, and gives its `defaults`: NULL if it fails before it has any. */
    rw_value *(*defaults)(void *user, rw_arena *arena, const char *path);
    /* Begins a gameplay test. Faults are reported. */
    void (*start_test)(void *user, const char *file);
    /* Goes on with the test if it is due. False once it is over. */
    bool (*step_test)(void *user);
} rw_language;

/* During a plugin's setup. The language must live until the plugin's teardown. */
rw_status rw_languages_add(rw_engine *engine, rw_language *language);

bool rw_language_runs(const rw_language *language, const char *path);

/* Asks each language to `call`. For a system, and never for an operation or a callback. */
bool rw_languages_call(rw_engine *engine, rw_node node, const char *function, rw_node argument);
/* As a language's own, by the file's extension. */
void rw_script_check(rw_engine *engine, const char *path);
rw_value *rw_script_defaults(rw_engine *engine, rw_arena *arena, const char *path);

bool rw_is_script_file(const rw_engine *engine, const char *path);

/* After rw_engine_start. The game then ends with the test, or at the first error. */
void rw_engine_start_test(rw_engine *engine, const char *file);
bool rw_engine_test_is_running(const rw_engine *engine);

/* For the runtime. */
rw_status rw_languages_init(rw_engine *engine);
void rw_languages_settle(rw_engine *engine);
void rw_languages_leave_scene(rw_engine *engine);
void rw_languages_step_test(rw_engine *engine);
rw_value *rw_languages_params(rw_engine *engine, rw_arena *arena, rw_node node, size_t index);

#endif
