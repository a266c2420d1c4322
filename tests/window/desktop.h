/* An X server of the test's own, a window on it, and xdotool for a user. */
#ifndef TESTS_WINDOW_DESKTOP_H
#define TESTS_WINDOW_DESKTOP_H

#include "platform/window.h"
#include "render/studio.h"

#include <unistd.h>

#define TITLE "Rowan test window"

enum {
    DESKTOP_WIDTH = 640,
    DESKTOP_HEIGHT = 480,
};

typedef struct desktop {
    studio set;
    pid_t server;
    rw_window *window;
} desktop;

/* The child ends with the test, even one that crashes. */
pid_t desktop_launch(char *const words[], int output);

/* Sets DISPLAY to a new one. */
pid_t desktop_start_server(int width, int height);
void desktop_stop_server(pid_t server);

/* For desktop_open and desktop_close. */
void desktop_focus(desktop *desk);
void desktop_keep_driver(void);

/* The window is WIDTH by HEIGHT unless it fills the screen, and has the focus. */
void desktop_open(desktop *desk, const char *scene, bool fullscreen);
void desktop_close(desktop *desk);

/* Runs xdotool. In `commands`, `%1` is the window. */
void desktop_do(const char *commands);

/* Polls, then runs a frame. */
void desktop_step(desktop *desk);

rw_button desktop_button(const desktop *desk, const char *name);

/* Steps until the condition holds. Only a failure uses up the tries. */
#define step_until(desk, condition)                                                                \
    do {                                                                                           \
        int tries = 5000;                                                                          \
        do                                                                                         \
            desktop_step(desk);                                                                    \
        while (!(condition) && --tries > 0 && usleep(2000) == 0);                                  \
        cr_assert(condition);                                                                      \
    } while (0)

#endif
