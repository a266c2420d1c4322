/* A language's place in the engine and in the frame. */
#include "engine/touches.h"
#include "script/host/host.h"

#include <stdio.h>

enum {
    MOST_REMEMBERED = 10000, /* reports */
};

const char *const rw_hook_names[RW_HOOK_COUNT][2] = {
    {"on_ready", "start"},
    {"on_update", "update"},
    {"on_fixed_update", "fixedUpdate"},
    {"on_late_update", "lateUpdate"},
    {"on_event", NULL},
    {"on_destroy", NULL},
    {"on_collision_enter", "onCollisionEnter"},
    {"on_collision_stay", "onCollisionStay"},
    {"on_collision_exit", "onCollisionExit"},
    {"on_trigger_enter", "onTriggerEnter"},
    {"on_trigger_stay", "onTriggerStay"},
    {"on_trigger_exit", "onTriggerExit"},
};

static void run_system(rw_engine *engine, double seconds, void *user) {
    const rw_script_system *system = user;
    rw_script_host *host = system->host;
    if (host->language.is_idle)
        return;
    if (system->phase == RW_PHASE_INPUT && rw_engine_settings(engine)->hot_reload)
        rw_host_reload(host);
    bool has_touches = system->phase == RW_PHASE_TOUCHES || system->phase == RW_PHASE_DESTROY;
    host->turn = (rw_turn){0};
    if (has_touches && rw_touch_at(engine, 0))
        host->run_phase(host->language.user, RW_PHASE_TOUCHES, seconds);
    if (system->phase == RW_PHASE_EVENTS) {
        rw_host_list_new(host);
        rw_host_begin_hook(host, RW_ON_EVENT, true, true);
    }
    if (system->phase != RW_PHASE_TOUCHES)
        host->run_phase(host->language.user, system->phase, seconds);
}

static rw_value *live_params(void *user, rw_arena *arena, rw_node node, size_t index) {
    rw_script_host *host = user;
    const rw_instance *instance = rw_host_instance_at(host, node, (uint32_t)index);
    return instance ? host->params(user, arena, instance) : NULL;
}

static rw_answer call_function(void *user, rw_script_request *call, size_t index) {
    rw_script_host *host = user;
    rw_host_read_notices(host);
    rw_instance *instance = rw_host_instance_at(host, call->node, (uint32_t)index);
    if (!instance || !host->open(user))
        return instance ? RW_ANSWER_STOPPED : RW_ANSWER_NONE;
    if (host->call(user, call, instance))
        return RW_ANSWER_GIVEN;
    return instance->is_stopped ? RW_ANSWER_STOPPED : RW_ANSWER_NONE;
}

rw_status rw_host_init(rw_script_host *host, rw_engine *engine, const char *name) {
    static const rw_phase phases[] = {RW_PHASE_INPUT,   RW_PHASE_UPDATE,      RW_PHASE_FIXED_UPDATE,
                                      RW_PHASE_TOUCHES, RW_PHASE_LATE_UPDATE, RW_PHASE_EVENTS,
                                      RW_PHASE_DESTROY};
    host->engine = engine;
    host->world = rw_engine_world(engine);
    host->time = rw_engine_time(engine);
    host->allocator = host->arena.allocator = rw_engine_allocator(engine);
    host->reported_texts.allocator = host->allocator;
    host->language.is_idle = true;
    host->language.user = host;
    host->language.params = live_params;
    host->language.call = call_function;
    rw_tasks_init(&host->tasks, engine, host->allocator);
    rw_status status = rw_languages_add(engine, &host->language);
    for (size_t i = 0; i < RW_COUNT(phases) && status == RW_OK; i++) {
        rw_script_system *system = &host->systems[phases[i]];
        *system = (rw_script_system){host, phases[i]};
        status = rw_engine_add_system(
            engine, &(rw_system_def){name, phases[i], run_system, system, .when_paused = true});
    }
    return status;
}

void rw_host_free(rw_script_host *host) {
    const rw_allocator *allocator = host->allocator;
    for (uint32_t i = 0; i < host->files.count; i++) {
        rw_script_file *file = host->files.items[i];
        rw_array_free(allocator, &file->inputs);
        rw_array_free(allocator, &file->users);
        rw_array_free(allocator, &file->groups[0].instances);
        rw_array_free(allocator, &file->groups[1].instances);
    }
    rw_tasks_free(&host->tasks);
    rw_array_free(allocator, &host->files);
    rw_map_free(allocator, &host->file_ids);
    rw_array_free(allocator, &host->order);
    rw_array_free(allocator, &host->audience);
    rw_map_free(allocator, &host->reported);
    rw_arena_free(&host->reported_texts);
    rw_array_free(allocator, &host->instances);
    rw_array_free(allocator, &host->by_slot);
    rw_array_free(allocator, &host->noticed);
    rw_array_free(allocator, &host->chores);
    rw_array_free(allocator, &host->unready);
    rw_array_free(allocator, &host->undue);
    rw_array_free(allocator, &host->language.notices);
    rw_arena_free(&host->arena);
}

void rw_host_forget_reports(rw_script_host *host) {
    rw_map_clear(&host->reported);
    rw_arena_reset(&host->reported_texts);
}

void rw_host_report(rw_script_host *host, rw_severity severity, rw_location place,
                    const char *message, bool is_distinct, bool is_counted) {
    rw_diagnostics uncounted = *rw_engine_diagnostics(host->engine);
    char key[RW_PATH_SIZE];
    snprintf(key, sizeof key, "%d %u %u %s %s", severity, place.line, place.column,
             place.file ? place.file : "", is_distinct || !place.file ? message : "");
    if (host->reported.count == MOST_REMEMBERED)
        rw_host_forget_reports(host);
    if (!is_counted || rw_map_is_first(&host->reported_texts, &host->reported, key))
        rw_report(is_counted ? rw_engine_diagnostics(host->engine) : &uncounted, severity, place,
                  "%s", message);
}
