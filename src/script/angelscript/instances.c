#include "script/angelscript/instances.h"

#include <stdio.h>

rw_as_record *rw_as_record_of(rw_as_host *host, rw_node node) {
    if (!rw_node_is_valid(host->world, node) ||
        !rw_array_reserve(host->allocator, &host->records, node.index + 1))
        return NULL;
    while (host->records.count <= node.index)
        host->records.items[host->records.count++] = (rw_as_record){0};
    rw_as_record *record = &host->records.items[node.index];
    if (record->generation != node.generation) {
        rw_as_release(record->state);
        *record = (rw_as_record){.generation = node.generation};
    }
    return record;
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
    body->code->file->hooks |= body->hooks.present;
    if (!body->type)
        return true;
    rw_as_job job = {
        .function = rw_as_class_factory(body->type), .take = keep_object, .user = body};
    return rw_as_run(host, body, &job, false);
}

rw_as_body *rw_as_body_make(rw_as_host *host, rw_as_code *code, rw_instance *instance,
                            const char *class_name) {
    rw_node node = instance ? instance->owner.node : rw_world_root(host->world);
    rw_as_body *body = rw_alloc(host->allocator, sizeof *body);
    if (!body) {
        rw_instance_report_memory(&host->shared, node);
        return NULL;
    }
    *body = (rw_as_body){.code = code, .instance = instance, .node = node};
    body->own_tasks.is_running = true;
    body->owner = instance ? &instance->owner : &body->own_tasks;
    if (instance)
        instance->object = body;
    code->users++;
    if (!construct(host, body, class_name) || body->is_over) {
        rw_as_body_end(host, body);
        return NULL;
    }
    body->is_built = true;
    if (rw_engine_settings(host->engine)->hot_reload)
        rw_as_note_defaults(host, body);
    return body;
}

rw_as_body *rw_as_instance_build(rw_as_host *host, rw_instance *instance) {
    rw_as_code *code = rw_as_file_code(host, instance->file);
    rw_as_body *body = code ? rw_as_body_make(host, code, instance, instance->class_name) : NULL;
    if (body && rw_as_apply_params(host, body))
        return body;
    rw_instance_stop(&host->shared, instance, false);
    return NULL;
}

rw_as_body *rw_as_instance_load(rw_as_host *host, rw_instance *instance) {
    if (instance->stage == RW_INSTANCE_UNLOADED)
        rw_as_body_end(host, instance->object);
    if (rw_instance_begin_load(&host->shared, instance)) {
        rw_as_instance_build(host, instance);
        rw_instance_end_load(&host->shared, instance);
    }
    rw_as_body *body = instance->object;
    return body && body->is_built ? body : NULL;
}

static void stop_runaway(rw_as_host *host, rw_as_body *body) {
    rw_as_fault fault = {0};
    if (body->hooks.functions[RW_ON_READY])
        rw_as_function_locate(body->hooks.functions[RW_ON_READY], &fault);
    snprintf(fault.message, sizeof fault.message, RW_RUNAWAY_FORMAT,
             rw_engine_settings(host->engine)->script_seconds);
    rw_as_fail(host, body, &fault, true);
}

void rw_as_do_chores(rw_as_host *host, uint32_t floor, bool readies) {
    for (rw_instance *instance; (instance = rw_host_next_chore(&host->shared, floor, readies));) {
        rw_as_body *body = instance->object;
        rw_as_value again = {RW_AS_IS_BOOL, .boolean = instance->chore == RW_CHORE_READY_AGAIN};
        if (instance->chore == RW_CHORE_LOAD)
            rw_as_instance_load(host, instance);
        else if (!body)
            continue;
        else if (instance->chore == RW_CHORE_END)
            rw_as_run_hook(host, body, RW_ON_DESTROY, NULL, 0);
        else if (instance->chore == RW_CHORE_PARAMS)
            rw_as_apply_params(host, body);
        else if (instance->chore == RW_CHORE_RUNAWAY)
            stop_runaway(host, body);
        else
            rw_as_run_hook(host, body, RW_ON_READY, &again, 1);
    }
}
