/* Script languages. The engine owns the `script` component and tells each language what happens to
 * it; a language owns its instances, and calls their hooks from systems of its own. */
#ifndef RW_ENGINE_LANGUAGES_H
#define RW_ENGINE_LANGUAGES_H

#include "rowan/engine.h"
#include "rowan/extend/value.h"

typedef enum rw_notice_kind {
    RW_NOTICE_CHANGED, /* the list of scripts, or whether the node takes part */
    RW_NOTICE_DETACHED,
} rw_notice_kind;

/* Script code must not run inside an engine call, so what a call causes waits in a notice. */
typedef struct rw_notice {
    rw_node node;
    rw_notice_kind kind;
} rw_notice;

/* A call to a function of a node's script, from the engine or from another language. */
typedef struct rw_script_request {
    rw_node node;
    const char *function;
    const rw_value *arguments; /* a list */
    rw_arena *arena;           /* not that of the engine's rw_call, which the script may empty */
    const rw_value *result;    /* in the arena; NULL for nil */
} rw_script_request;

typedef enum rw_answer {
    RW_ANSWER_NONE,    /* the script has no such function */
    RW_ANSWER_STOPPED, /* an earlier fault has stopped it, so it might have had one */
    RW_ANSWER_GIVEN,   /* it has run; a fault has been reported, and leaves no result */
} rw_answer;

typedef struct rw_language {
    RW_ARRAY(rw_notice) notices; /* the language empties it, and frees it */
    bool has_work;               /* set by the language while some `on_ready` is due */
    bool is_idle;                /* set by the language until it has had a script to run */
    uint32_t depth;              /* of the calls into it that are under way; it keeps count */

    const char *const *extensions; /* such as ".lua", ending with NULL */
    void *user;
    /* Acts on the notices, and runs every `on_ready` that is due. */
    void (*settle)(void *user);
    /* The old scene is gone, and the new one not yet there. */
    void (*leave_scene)(void *user);
    /* The parameters of a node's script as they are now; NULL if it has not run. */
    rw_value *(*params)(void *user, rw_arena *arena, rw_node node, size_t index);
    /* Calls a function of one of the node's scripts, which is enabled. The caller may be a script
     * of another language, which this one has called in turn. */
    rw_answer (*call)(void *user, rw_script_request *call, size_t index);
    /* May be NULL. Runs the hook of the scene's own script ahead of every system of an update
     * phase, for a language whose systems are not the first. */
    void (*lead)(void *user, rw_phase phase, double seconds);
    /* May be NULL. This frame has events, which nobody has read yet. */
    void (*begin_events)(void *user);
    /* Compiles a file without running it, and reports its fault. */
    void (*check)(void *user, const char *path);
    /* Runs a file on the root, and gives its `defaults`: NULL if it fails before it has any.
     * `class_name` may be "". */
    rw_value *(*defaults)(void *user, rw_arena *arena, const char *path, const char *class_name);
    /* Begins a gameplay test. Faults are reported. */
    void (*start_test)(void *user, const char *file);
    /* Goes on with the test, and gives for how long it now waits: less than 0 once it is over. */
    double (*resume_test)(void *user);
} rw_language;

/* During a plugin's setup. The language must live until the plugin's teardown. */
rw_status rw_languages_add(rw_engine *engine, rw_language *language);

bool rw_language_runs(const rw_language *language, const char *path);

/* The index of the node's first enabled script from that one on; -1 if there is none. */
int rw_script_next_enabled(const rw_engine *engine, rw_node node, int index);

/* With this, one language calls one of the node's scripts in another. */
rw_answer rw_script_ask(rw_engine *engine, rw_script_request *call, size_t index);

/* For the error of a `wait` whose code cannot be suspended. */
const char *rw_why_no_wait(const rw_engine *engine);

/* As a language's own, by the file's extension. `file.as#Name` asks for one class's defaults. */
void rw_script_check(rw_engine *engine, const char *path);
rw_value *rw_script_defaults(rw_engine *engine, rw_arena *arena, const char *path);

bool rw_is_script_file(const rw_engine *engine, const char *path);

/* After rw_engine_start. The game then ends with the test, or at the first error. */
void rw_engine_start_test(rw_engine *engine, const char *file);
bool rw_engine_test_is_running(const rw_engine *engine);

/* False within an operation, a query or a callback of a component. */
bool rw_languages_may_run(const rw_engine *engine);

/* For the frame. */
rw_status rw_languages_init(rw_engine *engine);
void rw_languages_settle(rw_engine *engine);
void rw_languages_lead(rw_engine *engine, rw_phase phase, double seconds);
void rw_languages_begin_events(rw_engine *engine);
void rw_languages_leave_scene(rw_engine *engine);
void rw_languages_step_test(rw_engine *engine);
rw_value *rw_languages_params(rw_engine *engine, rw_arena *arena, rw_node node, size_t index);

#endif
