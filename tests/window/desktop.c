#include "window/desktop.h"

#include "engine/input/listener.h"
#include "modules/render/gl/renderer.h"
#include "rowan/extend/engine.h"

void desktop_open(desktop *desk, const char *scene, bool fullscreen) {
    desk->server = desktop_start_server(DESKTOP_WIDTH, DESKTOP_HEIGHT);
    studio_open(&desk->set, scene);
    rw_window_options options = {TITLE, WIDTH, HEIGHT, fullscreen, NULL};
    char reason[RW_WINDOW_REASON_SIZE] = "";
    cr_assert_eq(
        rw_window_open(rw_engine_allocator(desk->set.engine), &options, &desk->window, reason),
        RW_OK, "%s", reason);
    rw_window_set_listener(desk->window, rw_engine_input_listener(desk->set.engine));
    desktop_focus(desk);
}

void desktop_close(desktop *desk) {
    desktop_keep_driver();
    rw_render_release(desk->set.engine);
    rw_window_close(desk->window);
    studio_close(&desk->set);
    desktop_stop_server(desk->server);
}

void desktop_step(desktop *desk) {
    rw_window_set_mouse_mode(desk->window, rw_input_mouse(desk->set.engine).mode);
    rw_window_poll(desk->window);
    rw_engine_frame(desk->set.engine, 1.0 / 60);
}

rw_button desktop_button(const desktop *desk, const char *name) {
    rw_button button;
    cr_assert_eq(rw_input_button(desk->set.engine, name, &button), RW_OK, "%s", name);
    return button;
}
