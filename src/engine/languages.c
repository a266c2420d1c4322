#include "engine/languages.h"

#include "core/base/spelling.h"
#include "core/scene/scripts.h"
#include "engine/operations/glue.h"
#include "engine/profile/profile.h"
#include "engine/state.h"
#include "rowan/scripts.h"

enum {
    FIRST_NOTICES = 1024, /* enough that an ordinary frame never allocates */
};

bool rw_language_runs(const rw_language *language, const char *path) {
    return rw_is_among(path, language->extensions, rw_ends_with);
}

static rw_language *language_of(const rw_engine *engine, const char *path) {
    for (uint32_t i = 0; i < engine->languages.count; i++) {
        if (rw_language_runs(engine->languages.items[i], path))
            return engine->languages.items[i];
    }
    return NULL;
}

static void notify(rw_engine *engine, rw_node node, rw_notice_kind kind) {
    for (uint32_t i = 0; i < engine->languages.count; i++) {
        rw_language *language = engine->languages.items[i];
        if (!rw_array_push(rw_engine_allocator(engine), &language->notices,
                           (rw_notice){node, kind}))
            rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                      "out of memory for the scripts of node '%s'",
                      rw_node_name(engine->world, node));
    }
}

static void report_once_if_without_language(rw_engine *engine, const char *path) {
    if (language_of(engine, path) ||
        !rw_map_is_first(&engine->texts, &engine->scripts_without_language, path))
        return;
    rw_report(rw_engine_diagnostics(engine), RW_ERROR,
              rw_library_asset_origin(engine->library, path),
              "cannot run the script '%s': no script language reads files of that kind", path);
}

static void on_change(rw_world *world, rw_node node, void *data, void *user) {
    rw_engine *engine = user;
    const rw_scripts *scripts = data;
    (void)world;
    for (size_t i = 0; engine->checks_scripts && i < scripts->sources.count; i++)
        report_once_if_without_language(engine, rw_scripts_source(scripts, i));
    notify(engine, node, RW_NOTICE_CHANGED);
}

/* One that takes part is about to be activated, which says the same. */
static void on_attach(rw_world *world, rw_node node, void *data, void *user) {
    (void)data;
    if (!rw_node_takes_part(world, node))
        notify(user, node, RW_NOTICE_CHANGED);
}

static void on_deactivate(rw_world *world, rw_node node, void *data, void *user) {
    (void)world, (void)data;
    notify(user, node, RW_NOTICE_CHANGED);
}

static void on_detach(rw_world *world, rw_node node, void *data, void *user) {
    (void)world, (void)data;
    notify(user, node, RW_NOTICE_DETACHED);
}

rw_status rw_languages_init(rw_engine *engine) {
    rw_component_def callbacks = {.attach = on_attach,
                                  .change = on_change,
                                  .activate = on_change,
                                  .deactivate = on_deactivate,
                                  .detach = on_detach,
                                  .user = engine};
    return rw_scripts_register(engine->world, &callbacks, NULL);
}

rw_status rw_languages_add(rw_engine *engine, rw_language *language) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    bool added = rw_array_reserve(allocator, &language->notices, FIRST_NOTICES) &&
                 rw_array_push(allocator, &engine->languages, language);
    return added ? RW_OK : RW_NO_MEMORY;
}

void rw_languages_settle(rw_engine *engine) {
    for (bool busy = true; busy;) {
        busy = false;
        for (uint32_t i = 0; i < engine->languages.count; i++) {
            rw_language *language = engine->languages.items[i];
            if (language->notices.count > 0 || language->has_work) {
                language->settle(language->user);
                rw_profile_switch(engine, 0);
                busy = true;
            }
        }
    }
}

void rw_languages_lead(rw_engine *engine, rw_phase phase, double seconds) {
    if (phase != RW_PHASE_UPDATE && phase != RW_PHASE_FIXED_UPDATE && phase != RW_PHASE_LATE_UPDATE)
        return;
    for (uint32_t i = 0; i < engine->languages.count; i++) {
        const rw_language *language = engine->languages.items[i];
        if (language->lead)
            language->lead(language->user, phase, seconds);
    }
    rw_profile_switch(engine, 0);
}

void rw_languages_begin_events(rw_engine *engine) {
    for (uint32_t i = 0; engine->events.current.events.count && i < engine->languages.count; i++) {
        const rw_language *language = engine->languages.items[i];
        if (language->begin_events)
            language->begin_events(language->user);
    }
}

void rw_languages_leave_scene(rw_engine *engine) {
    for (uint32_t i = 0; i < engine->languages.count; i++)
        engine->languages.items[i]->leave_scene(engine->languages.items[i]->user);
    rw_profile_switch(engine, 0);
}

rw_value *rw_languages_params(rw_engine *engine, rw_arena *arena, rw_node node, size_t index) {
    const rw_scripts *scripts = rw_node_get(engine->world, node, engine->library->script);
    rw_language *language = language_of(engine, rw_scripts_source(scripts, index));
    return language ? language->params(language->user, arena, node, index) : NULL;
}

int rw_script_next_enabled(const rw_engine *engine, rw_node node, int index) {
    const rw_scripts *scripts = rw_node_get(engine->world, node, engine->library->script);
    for (; scripts && (size_t)index < scripts->sources.count; index++) {
        if (rw_scripts_enabled(scripts, (size_t)index))
            return rw_node_enabled(engine->world, node, engine->library->script) ? index : -1;
    }
    return -1;
}

static rw_answer call_one(rw_engine *engine, rw_script_request *call, size_t index) {
    const rw_language *language = language_of(engine, rw_script_path(engine, call->node, index));
    uint32_t caller = engine->profile.script;
    rw_answer answer = language ? language->call(language->user, call, index) : RW_ANSWER_NONE;
    rw_profile_switch(engine, caller);
    return answer;
}

rw_answer rw_script_ask(rw_engine *engine, rw_script_request *call, size_t index) {
    engine->calls_across_languages++;
    rw_answer answer = call_one(engine, call, index);
    engine->calls_across_languages--;
    return answer;
}

const char *rw_why_no_wait(const rw_engine *engine) {
    return engine->calls_across_languages > 0
               ? "wait cannot pass through a call from another language; start a timer here and "
                 "wait in that"
               : "wait works only in a timer's callback or in a test";
}

static rw_answer call_first(rw_engine *engine, rw_script_request *call) {
    rw_answer best = RW_ANSWER_NONE;
    for (int i = 0;
         best != RW_ANSWER_GIVEN && (i = rw_script_next_enabled(engine, call->node, i)) >= 0; i++) {
        rw_answer answer = call_one(engine, call, (size_t)i);
        best = answer > best ? answer : best;
    }
    return best;
}

bool rw_languages_may_run(const rw_engine *engine) {
    for (uint32_t i = 0; i < engine->languages.count; i++) {
        if (engine->languages.items[i]->depth > 0)
            return false;
    }
    return !engine->world->ecs.locks;
}

static rw_status call_with(rw_engine *engine, rw_script_request *call, const rw_value **result) {
    rw_answer answer = call_first(engine, call);
    if (answer == RW_ANSWER_NONE)
        return rw_engine_fail(engine, RW_NOT_FOUND, "no script of the node has a function '%.100s'",
                              call->function);
    if (answer == RW_ANSWER_STOPPED)
        return rw_engine_fail(engine, RW_INVALID, "a fault has stopped a script of the node");
    if (!result || !call->result || call->result->kind == RW_VALUE_NULL)
        return RW_OK;
    *result = rw_value_copy(&engine->call_arena, call->result);
    return *result ? RW_OK : RW_NO_MEMORY;
}

/* What it is given may be an earlier result, which the script's first operation would overwrite. */
rw_status rw_script_call(rw_engine *engine, rw_node node, const char *function,
                         const rw_value *arguments, size_t count, const rw_value **result) {
    if (result)
        *result = NULL;
    if (!rw_node_is_valid(engine->world, node))
        return rw_engine_fail_dead(engine);
    if (!function || (count > 0 && !arguments))
        return rw_engine_fail(engine, RW_INVALID, "the function's name or its arguments are NULL");
    if (!rw_languages_may_run(engine))
        return rw_engine_fail(engine, RW_DENIED,
                              "no script can run within an operation, a query or a callback of a "
                              "component; emit an event or start a timer");
    for (size_t i = 0; i < count; i++) {
        if (rw_engine_check_value(engine, &arguments[i]) != RW_OK)
            return RW_INVALID;
    }
    rw_arena arena = {.allocator = rw_engine_allocator(engine)};
    rw_value list = {.kind = RW_VALUE_ARRAY};
    rw_script_request call = {node, rw_arena_string(&arena, function), &list, &arena, NULL};
    bool is_whole = call.function != NULL;
    for (size_t i = 0; is_whole && i < count; i++)
        is_whole = rw_value_append(&list, NULL, rw_value_copy(&arena, &arguments[i]));
    rw_status status = is_whole ? call_with(engine, &call, result) : RW_NO_MEMORY;
    rw_arena_free(&arena);
    return status;
}

const char *rw_script_path(const rw_engine *engine, rw_node node, size_t index) {
    const rw_scripts *scripts = rw_node_get(engine->world, node, engine->library->script);
    return scripts && index < scripts->sources.count ? rw_scripts_source(scripts, index) : NULL;
}

rw_status rw_script_attach(rw_engine *engine, rw_node node, const char *path,
                           const rw_value *params) {
    if (!rw_node_is_valid(engine->world, node))
        return rw_engine_fail_dead(engine);
    if (!path)
        return rw_engine_fail(engine, RW_INVALID, "a script needs a path");
    if (rw_engine_check_value(engine, params) != RW_OK)
        return RW_INVALID;
    char full[RW_PATH_SIZE];
    rw_status status = rw_library_locate(engine->library, path, full);
    if (status != RW_OK)
        return rw_engine_fail(engine, status, "cannot open the script '%.200s': %s", path,
                              rw_library_failure_text(status));
    rw_arena *arena = &engine->call_arena;
    rw_value entry = {.kind = RW_VALUE_TABLE};
    if (!rw_value_append(&entry, "source", rw_value_new_string(arena, path)) ||
        (params && !rw_value_append(&entry, "params", rw_value_copy(arena, params))))
        return RW_NO_MEMORY;
    return rw_call_append_script(&engine->call, node, &entry);
}

bool rw_is_script_file(const rw_engine *engine, const char *path) {
    return language_of(engine, path) != NULL;
}

void rw_script_check(rw_engine *engine, const char *path) {
    rw_language *language = language_of(engine, path);
    if (language)
        language->check(language->user, path);
    else
        report_once_if_without_language(engine, path);
}

rw_value *rw_script_defaults(rw_engine *engine, rw_arena *arena, const char *path) {
    const char *mark = language_of(engine, path) ? NULL : strrchr(path, '#');
    const char *file = mark ? rw_arena_text(arena, path, (size_t)(mark - path)) : path;
    rw_language *language = file ? language_of(engine, file) : NULL;
    return language ? language->defaults(language->user, arena, file, mark ? mark + 1 : "") : NULL;
}

void rw_engine_start_test(rw_engine *engine, const char *file) {
    engine->test = language_of(engine, file);
    if (!engine->test) {
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){.file = file},
                  "a test is a script, such as a .lua file");
        rw_engine_quit(engine, 1);
        return;
    }
    engine->test->start_test(engine->test->user, file);
    rw_languages_step_test(engine);
}

bool rw_engine_test_is_running(const rw_engine *engine) {
    return engine->test != NULL;
}

void rw_languages_step_test(rw_engine *engine) {
    if (!engine->test)
        return;
    const rw_diagnostics *diagnostics = rw_engine_diagnostics(engine);
    double wait = 0;
    if (diagnostics->errors == 0 && engine->test_due <= engine->time.real_now + RW_TIMER_SLACK) {
        wait = engine->test->resume_test(engine->test->user);
        engine->test_due = engine->time.real_now + wait;
    }
    rw_profile_switch(engine, 0);
    rw_languages_settle(engine);
    if (wait < 0 || diagnostics->errors > 0) {
        engine->test = NULL;
        rw_engine_quit(engine, 0);
    }
}
