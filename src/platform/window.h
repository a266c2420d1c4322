/* A window with an OpenGL 3.3 core context, and the input that comes with it.
 * SDL has one queue of events, so a process has one window, on its main thread. */
#ifndef RW_WINDOW_WINDOW_H
#define RW_WINDOW_WINDOW_H

#include "rowan/engine.h"

enum {
    RW_WINDOW_REASON_SIZE = 256,
};

typedef struct rw_window rw_window;

typedef struct rw_window_options {
    const char *title;
    int width, height; /* in the desktop's units, which may be several pixels each */
    bool fullscreen;
} rw_window_options;

typedef struct rw_window_size {
    int width, height;
} rw_window_size;

/* Opens the window and makes its context current. Close it before the engine is destroyed.
 * It reports nothing: a failure leaves a phrase in `reason`, and is RW_NOT_FOUND if there is no
 * display. */
rw_status rw_window_open(rw_engine *engine, const rw_window_options *options, rw_window **window,
                         char reason[RW_WINDOW_REASON_SIZE]);

/* Accepts NULL. */
void rw_window_close(rw_window *window);

/* Handles all that has happened since the last poll. With `feed_input`, the engine's next frame
 * sees it, the window's size included, and the engine's mouse mode is applied. Without, as in a
 * replay, the engine is left alone. */
rw_status rw_window_poll(rw_window *window, bool feed_input);

/* Whether a poll has seen the user ask to close the window, or interrupt the program. */
bool rw_window_wants_to_close(const rw_window *window);

/* The size to draw at. */
rw_window_size rw_window_pixels(const rw_window *window);

/* Shows what was drawn. It waits for the display's refresh, or sleeps where that is not possible.
 */
void rw_window_present(rw_window *window);

#endif
