/* AngelScript's part in a reload: every instance of the saved file gets a new body. */
#include "script/angelscript/instances.h"

static bool renew_file(void *user, rw_script_file *file, bool has_changed) {
    rw_as_host *host = user;
    (void)has_changed; /* no file has users, since each compiles what it includes */
    rw_as_code *code = rw_as_code_create(host, file);
    file->old_code = file->code;
    file->code = code;
    host->guard.on_trial = code;
    host->guard.trial_has_failed = false;
    if (code)
        rw_as_code_compile(host, code);
    return code && code->module;
}

static bool renew_instance(void *user, rw_instance *instance) {
    rw_as_host *host = user;
    instance->old_object = instance->object;
    instance->object = NULL;
    const rw_as_body *body = rw_as_instance_build(host, instance);
    if (body && instance->old_object)
        rw_as_carry_params(host, instance->old_object, body);
    return body && !host->guard.trial_has_failed;
}

static bool run_ready(void *user, rw_instance *instance, bool is_reloaded) {
    rw_as_host *host = user;
    rw_as_value argument = {.kind = RW_AS_IS_BOOL, .boolean = is_reloaded};
    rw_as_run_hook(host, instance->object, RW_ON_READY, &argument, 1);
    return !host->guard.trial_has_failed;
}

static void resolve_instance(void *host, rw_instance *instance, bool keeps_new) {
    rw_as_body_end(host, keeps_new ? instance->old_object : instance->object);
    if (!keeps_new)
        instance->object = instance->old_object;
    instance->old_object = NULL;
}

static void resolve_file(void *user, rw_script_file *file, bool keeps_new) {
    rw_as_host *host = user;
    rw_as_code *dropped = keeps_new ? file->old_code : file->code;
    file->code = keeps_new ? file->code : file->old_code;
    file->old_code = NULL;
    host->guard.on_trial = NULL;
    rw_as_begin_cleanup(host);
    rw_as_code_release(host, dropped);
    rw_as_end_cleanup(host);
}

static void conclude(void *user, rw_script_file *changed, bool has_succeeded) {
    (void)changed, (void)has_succeeded;
    ((rw_as_host *)user)->guard.next_collection = 0;
}

const rw_reloader rw_as_reloader = {.renew_file = renew_file,
                                    .renew_instance = renew_instance,
                                    .run_ready = run_ready,
                                    .resolve_instance = resolve_instance,
                                    .resolve_file = resolve_file,
                                    .conclude = conclude};
