#include "authoring/export/export.h"
#include "authoring/export/targets.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static int run(const rw_command_line *line) {
    const char *folder = line->operands[line->operand_count - 1];
    if (!*folder)
        return rw_usage_error(line->command, "OUT is empty");
    const char *key = rw_command_line_option(line, "--target");
    rw_target target = key ? 0 : RW_OWN_TARGET;
    while (key && target < RW_TARGET_COUNT && strcmp(key, rw_targets[target].key) != 0)
        target++;
    if (target == RW_TARGET_COUNT)
        return rw_usage_error(line->command, "--target takes linux or windows, not '%s'", key);
    rw_export_options options = {.engine = line->engine,
                                 .program = rw_command_line_option(line, "--program"),
                                 .target = target,
                                 .is_server = rw_command_line_option(line, "--server") != NULL};
    return rw_export(rw_command_line_path(line), folder, &options) ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static void print_details(void) {
    puts("\nOUT must be missing, empty or an earlier export. Hidden files, tests/ and tools/ are\n"
         "left out, and whatever the project's .exportignore names.");
}

static const rw_option options[] = {
    {"--target", "SYSTEM", "linux or windows; by default, this one"},
    {"--program", "FILE", "Ship the game's own program, which calls rw_main"},
    {"--server", NULL, "A dedicated server: no window or sound, and nothing to install"},
    {0},
};

const rw_cli_command rw_export_command = {
    "export",
    "[PATH] OUT",
    1,
    2,
    "Check a project, then write a folder that plays without Rowan",
    .options = options,
    .run = run,
    .print_details = print_details,
    .flags = RW_COMMAND_LOADS_PLUGINS};
