/* The engine's own state. Only src/engine includes this. */
#ifndef RW_ENGINE_STATE_H
#define RW_ENGINE_STATE_H

#include "core/scene/library.h"
#include "engine/event_bus.h"
#include "engine/input/state.h"
#include "engine/operations/entries.h"
#include "engine/profile/state.h"
#include "engine/project/native.h"
#include "engine/tasks/state.h"
#include "rowan/extend/assets.h"
#include "rowan/extend/canvas.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/interpolation.h"
#include "rowan/extend/node_checks.h"
#include "rowan/extend/touches.h"

typedef struct rw_shown_node {
    rw_node node;
    rw_transform actual, shown;
} rw_shown_node;

typedef struct rw_shown_slot {
    uint32_t index;             /* in `nodes`, from 1; 0 while it is not interpolated */
    uint32_t generation;        /* of the node that the two times are of */
    double moved_at, turned_at; /* when the game last wrote to what was shown, in game time */
} rw_shown_slot;

typedef struct rw_interpolator {
    RW_ARRAY(rw_stepper) steppers;
    RW_ARRAY(rw_shown_node) nodes;
    RW_ARRAY(rw_shown_slot) slots;
    double blend;
} rw_interpolator;

typedef struct rw_scene_observer {
    void (*on_entry)(void *user);
    void *user;
} rw_scene_observer;

typedef struct rw_plugin_instance {
    const rw_plugin *plugin;
    void *state;
} rw_plugin_instance;

typedef struct rw_system {
    rw_system_def def;
    double seconds_spent;
    rw_listener listener; /* for rw_engine_events */
    uint64_t owed;        /* for rw_pause_gives_turn */
    uint8_t visit;        /* while systems are being ordered */
} rw_system;

/* See pause.h. */
typedef struct rw_pause {
    bool is_wanted;    /* `time.paused` follows it */
    rw_phase step;     /* of the frame in hand */
    bool is_finishing; /* that step */
    uint64_t frame;    /* in which it began, and so the rest */
    rw_phase first_step;
    double dt;
    bool has_skipped; /* someone's turn in that step */
} rw_pause;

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
    rw_assets *assets;
    rw_component builtins[RW_BUILTIN_COLLISION_CHUNKS + 1];
    rw_drawing drawing;
    RW_ARRAY(const rw_format *) formats;
    RW_ARRAY(rw_node_check) node_checks;

    rw_native native;
    RW_ARRAY(rw_plugin_instance) plugins;
    RW_ARRAY(rw_system) systems[RW_PHASE_COUNT];
    uint32_t running_systems[RW_PHASE_COUNT]; /* each an index from 1, or 0 */
    bool has_new_systems;                     /* that may have to be ordered */
    double seconds_propagating;
    RW_ARRAY(rw_counter) counters;
    rw_profile profile;
    struct {
        double seconds, wall, processor; /* the last two are the clocks' when it was the first */
    } work;

    rw_time time;
    rw_frame_stage stage;
    double unticked_in_pause;
    rw_pause pause;
    rw_interpolator interpolation;
    uint64_t random;
    rw_input input;
    rw_event_bus events;
    RW_ARRAY(rw_touch) touches;
    RW_ARRAY(uint32_t) scripted_touches; /* indices of those */
    rw_tasks tasks;                      /* the timers and subscriptions of C */
    uint32_t first_dying, dying_count;   /* within the world's condemned nodes */
    bool started, quitting, is_between_frames;
    int quit_status;
    struct rw_language *test; /* that of the gameplay test, while one runs */
    double test_due;          /* in real time */

    char scene_path[RW_PATH_SIZE], scene_name[RW_PATH_SIZE];
    char next_scene[RW_PATH_SIZE]; /* "" unless a switch is queued */
    uint32_t scenes_left;
    bool follows_server;
    RW_ARRAY(rw_scene_observer) scene_observers;
    RW_ARRAY(rw_node) autoloads;
    double last_prefab_look;
    uint32_t prefab_reloads;

    RW_ARRAY(struct rw_language *) languages;
    uint32_t calls_across_languages; /* that are under way */
    bool checks_scripts;             /* not while a scene is merely looked at */
    rw_map scripts_without_language;
    RW_ARRAY(rw_api_entry) api;
    rw_call call;
    rw_arena call_arena;
    char last_error[2048];
};

#endif
