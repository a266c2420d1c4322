/* What the commands of the `rowan` program share. */
#ifndef RW_CLI_CLI_H
#define RW_CLI_CLI_H

#include "engine/project/project_root.h"
#include "platform/lock.h"
#include "rowan/engine.h"
#include "rowan/extend/buffer.h"
#include "rowan/extend/source.h"

enum {
    RW_EXIT_FINE = 0,
    RW_EXIT_FAULT = 1, /* in the user's files or scripts */
    RW_EXIT_USAGE = 2,
    RW_MAX_OPTIONS = 24,
};

typedef struct rw_option {
    const char *name;  /* with its dashes */
    const char *value; /* what the help calls its value; NULL for a flag */
    const char *help;
} rw_option;

typedef struct rw_command_line rw_command_line;

typedef struct rw_cli_command {
    const char *name;
    const char *operands; /* as the help shows them; NULL if the command is a whole program */
    int least_operands, most_operands;
    const char *summary;
    const rw_option *options; /* ending with a NULL name */
    int (*run)(const rw_command_line *line);
    void (*print_details)(void); /* the end of its help; may be NULL */
} rw_cli_command;

struct rw_command_line {
    const rw_cli_command *command;
    const char
        *values[RW_MAX_OPTIONS]; /* beside the command's options; "" for a flag that is set */
    char **operands;             /* the words themselves, with the options taken out */
    int operand_count;
    bool strict, trusts, wants_help;
};

extern const rw_cli_command rw_run_command, rw_edit_command, rw_tree_command, rw_parse_command,
    rw_schema_command, rw_check_command, rw_apply_command, rw_convert_command, rw_diff_command,
    rw_merge_command, rw_git_setup_command, rw_mv_command;

extern const rw_cli_command rw_trust_command, rw_new_command, rw_export_command, rw_test_command;

/* Reads what follows the command's name. False after a complaint. */
bool rw_command_line_read(rw_command_line *line, const rw_cli_command *command, int count,
                          char **words);

/* The value of one of the command's options; NULL if it was not given. */
const char *rw_command_line_option(const rw_command_line *line, const char *name);

/* Reads an option that is a number from `least` to a million, if it was given. False after a
 * complaint. */
bool rw_command_line_amount(const rw_command_line *line, const char *name, double least,
                            double *number);

/* The first operand, or "." if that is an optional PATH and was not given. */
const char *rw_command_line_path(const rw_command_line *line);

/* Complains of wrong usage, and returns RW_EXIT_USAGE. */
int rw_usage_error(const rw_cli_command *command, const char *format, ...) RW_PRINTF(2, 3);

void rw_print_command_help(const rw_cli_command *command);
void rw_print_manual(const rw_cli_command *const *commands, size_t count);

/* Plays a project, with the options of `run`. An exported one does not reload, and is trusted. */
int rw_cli_play(const rw_command_line *line, const char *path, bool is_exported);

/* Whether a command opens the project of its first operand, with that project's native plugins. */
bool rw_cli_loads_plugins(const rw_cli_command *command);

/* Before such a command runs: acts on `--trust`, or asks at a terminal. False after a report. */
bool rw_cli_settle_trust(const rw_command_line *line);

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

/* Writes the text to a file, or for "-" to stdout, and frees it. False after a report. */
bool rw_cli_emit(rw_buffer *text, const char *path);

#endif
