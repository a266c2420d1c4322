/* Checks the project before an export, and the copy of it afterwards. */
#include "authoring/check/check.h"
#include "authoring/export/exporter.h"
#include "core/base/path.h"
#include "platform/process.h"

#include <math.h>
#include <string.h>

#define BRING_ADVICE "(a line '!NAME' in .exportignore brings what was left out)"

/* Warnings were given by the first check. */
static void report_on_copy(void *user, const rw_diagnostic *diagnostic) {
    rw_exporter *job = user;
    if (diagnostic->severity != RW_ERROR)
        return;
    char real[RW_PATH_SIZE];
    const char *file = NULL;
    if (diagnostic->file && job->files->resolve(job->files->user, diagnostic->file, real) == RW_OK)
        file = rw_path_within(rw_export_join(job, job->draft, RW_EXPORTED_PROJECT), real);
    rw_report(&job->diagnostics, RW_ERROR,
              (rw_location){rw_export_join(job, job->root, file ? file : ""), diagnostic->line,
                            diagnostic->column},
              "in the export, %s " BRING_ADVICE, diagnostic->message);
}

static bool check_in_program(rw_exporter *job, const char *path) {
    const char *words[] = {job->program, "--check", "--strict", "--", path, NULL};
    if (!job->diagnostics.strict)
        memmove(&words[2], &words[3], 3 * sizeof *words);
    rw_buffer printed = {.allocator = job->arena.allocator};
    bool fine = rw_process_run(words, false, &printed);
    rw_buffer_free(&printed);
    return fine ||
           rw_export_fail(job, job->options->program, "it does not pass the project with --check");
}

static bool cannot_run_program(const rw_exporter *job) {
    return job->options->program && job->options->target != RW_OWN_TARGET;
}

bool rw_export_check_project(rw_exporter *job, const char *path) {
    if (cannot_run_program(job)) {
        rw_report(
            &job->diagnostics, RW_WARNING, (rw_location){.file = job->options->program},
            "it cannot run here, so nothing is checked; run the exported program with --check");
        return job->diagnostics.errors == 0;
    }
    return job->options->program ? check_in_program(job, path)
                                 : rw_check(path, &job->options->engine) == 0;
}

static bool check_copy_in_program(rw_exporter *job, const char *copy) {
    rw_buffer printed = {.allocator = job->arena.allocator};
    rw_process_result result = rw_process_run_for(
        (const char *[]){job->program, "--check", copy, NULL}, INFINITY, 4096, &printed);
    bool fine = result.ending == RW_PROCESS_EXITED && result.code == 0;
    if (!fine)
        rw_export_fail(job, job->root, "the copy has faults " BRING_ADVICE ":\n%s",
                       rw_buffer_text(&printed));
    rw_buffer_free(&printed);
    return fine;
}

/* Finds what the game names but the export has left out. */
bool rw_export_check_copy(rw_exporter *job) {
    const char *copy = rw_export_join(job, job->draft, RW_EXPORTED_PROJECT);
    if (job->options->program)
        return cannot_run_program(job) || check_copy_in_program(job, copy);
    rw_engine_options options = job->options->engine;
    options.world.reporter = (rw_reporter){report_on_copy, job};
    options.world.strict = false;
    if (job->is_trusted)
        options.trust = RW_TRUST_ALWAYS;
    return rw_check(copy, &options) == 0;
}
