/* Where each widget lies on a screen. It follows from the world alone, and changes nothing. */
#ifndef RW_MODULES_UI_LAYOUT_H
#define RW_MODULES_UI_LAYOUT_H

#include "modules/ui/text.h"
#include "modules/ui/widget.h"
#include "rowan/query.h"

/* A widget as it is laid out, in the screen's pixels. */
typedef struct rw_widget_box {
    rw_node node;
    rw_widget *widget;
    struct rw_widget_box *parent; /* NULL on the screen itself */
    double scale;
    rw_ui_text text;
    rw_fill fill; /* without the opacity */
    double padding[RW_AXES];
    rw_rect rect, clip; /* `clip` is what those above it leave of the screen */

    /* With those of the widgets above it. */
    int64_t order;
    double opacity;
    bool is_shown, is_disabled;

    struct rw_widget_box *button; /* that it is, or is part of; may be NULL */
    uint32_t place;               /* among those that are drawn */

    /* Along the axis in hand. */
    double size;
    double filled; /* by its children so far */
    uint32_t children;
} rw_widget_box;

/* Its boxes live until it is next worked out, or the world changes. */
typedef struct rw_layout {
    rw_engine *engine;
    rw_world *world;
    const rw_allocator *allocator;
    rw_component widget, color;
    rw_query *query;
    rw_typesetter typesetter;

    bool is_unscaled; /* it measures in the widgets' own pixels */
    rw_vec2 screen;
    RW_ARRAY(rw_node) nodes;
    RW_ARRAY(rw_widget_box) boxes;   /* in scene order */
    RW_ARRAY(rw_widget_box *) drawn; /* those that are shown, from back to front */
    RW_ARRAY(uint32_t) indices;      /* of boxes, by slot; stale for nodes that have none */
} rw_layout;

/* False when memory runs out, and it then has no boxes. */
bool rw_layout_update(rw_layout *layout, rw_vec2 screen);
void rw_layout_free(rw_layout *layout);

/* The `inherit` of `widget`. A size is that of the widget alone with those below it, in its own
 * pixels. `user` is a layout that serves for nothing else. */
void rw_layout_inherit(void *user, rw_node node, const rw_property *property, void *copy);

/* The screen's pixels to one of the UI's, for a widget without `design_height` above it. */
double rw_layout_scale(const rw_layout *layout, rw_vec2 screen);

rw_widget_box *rw_layout_box_of(const rw_layout *layout, rw_node node); /* NULL if it has none */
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
