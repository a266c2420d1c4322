/* A running game: a project, its world, its plugins and the frame. Part of librowan. */
#ifndef ROWAN_ENGINE_H
#define ROWAN_ENGINE_H

#include "rowan/scene.h"
#include "rowan/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Engines share nothing; use each from one thread. */
typedef struct rw_engine rw_engine;

/* Everything above the core is a plugin. They are set up in order and torn down in reverse.
 * This struct must outlive the engine. */
typedef struct rw_plugin {
    const char *name;
    size_t state_size; /* the engine allocates this much, zeroed, for each engine */
    /* Registers components and systems. A failure is that of rw_engine_create. */
    rw_status (*setup)(rw_engine *engine, void *state);
    /* May be NULL. It runs once every node is gone, and also after a setup that failed. */
    void (*teardown)(rw_engine *engine, void *state);
} rw_plugin;

/* Rowan's own plugins, ending with NULL, in static storage. */
const rw_plugin *const *rw_standard_plugins(void);

/* The steps of a frame, in order. Within one, systems run in the order they were added, unless
 * they ask for another. */
typedef enum rw_phase {
    RW_PHASE_INPUT,
    RW_PHASE_UPDATE,
    RW_PHASE_FIXED_UPDATE, /* these three run once for each tick */
    RW_PHASE_PHYSICS,
    RW_PHASE_TOUCHES,
    RW_PHASE_ANIMATION,
    RW_PHASE_LATE_UPDATE,
    RW_PHASE_UI,
    RW_PHASE_EVENTS,
    RW_PHASE_RELEASE, /* these two run for each wave of destruction: see rw_engine_dying */
    RW_PHASE_DESTROY,
    RW_PHASE_DRAW, /* world transforms are current */
} rw_phase;

typedef struct rw_system_def {
    const char *name; /* for statistics, `before` and `after`; may be NULL */
    rw_phase phase;
    /* `seconds` is the length of the frame, or of the tick, in game time. */
    void (*run)(rw_engine *engine, double seconds, void *user);
    void *user;
    /* Pausing stops the systems from update to late update, unless they set this. One that does
     * should skip the nodes for which rw_engine_runs is false. */
    bool when_paused;
    /* Each may name the systems of the same phase that this one must precede, or follow: such as
     * "lua", or several with spaces between. They may be added later. A name that no system of the
     * phase has, and a cycle, are errors of the start, or of the next frame. */
    const char *before, *after;
} rw_system_def;

/* When the native plugins that the project file names are loaded. */
typedef enum rw_trust {
    RW_TRUST_REMEMBERED, /* if the user has trusted the project; else each is a warning */
    RW_TRUST_ALWAYS,     /* for a program that ships with its project */
    RW_TRUST_NEVER,
} rw_trust;

/* What these point to must outlive the engine. */
typedef struct rw_engine_options {
    rw_world_options world;
    const rw_plugin *const *plugins;      /* ending with NULL */
    const rw_plugin *const *game_plugins; /* set up after those; may be NULL */
    rw_trust trust;
    uint64_t seed;           /* of every random number in the game */
    bool hot_reload;         /* whether scripts and assets follow their files */
    const char *save_folder; /* for save games; NULL is the user's data folder */
    double script_seconds;   /* the most processor time that one call into a script may take */
    size_t script_bytes;     /* the most memory that a script language may hold */
    void (*print)(void *user, const char *line, size_t length); /* scripts' output, without \n */
    double (*clock)(void *user); /* seconds; for limits, reloading and statistics, never for play */
    void *user;                  /* of those two */
} rw_engine_options;

/* The standard plugins, remembered trust, 2 s and 1 GiB for scripts, and stdout. */
rw_engine_options rw_default_engine_options(void);

/* Opens the project that `path`, a folder or a scene file, belongs to, and sets up the plugins and
 * the game's components. NULL options are the defaults. Every failure is reported, and leaves
 * `*engine` NULL. */
rw_status rw_engine_create(const char *path, const rw_engine_options *options, rw_engine **engine);

/* Accepts NULL. Not from inside a frame. Components are detached, but no `on_destroy` runs. */
void rw_engine_destroy(rw_engine *engine);

/* Spawns the autoloads, loads the scene and runs `on_ready`. Every failure is reported, but for
 * the RW_EXISTS of a game that has started already. */
rw_status rw_engine_start(rw_engine *engine);

/* Runs one frame that took `seconds` of real time. False once the game has quit, and before it has
 * started. Not from inside a frame. */
bool rw_engine_frame(rw_engine *engine, double seconds);

/* Ends the game after this frame. The first status that is not 0 stays. */
void rw_engine_quit(rw_engine *engine, int status);

/* 1 if any error has been reported, else the status that the game quit with, or 0. */
int rw_engine_exit_status(const rw_engine *engine);

/* Why the latest call that failed did so, as in "there is no clip 'Wlak'; did you mean 'Walk'?".
 * The functions that take an engine set it where their status does not say all. Like every result
 * that the engine lends, it lives until the system that asked for it returns, or script code runs.
 */
const char *rw_engine_last_error(const rw_engine *engine);

/* The engine owns both. */
rw_world *rw_engine_world(const rw_engine *engine);
rw_library *rw_engine_library(const rw_engine *engine);

/* The state of one of the engine's plugins, or NULL. */
void *rw_engine_plugin_state(const rw_engine *engine, const rw_plugin *plugin);

/* Copies the definition and its names. RW_INVALID without a function or a known phase. */
rw_status rw_engine_add_system(rw_engine *engine, const rw_system_def *system);

/* Switches scenes at the end of the frame. `name` is a path, or the stem of a file in scenes/.
 * RW_NOT_FOUND, without a report, if it is not there; RW_DENIED in a network client. A scene that
 * turns out to have faults is reported then, and the current one runs on. */
rw_status rw_engine_load_scene(rw_engine *engine, const char *name);

/* Whether a node takes part, and is not held by a pause. */
bool rw_engine_runs(const rw_engine *engine, rw_node node);

/* In RW_PHASE_RELEASE and RW_PHASE_DESTROY, the nodes of this wave, parents first. Their handles
 * are still valid. The array lives until a node is next made; ask again after that. */
rw_nodes rw_engine_dying(const rw_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
