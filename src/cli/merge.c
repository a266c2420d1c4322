#include "authoring/merge/compare.h"
#include "cli/cli.h"
#include "core/base/files.h"

enum {
    BASE,
    OURS,
    THEIRS,
    SIDES,
};

typedef struct merging {
    const rw_command_line *line;
    const char *name; /* as messages show the result */
    rw_allocator allocator;
    rw_diagnostics diagnostics;
    rw_source sources[SIDES];
    rw_buffer out;
    uint32_t conflicts;
} merging;

/* What git would have done, for files that cannot be merged as scenes. */
static bool merge_by_lines(merging *job) {
    rw_files files = rw_default_files();
    char *bytes[SIDES] = {0};
    rw_span texts[SIDES];
    bool fine = true;
    for (int side = 0; side < SIDES && fine; side++) {
        size_t size = 0;
        fine = rw_file_read(&files, &job->allocator, job->line->operands[side], &bytes[side],
                            &size) == RW_OK &&
               !memchr(bytes[side], 0, size);
        texts[side] = (rw_span){bytes[side], fine ? bytes[side] + size : NULL};
    }
    rw_buffer_clear(&job->out);
    if (fine)
        job->conflicts = rw_merge_lines(texts[BASE], texts[OURS], texts[THEIRS], true, &job->out);
    if (job->conflicts > 0)
        rw_report(&job->diagnostics, RW_ERROR, (rw_location){.file = job->name},
                  "it was merged line by line, and the conflicts have git's markers");
    for (int side = 0; side < SIDES; side++)
        rw_free(&job->allocator, bytes[side]);
    return fine;
}

static bool merge(merging *job, rw_library *library) {
    bool were_read = true;
    for (int side = 0; side < SIDES; side++) {
        job->sources[side] =
            (rw_source){&job->allocator, &job->diagnostics, .name = job->line->operands[side]};
        were_read &= rw_cli_read(&job->sources[side], job->line->operands[side]);
    }
    if (!were_read)
        return false;
    rw_merge_sources sources = {&job->sources[BASE], &job->sources[OURS], &job->sources[THEIRS]};
    rw_status status = rw_merge(library, sources, job->name, &job->out, &job->conflicts);
    if (status == RW_NO_MEMORY)
        rw_report(&job->diagnostics, RW_ERROR, (rw_location){.file = job->name}, "out of memory");
    /* Git has no other merge to fall back on; a person has, and would not want a broken file
     * changed. */
    bool is_for_git = rw_command_line_option(job->line, "--path") != NULL;
    return status == RW_OK ||
           ((status == RW_DENIED || (status == RW_INVALID && is_for_git)) && merge_by_lines(job));
}

static int run(const rw_command_line *line) {
    const char *name = rw_command_line_option(line, "--path");
    merging job = {
        line, name ? name : line->operands[OURS], rw_default_allocator(),
        .diagnostics = {.reporter = rw_default_reporter(), .strict = line->engine.world.strict}};
    job.out.allocator = &job.allocator;
    rw_engine *engine = rw_cli_open_quiet_engine(job.name);
    rw_lock lock = rw_cli_lock_project(job.name);
    bool fine = engine && merge(&job, rw_engine_library(engine)) &&
                rw_cli_emit(&job.out, line->operands[OURS]);
    rw_lock_release(&lock);
    for (int side = 0; side < SIDES; side++)
        rw_source_free(&job.sources[side]);
    rw_buffer_free(&job.out);
    rw_engine_destroy(engine);
    return fine && job.diagnostics.errors == 0 ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static const rw_option options[] = {
    {"--path", "NAME", "The scene's own path, for messages and to find its project"},
    {0},
};

const rw_cli_command rw_merge_command = {"merge",
                                         "BASE OURS THEIRS",
                                         3,
                                         3,
                                         "Merge scenes by node and property, into OURS",
                                         .options = options,
                                         .run = run};
