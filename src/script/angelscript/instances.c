#include "core/scene/library.h"
#include "core/scene/scripts.h"
#include "script/angelscript/host.h"

#include <stdio.h>

enum {
    /* New scripts that make each other this many times within one frame are timed as one call. */
    ORDINARY_ROUNDS = 100,
};

static void report_lack_of_memory(rw_as_host *host, rw_node node) {
    rw_as_tell(host, NULL, RW_ERROR, (rw_location){0}, "out of memory for the scripts of node '%s'",
               rw_node_name(host->world, node));
}

rw_as_record *rw_as_record_of(rw_as_host *host, rw_node node) {
    if (!rw_node_is_valid(host->world, node) ||
        !rw_array_reserve(host->allocator, &host->records, node.index + 1))
        return NULL;
    while (host->records.count <= node.index)
        host->records.items[host->records.count++] = (rw_as_record){0};
    rw_as_record *record = &host->records.items[node.index];
    if (record->generation != node.generation) {
        for (rw_as_instance *left = record->instances; left; left = left->next) {
            left->is_unlinked = true;
            rw_as_instance_finish(host, left);
        }
        rw_as_release(record->state);
        *record = (rw_as_record){.generation = node.generation};
    }
    return record;
}

rw_as_instance *rw_as_instances_of(const rw_as_host *host, rw_node node) {
    const rw_as_record *record =
        node.index < host->records.count ? &host->records.items[node.index] : NULL;
    return record && record->generation == node.generation ? record->instances : NULL;
}

rw_as_instance *rw_as_instance_at(const rw_as_host *host, rw_node node, size_t index) {
    rw_as_instance *instance = rw_as_instances_of(host, node);
    while (instance && instance->index != index)
        instance = instance->next;
    return instance;
}

/* Bodies */

void rw_as_body_end(rw_as_host *host, rw_as_body *body) {
    if (!body || body->is_over)
        return;
    body->is_over = true;
    body->next_over = host->chores.over;
    host->chores.over = body;
    if (body->instance && body->instance->body == body) {
        body->instance->body = NULL;
        body->instance->is_stopped = true;
    }
}

void rw_as_file_stop(rw_as_host *host, rw_as_file *file) {
    file->is_stopped = true;
    for (uint32_t i = 0; i < file->instances.count; i++) {
        rw_as_body_end(host, file->instances.items[i]->body);
        file->instances.items[i]->is_stopped = true;
    }
}

static void fail_with_problem(rw_as_host *host, rw_as_body *body) {
    rw_as_fault fault = {0};
    snprintf(fault.message, sizeof fault.message, "%s", host->problem);
    rw_as_fail(host, body, &fault, false);
}

/* The library has one set of globals for each module, so a script of plain functions is compiled
 * again for each node. Objects of a class share theirs. */
static bool set_globals(rw_as_host *host, rw_as_body *body) {
    rw_as_code *code = body->code;
    bool is_shared = body->type || !code->has_variables;
    body->module =
        is_shared ? code->module
                  : rw_as_module_build(host->machine, code->sections.items, code->sections.count);
    if (!body->module) {
        rw_as_refuse_memory(host);
        fail_with_problem(host, body);
        return false;
    }
    if (is_shared && code->has_started)
        return true;
    code->has_started |= is_shared;
    if (rw_as_run(host, body, &(rw_as_job){.module = body->module}, false))
        return true;
    code->has_failed |= is_shared;
    return false;
}

static void keep_object(void *user, rw_as_place result) {
    rw_as_body *body = user;
    body->object = RW_AS_AT(rw_as_object *, result.address);
    rw_as_object_retain(body->object);
}

static bool construct(rw_as_host *host, rw_as_body *body, const char *class_name) {
    if (!rw_as_choose_class(host, body->code, class_name, &body->type)) {
        fail_with_problem(host, body);
        return false;
    }
    if (body->code->has_failed || !set_globals(host, body))
        return false;
    rw_as_find_hooks(host, body->code, body->module, body->type, &body->hooks);
    body->code->file->hooks_present |= body->hooks.present;
    if (!body->type)
        return true;
    rw_as_job job = {
        .function = rw_as_class_factory(body->type), .take = keep_object, .user = body};
    return rw_as_run(host, body, &job, false);
}

rw_as_body *rw_as_body_make(rw_as_host *host, rw_as_code *code, rw_as_instance *instance,
                            const char *class_name) {
    rw_node node = instance ? instance->node : rw_world_root(host->world);
    rw_as_body *body = rw_alloc(host->allocator, sizeof *body);
    if (!body) {
        report_lack_of_memory(host, node);
        return NULL;
    }
    *body = (rw_as_body){.code = code, .instance = instance, .node = node};
    code->users++;
    if (!construct(host, body, class_name) || body->is_over) {
        rw_as_body_end(host, body);
        return NULL;
    }
    if (rw_engine_settings(host->engine)->hot_reload)
        rw_as_note_defaults(host, body);
    return body;
}

/* It counts as stopped meanwhile, in case its constructor leads to a call back to it. */
bool rw_as_instance_load(rw_as_host *host, rw_as_instance *instance) {
    if (instance->body || instance->is_stopped || instance->has_ended)
        return instance->body != NULL;
    instance->is_stopped = true;
    rw_as_code *code = instance->file->is_stopped ? NULL : rw_as_file_code(host, instance->file);
    instance->body = code ? rw_as_body_make(host, code, instance, instance->class_name) : NULL;
    instance->is_stopped = !instance->body;
    instance->has_new_params = false;
    return instance->body && rw_as_apply_params(host, instance->body);
}

void rw_as_instance_finish(rw_as_host *host, rw_as_instance *instance) {
    bool says_farewell = instance->was_ready && rw_node_is_valid(host->world, instance->node);
    instance->was_ready = false;
    instance->has_ended = true;
    instance->file->has_ended_instances = true;
    if (says_farewell && instance->body)
        rw_as_run_hook(host, instance->body, RW_AS_ON_DESTROY, NULL, 0);
    rw_as_body_end(host, instance->body);
}

/* Notices */

static void queue_instance(rw_as_host *host, rw_as_instance *instance) {
    if (instance->is_queued)
        return;
    instance->is_queued = rw_array_push(host->allocator, &host->chores.queued, instance);
    host->language.has_work = true;
    if (!instance->is_queued)
        report_lack_of_memory(host, instance->node);
}

static rw_as_instance *create(rw_as_host *host, rw_node node, const rw_scripts *scripts,
                              uint32_t index) {
    rw_as_file *file = rw_as_file_get(host, rw_scripts_source(scripts, index), false);
    const char *class_name = rw_scripts_class(scripts, index);
    size_t name_size = strlen(class_name) + 1;
    rw_as_instance *instance =
        file ? rw_alloc(host->allocator, sizeof *instance + name_size) : NULL;
    if (!instance || !rw_array_push(host->allocator, &file->instances, instance)) {
        rw_free(host->allocator, instance);
        if (file)
            report_lack_of_memory(host, node);
        return NULL;
    }
    *instance = (rw_as_instance){.node = node, .file = file, .index = index};
    memcpy(instance->class_name, class_name, name_size);
    host->language.is_idle = false;
    return instance;
}

static bool is_still_there(const rw_as_instance *instance, const rw_scripts *scripts) {
    return scripts && instance->index < scripts->sources.count &&
           strcmp(instance->file->path, rw_scripts_source(scripts, instance->index)) == 0 &&
           strcmp(instance->class_name, rw_scripts_class(scripts, instance->index)) == 0;
}

static void drop_departed(rw_as_host *host, rw_node node, const rw_scripts *scripts) {
    if (!rw_as_instances_of(host, node))
        return;
    for (rw_as_instance **link = &host->records.items[node.index].instances; *link;) {
        rw_as_instance *instance = *link;
        if (is_still_there(instance, scripts)) {
            link = &instance->next;
            continue;
        }
        *link = instance->next;
        instance->is_unlinked = instance->has_ended = true;
        queue_instance(host, instance);
    }
}

static void refresh(rw_as_host *host, rw_as_instance *instance, const rw_scripts *scripts) {
    const char *params = ((const char *const *)scripts->params.items)[instance->index];
    uint64_t hash = *params ? rw_interned_header(params)->hash + (uint64_t)1 : 0;
    instance->has_new_params |= hash != instance->params_hash;
    instance->params_hash = hash;
    bool was_active = instance->is_active;
    instance->is_active =
        rw_node_takes_part(host->world, instance->node) &&
        rw_scripts_enabled(scripts, instance->index) &&
        rw_node_enabled(host->world, instance->node, rw_engine_library(host->engine)->script);
    host->tasks.has_new_holds |= instance->body && instance->is_active != was_active;
    if (instance->has_new_params || (instance->is_active && !instance->was_ready))
        queue_instance(host, instance);
}

static void match(rw_as_host *host, rw_node node, const rw_scripts *scripts, uint32_t index) {
    rw_as_record *record = rw_as_record_of(host, node);
    if (!record) {
        report_lack_of_memory(host, node);
        return;
    }
    rw_as_instance **link = &record->instances;
    while (*link && (*link)->index < index)
        link = &(*link)->next;
    if (!*link || (*link)->index != index) {
        rw_as_instance *instance = create(host, node, scripts, index);
        if (!instance)
            return;
        instance->next = *link;
        *link = instance;
    }
    refresh(host, *link, scripts);
}

void rw_as_read_notices(rw_as_host *host) {
    rw_language *language = &host->language;
    rw_component component = rw_engine_library(host->engine)->script;
    for (uint32_t i = 0; i < language->notices.count; i++) {
        rw_notice notice = language->notices.items[i];
        const rw_scripts *scripts = notice.kind == RW_NOTICE_DETACHED
                                        ? NULL
                                        : rw_node_get(host->world, notice.node, component);
        drop_departed(host, notice.node, scripts);
        for (uint32_t index = 0; scripts && index < scripts->sources.count; index++) {
            if (rw_language_runs(language, rw_scripts_source(scripts, index)))
                match(host, notice.node, scripts, index);
        }
    }
    language->notices.count = 0;
}

/* Chores */

static bool is_runaway(rw_as_host *host) {
    rw_as_chores *chores = &host->chores;
    const rw_engine_options *options = rw_engine_settings(host->engine);
    uint64_t frame = rw_engine_time(host->engine)->frame;
    chores->rounds = chores->frame == frame ? chores->rounds + 1 : 0;
    chores->frame = frame;
    if (chores->rounds == ORDINARY_ROUNDS)
        chores->rounds_started = rw_engine_work_clock(host->engine);
    return chores->rounds > ORDINARY_ROUNDS &&
           rw_engine_work_clock(host->engine) - chores->rounds_started > options->script_seconds;
}

static void stop_runaway(rw_as_host *host, rw_as_body *body) {
    rw_as_fault fault = {0};
    if (body->hooks.functions[RW_AS_ON_READY])
        rw_as_function_locate(body->hooks.functions[RW_AS_ON_READY], &fault);
    snprintf(fault.message, sizeof fault.message,
             "new scripts have spawned each other for more than %g s within one frame",
             rw_engine_settings(host->engine)->script_seconds);
    rw_as_fail(host, body, &fault, true);
}

static void prepare(rw_as_host *host, rw_as_instance *instance) {
    if (instance->has_ended) {
        rw_as_instance_finish(host, instance);
    } else if (instance->body && instance->has_new_params) {
        instance->has_new_params = false;
        rw_as_apply_params(host, instance->body);
    } else if (instance->is_active) {
        rw_as_instance_load(host, instance);
    }
}

static void make_ready(rw_as_host *host, rw_as_instance *instance) {
    if (!instance->body || !instance->is_active || instance->has_ended || instance->was_ready)
        return;
    instance->was_ready = true;
    instance->listener = rw_events_new_listener(host->engine);
    instance->ready_frame = rw_engine_time(host->engine)->frame;
    rw_as_run_hook(host, instance->body, RW_AS_ON_READY, NULL, 0);
}

/* Every body of a round exists before any of them is ready. */
static void do_round(rw_as_host *host, uint32_t count) {
    rw_as_chores *chores = &host->chores;
    bool must_stop = is_runaway(host);
    for (uint32_t i = 0; i < count; i++) {
        chores->queued.items[i]->is_queued = false;
        prepare(host, chores->queued.items[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        rw_as_read_notices(host);
        rw_as_instance *instance = chores->queued.items[i];
        if (must_stop && instance->body && !instance->was_ready)
            stop_runaway(host, instance->body);
        make_ready(host, instance);
    }
    chores->queued.count -= count;
    memmove(chores->queued.items, chores->queued.items + count,
            chores->queued.count * sizeof *chores->queued.items);
}

void rw_as_settle(rw_as_host *host) {
    rw_as_read_notices(host);
    if (host->chores.queued.count > 0)
        do_round(host, host->chores.queued.count);
    rw_as_hold_timers(host);
    host->language.has_work = host->chores.queued.count > 0;
}

static void free_ended_instances(rw_as_host *host, rw_as_file *file) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < file->instances.count; i++) {
        rw_as_instance *instance = file->instances.items[i];
        if (instance->is_unlinked && !instance->body && !instance->is_queued)
            rw_free(host->allocator, instance);
        else
            file->instances.items[kept++] = instance;
    }
    file->instances.count = kept;
    file->has_ended_instances = false;
}

void rw_as_tidy(rw_as_host *host) {
    if (host->chores.over || host->tasks.has_ended_tasks) {
        rw_as_begin_cleanup(host);
        rw_as_body *over = host->chores.over;
        host->chores.over = NULL;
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
    for (uint32_t i = 0; i < host->files.count; i++) {
        if (host->files.items[i]->has_ended_instances)
            free_ended_instances(host, host->files.items[i]);
    }
}
