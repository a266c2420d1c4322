#include "rowan/main.h"

#include "authoring/export/options.h"
#include "core/base/files.h"
#include "core/base/path.h"
#include "platform/folders.h"
#include "platform/terminal.h"
#include "runner/run.h"
#include "runner/run_settings.h"
#include "runner/trust_prompt.h"

#include <stdio.h>
#include <string.h>

static bool lies_beside_program(const char *name, rw_file_kind kind, char path[RW_PATH_SIZE]) {
    rw_files files = rw_default_files();
    char folder[RW_PATH_SIZE];
    return rw_program_path(folder) && rw_path_to_parent(folder) &&
           rw_path_join(folder, name, path) && rw_file_is(&files, path, kind);
}

static int run(int argc, char **argv, const rw_plugin *game, bool *has_started) {
    char project[RW_PATH_SIZE];
    char manifest[RW_PATH_SIZE];
    bool has_project = lies_beside_program(RW_EXPORTED_PROJECT, RW_FILE_FOLDER, project);
    bool is_exported =
        has_project || lies_beside_program(RW_EXPORT_MANIFEST, RW_FILE_REGULAR, manifest);
    const rw_cli_command program = {
        .name = argc > 0 ? rw_path_name(argv[0]) : "game",
        .operands = is_exported ? "" : "[PATH]",
        .most_operands = !is_exported,
        .summary = "Play the game, in a window or headless",
        .options = rw_run_options,
        .flags = RW_COMMAND_IS_PROGRAM | (is_exported ? 0 : RW_COMMAND_LOADS_PLUGINS),
    };
    rw_command_line line;
    if (!rw_command_line_read(&line, &program, argc - 1, argv + 1))
        return RW_EXIT_USAGE;
    if (line.wants_help) {
        rw_print_command_help(&program);
        return RW_EXIT_FINE;
    }
    if (has_project)
        return rw_run(&line, &(rw_game){project, game, true, has_started});
    if (is_exported) {
        fprintf(stderr, "%s: error: the folder '" RW_EXPORTED_PROJECT "' must lie beside it\n",
                program.name);
        return RW_EXIT_FAULT;
    }
    return rw_cli_settle_trust(&line)
               ? rw_run(&line, &(rw_game){rw_command_line_path(&line), game, false, has_started})
               : RW_EXIT_FAULT;
}

int rw_main(int argc, char **argv, const rw_plugin *game) {
    rw_streams streams = rw_streams_open();
    bool has_started = false;
    int status = run(argc, argv, game, &has_started);
    bool is_for_player = true;
    for (int i = 1; i < argc; i++)
        is_for_player &= strcmp(argv[i], "--headless") != 0 && strcmp(argv[i], "--check") != 0;
    if (status != RW_EXIT_FINE && !has_started && is_for_player)
        rw_streams_show_kept(&streams, "The game cannot start");
    return status;
}
