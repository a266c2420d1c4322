/* Between the UI, the screen and the world. */
#include "modules/ui/state.h"
#include "modules/ui/ui.h"
#include "rowan/builtins.h"
#include "rowan/extend/engine.h"
#include "rowan/input.h"
#include "rowan/node.h"

static double ui_scale(rw_engine *engine) {
    const rw_ui *ui = rw_engine_plugin_state(engine, &rw_ui_plugin);
    return ui ? rw_layout_scale(&ui->layout, rw_input_screen_size(engine)) : 1;
}

rw_vec2 rw_ui_to_screen(rw_engine *engine, rw_vec2 point) {
    return rw_vec2_times(point, ui_scale(engine));
}

rw_vec2 rw_screen_to_ui(rw_engine *engine, rw_vec2 pixel) {
    return rw_vec2_times(pixel, 1 / ui_scale(engine));
}

rw_status rw_world_to_ui(rw_engine *engine, rw_vec3 position, rw_vec2 *point) {
    rw_view view;
    rw_status status = rw_drawing_screen_view(engine, &view);
    if (status != RW_OK)
        return status;
    if (!rw_view_project(&view, position, point))
        return RW_NOT_FOUND;
    *point = rw_screen_to_ui(engine, *point);
    return RW_OK;
}

static rw_status find_ui_with(rw_engine *engine, rw_node node, rw_ui **ui) {
    *ui = rw_engine_module(engine, &rw_ui_plugin);
    if (!*ui)
        return RW_INVALID;
    if (rw_ui_widget(*ui, node))
        return RW_OK;
    const rw_world *world = rw_engine_world(engine);
    return rw_node_is_valid(world, node)
               ? rw_engine_fail(engine, RW_INVALID, "node '%s' has no widget",
                                rw_node_name(world, node))
               : rw_engine_fail_dead(engine);
}

bool rw_widget_clicked(const rw_engine *engine, rw_node node) {
    const rw_widget *widget =
        rw_node_get(rw_engine_world(engine), node, rw_engine_builtin(engine, RW_BUILTIN_WIDGET));
    return widget && widget->clicked;
}

rw_status rw_widget_set_text(rw_engine *engine, rw_node node, const char *text) {
    rw_ui *ui;
    rw_status status = find_ui_with(engine, node, &ui);
    if (status != RW_OK)
        return status;
    rw_widget widget = *rw_ui_widget(ui, node);
    widget.text = text;
    return rw_node_set(ui->layout.world, node, ui->layout.widget, &widget);
}

static rw_status find_pixels(rw_engine *engine, rw_node node, rw_rect *pixels) {
    rw_ui *ui;
    rw_status status = find_ui_with(engine, node, &ui);
    return status == RW_OK ? rw_size_cache_rect(&ui->sizes, &ui->layout,
                                                rw_input_screen_size(engine), node, pixels)
                           : status;
}

rw_status rw_widget_rect(rw_engine *engine, rw_node node, rw_rect *rect) {
    rw_rect pixels;
    rw_status status = find_pixels(engine, node, &pixels);
    if (status == RW_OK)
        *rect =
            (rw_rect){rw_screen_to_ui(engine, pixels.low), rw_screen_to_ui(engine, pixels.high)};
    return status;
}

rw_status rw_widget_to_world(rw_engine *engine, rw_node node, rw_vec3 *position) {
    rw_rect pixels;
    rw_view view;
    rw_status status = find_pixels(engine, node, &pixels);
    if (status == RW_OK)
        status = rw_drawing_screen_view(engine, &view);
    if (status != RW_OK)
        return status;
    rw_vec2 centre = rw_vec2_times(rw_vec2_add(pixels.low, pixels.high), 0.5);
    return rw_view_point_on_plane(&view, centre, position) ? RW_OK : RW_NOT_FOUND;
}

rw_status rw_widget_at(rw_engine *engine, rw_vec2 pixel, rw_node *node) {
    rw_ui *ui = rw_engine_module(engine, &rw_ui_plugin);
    *node = (rw_node){0};
    if (!ui)
        return RW_INVALID;
    if (!rw_layout_update(&ui->layout, rw_input_screen_size(engine)))
        return RW_NO_MEMORY;
    const rw_widget_box *box = rw_layout_box_at(&ui->layout, pixel);
    if (box)
        *node = box->node;
    return RW_OK;
}
