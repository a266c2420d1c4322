#include "script/lua/plugin.h"

#include "engine/events.h"
#include "engine/operations/table.h"
#include "engine/touches.h"
#include "rowan/extend/engine.h"
#include "script/lua/host.h"

/* A saved file is reloaded at the second look, once it has held still. */
static const double seconds_between_polls = 0.05;

static bool enter(rw_lua_host *host, const char *entry, double number) {
    return host->state && rw_lua_enter(host, entry, 1, &number);
}

static void settle(void *user) {
    rw_lua_host *host = user;
    if (rw_lua_open(host))
        enter(host, "settle", 0);
    host->language.notices.count = 0;
    host->language.has_work = false;
}

static void leave_scene(void *host) {
    enter(host, "leave_scene", 0);
}

static void begin_events(void *host) {
    enter(host, "begin_events", 0);
}

static rw_value *live_params(void *user, rw_arena *arena, rw_node node, size_t index) {
    rw_lua_host *host = user;
    double arguments[] = {node.index, (double)index};
    if (!host->state || !rw_lua_enter(host, "give_params", 2, arguments))
        return NULL;
    return rw_value_copy(arena, rw_api_call(host->engine)->result.value);
}

static rw_answer call_function(void *user, rw_script_request *call, size_t index) {
    rw_lua_host *host = user;
    if (!rw_lua_open(host))
        return RW_ANSWER_STOPPED;
    rw_script_request *outer = host->incoming;
    host->incoming = call;
    double place[] = {call->node.index, (double)index};
    bool has_run = rw_lua_enter(host, "answer_call", 2, place);
    host->incoming = outer;
    if (has_run) {
        const rw_value *result = rw_api_call(host->engine)->result.value;
        call->result = result ? rw_value_copy(call->arena, result) : NULL;
        return RW_ANSWER_GIVEN;
    }
    return rw_lua_enter(host, "is_stopped", 2, place) ? RW_ANSWER_STOPPED : RW_ANSWER_NONE;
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

static void reload(rw_engine *engine, double seconds, void *user) {
    rw_lua_host *host = user;
    const rw_engine_options *options = rw_engine_settings(engine);
    double now = options->clock(options->user);
    if (now < host->next_poll)
        return;
    host->next_poll = now + seconds_between_polls;
    enter(host, "reload", seconds);
}

static void update(rw_engine *engine, double seconds, void *host) {
    (void)engine;
    enter(host, "update", seconds);
}

static void fixed_update(rw_engine *engine, double seconds, void *host) {
    (void)engine;
    enter(host, "fixed_update", seconds);
}

static void late_update(rw_engine *engine, double seconds, void *host) {
    (void)engine;
    enter(host, "late_update", seconds);
}

static void deliver_events(rw_engine *engine, double seconds, void *host) {
    uint32_t count;
    rw_events_current(engine, &count);
    if (count > 0)
        enter(host, "deliver_events", seconds);
}

static void deliver_touches(rw_engine *engine, double seconds, void *host) {
    if (rw_touch_at(engine, 0))
        enter(host, "deliver_touches", seconds);
}

static void destroy(rw_engine *engine, double seconds, void *host) {
    deliver_touches(engine, seconds, host);
    enter(host, "destroy", seconds);
}

static rw_status setup(rw_engine *engine, void *state) {
    static const char *const extensions[] = {".lua", ".luau", NULL};
    static const rw_system_def systems[] = {
        {.name = "lua", .phase = RW_PHASE_UPDATE, .run = update},
        {.name = "lua", .phase = RW_PHASE_FIXED_UPDATE, .run = fixed_update},
        {.name = "lua", .phase = RW_PHASE_TOUCHES, .run = deliver_touches},
        {.name = "lua", .phase = RW_PHASE_LATE_UPDATE, .run = late_update},
        {.name = "lua", .phase = RW_PHASE_EVENTS, .run = deliver_events},
        {.name = "lua", .phase = RW_PHASE_DESTROY, .run = destroy},
        {.name = "lua reload", .phase = RW_PHASE_INPUT, .run = reload},
    };
    rw_lua_host *host = state;
    host->engine = engine;
    host->text.allocator = rw_engine_allocator(engine);
    host->timers = (rw_schedule){rw_engine_time(engine), rw_engine_world(engine),
                                 .allocator = rw_engine_allocator(engine)};
    host->language = (rw_language){.extensions = extensions,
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
    rw_status status = rw_languages_add(engine, &host->language);
    for (size_t i = 0; i < RW_COUNT(systems) && status == RW_OK; i++) {
        rw_system_def system = systems[i];
        system.user = host;
        system.when_paused = true;
        if (system.run != reload || rw_engine_settings(engine)->hot_reload)
            status = rw_engine_add_system(engine, &system);
    }
    return status;
}

static void teardown(rw_engine *engine, void *state) {
    rw_lua_host *host = state;
    rw_lua_close(host);
    rw_buffer_free(&host->text);
    rw_schedule_free(&host->timers);
    rw_array_free(rw_engine_allocator(engine), &host->language.notices);
}

const rw_plugin rw_lua_plugin = {"lua", sizeof(rw_lua_host), setup, teardown};
