/* The options of `rowan run`, checked. */
#ifndef RW_RUNNER_RUN_SETTINGS_H
#define RW_RUNNER_RUN_SETTINGS_H

#include "runner/network.h"

typedef struct rw_run_settings {
    bool headless;
    bool has_seed;
    bool has_uneven_frames;
    uint64_t frames; /* UINT64_MAX for no end */
    double seconds;  /* of frames; infinite for no end */
    uint64_t seed;
    uint64_t threads;                        /* 0 for the default */
    int width, height;                       /* 0 for the project's */
    double frame_rate;                       /* 0 for one tick a frame */
    double script_seconds, script_megabytes; /* 0 for the defaults */
    const char *dump, *screenshot, *stats, *input, *test, *record, *replay, *save_folder;
    rw_network_settings network;
} rw_run_settings;

extern const rw_option rw_run_options[];

/* False after a complaint of wrong usage. */
bool rw_run_settings_read(rw_run_settings *settings, const rw_command_line *line);

#endif
