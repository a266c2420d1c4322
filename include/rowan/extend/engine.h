/* What the engine offers to the authors of modules.
 *
 * The headers of this folder are for C alone, and may change with each RW_ABI_VERSION. */
#ifndef ROWAN_EXTEND_ENGINE_H
#define ROWAN_EXTEND_ENGINE_H

#include "rowan/builtins.h"
#include "rowan/engine.h"
#include "rowan/extend/arena.h"
#include "rowan/extend/diagnostics.h"
#include "rowan/extend/project.h"
#include "rowan/time.h"

enum {
    RW_PHASE_COUNT = RW_PHASE_DRAW + 1,
};

typedef enum rw_frame_stage {
    RW_STAGE_BEFORE_TICKS,
    RW_STAGE_TICK,
    RW_STAGE_AFTER_TICKS,
} rw_frame_stage;

rw_frame_stage rw_engine_stage(const rw_engine *engine);
const rw_allocator *rw_engine_allocator(const rw_engine *engine);
const rw_files *rw_engine_files(const rw_engine *engine);
rw_diagnostics *rw_engine_diagnostics(const rw_engine *engine);
struct rw_assets *rw_engine_assets(const rw_engine *engine);
const rw_project *rw_engine_project(const rw_engine *engine);
const rw_engine_options *rw_engine_settings(const rw_engine *engine);

/* Seconds, for limits and reloading; never for play. */
static inline double rw_engine_clock(const rw_engine *engine) {
    const rw_engine_options *options = rw_engine_settings(engine);
    return options->clock(options->user);
}

/* Seconds in which this thread has been running, for scripts' limits: a process that is suspended
 * or starved has done nothing wrong. It is exact to a millisecond. A clock from the options is
 * taken as it is. */
double rw_engine_work_clock(rw_engine *engine);

bool rw_engine_has_quit(const rw_engine *engine);

/* Sets a figure that `--stats` shows, such as "draw_calls". The name must outlive the engine. */
void rw_engine_set_counter(rw_engine *engine, const char *name, double value);

/* Registers a component as one of Rowan's own. `component` may be NULL. */
rw_status rw_engine_register_builtin(rw_engine *engine, rw_builtin builtin,
                                     const rw_component_def *def, rw_component *component);

/* Sets rw_engine_last_error, which is also the message of a script's error. Returns `status`. */
rw_status rw_engine_fail(rw_engine *engine, rw_status status, const char *format, ...)
    RW_PRINTF(3, 4);

/* For the results that a public function lends to its caller. See rw_engine_last_error. */
rw_arena *rw_engine_results(rw_engine *engine);

/* The layer of that name. On RW_NOT_FOUND the last error lists the project's layers. */
rw_status rw_engine_find_layer(rw_engine *engine, const char *name, int *layer);

/* That of the current scene, from the project's root. */
const char *rw_engine_scene_path(const rw_engine *engine);

/* How many scenes the game has switched away from. */
uint32_t rw_engine_scenes_left(const rw_engine *engine);

/* Has `on_entry` called whenever a scene's nodes have been made, before their scripts run.
 * The observer that was added last is first. */
rw_status rw_engine_observe_entries(rw_engine *engine, void (*on_entry)(void *user), void *user);

/* Makes the file at `path` the first scene, or the next one. From then on rw_engine_load_scene
 * gives RW_DENIED. A path that leaves the project gives that here. */
rw_status rw_engine_follow_server(rw_engine *engine, const char *path);

/* How often hot reload has found prefabs changed; and a look for such changes, at once. */
uint32_t rw_engine_prefab_reloads(const rw_engine *engine);
void rw_engine_reload_prefabs(rw_engine *engine);

/* From the project's root. */
const char *rw_prefab_path(const rw_prefab *prefab);

/* The project's folder: absolute, and without links. */
const char *rw_engine_real_root(const rw_engine *engine);

/* The state of a module, for its public functions. NULL, with a last error, if the engine lacks it.
 */
void *rw_engine_module(rw_engine *engine, const rw_plugin *plugin);

/* These two set the last error too. The second gives RW_OK unless rw_value_fault finds one. */
rw_status rw_engine_fail_dead(rw_engine *engine);
rw_status rw_engine_check_value(rw_engine *engine, const struct rw_value *value);

#endif
