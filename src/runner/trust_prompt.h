/* Asks the user before a project's native plugins are loaded. */
#ifndef RW_RUNNER_TRUST_PROMPT_H
#define RW_RUNNER_TRUST_PROMPT_H

#include "runner/command_line.h"

/* Before a command runs: acts on `--trust`, or asks at a terminal. False after a report. */
bool rw_cli_settle_trust(const rw_command_line *line);

/* False after a report. */
bool rw_cli_remember_trust(const char *path, bool trusted);

#endif
