/* For a program that is built without a window. None opens, so the rest is never given one. */
#include "platform/window.h"

#include <stdio.h>

rw_status rw_window_open(const rw_allocator *allocator, const rw_window_options *options,
                         rw_window **window, char reason[RW_WINDOW_REASON_SIZE]) {
    (void)allocator, (void)options;
    *window = NULL;
    snprintf(reason, RW_WINDOW_REASON_SIZE, "this program was built without a window");
    return RW_NOT_FOUND;
}

void rw_window_close(rw_window *window) {
    (void)window;
}

void rw_window_set_listener(rw_window *window, rw_input_listener listener) {
    (void)window, (void)listener;
}

void rw_window_set_mouse_mode(rw_window *window, rw_mouse_mode mode) {
    (void)window, (void)mode;
}

void rw_window_poll(rw_window *window) {
    (void)window;
}

bool rw_window_wants_to_close(const rw_window *window) {
    (void)window;
    return true;
}

rw_window_size rw_window_pixels(const rw_window *window) {
    (void)window;
    return (rw_window_size){0};
}

void rw_window_present(rw_window *window) {
    (void)window;
}

bool rw_window_context_is_current(void) {
    return false;
}
