#include "script/lua/plugin.h"

#include "engine/operations/table.h"
#include "rowan/extend/engine.h"
#include "script/lua/host.h"

static bool enter(rw_lua_host *host, const char *entry, double number) {
    return host->state && rw_lua_enter(host, entry, 1, &number);
}

static void settle(void *user) {
    rw_lua_host *host = user;
    rw_script_host *shared = &host->shared;
    rw_host_read_notices(shared);
    if (!shared->language.has_work && !shared->changed)
        return;
    if (!rw_lua_open(host) || !enter(host, "settle", 0))
        shared->language.has_work = false;
}

static void leave_scene(void *host) {
    enter(host, "leave_scene", 0);
}

static void begin_events(void *host) {
    enter(host, "begin_events", 0);
}

static rw_value *live_params(void *user, rw_arena *arena, rw_node node, size_t index) {
    rw_lua_host *host = user;
    const rw_instance *instance = rw_host_instance_at(&host->shared, node, (uint32_t)index);
    if (!instance || !enter(host, "give_params", instance->id))
        return NULL;
    return rw_value_copy(arena, rw_api_call(host->engine)->result.value);
}

static rw_answer call_function(void *user, rw_script_request *call, size_t index) {
    rw_lua_host *host = user;
    rw_host_read_notices(&host->shared);
    const rw_instance *instance = rw_host_instance_at(&host->shared, call->node, (uint32_t)index);
    if (!instance || !rw_lua_open(host))
        return instance ? RW_ANSWER_STOPPED : RW_ANSWER_NONE;
    rw_script_request *outer = host->incoming;
    host->incoming = call;
    bool has_run = enter(host, "answer_call", instance->id);
    host->incoming = outer;
    if (has_run) {
        const rw_value *result = rw_api_call(host->engine)->result.value;
        call->result = result ? rw_value_copy(call->arena, result) : NULL;
        return RW_ANSWER_GIVEN;
    }
    return instance->is_stopped ? RW_ANSWER_STOPPED : RW_ANSWER_NONE;
}

static bool enter_with_file(rw_lua_host *host, const char *entry, const char *file) {
    if (!rw_lua_open(host))
        return false;
    rw_api_call(host->engine)->arguments[0].text = file;
    return enter(host, entry, 0);
}

static void check(void *host, const char *path) {
    enter_with_file(host, "check", path);
}

static rw_value *defaults(void *user, rw_arena *arena, const char *path, const char *class_name) {
    rw_lua_host *host = user;
    (void)class_name;
    if (!enter_with_file(host, "give_defaults", path))
        return NULL;
    return rw_value_copy(arena, rw_api_call(host->engine)->result.value);
}

static void start_test(void *host, const char *file) {
    enter_with_file(host, "start_test", file);
}

static bool step_test(void *host) {
    return enter(host, "step_test", 0);
}

static void run_phase(void *user, rw_phase phase, double seconds) {
    static const char *const entries[RW_PHASE_COUNT] = {
        [RW_PHASE_UPDATE] = "update",           [RW_PHASE_FIXED_UPDATE] = "fixed_update",
        [RW_PHASE_TOUCHES] = "deliver_touches", [RW_PHASE_LATE_UPDATE] = "late_update",
        [RW_PHASE_EVENTS] = "deliver_events",   [RW_PHASE_DESTROY] = "destroy"};
    rw_lua_host *host = user;
    uint32_t events;
    rw_events_current(host->engine, &events);
    if (entries[phase] && (phase != RW_PHASE_EVENTS || events > 0))
        enter(host, entries[phase], seconds);
}

/* Reloading: see engine/scripts/reload.lua. */

static bool enter_with_flag(rw_lua_host *host, const char *entry, uint32_t id, bool flag) {
    return host->state && rw_lua_enter(host, entry, 2, (double[]){id, flag});
}

static bool renew_file(void *host, rw_script_file *file, bool has_changed) {
    return enter_with_flag(host, "renew_file", file->id, has_changed);
}

static bool rerun_file(void *host, rw_script_file *file) {
    return enter(host, "rerun_file", file->id);
}

static bool renew_instance(void *host, rw_instance *instance) {
    return enter(host, "renew_instance", instance->id);
}

static bool run_ready(void *host, rw_instance *instance, bool is_reloaded) {
    return enter_with_flag(host, "run_ready", instance->id, is_reloaded);
}

static void resolve_instance(void *host, rw_instance *instance, bool keeps_new) {
    enter_with_flag(host, "resolve_instance", instance->id, keeps_new);
}

static void resolve_file(void *host, rw_script_file *file, bool keeps_new) {
    enter_with_flag(host, "resolve_file", file->id, keeps_new);
}

static void conclude(void *host, rw_script_file *changed, bool has_succeeded) {
    enter_with_flag(host, "conclude", changed->id, has_succeeded);
}

static rw_status setup(rw_engine *engine, void *state) {
    static const char *const extensions[] = {".lua", ".luau", NULL};
    static const rw_reloader reloader = {renew_file,       rerun_file,   renew_instance, run_ready,
                                         resolve_instance, resolve_file, conclude};
    rw_lua_host *host = state;
    host->engine = engine;
    host->text.allocator = rw_engine_allocator(engine);
    host->shared.run_phase = run_phase;
    host->shared.reloader = &reloader;
    host->shared.language = (rw_language){.extensions = extensions,
                                          .user = host,
                                          .settle = settle,
                                          .leave_scene = leave_scene,
                                          .params = live_params,
                                          .call = call_function,
                                          .begin_events = begin_events,
                                          .check = check,
                                          .defaults = defaults,
                                          .start_test = start_test,
                                          .step_test = step_test};
    return rw_host_init(&host->shared, engine, "lua");
}

static void teardown(rw_engine *engine, void *state) {
    rw_lua_host *host = state;
    (void)engine;
    rw_lua_close(host);
    rw_buffer_free(&host->text);
    rw_host_free(&host->shared);
}

const rw_plugin rw_lua_plugin = {"lua", sizeof(rw_lua_host), setup, teardown};
