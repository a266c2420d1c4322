/* The program of an exported game: `rowan run`, on the project that lies beside it. */
#include "authoring/export/export.h"
#include "cli/run_settings.h"
#include "core/base/files.h"
#include "core/base/path.h"
#include "platform/folders.h"

#include <stdio.h>

static int play(const rw_command_line *line) {
    rw_files files = rw_default_files();
    char folder[RW_PATH_SIZE];
    char project[RW_PATH_SIZE];
    if (!rw_program_path(folder) || !rw_path_to_parent(folder) ||
        !rw_path_join(folder, RW_EXPORTED_PROJECT, project) ||
        !rw_file_is(&files, project, RW_FILE_FOLDER)) {
        fprintf(stderr, "%s: error: the folder '" RW_EXPORTED_PROJECT "' must lie beside it\n",
                line->command->name);
        return RW_EXIT_FAULT;
    }
    return rw_cli_play(line, project, true);
}

int main(int count, char **words) {
    const rw_cli_command program = {.name = rw_path_name(words[0]),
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
