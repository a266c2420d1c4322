#include "runner/screen.h"

#include "engine/input/listener.h"
#include "engine/project/icon.h"
#include "modules/audio/audio.h"
#include "modules/render/gl/renderer.h"
#include "platform/window.h"
#include "rowan/extend/engine.h"

#include <rowan_switches.h>

bool rw_screen_open(rw_screen *screen, rw_engine *engine, int width, int height, bool takes_input) {
    const rw_project *project = rw_engine_project(engine);
    uint8_t icon[4 * RW_WINDOW_ICON_SIZE * RW_WINDOW_ICON_SIZE];
    rw_window_options options = {project->title, width, height, project->fullscreen,
                                 rw_project_icon(engine, RW_WINDOW_ICON_SIZE, icon) ? icon : NULL};
    char reason[RW_WINDOW_REASON_SIZE];
    if (rw_window_open(rw_engine_allocator(engine), &options, &screen->window, reason) != RW_OK) {
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0}, "%s; use --headless",
                  reason);
        return false;
    }
    if (takes_input)
        rw_window_set_listener(screen->window, rw_engine_input_listener(engine));
#if ROWAN_WITH_AUDIO
    rw_audio_open(engine);
#endif
    return rw_screen_poll(screen, engine, takes_input);
}

void rw_screen_close(rw_screen *screen, rw_engine *engine) {
    rw_render_release(engine);
    rw_window_close(screen->window);
    screen->window = NULL;
}

bool rw_screen_poll(rw_screen *screen, rw_engine *engine, bool takes_input) {
    if (takes_input)
        rw_window_set_mouse_mode(screen->window, rw_input_mouse(engine).mode);
    rw_window_poll(screen->window);
    return !rw_window_wants_to_close(screen->window);
}

bool rw_screen_show(rw_screen *screen, rw_engine *engine) {
    rw_window_size size = rw_window_pixels(screen->window);
    if (rw_render_draw(engine, size.width, size.height) != RW_OK)
        return false;
    rw_window_present(screen->window);
    return true;
}

bool rw_screen_save(rw_engine *engine, const char *path) {
    rw_vec2 size = rw_input_screen_size(engine);
    return rw_render_screenshot(engine, (int)size.x, (int)size.y, path) == RW_OK;
}
