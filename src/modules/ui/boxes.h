/* The first step of a layout: a box for each widget that takes part, with all but its place. */
#ifndef RW_MODULES_UI_BOXES_H
#define RW_MODULES_UI_BOXES_H

#include "modules/ui/text.h"
#include "modules/ui/widget.h"
#include "rowan/query.h"

/* What some children of a widget take up along one axis. */
typedef struct rw_stacking {
    double length;
    uint32_t count;
} rw_stacking;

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

    double size[RW_AXES];
    rw_stacking contents[RW_AXES];                    /* its children so far */
    struct rw_widget_box *first_child, *next_sibling; /* only in a whole layout */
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

/* The box of a node that has a widget. `parent` may be NULL. */
rw_widget_box rw_box_make(rw_layout *layout, rw_node node, rw_widget_box *parent);

/* False when memory runs out. */
bool rw_boxes_gather(rw_layout *layout);

/* The same for one widget and those below it, whether or not it takes part. */
bool rw_boxes_gather_alone(rw_layout *layout, rw_node top);

rw_widget_box *rw_layout_box_of(const rw_layout *layout, rw_node node); /* NULL if it has none */

/* The screen's pixels to one of the UI's, for a widget without `design_height` above it. */
double rw_layout_scale(const rw_layout *layout, rw_vec2 screen);

#endif
