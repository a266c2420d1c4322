#include "modules/render/render.h"

#include "modules/render/cameras.h"
#include "modules/render/color_space.h"
#include "modules/render/coordinates.h"
#include "modules/render/draws/draw_list.h"
#include "modules/render/draws/layering.h"
#include "modules/render/list/gathering.h"
#include "modules/render/list/picking.h"
#include "modules/render/sprites/sprites.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/profile.h"
#include "rowan/transform.h"

typedef struct renderer {
    rw_engine *engine;
    rw_render_list list;      /* of what is drawn, beside the retained solids */
    rw_render_list measuring; /* for picking, bounds and framing */
    rw_retained retained;
    bool gathers_afresh;
    rw_scene_hull hull;
    rw_sprites sprites;
    rw_canvas canvas;
    rw_layering layering;
    rw_draw_list draw_list;
} renderer;

static rw_status find_view(void *user, rw_vec2 screen, rw_view *view) {
    renderer *self = user;
    return rw_game_view(&self->measuring, &self->hull, screen, view);
}

static void enter_scene(void *list) {
    rw_color_space_enter_scene(list);
}

static void forget_asset(const rw_arena *memory, void *retained) {
    rw_retained_forget(retained, memory);
}

static rw_status setup(rw_engine *engine, void *state) {
    renderer *self = state;
    self->engine = engine;
    rw_drawing *drawing = rw_engine_drawing(engine);
    drawing->find_view = find_view;
    drawing->user = self;
    rw_status status = rw_render_list_open(&self->list, engine);
    self->measuring = self->list;
    if (status == RW_OK)
        status = rw_sprites_open(&self->sprites, engine, self->list.components.color);
    if (status == RW_OK)
        status = rw_assets_add_user(rw_engine_assets(engine),
                                    &(rw_asset_user){NULL, forget_asset, &self->retained});
    if (status == RW_OK)
        status = rw_color_space_open(&self->list);
    if (status == RW_OK)
        status = rw_engine_observe_entries(engine, enter_scene, &self->list);
    return status == RW_OK ? rw_coordinates_register(engine) : status;
}

static void teardown(rw_engine *engine, void *state) {
    renderer *self = state;
    const rw_allocator *allocator = rw_engine_allocator(engine);
    rw_canvas_free(&self->canvas);
    rw_layering_free(&self->layering, allocator);
    rw_draw_list_free(&self->draw_list, allocator);
    rw_retained_free(&self->retained, allocator);
    rw_scene_hull_free(&self->hull, allocator);
    rw_render_list_free(&self->measuring);
    rw_render_list_free(&self->list);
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

/* Everything that comes before OpenGL, and that picking needs too. `retained` may be NULL. */
static rw_status gather(renderer *self, rw_render_list *list, rw_retained *retained,
                        const rw_view *view, bool shows_ui) {
    rw_render_list_start(list);
    rw_status status =
        retained ? rw_retained_update(retained, list) : rw_render_list_add_solids(list);
    if (status == RW_OK)
        status = rw_render_list_add_surroundings(list);
    if (status == RW_OK)
        status = rw_canvas_paint(&self->canvas, self->engine, view, shows_ui);
    if (status == RW_OK)
        status = rw_render_list_add_painted(list, &self->canvas);
    if (status == RW_OK && !rw_layering_sort(&self->layering, &self->canvas))
        status = RW_NO_MEMORY;
    return status;
}

static rw_status make_draw_list(renderer *self, const rw_view *view, bool shows_ui) {
    double start = rw_profile_clock(self->engine);
    static const rw_retained nothing;
    rw_render_list *list = self->gathers_afresh ? &self->measuring : &self->list;
    rw_retained *retained = self->gathers_afresh ? NULL : &self->retained;
    self->measuring.scene_blending = self->list.scene_blending;
    self->draw_list.frame++;
    rw_status status = gather(self, list, retained, view, shows_ui);
    start = rw_profile_charge(self->engine, RW_ACCOUNT_RENDER, "gather", start);
    if (status == RW_OK)
        status = rw_draw_list_make(&self->draw_list, list, retained ? retained : &nothing,
                                   &self->canvas);
    rw_profile_charge(self->engine, RW_ACCOUNT_RENDER, "plan", start);
    return status;
}

void rw_render_gather_afresh(rw_engine *engine, bool is_on) {
    renderer *self = renderer_of(engine);
    if (!self)
        return;
    self->gathers_afresh = is_on;
    /* The instances that were uploaded are then not those of the frame before. */
    self->draw_list.frame++;
}

rw_status rw_render_prepare(rw_engine *engine, const rw_view *view, bool shows_ui,
                            const rw_draw_list **draw_list) {
    renderer *self = renderer_of(engine);
    *draw_list = self ? &self->draw_list : NULL;
    return self ? make_draw_list(self, view, shows_ui) : RW_INVALID;
}

rw_status rw_render_prepare_game(rw_engine *engine, rw_vec2 screen, uint32_t *instances) {
    renderer *self = renderer_of(engine);
    rw_view view;
    rw_status status = self ? find_view(self, screen, &view) : RW_INVALID;
    if (status == RW_OK)
        status = make_draw_list(self, &view, true);
    *instances = 0;
    for (rw_pass pass = 0; status == RW_OK && pass < RW_PASS_COUNT; pass++) {
        for (uint32_t i = 0; i < self->draw_list.draws[pass].count; i++)
            *instances += self->draw_list.draws[pass].items[i].count;
    }
    return status;
}

rw_status rw_render_pick(rw_engine *engine, const rw_view *view, rw_vec2 pixel, rw_pick *pick) {
    renderer *self = renderer_of(engine);
    *pick = (rw_pick){0};
    rw_status status = self ? gather(self, &self->measuring, NULL, view, false) : RW_INVALID;
    return status == RW_OK ? rw_pick_in_list(&self->measuring, &self->canvas, pixel, pick) : status;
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
    rw_status status = self ? rw_render_list_gather_node(&self->measuring, node) : RW_INVALID;
    if (status != RW_OK)
        return status;
    for (uint32_t i = 0; i < self->measuring.drawables.count; i++)
        rw_bounds_add_box(bounds, &self->measuring.drawables.items[i].box);
    const rw_drawing *drawing = rw_engine_drawing(engine);
    for (uint32_t i = 0; i < drawing->painters.count; i++)
        add_painted_bounds(engine, &drawing->painters.items[i], node, bounds);
    return RW_OK;
}
