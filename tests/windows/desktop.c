/* Wine's one desktop serves every test, so a window there does without the focus. */
#include "window/desktop.h"

pid_t desktop_start_server(int width, int height) {
    (void)width, (void)height;
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    return 0;
}

void desktop_stop_server(pid_t server) {
    (void)server;
}

void desktop_focus(desktop *desk) {
    desktop_step(desk);
}

void desktop_keep_driver(void) {
}
