#include "cli/cli.h"
#include "runner/trust_prompt.h"

#include <stdio.h>

static int run(const rw_command_line *line) {
    bool trusted = !rw_command_line_option(line, "--revoke");
    return rw_cli_remember_trust(rw_command_line_path(line), trusted) ? RW_EXIT_FINE
                                                                      : RW_EXIT_FAULT;
}

static void print_details(void) {
    puts("\nA native plugin can do anything that you can. Trust goes by the project's folder, and\n"
         "covers whatever that holds later.");
}

static const rw_option options[] = {
    {"--revoke", NULL, "Stop trusting it"},
    {0},
};

const rw_cli_command rw_trust_command = {"trust",
                                         "[PATH]",
                                         0,
                                         1,
                                         "Let a project load its native plugins",
                                         .options = options,
                                         .run = run,
                                         .print_details = print_details};
