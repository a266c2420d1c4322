/* Hot reload. A saved file, and every file that uses it, runs afresh as one attempt. If any of it
 * fails, the old code stays, and what the attempt made is dropped. */
#include "engine/attempt.h"
#include "script/host/host.h"

/* A saved file is reloaded at the second look, once it has held still. */
static const double seconds_between_polls = 0.05;

/* How an instance stood before the attempt. */
typedef struct saved_instance {
    rw_instance *instance;
    rw_owner tasks;
    uint8_t stage;
    bool is_stopped, was_ready, is_renewed;
} saved_instance;

typedef struct trial {
    rw_script_host *host;
    const rw_reloader *reloader;
    void *user;
    rw_script_file *changed;
    rw_script_file_list files; /* in the order in which they were first wanted */
    RW_ARRAY(saved_instance) saved;
    rw_instance_list loaded; /* for the first time, by the attempt */
    uint64_t last_serial;
} trial;

static void mark_affected(rw_script_file *file) {
    if (file->is_affected || file->is_test)
        return;
    file->is_affected = true;
    for (uint32_t i = 0; i < file->users.count; i++)
        mark_affected(file->users.items[i]);
}

static bool list_group(trial *attempt, const rw_script_group *group) {
    for (uint32_t place = 0; place < group->instances.count; place++) {
        rw_instance *one = group->instances.items[place];
        if (one && (one->stage != RW_INSTANCE_UNLOADED || one->is_stopped) &&
            !rw_array_push(attempt->host->allocator, &attempt->saved,
                           (saved_instance){.instance = one}))
            return false;
    }
    return true;
}

static bool list_affected(trial *attempt) {
    rw_script_host *host = attempt->host;
    bool is_whole = true;
    mark_affected(attempt->changed);
    for (uint32_t i = 0; i < host->files.count; i++) {
        rw_script_file *file = host->files.items[i];
        if (file->is_affected)
            is_whole = is_whole && rw_array_push(host->allocator, &attempt->files, file) &&
                       list_group(attempt, &file->groups[true]) &&
                       list_group(attempt, &file->groups[false]);
        file->is_affected = false;
    }
    return is_whole;
}

/* A file whose last attempt failed goes with this one, which may be what mends it. */
static bool renew_files(trial *attempt) {
    bool is_fine = true;
    for (uint32_t i = 0; i < attempt->files.count; i++) {
        rw_script_file *file = attempt->files.items[i];
        bool has_changed = file == attempt->changed || file->is_rejected;
        file->was_stopped = file->is_stopped;
        file->is_stopped = false;
        if (!attempt->reloader->renew_file(attempt->user, file, has_changed))
            is_fine &= file != attempt->changed;
    }
    for (uint32_t i = 0; is_fine && attempt->reloader->rerun_file && i < attempt->files.count; i++)
        is_fine = attempt->reloader->rerun_file(attempt->user, attempt->files.items[i]);
    return is_fine;
}

static bool renew(trial *attempt, saved_instance *saved) {
    rw_instance *instance = saved->instance;
    if (instance->has_ended)
        return true;
    *saved = (saved_instance){instance,
                              instance->owner,
                              instance->stage,
                              instance->is_stopped,
                              instance->was_ready,
                              .is_renewed = true};
    rw_owner_hand_over(&attempt->host->tasks, &instance->owner, &saved->tasks);
    instance->is_stopped = false;
    instance->stage = RW_INSTANCE_LOADING;
    return attempt->reloader->renew_instance(attempt->user, instance);
}

static bool make_ready(trial *attempt, const saved_instance *saved) {
    rw_instance *instance = saved->instance;
    if (!saved->is_renewed)
        return true;
    rw_host_read_notices(attempt->host);
    instance->stage = RW_INSTANCE_LOADED;
    if (instance->has_ended || !instance->is_active)
        return true;
    instance->stage = RW_INSTANCE_DUE;
    instance->was_ready = true;
    return attempt->reloader->run_ready(attempt->user, instance, saved->was_ready);
}

/* Every new object exists before any of them is ready. */
static bool renew_instances(trial *attempt) {
    bool is_fine = true;
    for (uint32_t i = 0; is_fine && i < attempt->saved.count; i++)
        is_fine = renew(attempt, &attempt->saved.items[i]);
    for (uint32_t i = 0; is_fine && i < attempt->saved.count; i++)
        is_fine = make_ready(attempt, &attempt->saved.items[i]);
    return is_fine;
}

static void resolve_instance(trial *attempt, saved_instance *saved, bool keeps_new) {
    rw_script_host *host = attempt->host;
    rw_instance *instance = saved->instance;
    if (keeps_new) {
        rw_owner_release(&host->tasks, &saved->tasks);
    } else {
        rw_owner_hand_over(&host->tasks, &saved->tasks, &instance->owner);
        instance->stage = saved->stage;
        instance->is_stopped = saved->is_stopped;
        instance->was_ready = saved->was_ready;
    }
    attempt->reloader->resolve_instance(attempt->user, instance, keeps_new);
    rw_instance_mark(host, instance);
    rw_instance_refresh(host, instance);
}

/* A script that a failed attempt has attached to an older node stays on it, and so starts over. */
static void drop_what_was_made(trial *attempt) {
    rw_script_host *host = attempt->host;
    rw_tasks_cancel_since(&host->tasks, attempt->last_serial);
    for (uint32_t i = 0; i < attempt->loaded.count; i++) {
        rw_instance *instance = attempt->loaded.items[i];
        instance->is_stopped = false;
        rw_instance_unload(host, instance);
        rw_instance_note_chore(host, instance, RW_CHORE_LOAD);
    }
}

static void resolve(trial *attempt, bool keeps_new) {
    if (!keeps_new)
        drop_what_was_made(attempt);
    for (uint32_t i = 0; i < attempt->saved.count; i++) {
        if (attempt->saved.items[i].is_renewed)
            resolve_instance(attempt, &attempt->saved.items[i], keeps_new);
    }
    for (uint32_t i = 0; i < attempt->files.count; i++) {
        rw_script_file *file = attempt->files.items[i];
        file->is_rejected = !keeps_new && (file->is_rejected || file == attempt->changed);
        if (!keeps_new)
            file->is_stopped = file->was_stopped;
        attempt->reloader->resolve_file(attempt->user, file, keeps_new);
    }
}

static void run_trial(trial *attempt) {
    rw_script_host *host = attempt->host;
    rw_attempt effects;
    rw_attempt_begin(host->engine, &effects);
    host->loaded_on_trial = &attempt->loaded;
    bool is_fine = renew_files(attempt) && renew_instances(attempt);
    host->loaded_on_trial = NULL;
    resolve(attempt, is_fine);
    rw_attempt_end(host->engine, &effects, !is_fine);
    if (is_fine)
        rw_host_forget_reports(host);
    attempt->reloader->conclude(attempt->user, attempt->changed, is_fine);
}

static void try_file(rw_script_host *host, rw_script_file *file) {
    trial attempt = {host, host->reloader, host->language.user, file,
                     .last_serial = host->tasks.last_serial};
    rw_host_read_notices(host);
    if (list_affected(&attempt))
        run_trial(&attempt);
    else
        rw_report(rw_engine_diagnostics(host->engine), RW_ERROR, (rw_location){.file = file->shown},
                  "out of memory for a reload");
    rw_array_free(host->allocator, &attempt.files);
    rw_array_free(host->allocator, &attempt.saved);
    rw_array_free(host->allocator, &attempt.loaded);
}

/* Only once two polls have seen the same new version, and so never half written. */
static bool has_changed(const rw_script_host *host, rw_script_file *file) {
    bool has_settled = false;
    for (uint32_t i = 0; i < file->inputs.count; i++) {
        rw_script_input *input = &file->inputs.items[i];
        uint64_t version = rw_host_version(host, file, input->path);
        has_settled |= version != 0 && version != input->version && version == input->seen_version;
        input->seen_version = version;
    }
    return has_settled;
}

void rw_host_reload(rw_script_host *host) {
    double now = rw_engine_clock(host->engine);
    if (now < host->next_poll)
        return;
    host->next_poll = now + seconds_between_polls;
    for (uint32_t i = 0; i < host->files.count; i++) {
        rw_script_file *file = host->files.items[i];
        if (!file->is_test && has_changed(host, file))
            try_file(host, file);
    }
}
