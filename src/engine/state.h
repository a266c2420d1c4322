/* The engine's own state. Only src/runtime includes this. */
#ifndef RW_ENGINE_STATE_H
#define RW_ENGINE_STATE_H

#include "assets/assets_cache.h"
#include "core/scene/library.h"
#include "engine/drawing/drawing.h"
#include "engine/events.h"
#include "engine/formats.h"
#include "engine/input/input.h"
#include "engine/interpolation.h"
#include "engine/languages.h"
#include "engine/node_checks.h"
#include "engine/operations/table.h"
#include "engine/profile/profile.h"
#include "engine/project/native.h"
#include "engine/services.h"
#include "engine/touches.h"

typedef struct rw_plugin_instance {
    const rw_plugin *plugin;
    void *state;
} rw_plugin_instance;

typedef struct rw_system {
    rw_system_def def;
    double seconds_spent;
} rw_system;

typedef struct rw_counter {
    const char *name;
    double value;
} rw_counter;

struct rw_engine {
    rw_engine_options options;
    rw_world *world;
    rw_library *library;
    rw_project project;
    rw_arena texts;
    rw_assets assets;
    rw_drawing drawing;
    RW_ARRAY(const rw_format *) formats;
    RW_ARRAY(rw_node_check) node_checks;

    rw_native native;
    RW_ARRAY(rw_plugin_instance) plugins;
    RW_ARRAY(rw_system) systems[RW_PHASE_COUNT];
    double seconds_propagating;
    RW_ARRAY(rw_counter) counters;
    rw_profile profile;
    struct {
        double seconds, wall, processor; /* the last two are the clocks' when it was the first */
    } work;

    rw_time time;
    rw_frame_stage stage;
    double unticked_in_pause;
    bool pauses_after_tick; /* what `time.paused` becomes when the tick in hand ends */
    rw_interpolator interpolation;
    uint64_t random;
    rw_input input;
    rw_events events;
    RW_ARRAY(rw_touch) touches;
    rw_component patchwork;
    uint32_t first_dying, dying_count; /* within the world's condemned nodes */
    bool started, quitting;
    int quit_status;
    rw_language *test; /* that of the gameplay test, while one runs */

    char scene_path[RW_PATH_SIZE], scene_name[RW_PATH_SIZE];
    char next_scene[RW_PATH_SIZE]; /* "" unless a switch is queued */
    uint32_t scenes_left;
    bool follows_server;
    void (*on_entry)(void *user); /* may be NULL */
    void *entry_user;
    RW_ARRAY(rw_node) autoloads;
    double last_prefab_look;

    RW_ARRAY(rw_language *) languages;
    uint32_t calls_across_languages; /* that are under way */
    bool checks_scripts;             /* not while a scene is merely looked at */
    rw_map scripts_without_language;
    RW_ARRAY(rw_api_entry) api;
    rw_call call;
    rw_arena call_arena;
    char call_message[2048];
};

/* Step 7 of a frame, less the scene switch: destroys until nothing is queued. */
void rw_engine_destroy_queued(rw_engine *engine);

/* Carries out a queued scene switch. */
void rw_engine_switch_scene(rw_engine *engine);

#endif
