/* What follows from a widget's properties alone. */
#ifndef RW_MODULES_UI_WIDGET_H
#define RW_MODULES_UI_WIDGET_H

#include "rowan/ui.h"

enum {
    RW_DEFAULT_MARGIN = 16,
};

static inline rw_side rw_anchor_side(const rw_widget *widget, int axis) {
    return (rw_side)(axis == 0 ? widget->anchor % 3 : widget->anchor / 3);
}

static inline bool rw_widget_is_clickable(const rw_widget *widget) {
    return widget->kind == RW_WIDGET_BUTTON || (widget->on_click && *widget->on_click);
}

/* Without callbacks. */
extern const rw_component_def rw_widget_def;

/* A button with text has an em at each side, and half an em above and below. */
static inline double rw_widget_padding(const rw_widget *widget, int axis) {
    bool has_own = widget->kind == RW_WIDGET_BUTTON && widget->text && *widget->text;
    return has_own && !widget->given.padding ? widget->font_size / (1 + axis) : widget->padding;
}

/* An offset that is not given follows the anchor. */
static inline double rw_widget_offset(const rw_widget *widget, int axis) {
    bool is_flush = rw_anchor_side(widget, axis) == RW_SIDE_MIDDLE || widget->stretch[axis] > 0;
    return is_flush && !widget->given.offset[axis] ? 0 : widget->offset[axis];
}

#endif
