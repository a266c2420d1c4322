/* A language's place in the engine and in the frame. */
#include "engine/pause.h"
#include "engine/touches.h"
#include "rowan/node.h"
#include "script/host/host.h"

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
    host->next_touch = host->next_script = 0;
    if (has_touches && rw_touch_at(engine, 0))
        host->run_phase(host->language.user, RW_PHASE_TOUCHES, seconds);
    if (system->phase != RW_PHASE_TOUCHES)
        host->run_phase(host->language.user, system->phase, seconds);
}

rw_status rw_host_init(rw_script_host *host, rw_engine *engine, const char *name) {
    static const rw_phase phases[] = {RW_PHASE_INPUT,   RW_PHASE_UPDATE,      RW_PHASE_FIXED_UPDATE,
                                      RW_PHASE_TOUCHES, RW_PHASE_LATE_UPDATE, RW_PHASE_EVENTS,
                                      RW_PHASE_DESTROY};
    host->engine = engine;
    host->world = rw_engine_world(engine);
    host->time = rw_engine_time(engine);
    host->allocator = host->arena.allocator = rw_engine_allocator(engine);
    host->language.is_idle = true;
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
    rw_array_free(allocator, &host->instances);
    rw_array_free(allocator, &host->by_slot);
    rw_array_free(allocator, &host->noticed);
    rw_array_free(allocator, &host->chores);
    rw_array_free(allocator, &host->unready);
    rw_array_free(allocator, &host->undue);
    rw_array_free(allocator, &host->language.notices);
    rw_arena_free(&host->arena);
}

bool rw_instance_has_turn(rw_script_host *host, rw_instance *instance) {
    return rw_node_when_paused(host->world, instance->owner.node) ||
           rw_pause_gives_turn(host->engine, &instance->owed);
}

bool rw_instance_hears(rw_script_host *host, rw_instance *instance, uint32_t event) {
    bool is_paused = host->time->paused && !rw_node_when_paused(host->world, instance->owner.node);
    return instance->owner.is_running &&
           rw_events_admit(host->engine, event, &instance->listener, is_paused);
}

/* Every enter gets its exit, even where that is because the node no longer takes part. */
static bool feels(const rw_script_host *host, const rw_instance *instance, const rw_touch *touch) {
    if (touch->stage == RW_TOUCH_EXIT)
        return instance->was_ready && !instance->has_ended && !instance->is_stopped;
    return instance->owner.is_running && rw_engine_runs(host->engine, touch->node);
}

rw_instance *rw_host_next_touch(rw_script_host *host, const rw_touch **touch, rw_hook *hook) {
    for (; (*touch = rw_touch_at(host->engine, host->next_touch)); host->next_touch++) {
        *hook = ((*touch)->is_trigger ? RW_ON_TRIGGER : RW_ON_COLLISION) + (*touch)->stage;
        for (rw_instance *instance = rw_host_instance_from(host, (*touch)->node, host->next_script);
             instance; instance = instance->next) {
            if (instance->file->hooks >> *hook & 1 && feels(host, instance, *touch)) {
                host->next_script = instance->index + 1;
                return instance;
            }
        }
        host->next_script = 0;
    }
    return NULL;
}
