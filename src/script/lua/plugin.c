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

/* What an entry has made the result of the engine's call. */
static rw_value *result_of(const rw_lua_host *host, rw_arena *arena) {
    const rw_value *result = rw_api_call(host->engine)->result.value;
    return result ? rw_value_copy(arena, result) : NULL;
}

static rw_value *live_params(void *host, rw_arena *arena, const rw_instance *instance) {
    return enter(host, "give_params", instance->id) ? result_of(host, arena) : NULL;
}

static bool call_function(void *user, rw_script_request *call, rw_instance *instance) {
    rw_lua_host *host = user;
    rw_script_request *outer = host->incoming;
    host->incoming = call;
    bool has_run = enter(host, "answer_call", instance->id);
    host->incoming = outer;
    call->result = has_run ? result_of(host, call->arena) : NULL;
    return has_run;
}

static bool enter_with_file(rw_lua_host *host, const char *entry, const rw_script_file *file) {
    return file && rw_lua_open(host) && enter(host, entry, file->id);
}

static void check(void *host, const char *path) {
    enter_with_file(host, "check", rw_host_file(host, path));
}

static rw_value *defaults(void *host, rw_arena *arena, const char *path, const char *class_name) {
    (void)class_name;
    return enter_with_file(host, "give_defaults", rw_host_file(host, path)) ? result_of(host, arena)
                                                                            : NULL;
}

static void start_test(void *host, const char *path) {
    enter_with_file(host, "start_test", rw_host_test_file(host, path));
}

static double resume_test(void *user) {
    rw_lua_host *host = user;
    return enter(host, "resume_test", 0) ? rw_api_call(host->engine)->result.number : -1;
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
    host->shared.open = rw_lua_open;
    host->shared.params = live_params;
    host->shared.call = call_function;
    host->shared.run_phase = run_phase;
    host->shared.reloader = &reloader;
    host->shared.language = (rw_language){.extensions = extensions,
                                          .settle = settle,
                                          .leave_scene = leave_scene,
                                          .begin_events = begin_events,
                                          .check = check,
                                          .defaults = defaults,
                                          .start_test = start_test,
                                          .resume_test = resume_test};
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
