#include "engine/languages.h"

#include "core/base/spelling.h"
#include "core/scene/scripts.h"
#include "engine/profile/profile.h"
#include "engine/state.h"

enum {
    FIRST_NOTICES = 1024, /* enough that an ordinary frame never allocates */
};

bool rw_language_runs(const rw_language *language, const char *path) {
    for (const char *const *extension = language->extensions; *extension; extension++) {
        if (rw_ends_with(path, *extension))
            return true;
    }
    return false;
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
        rw_map_get(&engine->scripts_without_language, path, strlen(path)))
        return;
    const char *key = rw_arena_string(&engine->texts, path);
    if (key)
        rw_map_put(rw_engine_allocator(engine), &engine->scripts_without_language, key, strlen(key),
                   0);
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

static size_t script_count(const rw_engine *engine, rw_node node) {
    const rw_scripts *scripts = rw_node_get(engine->world, node, engine->library->script);
    return scripts ? scripts->sources.count : 0;
}

static rw_answer call_one(rw_engine *engine, rw_script_call *call, size_t index) {
    rw_component script = engine->library->script;
    const rw_scripts *scripts = rw_node_get(engine->world, call->node, script);
    if (index >= script_count(engine, call->node) || !rw_scripts_enabled(scripts, index) ||
        !rw_node_enabled(engine->world, call->node, script))
        return RW_ANSWER_NONE;
    const rw_language *language = language_of(engine, rw_scripts_source(scripts, index));
    uint32_t caller = engine->profile.script;
    rw_answer answer = language ? language->call(language->user, call, index) : RW_ANSWER_NONE;
    rw_profile_switch(engine, caller);
    return answer;
}

rw_answer rw_script_call_one(rw_engine *engine, rw_script_call *call, size_t index) {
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

static rw_answer call_first(rw_engine *engine, rw_script_call *call) {
    rw_answer best = RW_ANSWER_NONE;
    for (size_t i = 0; best != RW_ANSWER_GIVEN && i < script_count(engine, call->node); i++) {
        rw_answer answer = call_one(engine, call, i);
        best = answer > best ? answer : best;
    }
    return best;
}

bool rw_languages_call(rw_engine *engine, rw_node node, const char *function, rw_node argument) {
    rw_arena arena = {.allocator = rw_engine_allocator(engine)};
    rw_value given = {.kind = RW_VALUE_NODE, .node = argument};
    rw_value arguments = {.kind = RW_VALUE_ARRAY};
    rw_value_append(&arguments, NULL, &given);
    rw_script_call call = {node, function, &arguments, &arena, NULL};
    rw_answer answer = call_first(engine, &call);
    rw_arena_free(&arena);
    return answer != RW_ANSWER_NONE;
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
    bool goes_on = diagnostics->errors == 0 && engine->test->step_test(engine->test->user);
    rw_profile_switch(engine, 0);
    rw_languages_settle(engine);
    if (!goes_on || diagnostics->errors > 0) {
        engine->test = NULL;
        rw_engine_quit(engine, 0);
    }
}
