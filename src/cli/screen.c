#include "cli/screen.h"

#include "runtime/services.h"

bool rw_screen_open(rw_screen *screen, rw_engine *engine, int width, int height, bool takes_input) {
    (void)screen, (void)width, (void)height, (void)takes_input;
    rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
              "this build has no window; use --headless");
    return false;
}

void rw_screen_close(rw_screen *screen, rw_engine *engine) {
    (void)screen, (void)engine;
}

bool rw_screen_poll(rw_screen *screen, rw_engine *engine, bool takes_input) {
    (void)screen, (void)engine, (void)takes_input;
    return true;
}

bool rw_screen_show(rw_screen *screen, rw_engine *engine) {
    (void)screen, (void)engine;
    return true;
}

bool rw_screen_save(rw_engine *engine, const char *path) {
    rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){.file = path},
              "this build has no renderer");
    return false;
}
