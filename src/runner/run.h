/* Plays a game, for `rowan run` and for rw_main. */
#ifndef RW_RUNNER_RUN_H
#define RW_RUNNER_RUN_H

#include "rowan/engine.h"
#include "runner/command_line.h"

typedef struct rw_game {
    const char *path;
    const rw_plugin *plugin; /* the program's own; may be NULL */
    bool is_exported;        /* then it does not reload, and is trusted */
    bool *has_started;       /* set once it has shown a picture */
} rw_game;

/* The line has the options of rw_run_options. Gives the exit status. */
int rw_run(const rw_command_line *line, const rw_game *game);

#endif
