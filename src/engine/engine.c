/* Makes and unmakes an engine, and answers for its parts. */
#include "assets/cache.h"
#include "core/ecs/components.h"
#include "core/scene/game_components.h"
#include "engine/input/input.h"
#include "engine/interpolation.h"
#include "engine/languages.h"
#include "engine/operations/topics.h"
#include "engine/profile/profile.h"
#include "engine/project/project.h"
#include "engine/scenes.h"
#include "engine/state.h"
#include "engine/tasks/callbacks.h"
#include "engine/tasks/tasks.h"
#include "platform/clock.h"
#include "platform/threads.h"
#include "rowan/extend/collision_chunks.h"
#include "rowan/extend/geometry.h"
#include "rowan/extend/poses.h"

#include <stdio.h>

static void print_to_stdout(void *user, const char *line, size_t length) {
    (void)user;
    fwrite(line, 1, length, stdout);
    fputc('\n', stdout);
}

static double monotonic_seconds(void *user) {
    (void)user;
    return rw_clock_seconds();
}

/* The thread's own clock takes a system call, so the quick one fills in between its readings. */
double rw_engine_work_clock(rw_engine *engine) {
    static const double seconds_between_readings = 1e-3;
    static const double coarsest_step = 0.02;
    double wall = rw_engine_clock(engine);
    if (engine->options.clock != monotonic_seconds)
        return wall;
    double passed = wall - engine->work.wall;
    if (passed < seconds_between_readings)
        return engine->work.seconds + passed;
    double processor = rw_thread_seconds();
    /* The last reading may have been another thread's. A coarse clock's step counts bit by bit. */
    double used = rw_clamp(processor - engine->work.processor, 0, passed);
    engine->work.seconds += used;
    engine->work.wall = wall;
    engine->work.processor =
        rw_clamp(engine->work.processor + used, processor - coarsest_step, processor);
    return engine->work.seconds;
}

rw_engine_options rw_default_engine_options(void) {
    /* Propagation is bound by memory, so more threads than this add little. */
    enum {
        USUAL_THREADS = 4
    };
    uint32_t processors = rw_processor_count();
    rw_world_options world = rw_default_world_options();
    world.threads = processors < USUAL_THREADS ? processors : USUAL_THREADS;
    return (rw_engine_options){.world = world,
                               .plugins = rw_standard_plugins(),
                               .script_seconds = 2,
                               .script_bytes = (size_t)1 << 30,
                               .print = print_to_stdout,
                               .clock = monotonic_seconds};
}

static rw_status add_plugins(rw_engine *engine, const rw_plugin *const *plugins) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    for (; plugins && *plugins; plugins++) {
        const rw_plugin *plugin = *plugins;
        void *state = rw_alloc_zeroed(allocator, plugin->state_size);
        if (!state ||
            !rw_array_push(allocator, &engine->plugins, (rw_plugin_instance){plugin, state})) {
            rw_free(allocator, state);
            return RW_NO_MEMORY;
        }
        rw_status status = plugin->setup ? plugin->setup(engine, state) : RW_OK;
        if (status != RW_OK) {
            rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                      "the plugin '%s' could not be set up: %s", plugin->name ? plugin->name : "",
                      rw_status_text(status));
            return status;
        }
    }
    return RW_OK;
}

/* Modules meet through these, so they belong to none of them. */
static rw_status register_shared_components(rw_engine *engine) {
    static const struct {
        rw_builtin builtin;
        const char *key;
        size_t size;
    } shared[] = {
        {RW_BUILTIN_HEIGHT_FIELD, "height_field", sizeof(rw_height_field)},
        {RW_BUILTIN_MODEL_POSE, "model_pose", sizeof(rw_model_pose)},
        {RW_BUILTIN_COLLISION_CHUNKS, "collision_chunks", sizeof(rw_collision_chunks)},
    };
    engine->builtins[RW_BUILTIN_SCRIPT] = engine->library->script;
    rw_status status = RW_OK;
    for (size_t i = 0; i < RW_COUNT(shared) && status == RW_OK; i++) {
        rw_component_def def = {shared[i].key, .scope = RW_SCOPE_PRIVATE, .size = shared[i].size};
        status = rw_engine_register_builtin(engine, shared[i].builtin, &def, NULL);
    }
    return status;
}

static rw_status create_assets(rw_engine *engine) {
    engine->assets = rw_assets_create(&(rw_assets_def){
        .library = engine->library,
        .engine = engine,
        .budget = engine->project.asset_budget,
        .height_field = engine->builtins[RW_BUILTIN_HEIGHT_FIELD],
        .clock = engine->options.clock,
        .user = engine->options.user,
    });
    return engine->assets ? RW_OK : RW_NO_MEMORY;
}

static rw_status set_up(rw_engine *engine, const char *path, bool bears_faults) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    engine->texts.allocator = allocator;
    engine->call_arena.allocator = allocator;
    engine->call =
        (rw_call){.engine = engine, .world = engine->world, .arena = &engine->call_arena};
    engine->random = engine->options.seed;
    rw_events_init(&engine->events, allocator);
    rw_tasks_init(&engine->tasks, engine, allocator);
    engine->tasks.checks_nodes = true;

    rw_status status = rw_project_open(&engine->project, engine->world, path);
    if (status != RW_OK && !(bears_faults && status == RW_INVALID))
        return status;
    engine->time = (rw_time){.scale = 1, .tick = 1 / engine->project.tick_rate};
    status = rw_input_init(&engine->input, allocator, &engine->project, &engine->time);
    if (status == RW_OK)
        status = rw_languages_init(engine);
    if (status == RW_OK)
        status = rw_library_create(engine->world, engine->project.root, &engine->library);
    if (status == RW_OK)
        status = register_shared_components(engine);
    if (status == RW_OK)
        status = create_assets(engine);
    if (status == RW_OK)
        status = rw_operations_add(engine);
    if (status == RW_OK)
        status = add_plugins(engine, engine->options.plugins);
    if (status == RW_OK)
        status = add_plugins(engine, engine->options.game_plugins);
    if (status == RW_OK)
        status = rw_native_load(&engine->native, engine);
    if (status == RW_OK)
        status = add_plugins(engine, engine->native.plugins.items);
    if (status != RW_OK)
        return status;
    status = rw_game_components_register(engine->library);
    return bears_faults && status != RW_NO_MEMORY ? RW_OK : status;
}

static void keep_refusal(void *engine, const rw_diagnostic *refusal) {
    rw_engine_fail(engine, RW_INVALID, "%s", refusal->message);
}

static rw_engine *allocate(const rw_engine_options *options) {
    rw_world *world = rw_world_create(&options->world);
    rw_engine *engine = world ? rw_alloc_zeroed(&world->ecs.allocator, sizeof *engine) : NULL;
    if (!engine) {
        rw_world_destroy(world);
        return NULL;
    }
    engine->options = *options;
    engine->world = world;
    world->ecs.refusals = (rw_reporter){keep_refusal, engine};
    if (!options->print)
        engine->options.print = print_to_stdout;
    if (!options->clock)
        engine->options.clock = monotonic_seconds;
    return engine;
}

static rw_status create(const char *path, const rw_engine_options *options, bool bears_faults,
                        rw_engine **engine) {
    if (!path || !engine)
        return RW_INVALID;
    rw_engine_options chosen = options ? *options : rw_default_engine_options();
    *engine = allocate(&chosen);
    rw_status status = *engine ? set_up(*engine, path, bears_faults) : RW_NO_MEMORY;
    if (status == RW_OK)
        return RW_OK;
    if (!*engine || rw_engine_diagnostics(*engine)->errors == 0) {
        rw_diagnostics diagnostics = {.reporter = chosen.world.reporter};
        rw_report(&diagnostics, RW_ERROR, (rw_location){.file = path}, "%s",
                  rw_status_text(status));
    }
    rw_engine_destroy(*engine);
    *engine = NULL;
    return status;
}

rw_status rw_engine_create(const char *path, const rw_engine_options *options, rw_engine **engine) {
    return create(path, options, false, engine);
}

rw_status rw_engine_create_despite_faults(const char *path, const rw_engine_options *options,
                                          rw_engine **engine) {
    return create(path, options, true, engine);
}

/* Plugins hear of every component's end while they can still answer. */
static void strip_all_nodes(rw_world *world) {
    rw_ecs *ecs = &world->ecs;
    rw_ecs_lock(ecs);
    for (uint32_t slot = ecs->entities.top; slot-- > 1;) {
        if (rw_ecs_archetype_of(ecs, slot)->has_callbacks)
            rw_ecs_strip(ecs, slot);
    }
}

void rw_engine_destroy(rw_engine *engine) {
    if (!engine)
        return;
    rw_allocator allocator = *rw_engine_allocator(engine);
    rw_array_free(&allocator, &engine->languages);
    strip_all_nodes(engine->world);
    for (uint32_t i = engine->plugins.count; i-- > 0;) {
        const rw_plugin_instance *instance = &engine->plugins.items[i];
        if (instance->plugin->teardown)
            instance->plugin->teardown(engine, instance->state);
        rw_free(&allocator, instance->state);
    }
    rw_array_free(&allocator, &engine->plugins);
    for (int phase = 0; phase < RW_PHASE_COUNT; phase++)
        rw_array_free(&allocator, &engine->systems[phase]);
    rw_array_free(&allocator, &engine->counters);
    rw_profile_free(engine);
    rw_interpolation_free(engine);
    rw_array_free(&allocator, &engine->autoloads);
    rw_array_free(&allocator, &engine->touches);
    rw_array_free(&allocator, &engine->scripted_touches);
    rw_callbacks_free(engine);
    rw_array_free(&allocator, &engine->api);
    rw_array_free(&allocator, &engine->formats);
    rw_array_free(&allocator, &engine->node_checks);
    rw_map_free(&allocator, &engine->scripts_without_language);
    rw_array_free(&allocator, &engine->drawing.painters);
    rw_array_free(&allocator, &engine->scene_observers);
    rw_assets_destroy(engine->assets);
    rw_events_free(&engine->events, &allocator);
    rw_input_free(&engine->input, &allocator);
    rw_project_free(&engine->project);
    rw_arena_free(&engine->call_arena);
    rw_arena_free(&engine->texts);
    rw_library_destroy(engine->library);
    rw_world_destroy(engine->world);
    rw_native_unload(&engine->native, &allocator);
    rw_free(&allocator, engine);
}

void *rw_engine_plugin_state(const rw_engine *engine, const rw_plugin *plugin) {
    for (uint32_t i = 0; i < engine->plugins.count; i++) {
        if (engine->plugins.items[i].plugin == plugin)
            return engine->plugins.items[i].state;
    }
    return NULL;
}

void rw_engine_quit(rw_engine *engine, int status) {
    if (!engine->quitting || engine->quit_status == 0)
        engine->quit_status = status;
    engine->quitting = true;
}

bool rw_engine_has_quit(const rw_engine *engine) {
    return engine->quitting;
}

int rw_engine_exit_status(const rw_engine *engine) {
    return engine->world->ecs.diagnostics.errors > 0 ? 1 : engine->quit_status;
}

rw_world *rw_engine_world(const rw_engine *engine) {
    return engine->world;
}

rw_library *rw_engine_library(const rw_engine *engine) {
    return engine->library;
}

const rw_allocator *rw_engine_allocator(const rw_engine *engine) {
    return &engine->world->ecs.allocator;
}

const rw_files *rw_engine_files(const rw_engine *engine) {
    return &engine->world->files;
}

rw_diagnostics *rw_engine_diagnostics(const rw_engine *engine) {
    return &engine->world->ecs.diagnostics;
}

const rw_project *rw_engine_project(const rw_engine *engine) {
    return &engine->project;
}

const rw_engine_options *rw_engine_settings(const rw_engine *engine) {
    return &engine->options;
}

rw_assets *rw_engine_assets(const rw_engine *engine) {
    return engine->assets;
}

rw_status rw_engine_register_builtin(rw_engine *engine, rw_builtin builtin,
                                     const rw_component_def *def, rw_component *component) {
    rw_status status = rw_component_register(engine->world, def, &engine->builtins[builtin]);
    if (component)
        *component = engine->builtins[builtin];
    return status;
}

rw_component rw_engine_builtin(const rw_engine *engine, rw_builtin builtin) {
    return (size_t)builtin < RW_COUNT(engine->builtins) ? engine->builtins[builtin] : 0;
}

rw_arena *rw_engine_results(rw_engine *engine) {
    return &engine->call_arena;
}

rw_status rw_engine_find_layer(rw_engine *engine, const char *name, int *layer) {
    *layer = rw_world_find_layer(engine->world, name);
    if (*layer >= 0)
        return RW_OK;
    rw_buffer *list = &engine->library->text;
    rw_buffer_clear(list);
    for (int i = 0; rw_world_layer_name(engine->world, i); i++)
        rw_buffer_format(list, "%s%s", i ? ", " : "", rw_world_layer_name(engine->world, i));
    return rw_engine_fail(engine, RW_NOT_FOUND, "there is no layer '%.100s'; the project has %s",
                          name, rw_buffer_text(list));
}

const char *rw_engine_real_root(const rw_engine *engine) {
    return engine->library->real_root;
}

void *rw_engine_module(rw_engine *engine, const rw_plugin *plugin) {
    void *state = rw_engine_plugin_state(engine, plugin);
    if (!state)
        rw_engine_fail(engine, RW_INVALID, "the engine was made without the %s module",
                       plugin->name);
    return state;
}
