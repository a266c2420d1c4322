/* Where each widget lies on a screen. It follows from the world alone, and changes nothing. */
#ifndef RW_MODULES_UI_LAYOUT_H
#define RW_MODULES_UI_LAYOUT_H

#include "modules/ui/boxes.h"

/* False when memory runs out, and it then has no boxes. */
bool rw_layout_update(rw_layout *layout, rw_vec2 screen);
void rw_layout_free(rw_layout *layout);

/* The `inherit` of `widget`. A size is that of the widget alone with those below it, in its own
 * pixels. `user` is a layout that serves for nothing else. */
void rw_layout_inherit(void *user, rw_node node, const rw_property *property, void *copy);

/* Accepts NULL. */
static inline bool rw_box_stacks_along(const rw_widget_box *box, int axis) {
    return box && box->widget->stack == (axis == 0 ? RW_STACK_ROW : RW_STACK_COLUMN);
}

/* The steps of laying out a box along one axis. It takes in the room of each visible child, is
 * measured from those `contents`, is stretched, and is placed after its `earlier` siblings. Taking
 * in gives how far into a stack that child starts. */
double rw_box_room_taken(const rw_widget_box *box, int axis);
double rw_box_take_in(const rw_widget_box *box, int axis, double room, rw_stacking *children);
void rw_box_measure(rw_widget_box *box, int axis);
void rw_box_stretch(const rw_layout *layout, rw_widget_box *box, int axis);
void rw_box_place(const rw_layout *layout, rw_widget_box *box, int axis, rw_stacking *earlier);

rw_widget_box *rw_layout_box_at(const rw_layout *layout,
                                rw_vec2 point); /* that stops the pointer; or NULL */

/* The boxes below one follow it, up to this. */
const rw_widget_box *rw_box_end(const rw_layout *layout, const rw_widget_box *box);

bool rw_box_stops_pointer(const rw_widget_box *box);
rw_rect rw_box_inside(const rw_widget_box *box);
double
rw_box_text_limit(const rw_widget_box *box); /* a button gives up its own padding before it wraps */
rw_rect rw_box_own_clip(const rw_widget_box *box); /* of its text and its children */

static inline rw_vec2 rw_box_centre(const rw_widget_box *box) {
    return (rw_vec2){(box->rect.low.x + box->rect.high.x) / 2,
                     (box->rect.low.y + box->rect.high.y) / 2};
}

#endif
