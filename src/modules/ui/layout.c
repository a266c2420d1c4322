/* Widths are settled first, since the height of text depends on them. Along each axis the boxes are
 * measured from the leaves up, and then placed from the screen down, with no recursion. */
#include "modules/ui/layout.h"
#include "rowan/extend/sort.h"

#include <stdlib.h>

static double *along(rw_vec2 *vector, int axis) {
    return axis == 0 ? &vector->x : &vector->y;
}

static double length_along(rw_rect rect, int axis) {
    return *along(&rect.high, axis) - *along(&rect.low, axis);
}

rw_rect rw_box_inside(const rw_widget_box *box) {
    return (rw_rect){{box->rect.low.x + box->padding[0], box->rect.low.y + box->padding[1]},
                     {box->rect.high.x - box->padding[0], box->rect.high.y - box->padding[1]}};
}

rw_rect rw_box_own_clip(const rw_widget_box *box) {
    rw_rect outer = box->clip;
    rw_rect own = box->widget->clip ? box->rect : outer;
    return (rw_rect){{fmax(own.low.x, outer.low.x), fmax(own.low.y, outer.low.y)},
                     {fmin(own.high.x, outer.high.x), fmin(own.high.y, outer.high.y)}};
}

static double offset_of(const rw_widget_box *box, int axis) {
    bool is_stacked = box->parent && box->parent->widget->stack != RW_STACK_NONE;
    return is_stacked ? 0 : rw_widget_offset(box->widget, axis) * box->scale;
}

/* An image of which one side is given keeps its proportions. */
static double size_of_texture(const rw_widget_box *box, int axis) {
    const rw_widget *widget = box->widget;
    if (!box->fill.image || (widget->kind != RW_WIDGET_IMAGE && widget->slice > 0))
        return 0;
    double own = length_along(box->fill.source, axis);
    double other = length_along(box->fill.source, 1 - axis);
    if (widget->kind == RW_WIDGET_IMAGE && axis == 1)
        return own * box->size[0] / other;
    if (widget->kind == RW_WIDGET_IMAGE && widget->given.size[1])
        return own * widget->size[1] * box->scale / other;
    return own * box->scale;
}

static double fitted_size(const rw_widget_box *box, int axis) {
    rw_vec2 text = rw_text_size(&box->text, axis == 0 ? INFINITY : rw_box_text_limit(box));
    return fmax(fmax(*along(&text, axis), box->contents[axis].length) + 2 * box->padding[axis],
                size_of_texture(box, axis));
}

/* Beyond a child there is as much room as before it, up to the usual margin. */
double rw_box_room_taken(const rw_widget_box *box, int axis) {
    double offset = offset_of(box, axis);
    if (rw_box_stacks_along(box->parent, axis))
        return box->size[axis];
    if (rw_anchor_side(box->widget, axis) == RW_SIDE_MIDDLE)
        return box->size[axis] + 2 * fabs(offset);
    return offset + box->size[axis] + rw_clamp(offset, 0, RW_DEFAULT_MARGIN * box->scale);
}

double rw_box_take_in(const rw_widget_box *box, int axis, double room, rw_stacking *children) {
    if (!rw_box_stacks_along(box, axis)) {
        children->length = fmax(children->length, room);
        return 0;
    }
    double start = children->length + (children->count++ > 0 ? box->widget->gap * box->scale : 0);
    children->length = start + room;
    return start;
}

void rw_box_measure(rw_widget_box *box, int axis) {
    const rw_widget *widget = box->widget;
    box->size[axis] =
        widget->given.size[axis] ? widget->size[axis] * box->scale : fitted_size(box, axis);
}

/* No size depends on a position, not even by its rounding. */
static double room_for(const rw_layout *layout, const rw_widget_box *box, int axis) {
    rw_vec2 screen = layout->screen;
    return box->parent ? box->parent->size[axis] - 2 * box->parent->padding[axis]
                       : *along(&screen, axis);
}

void rw_box_stretch(const rw_layout *layout, rw_widget_box *box, int axis) {
    if (box->widget->stretch[axis] > 0 && (box->parent || !layout->is_unscaled))
        box->size[axis] = fmax(room_for(layout, box, axis) * box->widget->stretch[axis], 0);
}

void rw_box_place(const rw_layout *layout, rw_widget_box *box, int axis, rw_stacking *earlier) {
    rw_rect room = box->parent ? rw_box_inside(box->parent) : (rw_rect){.high = layout->screen};
    double spare = room_for(layout, box, axis) - box->size[axis];
    double offset = offset_of(box, axis);
    const double starts[] = {[RW_SIDE_START] = offset,
                             [RW_SIDE_MIDDLE] = spare / 2 + offset,
                             [RW_SIDE_END] = spare - offset};
    bool is_stacked = rw_box_stacks_along(box->parent, axis) && box->widget->visible;
    double start = *along(&room.low, axis) +
                   (is_stacked ? rw_box_take_in(box->parent, axis, box->size[axis], earlier)
                               : starts[rw_anchor_side(box->widget, axis)]);
    *along(&box->rect.low, axis) = start;
    *along(&box->rect.high, axis) = start + box->size[axis];
    box->clip = box->parent ? rw_box_own_clip(box->parent) : room;
}

static void link_children(rw_layout *layout) {
    for (uint32_t i = layout->boxes.count; i-- > 0;) {
        rw_widget_box *box = &layout->boxes.items[i];
        if (box->parent) {
            box->next_sibling = box->parent->first_child;
            box->parent->first_child = box;
        }
    }
}

static void settle_axis(rw_layout *layout, int axis) {
    rw_widget_box *boxes = layout->boxes.items;
    for (uint32_t i = layout->boxes.count; i-- > 0;) {
        rw_widget_box *box = &boxes[i];
        for (const rw_widget_box *child = box->first_child; child; child = child->next_sibling) {
            if (child->widget->visible)
                rw_box_take_in(box, axis, rw_box_room_taken(child, axis), &box->contents[axis]);
        }
        rw_box_measure(box, axis);
        box->contents[axis] = (rw_stacking){0};
    }
    for (rw_widget_box *box = boxes; box < boxes + layout->boxes.count; box++) {
        rw_box_stretch(layout, box, axis);
        rw_box_place(layout, box, axis, box->parent ? &box->parent->contents[axis] : NULL);
    }
}

static void settle(rw_layout *layout) {
    link_children(layout);
    for (int axis = 0; layout->boxes.count > 0 && axis < RW_AXES; axis++)
        settle_axis(layout, axis);
}

static int compare_for_drawing(const void *first, const void *second) {
    const rw_widget_box *one = *(rw_widget_box *const *)first;
    const rw_widget_box *other = *(rw_widget_box *const *)second;
    if (one->order != other->order)
        return one->order > other->order ? 1 : -1;
    return RW_COMPARE(one, other);
}

bool rw_layout_update(rw_layout *layout, rw_vec2 screen) {
    layout->screen = screen;
    layout->drawn.count = 0;
    if (!rw_boxes_gather(layout) ||
        !rw_array_reserve(layout->allocator, &layout->drawn, layout->boxes.count)) {
        layout->boxes.count = 0;
        return false;
    }
    settle(layout);
    for (uint32_t i = 0; i < layout->boxes.count; i++) {
        if (layout->boxes.items[i].is_shown)
            layout->drawn.items[layout->drawn.count++] = &layout->boxes.items[i];
    }
    rw_sort(layout->drawn.items, layout->drawn.count, sizeof(rw_widget_box *), compare_for_drawing);
    for (uint32_t i = 0; i < layout->drawn.count; i++)
        layout->drawn.items[i]->place = i;
    return true;
}

void rw_layout_inherit(void *user, rw_node node, const rw_property *property, void *copy) {
    rw_layout *layout = user;
    rw_widget *widget = copy;
    for (int axis = 0; axis < RW_AXES; axis++)
        widget->offset[axis] = rw_widget_offset(widget, axis);
    if (property->offset == offsetof(rw_widget, padding))
        widget->padding = rw_widget_padding(widget, 1);
    bool is_size = property->offset == offsetof(rw_widget, size[0]) ||
                   property->offset == offsetof(rw_widget, size[1]);
    if (!is_size || !rw_boxes_gather_alone(layout, node))
        return;
    settle(layout);
    for (int axis = 0; axis < RW_AXES; axis++)
        widget->size[axis] = layout->boxes.items[0].size[axis];
}

void rw_layout_free(rw_layout *layout) {
    rw_array_free(layout->allocator, &layout->nodes);
    rw_array_free(layout->allocator, &layout->boxes);
    rw_array_free(layout->allocator, &layout->drawn);
    rw_array_free(layout->allocator, &layout->indices);
}

double rw_box_text_limit(const rw_widget_box *box) {
    bool has_width = box->widget->given.size[0] || box->widget->stretch[0] > 0;
    double padding = box->widget->given.padding ? box->padding[0] : 0;
    return has_width ? box->size[0] - 2 * padding : INFINITY;
}

static bool holds(rw_rect rect, rw_vec2 point) {
    return point.x >= rect.low.x && point.x < rect.high.x && point.y >= rect.low.y &&
           point.y < rect.high.y;
}

/* One that shows nothing only arranges others. */
bool rw_box_stops_pointer(const rw_widget_box *box) {
    const rw_widget *widget = box->widget;
    bool shows_something = box->fill.color.a > 0 || *box->text.characters;
    return !widget->click_through && box->opacity > 0 &&
           (shows_something || rw_widget_is_clickable(widget));
}

rw_widget_box *rw_layout_box_at(const rw_layout *layout, rw_vec2 point) {
    for (uint32_t i = layout->drawn.count; i-- > 0;) {
        rw_widget_box *box = layout->drawn.items[i];
        if (holds(box->rect, point) && holds(box->clip, point) && rw_box_stops_pointer(box))
            return box;
    }
    return NULL;
}

const rw_widget_box *rw_box_end(const rw_layout *layout, const rw_widget_box *box) {
    const rw_widget_box *end = box + 1;
    while (end < layout->boxes.items + layout->boxes.count && end->parent && end->parent >= box)
        end++;
    return end;
}
