/* The script rows of the UI. */
#include "rowan/extend/operations.h"
#include "modules/ui/state.h"

RW_GLUE_GIVING(ui_to_screen, vec2, rw_ui_to_screen(call->engine, call->arguments[0].vec2))
RW_GLUE_GIVING(screen_to_ui, vec2, rw_screen_to_ui(call->engine, call->arguments[0].vec2))
RW_GLUE(plot_node_to_ui, rw_call_or_nil(call, rw_world_to_ui(call->engine, call->arguments[0].vec3,
                                                             &call->result.vec2)))
RW_GLUE(plot_ui_to_node,
        rw_call_or_nil(call, rw_widget_to_world(call->engine, call->arguments[0].node,
                                                &call->result.vec3)))

static rw_status widget_rect(rw_call *call) {
    rw_rect rect;
    rw_status status = rw_widget_rect(call->engine, call->arguments[0].node, &rect);
    if (status != RW_OK)
        return rw_call_or_nil(call, status);
    rw_vec2 size = rw_vec2_subtract(rect.high, rect.low);
    rw_value *table = rw_value_new(call->arena, RW_VALUE_TABLE);
    bool is_fine = rw_value_append(table, "x", rw_value_new_float(call->arena, rect.low.x)) &&
                   rw_value_append(table, "y", rw_value_new_float(call->arena, rect.low.y)) &&
                   rw_value_append(table, "width", rw_value_new_float(call->arena, size.x)) &&
                   rw_value_append(table, "height", rw_value_new_float(call->arena, size.y));
    return rw_call_give(call, is_fine ? table : NULL);
}

RW_GLUE(widget_at, rw_widget_at(call->engine, call->arguments[0].vec2, &call->result.node))

static const rw_operation operations[] = {
    {"scene.plot_node_to_ui(node: vec3|Node) -> vec2?", plot_node_to_ui, .c = "rw_world_to_ui",
     .doc = "Where a node or a position is seen, as the `x` and `y` of a widget that is anchored "
            "at the "
            "screen's top left. Nil if it is behind a perspective camera."},
    {"scene.plot_ui_to_node(widget: Node) -> vec3?", plot_ui_to_node, .c = "rw_widget_to_world",
     .doc = "The place on the plane z = 0 behind a widget's centre, or nil if there is none."},
    {"scene.ui_to_screen(point: vec2) -> vec2", ui_to_screen, .c = "rw_ui_to_screen",
     .doc = "From the UI's pixels to the screen's. They differ only with the project's `ui_size`."},
    {"scene.screen_to_ui(point: vec2) -> vec2", screen_to_ui, .c = "rw_screen_to_ui",
     .doc = "The other way."},
    {"scene.widget_rect(widget: Node) -> table?", widget_rect, .c = "rw_widget_rect",
     .doc = "Its `x`, `y`, `width` and `height` as it is laid out now, in the UI's pixels from the "
            "top "
            "left. Nil if it takes no part."},
    {"scene.widget_at(point: vec2) -> Node?", widget_at, .c = "rw_widget_at",
     .doc = "The widget that would stop the pointer at a pixel of the screen."},
};

rw_status rw_ui_add_operations(rw_ui *ui) {
    return rw_api_add(ui->layout.engine, "UI", operations, RW_COUNT(operations), NULL);
}
