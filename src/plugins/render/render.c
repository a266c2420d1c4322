#include "plugins/render/render.h"

#include "plugins/render/cameras.h"
#include "plugins/render/capture.h"
#include "plugins/render/coordinates.h"
#include "plugins/render/offscreen.h"
#include "plugins/render/passes.h"
#include "plugins/render/sprites.h"
#include "runtime/services.h"

enum {
    LONGEST_SIDE = 16384,
};

typedef struct renderer {
    rw_engine *engine;
    rw_stage stage;
    rw_sprites sprites;
    rw_canvas canvas;
    rw_plan plan;
    rw_gpu gpu;
} renderer;

static rw_status find_view(void *stage, rw_vec2 screen, rw_view *view) {
    return rw_game_view(stage, screen, view);
}

static rw_status setup(rw_engine *engine, void *state) {
    renderer *self = state;
    const rw_allocator *allocator = rw_engine_allocator(engine);
    self->engine = engine;
    self->gpu = (rw_gpu){.allocator = allocator, .diagnostics = rw_engine_diagnostics(engine)};
    rw_drawing *drawing = rw_engine_drawing(engine);
    drawing->find_view = find_view;
    drawing->user = &self->stage;
    rw_status status = rw_stage_open(&self->stage, engine);
    if (status == RW_OK)
        status = rw_sprites_open(&self->sprites, engine, self->stage.components.color);
    return status == RW_OK ? rw_coordinates_register(engine, &self->stage) : status;
}

/* OpenGL is left alone: the context may be gone by now, and its objects with it. */
static void teardown(rw_engine *engine, void *state) {
    renderer *self = state;
    const rw_allocator *allocator = rw_engine_allocator(engine);
    rw_array_free(allocator, &self->gpu.objects);
    rw_canvas_free(&self->canvas);
    rw_plan_free(&self->plan, allocator);
    rw_stage_free(&self->stage);
}

const rw_plugin rw_render_plugin = {
    .name = "render", .state_size = sizeof(renderer), .setup = setup, .teardown = teardown};

static renderer *renderer_of(rw_engine *engine) {
    renderer *self = rw_engine_plugin_state(engine, &rw_render_plugin);
    if (!self)
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "cannot draw: the engine was made without the render plugin");
    return self;
}

static rw_status begin_frame(renderer *self, int width, int height) {
    rw_view view;
    rw_status status = rw_game_view(&self->stage, (rw_vec2){width, height}, &view);
    if (status == RW_OK)
        status = rw_stage_gather(&self->stage);
    if (status == RW_OK)
        status = rw_canvas_paint(&self->canvas, self->engine, &view, true);
    if (status == RW_OK)
        status = rw_plan_make(&self->plan, &self->stage, &self->canvas);
    return status == RW_OK ? rw_gpu_begin_frame(&self->gpu, &self->plan) : status;
}

/* Draws into `target`, or into the default framebuffer if that is NULL. */
static rw_status draw(renderer *self, int width, int height, rw_target *target) {
    rw_status status = begin_frame(self, width, height);
    if (status == RW_OK && target)
        status = rw_gpu_size_target(&self->gpu, target, RW_TARGET_OUTPUT, width, height);
    if (status == RW_OK)
        status = rw_passes_run(&self->gpu, &self->plan,
                               (rw_destination){.framebuffer = target ? target->framebuffer : 0});
    if (status == RW_NO_MEMORY)
        rw_report(self->gpu.diagnostics, RW_ERROR, (rw_location){0}, "cannot draw: %s",
                  rw_status_text(status));
    rw_engine_set_counter(self->engine, "draw_calls", self->gpu.draw_calls);
    return status;
}

rw_status rw_render_draw(rw_engine *engine, int width, int height) {
    renderer *self = renderer_of(engine);
    if (!self)
        return RW_INVALID;
    if (width <= 0 || height <= 0)
        return RW_OK;
    if (!self->gpu.is_open && !rw_context_is_current()) {
        rw_report(self->gpu.diagnostics, RW_ERROR, (rw_location){0},
                  "cannot draw: no OpenGL context is current");
        return RW_INVALID;
    }
    return draw(self, width, height, NULL);
}

static rw_status shoot(renderer *self, int width, int height, const char *path) {
    rw_status status = draw(self, width, height, &self->gpu.output);
    if (status != RW_OK)
        return status;
    status =
        rw_capture_png(rw_engine_files(self->engine), self->gpu.allocator, width, height, path);
    if (status != RW_OK)
        rw_report(self->gpu.diagnostics, RW_ERROR, (rw_location){.file = path},
                  "cannot write the screenshot: %s", rw_status_text(status));
    return status;
}

static rw_status shoot_offscreen(renderer *self, int width, int height, const char *path) {
    rw_offscreen offscreen;
    const char *failure = rw_offscreen_open(&offscreen);
    if (failure) {
        rw_report(self->gpu.diagnostics, RW_ERROR, (rw_location){.file = path},
                  "cannot take the screenshot: %s", failure);
        return RW_IO;
    }
    rw_status status = shoot(self, width, height, path);
    rw_gpu_close(&self->gpu);
    rw_offscreen_close(&offscreen);
    return status;
}

rw_status rw_render_screenshot(rw_engine *engine, int width, int height, const char *path) {
    renderer *self = renderer_of(engine);
    if (!self)
        return RW_INVALID;
    if (width < 1 || height < 1 || width > LONGEST_SIDE || height > LONGEST_SIDE) {
        rw_report(self->gpu.diagnostics, RW_ERROR, (rw_location){.file = path},
                  "a screenshot has 1 to %d pixels a side, not %dx%d", LONGEST_SIDE, width, height);
        return RW_LIMIT;
    }
    if (rw_context_is_current())
        return shoot(self, width, height, path);
    return shoot_offscreen(self, width, height, path);
}

void rw_render_release(rw_engine *engine) {
    renderer *self = rw_engine_plugin_state(engine, &rw_render_plugin);
    if (self)
        rw_gpu_close(&self->gpu);
}
