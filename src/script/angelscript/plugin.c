#include "script/angelscript/plugin.h"

#include "core/scene/scripts.h"
#include "rowan/extend/node_checks.h"
#include "script/angelscript/bindings/bindings.h"
#include "script/angelscript/instances.h"
#include "script/angelscript/tasks.h"

#include <stdio.h>

static void complain(rw_as_host *host, const rw_diagnostic *diagnostic) {
    rw_location place = {diagnostic->file, diagnostic->line, diagnostic->column};
    if (host->guard.compiling)
        rw_as_tell(host, host->guard.compiling, diagnostic->severity, place, "%s",
                   diagnostic->message);
    else if (host->is_broken)
        rw_as_refuse(host, "%s", diagnostic->message);
}

static const char *text_bytes(const rw_as_text *text, size_t *length) {
    *length = rw_as_length(text);
    return rw_as_bytes(text);
}

bool rw_as_open(void *user) {
    rw_as_host *host = user;
    if (host->machine || host->is_broken)
        return !host->is_broken;
    host->is_broken = true;
    host->heap = rw_as_heap_create(rw_engine_settings(host->engine)->script_bytes);
    host->memory = rw_as_heap_allocator(host->heap);
    rw_as_callbacks callbacks = {host,       host->heap, host->problem,   &host->guard.countdown,
                                 rw_as_look, complain,   rw_as_text_make, rw_as_text_release,
                                 text_bytes};
    rw_as_refuse(host, "out of memory");
    host->machine = host->heap ? rw_as_machine_create(&callbacks) : NULL;
    host->is_broken = !host->machine || !rw_as_bind_all(host);
    if (host->is_broken)
        rw_as_tell(host, NULL, RW_ERROR, (rw_location){0}, "AngelScript cannot start: %s",
                   host->problem);
    return !host->is_broken;
}

/* Frees what has ended. No script may be running. */
static void tidy(rw_as_host *host) {
    rw_as_follow_instances(host);
    if (!host->over && !host->tasks.has_ended_calls && !host->shared.tasks.first_ended)
        return;
    rw_as_begin_cleanup(host);
    rw_as_body *over = host->over;
    host->over = NULL;
    rw_as_drop_tasks(host);
    for (rw_as_body *body = over, *next; body; body = next) {
        next = body->next_over;
        rw_as_object_release(body->object);
        if (body->module != body->code->module)
            rw_as_module_discard(body->module);
        rw_as_release(body->defaults);
        rw_as_code_release(host, body->code);
        rw_free(host->allocator, body);
    }
    rw_as_end_cleanup(host);
}

/* The language */

static void settle(void *user) {
    rw_as_host *host = user;
    rw_host_begin_chores(&host->shared);
    rw_as_do_chores(host, 0, true);
}

static void leave_scene(void *user) {
    rw_as_host *host = user;
    settle(host);
    rw_host_tidy(&host->shared, true);
    rw_as_record *root = host->machine ? rw_as_record_of(host, rw_world_root(host->world)) : NULL;
    if (root) {
        rw_as_release(root->state);
        root->state = (rw_as_value){0};
    }
}

static rw_value *live_params(void *host, rw_arena *arena, const rw_instance *instance) {
    return instance->object ? rw_as_params_of(host, instance->object, arena) : NULL;
}

static bool call_function(void *user, rw_script_request *call, rw_instance *instance) {
    rw_as_host *host = user;
    rw_as_value arguments[RW_AS_MAX_ARGUMENTS] = {{0}};
    int count = 0;
    for (const rw_value *given = call->arguments->first; given && count < RW_AS_MAX_ARGUMENTS;
         given = given->next)
        rw_as_import(host, given, &arguments[count++]);
    rw_as_value result;
    bool has_run =
        rw_as_call_instance(host, instance, call->function, arguments, count, &result, NULL);
    call->result = rw_as_export(host, call->arena, result);
    rw_as_release(result);
    while (count > 0)
        rw_as_release(arguments[--count]);
    return has_run;
}

static void check(void *user, const char *path) {
    rw_as_host *host = user;
    rw_as_file_code(host, rw_host_file(&host->shared, path));
}

static void check_classes(const rw_checked_node *node, const void *data, void *user) {
    rw_as_host *host = user;
    const rw_scripts *scripts = data;
    for (size_t i = 0; i < scripts->sources.count; i++) {
        const char *path = rw_scripts_source(scripts, i);
        const char *name = rw_scripts_class(scripts, i);
        if (!rw_language_runs(&host->shared.language, path) || !node->has_file(node, path))
            continue;
        const rw_as_code *code = rw_as_file_code(host, rw_host_file(&host->shared, path));
        rw_as_class *type;
        if (!code || rw_as_choose_class(host, code, name, &type))
            continue;
        char message[RW_PATH_SIZE + RW_AS_MESSAGE_SIZE];
        snprintf(message, sizeof message, "%.1000s: %s", path, host->problem);
        node->report(node, *name ? name : path, message);
    }
}

static bool add_defaults(rw_as_host *host, rw_as_code *code, const char *class_name,
                         rw_arena *arena, rw_value *table) {
    rw_as_body *body = rw_as_body_make(host, code, NULL, class_name);
    if (body)
        rw_as_list_defaults(host, body, arena, table);
    rw_as_body_end(host, body);
    return body != NULL;
}

/* A file that leaves the choice of class to its nodes gives the params of them all. */
static bool gather_defaults(rw_as_host *host, rw_as_code *code, const char *class_name,
                            rw_arena *arena, rw_value *table) {
    rw_as_class *type;
    if (*class_name || rw_as_choose_class(host, code, "", &type))
        return add_defaults(host, code, class_name, arena, table);
    bool is_fine = true;
    for (int i = 0; (type = rw_as_class_at(code->module, i)); i++) {
        if (rw_as_class_factory(type) && rw_as_has_hooks(host, code->module, type))
            is_fine &= add_defaults(host, code, rw_as_class_name(type), arena, table);
    }
    return is_fine;
}

/* The file is compiled afresh, since an editor asks again after each save. */
static rw_value *defaults(void *user, rw_arena *arena, const char *path, const char *class_name) {
    rw_as_host *host = user;
    rw_as_code *code = rw_as_code_create(host, rw_host_file(&host->shared, path));
    rw_value *table = code ? rw_value_new(arena, RW_VALUE_TABLE) : NULL;
    if (!code)
        return NULL;
    rw_as_code_compile(host, code);
    bool is_fine = table && code->module && gather_defaults(host, code, class_name, arena, table);
    rw_as_code_release(host, code);
    tidy(host);
    rw_as_tend_memory(host);
    return is_fine ? table : NULL;
}

static void lead(void *user, rw_phase phase, double seconds) {
    rw_as_host *host = user;
    if (!host->shared.language.is_idle)
        rw_as_run_frame_hook(host, phase, seconds, true);
}

/* Systems */

static void begin_frame(rw_as_host *host) {
    rw_host_tidy(&host->shared, false);
    rw_host_begin_frame(&host->shared);
    tidy(host);
    rw_as_tend_memory(host);
}

static void run_phase(void *user, rw_phase phase, double seconds) {
    rw_as_host *host = user;
    if (!rw_as_open(host))
        return;
    if (phase == RW_PHASE_INPUT)
        begin_frame(host);
    else if (phase == RW_PHASE_TOUCHES)
        rw_as_deliver_touches(host);
    else if (phase == RW_PHASE_EVENTS)
        rw_as_deliver_events(host);
    else if (phase == RW_PHASE_DESTROY)
        rw_as_do_chores(host, rw_host_begin_destroying(&host->shared), false);
    else
        rw_as_run_frame_hook(host, phase, seconds, false);
    if (phase == RW_PHASE_UPDATE)
        rw_as_run_timers(host);
}

static rw_status setup(rw_engine *engine, void *state) {
    static const char *const extensions[] = {".as", NULL};
    rw_as_host *host = state;
    host->engine = engine;
    host->world = rw_engine_world(engine);
    host->allocator = rw_engine_allocator(engine);
    host->arena.allocator = host->allocator;
    host->text.allocator = &host->memory;
    host->memory = *host->allocator;
    host->shared.open = rw_as_open;
    host->shared.params = live_params;
    host->shared.call = call_function;
    host->shared.run_phase = run_phase;
    host->shared.reloader = &rw_as_reloader;
    host->shared.language = (rw_language){.extensions = extensions,
                                          .settle = settle,
                                          .leave_scene = leave_scene,
                                          .lead = lead,
                                          .check = check,
                                          .defaults = defaults,
                                          .start_test = rw_as_start_test,
                                          .resume_test = rw_as_resume_test};
    const rw_node_check classes = {rw_engine_library(engine)->script, check_classes, .user = host};
    rw_status status = rw_host_init(&host->shared, engine, "angelscript");
    /* Timers and subscriptions count toward the limit of memory. */
    rw_tasks_init(&host->shared.tasks, engine, &host->memory);
    return status == RW_OK ? rw_engine_add_node_check(engine, &classes) : status;
}

/* No destructor gets to run a statement, as no `on_destroy` does when the game quits. */
static void end_scripts(rw_as_host *host) {
    host->guard.is_closing = true;
    host->guard.countdown = 0;
    rw_as_body_end(host, host->tasks.test.body);
    rw_tasks_cancel_since(&host->shared.tasks, 0);
    for (uint32_t i = 0; i < host->shared.instances.count; i++)
        rw_as_body_end(host, host->shared.instances.items[i]->object);
    tidy(host);
    for (uint32_t i = 0; i < host->shared.files.count; i++)
        rw_as_code_release(host, host->shared.files.items[i]->code);
    rw_as_machine_destroy(host->machine);
}

static void teardown(rw_engine *engine, void *state) {
    rw_as_host *host = state;
    (void)engine;
    end_scripts(host);
    rw_as_free_tables(host);
    rw_buffer_free(&host->text);
    rw_array_free(&host->memory, &host->nodes_by_id);
    rw_array_free(&host->memory, &host->tasks.calls);
    rw_host_free(&host->shared);
    rw_as_heap_close(host->heap);
    rw_array_free(host->allocator, &host->records);
    rw_arena_free(&host->arena);
}

const rw_plugin rw_angelscript_plugin = {"angelscript", sizeof(rw_as_host), setup, teardown};
