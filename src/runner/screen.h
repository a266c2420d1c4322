/* Where a run is shown: a window, or nothing but screenshots. */
#ifndef RW_RUNNER_SCREEN_H
#define RW_RUNNER_SCREEN_H

#include "rowan/engine.h"

typedef struct rw_screen {
    struct rw_window *window; /* NULL in a headless run */
} rw_screen;

/* Opens a window, and queues its size as input if `takes_input`. False after a report. */
bool rw_screen_open(rw_screen *screen, rw_engine *engine, int width, int height, bool takes_input);
void rw_screen_close(rw_screen *screen, rw_engine *engine);

/* Queues the user's input if `takes_input`. False once they have closed the window. */
bool rw_screen_poll(rw_screen *screen, rw_engine *engine, bool takes_input);

/* Draws the world in the window and shows it. False after a report. */
bool rw_screen_show(rw_screen *screen, rw_engine *engine);

/* At the size of the engine's screen. False after a report. */
bool rw_screen_save(rw_engine *engine, const char *path);

#endif
