/* `--host` and `--join`. */
#ifndef RW_RUNNER_NETWORK_H
#define RW_RUNNER_NETWORK_H

#include "rowan/engine.h"
#include "runner/command_line.h"

typedef enum rw_network_role {
    RW_NETWORK_ALONE,
    RW_NETWORK_HOST,
    RW_NETWORK_JOIN,
} rw_network_role;

typedef struct rw_network_settings {
    rw_network_role role;
    char host[256];
    uint16_t port;
    const char *password_file;
} rw_network_settings;

/* False after a complaint of wrong usage. */
bool rw_network_settings_read(rw_network_settings *settings, const rw_command_line *line);

/* Before the engine starts: listens, or joins and waits to be let in unless it is interrupted.
 * False after a report. */
bool rw_network_open(const rw_network_settings *settings, rw_engine *engine);
void rw_network_close(rw_engine *engine);

/* Holds a run without a window to real time: sleeps until a frame of that length is over.
 * `*due` starts at 0 and is kept between frames. */
void rw_network_pace(rw_engine *engine, double *due, double seconds);

#endif
