#include "modules/ui/boxes.h"

#include "rowan/extend/engine.h"
#include "rowan/extend/tree.h"
#include "rowan/node.h"

#include <math.h>

static const rw_color plain_fills[] = {
    [RW_WIDGET_LABEL] = {0, 0, 0, 0},
    [RW_WIDGET_BUTTON] = {0.22f, 0.26f, 0.34f, 1},
    [RW_WIDGET_PANEL] = {0.06f, 0.07f, 0.1f, 0.85f},
    [RW_WIDGET_IMAGE] = {1, 1, 1, 1},
};

static const void *enabled(const rw_layout *layout, rw_node node, rw_component component) {
    return rw_node_enabled(layout->world, node, component)
               ? rw_node_get(layout->world, node, component)
               : NULL;
}

static void count_batch(rw_world *world, const rw_batch *batch, void *total) {
    (void)world;
    *(size_t *)total += batch->nodes.count;
}

static void take_batch(rw_world *world, const rw_batch *batch, void *user) {
    (void)world;
    rw_layout *layout = user;
    for (uint32_t row = 0; row < batch->nodes.count; row++)
        layout->nodes.items[layout->nodes.count++] = batch->nodes.items[row];
}

static bool list_in_scene_order(rw_layout *layout) {
    size_t total = 0;
    layout->nodes.count = 0;
    rw_query_each(layout->query, count_batch, &total);
    if (!rw_array_reserve(layout->allocator, &layout->nodes, total))
        return false;
    rw_query_each(layout->query, take_batch, layout);
    rw_tree_sort(layout->world, layout->nodes.items, layout->nodes.count);
    return true;
}

rw_widget_box *rw_layout_box_of(const rw_layout *layout, rw_node node) {
    uint32_t index =
        node.index < layout->indices.count ? layout->indices.items[node.index] : UINT32_MAX;
    bool has_box =
        index < layout->boxes.count && rw_node_equal(layout->boxes.items[index].node, node);
    return has_box ? &layout->boxes.items[index] : NULL;
}

static rw_widget_box *box_above(const rw_layout *layout, rw_node node) {
    rw_widget_box *box = NULL;
    while (!box && !rw_node_is_null(node = rw_node_parent(layout->world, node)))
        box = rw_layout_box_of(layout, node);
    return box;
}

static rw_rect frame_of(const rw_widget *widget, const rw_image *image) {
    int64_t columns = (int64_t)widget->grid.x;
    int64_t rows = (int64_t)widget->grid.y;
    int64_t row = widget->frame / columns % rows;
    rw_vec2 size = {image->width / (double)columns, image->height / (double)rows};
    rw_vec2 corner = {(double)(widget->frame % columns) * size.x, (double)row * size.y};
    return (rw_rect){corner, {corner.x + size.x, corner.y + size.y}};
}

/* A scene that is merely looked at is measured without its files. */
static const char *file_to_use(const rw_layout *layout, const char *path) {
    return !layout->is_unscaled || rw_assets_are_wanted(rw_engine_assets(layout->engine)) ? path
                                                                                          : "";
}

static rw_fill fill_of(const rw_layout *layout, rw_node node, const rw_widget *widget) {
    const rw_color *color = enabled(layout, node, layout->color);
    rw_fill fill = {.image = rw_image_get(rw_engine_assets(layout->engine),
                                          file_to_use(layout, widget->texture)),
                    .filter = (rw_filter)widget->filter};
    fill.color = color ? *color : plain_fills[fill.image ? RW_WIDGET_IMAGE : widget->kind];
    if (fill.image)
        fill.source = frame_of(widget, fill.image);
    return fill;
}

static void inherit(const rw_layout *layout, rw_widget_box *box) {
    const rw_widget *widget = box->widget;
    const rw_widget_box screen = {
        .scale = rw_layout_scale(layout, layout->screen), .opacity = 1, .is_shown = true};
    const rw_widget_box *above = box->parent ? box->parent : &screen;
    box->scale = widget->design_height > 0 ? layout->screen.y / fmax(widget->design_height, 1)
                                           : above->scale;
    box->scale = layout->is_unscaled ? 1 : box->scale;
    box->order = above->order + widget->order;
    box->opacity = above->opacity * widget->opacity;
    box->is_shown = above->is_shown && widget->visible;
    box->is_disabled = above->is_disabled || widget->disabled;
}

rw_widget_box rw_box_make(rw_layout *layout, rw_node node, rw_widget_box *parent) {
    rw_widget *widget = (rw_widget *)rw_node_get(layout->world, node, layout->widget);
    rw_widget_box box = {node, widget, parent, .fill = fill_of(layout, node, widget)};
    inherit(layout, &box);
    const rw_font *font = rw_font_get(layout->engine, file_to_use(layout, widget->font));
    box.text = (rw_ui_text){&layout->typesetter, font ? font : &layout->typesetter.default_font,
                            widget->font_size * box.scale, widget->text ? widget->text : ""};
    for (int axis = 0; axis < RW_AXES; axis++)
        box.padding[axis] = rw_widget_padding(widget, axis) * box.scale;
    return box;
}

static bool make_boxes(rw_layout *layout) {
    const rw_allocator *allocator = layout->allocator;
    if (!rw_array_reserve(allocator, &layout->boxes, layout->nodes.count))
        return false;
    for (uint32_t i = 0; i < layout->nodes.count; i++) {
        rw_node node = layout->nodes.items[i];
        if (!rw_array_reserve(allocator, &layout->indices, (size_t)node.index + 1))
            return false;
        while (layout->indices.count <= node.index)
            layout->indices.items[layout->indices.count++] = UINT32_MAX;
        rw_widget_box *box = &layout->boxes.items[i];
        *box = rw_box_make(layout, node, box_above(layout, node));
        box->button = box->parent ? box->parent->button : NULL;
        box->button = rw_widget_is_clickable(box->widget) ? box : box->button;
        layout->indices.items[node.index] = layout->boxes.count++;
    }
    return true;
}

bool rw_boxes_gather(rw_layout *layout) {
    layout->boxes.count = 0;
    return list_in_scene_order(layout) && make_boxes(layout);
}

bool rw_boxes_gather_alone(rw_layout *layout, rw_node top) {
    layout->boxes.count = 0;
    layout->nodes.count = 0;
    bool top_takes_part = rw_node_takes_part(layout->world, top);
    for (uint32_t slot = top.index; slot; slot = rw_tree_next_at(layout->world, slot, top.index)) {
        rw_node node = rw_tree_node_at(layout->world, slot);
        bool counts = enabled(layout, node, layout->widget) &&
                      (top_takes_part ? rw_node_takes_part : rw_node_active)(layout->world, node);
        if ((counts || slot == top.index) &&
            !rw_array_push(layout->allocator, &layout->nodes, node))
            return false;
    }
    return make_boxes(layout);
}

double rw_layout_scale(const rw_layout *layout, rw_vec2 screen) {
    rw_vec2 design = rw_engine_project(layout->engine)->ui_size;
    return design.x > 0 && design.y > 0 ? fmin(screen.x / design.x, screen.y / design.y) : 1;
}
