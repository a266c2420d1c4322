#include "modules/render/render.h"

#include "modules/render/cameras.h"
#include "modules/render/capture.h"
#include "modules/render/color_space.h"
#include "modules/render/coordinates.h"
#include "modules/render/layering.h"
#include "modules/render/offscreen.h"
#include "modules/render/passes.h"
#include "modules/render/picking.h"
#include "modules/render/shader_checks.h"
#include "modules/render/sprites.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/profile.h"
#include "rowan/transform.h"

enum {
    LONGEST_SIDE = 16384,
};

typedef struct renderer {
    rw_engine *engine;
    rw_stage stage;
    rw_sprites sprites;
    rw_canvas canvas;
    rw_layering layering;
    rw_plan plan;
    rw_gpu gpu;
    rw_shader_checker shader_checker;
} renderer;

static rw_status find_view(void *stage, rw_vec2 screen, rw_view *view) {
    return rw_game_view(stage, screen, view);
}

static void enter_scene(void *stage) {
    rw_color_space_enter_scene(stage);
}

static void forget_asset(const rw_arena *memory, void *gpu) {
    rw_gpu_forget(gpu, memory);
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
    if (status == RW_OK)
        status = rw_color_space_open(&self->stage);
    if (status == RW_OK)
        status = rw_engine_observe_entries(engine, enter_scene, &self->stage);
    if (status == RW_OK)
        status = rw_assets_add_user(rw_engine_assets(engine),
                                    &(rw_asset_user){NULL, forget_asset, &self->gpu});
    if (status == RW_OK)
        status = rw_shader_checker_open(&self->shader_checker, engine, &self->stage.components);
    return status == RW_OK ? rw_coordinates_register(engine, &self->stage) : status;
}

/* What has been drawn with is left alone: its context may be gone by now, and its objects with it.
 */
static void teardown(rw_engine *engine, void *state) {
    renderer *self = state;
    const rw_allocator *allocator = rw_engine_allocator(engine);
    rw_shader_checker_close(&self->shader_checker);
    rw_array_free(allocator, &self->gpu.objects);
    rw_canvas_free(&self->canvas);
    rw_layering_free(&self->layering, allocator);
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

/* Everything that comes before OpenGL, and that picking needs too. */
static rw_status set_the_scene(renderer *self, const rw_view *view, bool shows_ui) {
    rw_status status = rw_stage_gather(&self->stage);
    if (status == RW_OK)
        status = rw_canvas_paint(&self->canvas, self->engine, view, shows_ui);
    if (status == RW_OK)
        status = rw_stage_add_painted(&self->stage, &self->canvas);
    if (status == RW_OK && !rw_layering_sort(&self->layering, &self->canvas))
        status = RW_NO_MEMORY;
    return status;
}

static rw_status finish(const renderer *self, rw_status status) {
    if (status == RW_NO_MEMORY)
        rw_report(self->gpu.diagnostics, RW_ERROR, (rw_location){0}, "cannot draw: %s",
                  rw_status_text(status));
    return status;
}

static rw_status make_plan(renderer *self, const rw_view *view, bool shows_ui) {
    double start = rw_profile_clock(self->engine);
    rw_status status = set_the_scene(self, view, shows_ui);
    start = rw_profile_charge(self->engine, RW_ACCOUNT_RENDER, "gather", start);
    if (status == RW_OK)
        status = rw_plan_make(&self->plan, &self->stage, &self->canvas);
    rw_profile_charge(self->engine, RW_ACCOUNT_RENDER, "plan", start);
    return status;
}

rw_status rw_render_plan(rw_engine *engine, rw_vec2 screen, uint32_t *instances) {
    renderer *self = renderer_of(engine);
    rw_view view;
    rw_status status = self ? rw_game_view(&self->stage, screen, &view) : RW_INVALID;
    if (status == RW_OK)
        status = make_plan(self, &view, true);
    *instances = status == RW_OK ? self->plan.instances.count : 0;
    return status;
}

/* With `is_own`, the target is the engine's texture instead. */
static rw_status draw(renderer *self, const rw_view *view, rw_render_target target, bool is_own) {
    rw_gpu *gpu = &self->gpu;
    rw_status status = make_plan(self, view, target.shows_ui);
    double start = rw_profile_clock(self->engine);
    if (status == RW_OK)
        status = rw_gpu_begin_frame(gpu, &self->plan);
    if (status == RW_OK && is_own)
        status = rw_gpu_size_target(gpu, &gpu->output, RW_TARGET_OUTPUT, gpu->scene.width,
                                    gpu->scene.height);
    rw_destination destination = {is_own ? gpu->output.framebuffer : target.framebuffer, target.x,
                                  target.y};
    if (status == RW_OK)
        status = rw_passes_run(gpu, &self->plan, destination);
    rw_profile_charge(self->engine, RW_ACCOUNT_RENDER, "submit", start);
    rw_engine_set_counter(self->engine, "draw_calls", gpu->draw_calls);
    rw_engine_set_counter(self->engine, "gpu_objects", gpu->objects.count);
    return finish(self, status);
}

static rw_status draw_game(renderer *self, int width, int height, bool is_own) {
    rw_view view;
    rw_status status = finish(self, rw_game_view(&self->stage, (rw_vec2){width, height}, &view));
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
    renderer *self = rw_engine_plugin_state(engine, &rw_render_plugin);
    if (self)
        rw_gpu_close(&self->gpu);
}

rw_status rw_render_pick(rw_engine *engine, const rw_view *view, rw_vec2 pixel, rw_pick *pick) {
    renderer *self = renderer_of(engine);
    *pick = (rw_pick){0};
    rw_status status = self ? set_the_scene(self, view, false) : RW_INVALID;
    return status == RW_OK ? rw_pick_on_stage(&self->stage, &self->canvas, pixel, pick) : status;
}

static void add_painted_bounds(rw_engine *engine, const rw_painter *painter, rw_node node,
                               rw_bounds *bounds) {
    rw_world *world = rw_engine_world(engine);
    rw_rect rect;
    if (!painter->extent || !rw_node_enabled(world, node, painter->component) ||
        !painter->extent(node, &rect, painter->user))
        return;
    rw_affine placement = rw_node_world_affine(world, node);
    rw_affine box = rw_box_of_rect(&placement, rect);
    rw_bounds_add_box(bounds, &box);
}

rw_status rw_render_add_bounds(rw_engine *engine, rw_node node, rw_bounds *bounds) {
    renderer *self = renderer_of(engine);
    rw_status status = self ? rw_stage_gather_node(&self->stage, node) : RW_INVALID;
    if (status != RW_OK)
        return status;
    for (uint32_t i = 0; i < self->stage.drawables.count; i++)
        rw_bounds_add_box(bounds, &self->stage.drawables.items[i].box);
    const rw_drawing *drawing = rw_engine_drawing(engine);
    for (uint32_t i = 0; i < drawing->painters.count; i++)
        add_painted_bounds(engine, &drawing->painters.items[i], node, bounds);
    return RW_OK;
}
