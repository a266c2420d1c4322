/* Between the UI, the screen and the world. */
#include "rowan/extend/operations.h"
#include "modules/ui/state.h"
#include "rowan/input.h"
#include "rowan/node.h"

static double ui_scale(const rw_call *call) {
    const rw_ui *ui = call->user;
    return rw_layout_scale(&ui->layout, rw_input_screen_size(call->engine));
}

static rw_vec2 scaled(rw_vec2 point, double factor) {
    return (rw_vec2){point.x * factor, point.y * factor};
}

static rw_status ui_to_screen(rw_call *call) {
    call->result.vec2 = scaled(call->arguments[0].vec2, ui_scale(call));
    return RW_OK;
}

static rw_status screen_to_ui(rw_call *call) {
    call->result.vec2 = scaled(call->arguments[0].vec2, 1 / ui_scale(call));
    return RW_OK;
}

static rw_status find_view(rw_call *call, rw_view *view) {
    rw_status status = rw_drawing_game_view(call->engine, rw_input_screen_size(call->engine), view);
    return status == RW_NOT_FOUND ? rw_call_fail(call, "there is no view without a renderer")
                                  : status;
}

static rw_status plot_node_to_ui(rw_call *call) {
    rw_view view;
    rw_vec2 pixel = {0, 0};
    rw_status status = find_view(call, &view);
    call->gives_nil = status != RW_OK || !rw_view_project(&view, call->arguments[0].vec3, &pixel);
    call->result.vec2 = scaled(pixel, 1 / ui_scale(call));
    return status;
}

static rw_status lay_out(rw_call *call) {
    rw_ui *ui = call->user;
    return rw_layout_update(&ui->layout, rw_input_screen_size(call->engine)) ? RW_OK : RW_NO_MEMORY;
}

/* The box is NULL for a widget that takes no part. */
static rw_status find_box(rw_call *call, const rw_widget_box **box) {
    rw_ui *ui = call->user;
    rw_node node = call->arguments[0].node;
    *box = NULL;
    if (!rw_ui_widget(ui, node))
        return rw_call_fail(call, "node '%s' has no widget", rw_node_name(call->world, node));
    rw_status status = lay_out(call);
    *box = rw_layout_box_of(&ui->layout, node);
    return status;
}

static rw_status plot_ui_to_node(rw_call *call) {
    const rw_widget_box *box;
    rw_view view;
    rw_status status = find_box(call, &box);
    if (status == RW_OK)
        status = find_view(call, &view);
    call->gives_nil = status != RW_OK || !box ||
                      !rw_view_point_on_plane(&view, rw_box_centre(box), &call->result.vec3);
    return status;
}

static rw_status widget_rect(rw_call *call) {
    const rw_widget_box *box;
    rw_status status = find_box(call, &box);
    call->result.value = NULL;
    if (!box)
        return status;
    rw_vec2 low = scaled(box->rect.low, 1 / ui_scale(call));
    rw_vec2 high = scaled(box->rect.high, 1 / ui_scale(call));
    rw_value *table = rw_value_new(call->arena, RW_VALUE_TABLE);
    bool is_fine =
        rw_value_append(table, "x", rw_value_new_float(call->arena, low.x)) &&
        rw_value_append(table, "y", rw_value_new_float(call->arena, low.y)) &&
        rw_value_append(table, "width", rw_value_new_float(call->arena, high.x - low.x)) &&
        rw_value_append(table, "height", rw_value_new_float(call->arena, high.y - low.y));
    return rw_call_give(call, is_fine ? table : NULL);
}

static rw_status widget_at(rw_call *call) {
    const rw_ui *ui = call->user;
    rw_status status = lay_out(call);
    const rw_widget_box *box = rw_layout_box_at(&ui->layout, call->arguments[0].vec2);
    call->result.node = box ? box->node : (rw_node){0};
    return status;
}

static const rw_operation operations[] = {
    {"scene.plot_node_to_ui(node: vec3|Node) -> vec2?", plot_node_to_ui,
     .doc = "Where a node or a position is seen, as the `x` and `y` of a widget that is anchored "
            "at the "
            "screen's top left. Nil if it is behind a perspective camera."},
    {"scene.plot_ui_to_node(widget: Node) -> vec3?", plot_ui_to_node,
     .doc = "The place on the plane z = 0 behind a widget's centre, or nil if there is none."},
    {"scene.ui_to_screen(point: vec2) -> vec2", ui_to_screen,
     .doc = "From the UI's pixels to the screen's. They differ only with the project's `ui_size`."},
    {"scene.screen_to_ui(point: vec2) -> vec2", screen_to_ui, .doc = "The other way."},
    {"scene.widget_rect(widget: Node) -> table?", widget_rect,
     .doc = "Its `x`, `y`, `width` and `height` as it is laid out now, in the UI's pixels from the "
            "top "
            "left. Nil if it takes no part."},
    {"scene.widget_at(point: vec2) -> Node?", widget_at,
     .doc = "The widget that would stop the pointer at a pixel of the screen."},
};

rw_status rw_ui_add_operations(rw_ui *ui) {
    return rw_engine_add_operations(ui->layout.engine, "UI", operations, RW_COUNT(operations), ui);
}
