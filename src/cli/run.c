#include "runner/run.h"
#include "cli/cli.h"
#include "runner/run_settings.h"

static int run_command(const rw_command_line *line) {
    return rw_run(line,
                  &(rw_game){.path = rw_command_line_path(line), .has_started = &(bool){false}});
}

const rw_cli_command rw_run_command = {"run",
                                       "[PATH]",
                                       0,
                                       1,
                                       "Play a project or a scene, in a window or headless",
                                       .options = rw_run_options,
                                       .run = run_command,
                                       .flags = RW_COMMAND_LOADS_PLUGINS};
