/* What the commands of the `rowan` program share. */
#ifndef RW_CLI_CLI_H
#define RW_CLI_CLI_H

#include "engine/project/project_root.h"
#include "platform/lock.h"
#include "rowan/engine.h"
#include "rowan/extend/buffer.h"
#include "rowan/extend/source.h"
#include "runner/command_line.h"

extern const rw_cli_command rw_run_command, rw_edit_command, rw_tree_command, rw_parse_command,
    rw_schema_command, rw_check_command, rw_apply_command, rw_convert_command, rw_diff_command,
    rw_merge_command, rw_git_setup_command, rw_mv_command;

extern const rw_cli_command rw_trust_command, rw_new_command, rw_export_command, rw_test_command;

void rw_print_manual(const rw_cli_command *const *commands, size_t count);

/* An engine on the command's path, with no scene yet. NULL after a report. */
rw_engine *rw_cli_open_engine(const rw_command_line *line);

/* One that reports nothing, for the components of the project that `path` would belong to. A path
 * that is not there, or a project with faults, still gives one; NULL means no memory.
 * It loads no native code, since git runs `diff` and `merge` on branches that nobody has read. */
rw_engine *rw_cli_open_quiet_engine(const char *path);

/* The project that `path`, which need not exist, belongs to. */
rw_project_root rw_cli_project_of(const char *path);

/* Waits for that project's lock. Open any engine first, other than a session's: it may need the
 * lock to finish an interrupted save. */
rw_lock rw_cli_lock_project(const char *path);

/* Reads a text file. Free the source even if this fails. False after a report. */
bool rw_cli_read(rw_source *source, const char *path);

#endif
