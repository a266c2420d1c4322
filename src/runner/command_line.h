/* A command's options and operands, its help, and its output. */
#ifndef RW_RUNNER_COMMAND_LINE_H
#define RW_RUNNER_COMMAND_LINE_H

#include "rowan/engine.h"
#include "rowan/extend/buffer.h"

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

enum {
    RW_COMMAND_LOADS_PLUGINS = 1 << 0, /* it opens its PATH with that project's native plugins */
    RW_COMMAND_IS_PROGRAM = 1 << 1,    /* it is a program of its own, and no part of `rowan` */
};

typedef struct rw_command_line rw_command_line;

typedef struct rw_cli_command {
    const char *name;
    const char *operands; /* as the help shows them */
    int least_operands, most_operands;
    const char *summary;
    const rw_option *options; /* ending with a NULL name; may be NULL */
    int (*run)(const rw_command_line *line);
    void (*print_details)(void); /* the end of its help; may be NULL */
    uint32_t flags;              /* RW_COMMAND_ bits */
} rw_cli_command;

struct rw_command_line {
    const rw_cli_command *command;
    const char
        *values[RW_MAX_OPTIONS]; /* beside the command's options; "" for a flag that is set */
    char **operands;             /* the words themselves, with the options taken out */
    int operand_count;
    rw_engine_options engine; /* the defaults, with --strict */
    bool trusts, wants_help;
};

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

/* Writes the text to a file, or for "-" to stdout, and frees it. False after a report. */
bool rw_cli_emit(rw_buffer *text, const char *path);

#endif
