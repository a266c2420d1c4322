/* The program of an exported game: `rowan run`, on the project that lies beside it. */
#include "authoring/export/export.h"
#include "cli/run_settings.h"
#include "core/base/path.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static int play(const rw_command_line *line) {
    rw_files files = rw_default_files();
    char folder[RW_PATH_SIZE];
    char project[RW_PATH_SIZE];
    if (files.resolve(files.user, "/proc/self/exe", folder) != RW_OK ||
        !rw_path_to_parent(folder) || !rw_path_join(folder, RW_EXPORTED_PROJECT, project) ||
        access(project, F_OK) != 0) {
        fprintf(stderr, "%s: error: the folder '" RW_EXPORTED_PROJECT "' must lie beside it\n",
                line->command->name);
        return RW_EXIT_FAULT;
    }
    return rw_cli_play(line, project, true);
}

int main(int count, char **words) {
    const rw_cli_command program = {.name = program_invocation_short_name,
                                    .summary = "Play the game, in a window or headless",
                                    .options = rw_run_options};
    rw_command_line line;
    if (!rw_command_line_read(&line, &program, count - 1, words + 1))
        return RW_EXIT_USAGE;
    if (!line.wants_help)
        return play(&line);
    rw_print_command_help(&program);
    return RW_EXIT_FINE;
}
