#include "authoring/export/new.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static int run(const rw_command_line *line) {
    const char *folder = line->operands[0];
    const char *chosen = rw_command_line_option(line, "--template");
    if (chosen && !rw_template_exists(chosen))
        return rw_usage_error(line->command, "--template takes 3d, 2d or c, not '%s'", chosen);
    if (!*folder)
        return rw_usage_error(line->command, "DIR is empty; '.' is the working folder");
    rw_engine_options options = line->engine;
    if (!rw_new_project(folder, chosen ? chosen : "3d", &options))
        return RW_EXIT_FAULT;
    printf("Made a project in %s. There, %s.\n", folder,
           chosen && strcmp(chosen, "c") == 0 ? "README.md says how to build and play it"
                                              : "'rowan run' plays it and 'rowan edit' edits it");
    return RW_EXIT_FINE;
}

static const rw_option options[] = {
    {"--template", "3d|2d|c", "The game to start from; by default 3d"},
    {0},
};

const rw_cli_command rw_new_command = {
    "new", "DIR", 1, 1, "Make a project: a small game with a test", .options = options, .run = run};
