/* Hot reload. Every instance of a saved file gets a new body, as one attempt. If any of it fails,
 * the old bodies stay, and what the attempt made is dropped. */
#include "engine/attempt.h"
#include "script/angelscript/host.h"

/* How an instance stood before the attempt. */
typedef struct saved_instance {
    rw_as_instance *instance;
    rw_as_body *body;
    bool is_stopped, was_ready;
} saved_instance;

typedef struct trial {
    rw_as_file *file;
    rw_as_code *old_code;
    bool was_stopped;
    double last_serial;
    RW_ARRAY(saved_instance) saved;
} trial;

static bool renew(rw_as_host *host, trial *attempt, rw_as_instance *instance) {
    saved_instance saved = {instance, instance->body, instance->is_stopped, instance->was_ready};
    if (!rw_array_push(host->allocator, &attempt->saved, saved))
        return false;
    instance->body = NULL;
    instance->is_stopped = false;
    if (!rw_as_instance_load(host, instance))
        return false;
    if (saved.body)
        rw_as_carry_params(host, saved.body, instance->body);
    return true;
}

static bool rerun(rw_as_host *host, trial *attempt) {
    const rw_as_file *file = attempt->file;
    for (uint32_t i = 0, count = file->instances.count; i < count; i++) {
        rw_as_instance *instance = file->instances.items[i];
        bool is_old = instance->body ? instance->body->code != file->code : instance->is_stopped;
        if (is_old && !instance->has_ended && !renew(host, attempt, instance))
            return false;
    }
    for (uint32_t i = 0; i < attempt->saved.count && !host->guard.trial_has_failed; i++) {
        rw_as_instance *instance = attempt->saved.items[i].instance;
        rw_as_value reloaded = {.kind = RW_AS_IS_BOOL, .boolean = instance->was_ready};
        instance->was_ready = instance->is_active && instance->body;
        if (instance->was_ready)
            rw_as_run_hook(host, instance->body, RW_AS_ON_READY, &reloaded, 1);
    }
    return !host->guard.trial_has_failed;
}

static void commit(rw_as_host *host, const trial *attempt) {
    for (uint32_t i = 0; i < attempt->saved.count; i++)
        rw_as_body_end(host, attempt->saved.items[i].body);
    rw_as_forget_reports(host);
}

/* A script that the attempt has attached to an older node stays on it, and so starts over. */
static void roll_back(rw_as_host *host, const trial *attempt) {
    rw_as_file *file = attempt->file;
    rw_as_cancel_since(host, attempt->last_serial);
    for (uint32_t i = 0; i < file->instances.count; i++) {
        rw_as_instance *instance = file->instances.items[i];
        if (instance->body && instance->body->code == file->code) {
            rw_as_body_end(host, instance->body);
            instance->is_stopped = false;
        }
    }
    for (uint32_t i = 0; i < attempt->saved.count; i++) {
        saved_instance saved = attempt->saved.items[i];
        saved.instance->body = saved.body;
        saved.instance->is_stopped = saved.is_stopped;
        saved.instance->was_ready = saved.was_ready;
    }
    file->code = attempt->old_code;
    file->is_stopped = attempt->was_stopped;
}

static void try_file(rw_as_host *host, rw_as_file *file) {
    rw_as_code *code = rw_as_code_create(host, file);
    if (!code)
        return;
    trial attempt = {file, file->code, file->is_stopped, host->tasks.last_serial, {0}};
    rw_attempt effects;
    rw_attempt_begin(host->engine, &effects);
    file->code = code;
    file->is_stopped = false;
    host->guard.on_trial = code;
    host->guard.trial_has_failed = false;
    rw_as_code_compile(host, code);
    bool is_fine = code->module && rerun(host, &attempt);
    host->guard.on_trial = NULL;
    if (is_fine)
        commit(host, &attempt);
    else
        roll_back(host, &attempt);
    rw_attempt_end(host->engine, &effects, !is_fine);
    rw_array_free(host->allocator, &attempt.saved);
    rw_as_begin_cleanup(host);
    rw_as_code_release(host, is_fine ? attempt.old_code : code);
    rw_as_end_cleanup(host);
    host->guard.next_collection = 0;
}

/* Only once two polls have seen the same new version, and so never half written. */
static bool has_changed(rw_as_host *host, rw_as_file *file) {
    bool has_settled = false;
    for (uint32_t i = 0; i < file->inputs.count; i++) {
        rw_as_input *input = &file->inputs.items[i];
        uint64_t version = rw_as_version_on_disk(host, file, input->path);
        has_settled |= version != 0 && version != input->version && version == input->seen_version;
        input->seen_version = version;
    }
    return has_settled;
}

void rw_as_reload(rw_as_host *host) {
    for (uint32_t i = 0; i < host->files.count; i++) {
        rw_as_file *file = host->files.items[i];
        if (!file->is_test && has_changed(host, file))
            try_file(host, file);
    }
}
