#include "authoring/commands/commands.h"
#include "cli/cli.h"
#include "core/base/path.h"

#include <stdio.h>
#include <string.h>

static bool is_same_file(const char *first, const char *second) {
    rw_files files = rw_default_files();
    char one[RW_PATH_SIZE];
    char other[RW_PATH_SIZE];
    return files.resolve(files.user, first, one) == RW_OK &&
           files.resolve(files.user, second, other) == RW_OK && strcmp(one, other) == 0;
}

static bool are_of_one_project(const char *first, const char *second) {
    return strcmp(rw_cli_project_of(first).folder, rw_cli_project_of(second).folder) == 0;
}

static int run(const rw_command_line *line) {
    const char *in = line->operands[0];
    const char *out = line->operands[1];
    if (!rw_path_is_toml_or_ron(out))
        return rw_usage_error(line->command, "OUT must end in .toml or .ron");
    rw_session_options options = {.engine = line->engine};
    rw_buffer bytes = {.allocator = &options.engine.world.allocator};
    /* Where IN lies in another project, its session minds that one's lock by itself. */
    rw_lock lock = rw_cli_lock_project(out);
    options.is_under_lock = are_of_one_project(in, out);
    rw_session *session;
    bool fine = rw_session_open(in, &options, &session) == RW_OK && rw_session_was_sound(session);
    if (fine && rw_session_is_imported(session) && is_same_file(in, out)) {
        fprintf(stderr,
                "%s: error: Rowan does not save over another engine's file; choose another OUT\n",
                out);
        fine = false;
    }
    if (fine) {
        bytes.failed = rw_session_encode(session, out, &bytes) != RW_OK;
        fine = rw_cli_emit(&bytes, out);
    }
    rw_session_close(session);
    rw_lock_release(&lock);
    return fine ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

const rw_cli_command rw_convert_command = {
    "convert",
    "IN OUT",
    2,
    2,
    "Write any scene as native TOML or RON, by OUT's extension",
    .run = run,
    .flags = RW_COMMAND_LOADS_PLUGINS};
