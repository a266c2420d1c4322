/* Takes the place of gl/ in a program that is built without drawing. */
#include "modules/render/gl/renderer.h"
#include "rowan/extend/engine.h"

static rw_status setup(rw_engine *engine, void *state) {
    (void)engine, (void)state;
    return RW_OK;
}

const rw_plugin rw_gl_plugin = {.name = "gl", .setup = setup};

static rw_status refuse(rw_engine *engine, const char *job, const char *file) {
    rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){.file = file},
              "cannot %s: this program was built without drawing", job);
    return RW_INVALID;
}

rw_status rw_render_draw(rw_engine *engine, int width, int height) {
    (void)width, (void)height;
    return refuse(engine, "draw", NULL);
}

rw_status rw_render_screenshot(rw_engine *engine, int width, int height, const char *path) {
    (void)width, (void)height;
    return refuse(engine, "take the screenshot", path);
}

void rw_render_release(rw_engine *engine) {
    (void)engine;
}
