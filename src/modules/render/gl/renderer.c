#include "modules/render/gl/renderer.h"

#include "modules/render/gl/capture.h"
#include "modules/render/gl/passes.h"
#include "modules/render/gl/shader_checks.h"
#include "modules/render/gl/uploads.h"
#include "platform/gl_context.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/profile.h"

enum {
    LONGEST_SIDE = 16384,
};

typedef struct renderer {
    rw_engine *engine;
    rw_gpu gpu;
    rw_shader_checker shader_checker;
} renderer;

static void forget_asset(const rw_arena *memory, void *gpu) {
    rw_gpu_forget(gpu, memory);
}

static rw_status setup(rw_engine *engine, void *state) {
    renderer *self = state;
    self->engine = engine;
    self->gpu = (rw_gpu){.allocator = rw_engine_allocator(engine),
                         .diagnostics = rw_engine_diagnostics(engine)};
    rw_status status = rw_assets_add_user(rw_engine_assets(engine),
                                          &(rw_asset_user){NULL, forget_asset, &self->gpu});
    return status == RW_OK ? rw_shader_checker_open(&self->shader_checker, engine) : status;
}

/* What has been drawn with is left alone: its context may be gone by now, and its objects with it.
 */
static void teardown(rw_engine *engine, void *state) {
    renderer *self = state;
    rw_shader_checker_close(&self->shader_checker);
    rw_array_free(rw_engine_allocator(engine), &self->gpu.objects);
}

const rw_plugin rw_gl_plugin = {
    .name = "gl", .state_size = sizeof(renderer), .setup = setup, .teardown = teardown};

static renderer *renderer_of(rw_engine *engine) {
    renderer *self = rw_engine_plugin_state(engine, &rw_gl_plugin);
    if (!self)
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0},
                  "cannot draw: the engine was made without the render plugin");
    return self;
}

static rw_status finish(const renderer *self, rw_status status) {
    if (status == RW_NO_MEMORY)
        rw_report(self->gpu.diagnostics, RW_ERROR, (rw_location){0}, "cannot draw: %s",
                  rw_status_text(status));
    return status;
}

/* With `is_own`, the target is the engine's texture instead. */
static rw_status draw(renderer *self, const rw_view *view, rw_render_target target, bool is_own) {
    rw_gpu *gpu = &self->gpu;
    const rw_draw_list *draw_list;
    rw_status status = rw_render_prepare(self->engine, view, target.shows_ui, &draw_list);
    double start = rw_profile_clock(self->engine);
    if (status == RW_OK)
        status = rw_gpu_begin_frame(gpu, draw_list);
    if (status == RW_OK)
        status = rw_upload_draw_list(gpu, draw_list);
    if (status == RW_OK && is_own)
        status = rw_gpu_size_target(gpu, &gpu->output, RW_TARGET_OUTPUT, gpu->picture->width,
                                    gpu->picture->height);
    rw_destination destination = {is_own ? gpu->output.framebuffer : target.framebuffer, target.x,
                                  target.y};
    if (status == RW_OK)
        status = rw_passes_run(gpu, draw_list, destination);
    rw_profile_charge(self->engine, RW_ACCOUNT_RENDER, "submit", start);
    rw_engine_set_counter(self->engine, "draw_calls", gpu->draw_calls);
    rw_engine_set_counter(self->engine, "uploaded_bytes", (double)gpu->uploaded_bytes);
    rw_engine_set_counter(self->engine, "gpu_objects", gpu->objects.count);
    return finish(self, status);
}

static rw_status draw_game(renderer *self, int width, int height, bool is_own) {
    rw_view view;
    rw_status status =
        finish(self, rw_drawing_game_view(self->engine, (rw_vec2){width, height}, &view));
    return status == RW_OK ? draw(self, &view, (rw_render_target){.shows_ui = true}, is_own)
                           : status;
}

static bool can_draw(const renderer *self) {
    if (self && !self->gpu.is_open && !rw_context_is_current()) {
        rw_report(self->gpu.diagnostics, RW_ERROR, (rw_location){0},
                  "cannot draw: no OpenGL context is current");
        return false;
    }
    return self != NULL;
}

rw_status rw_render_draw(rw_engine *engine, int width, int height) {
    renderer *self = renderer_of(engine);
    if (self && (width <= 0 || height <= 0))
        return RW_OK;
    return can_draw(self) ? draw_game(self, width, height, false) : RW_INVALID;
}

rw_status rw_render_view(rw_engine *engine, const rw_view *view, rw_render_target target) {
    renderer *self = renderer_of(engine);
    return can_draw(self) ? draw(self, view, target, false) : RW_INVALID;
}

rw_status rw_render_texture(rw_engine *engine, const rw_view *view, bool shows_ui,
                            uint32_t *texture) {
    renderer *self = renderer_of(engine);
    if (!can_draw(self))
        return RW_INVALID;
    rw_status status = draw(self, view, (rw_render_target){.shows_ui = shows_ui}, true);
    *texture = self->gpu.output.texture;
    return status;
}

static rw_status shoot(renderer *self, int width, int height, const char *path) {
    rw_status status = draw_game(self, width, height, true);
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
    renderer *self = rw_engine_plugin_state(engine, &rw_gl_plugin);
    if (self)
        rw_gpu_close(&self->gpu);
}
