/* A window with an OpenGL 3.3 core context, and the input that comes with it.
 * A process has one window, on its main thread. */
#ifndef RW_PLATFORM_WINDOW_H
#define RW_PLATFORM_WINDOW_H

#include "rowan/input.h"

enum {
    RW_WINDOW_REASON_SIZE = 256,
    RW_WINDOW_ICON_SIZE = 128,
};

typedef struct rw_window rw_window;

typedef struct rw_window_options {
    const char *title;
    int width, height; /* in the desktop's units, which may be several pixels each */
    bool fullscreen;
    const uint8_t *icon; /* a square of RGBA, from the top; may be NULL */
} rw_window_options;

typedef struct rw_window_size {
    int width, height;
} rw_window_size;

typedef struct rw_input_listener {
    void (*take)(void *user, rw_input_event event); /* it may be given keys that have no name */
    void *user;
} rw_input_listener;

/* Opens the window and makes its context current. It reports nothing: a failure leaves a phrase in
 * `reason`, and is RW_NOT_FOUND if there is no display. */
rw_status rw_window_open(const rw_allocator *allocator, const rw_window_options *options,
                         rw_window **window, char reason[RW_WINDOW_REASON_SIZE]);

/* Accepts NULL. */
void rw_window_close(rw_window *window);

/* Where input goes from now on, starting with the window's size. A zeroed listener drops it. */
void rw_window_set_listener(rw_window *window, rw_input_listener listener);

void rw_window_set_mouse_mode(rw_window *window, rw_mouse_mode mode);

/* Handles all that has happened since the last poll. */
void rw_window_poll(rw_window *window);

/* Whether a poll has seen the user ask to close the window, or interrupt the program. */
bool rw_window_wants_to_close(const rw_window *window);

/* The size to draw at. */
rw_window_size rw_window_pixels(const rw_window *window);

/* Shows what was drawn. It waits for the display's refresh, or sleeps where that is not possible.
 */
void rw_window_present(rw_window *window);

/* Whether a window's context is this thread's current one. */
bool rw_window_context_is_current(void);

#endif
