#include "authoring/merge/compare.h"
#include "cli/cli.h"

#include <stdio.h>

enum {
    /* Git gives the path; the old file, hash and mode; the same of the new one; and for a file that
     * was renamed, its new path and a note. For one that is not yet merged it gives the path alone.
     */
    GIT_OLD = 1,
    GIT_NEW = 4,
    GIT_OPERANDS = 7,
    GIT_RENAME_OPERANDS = 9,
};

static bool read_side(rw_source *source, const char *path) {
    source->name = path;
    /* Git's shell on Windows hands on the first as the second. */
    bool is_missing = strcmp(path, "/dev/null") == 0 || strcmp(path, "nul") == 0;
    return is_missing ? rw_source_set_text(source, "", 0) == RW_OK : rw_cli_read(source, path);
}

static bool compare(const rw_command_line *line, const char *project, const char *const paths[2],
                    rw_buffer *out) {
    rw_engine *engine = rw_cli_open_quiet_engine(project);
    rw_diagnostics diagnostics = {.reporter = rw_default_reporter(),
                                  .strict = line->engine.world.strict};
    rw_source old = {out->allocator, &diagnostics, .name = ""};
    rw_source new = old;
    bool fine = engine && read_side(&old, paths[0]) && read_side(&new, paths[1]);
    rw_status status = fine ? rw_diff(rw_engine_library(engine), &old, &new, out) : RW_INVALID;
    if (status != RW_OK && status != RW_INVALID)
        rw_report(&diagnostics, RW_ERROR, (rw_location){.file = paths[1]}, "%s",
                  rw_status_text(status));
    rw_source_free(&old);
    rw_source_free(&new);
    rw_engine_destroy(engine);
    return status == RW_OK;
}

/* Git stops at any status but 0. */
static int run_for_git(const rw_command_line *line, rw_buffer *out) {
    char **words = line->operands;
    if (line->operand_count < GIT_OPERANDS) {
        printf("* Unmerged path %s\n", words[0]);
        return RW_EXIT_FINE;
    }
    rw_buffer_format(out, "diff --rowan a/%s b/%s\n", words[0],
                     words[line->operand_count > GIT_OPERANDS ? GIT_OPERANDS : 0]);
    size_t start = out->length;
    if (!compare(line, words[0], (const char *[]){words[GIT_OLD], words[GIT_NEW]}, out))
        rw_buffer_add_text(out, "(it does not parse; 'git diff --no-ext-diff' shows the text)\n");
    else if (out->length == start)
        rw_buffer_add_text(
            out, "(only comments or layout differ; 'git diff --no-ext-diff' shows them)\n");
    return rw_cli_emit(out, "-") ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static int run(const rw_command_line *line) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer out = {.allocator = &allocator};
    if (rw_command_line_option(line, "--git"))
        return run_for_git(line, &out);
    if (line->operand_count != 2)
        return rw_usage_error(line->command, "it needs A B");
    const char *project = rw_command_line_option(line, "--path");
    bool fine = compare(line, project ? project : line->operands[1],
                        (const char *[]){line->operands[0], line->operands[1]}, &out);
    bool differs = out.length > 0;
    return rw_cli_emit(&out, "-") && fine && !differs ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static const rw_option options[] = {
    {"--path", "NAME", "The scene's own path, whose project has the game's components"},
    {"--git", NULL, "Take the arguments that git gives a diff driver"},
    {0},
};

const rw_cli_command rw_diff_command = {"diff",
                                        "A B",
                                        1,
                                        GIT_RENAME_OPERANDS,
                                        "Compare two scenes by node and property",
                                        .options = options,
                                        .run = run};
