/* The struct of `widget`. Its lengths are UI pixels, which the layout scales to the screen's. */
#ifndef RW_MODULES_UI_WIDGET_H
#define RW_MODULES_UI_WIDGET_H

#include "rowan/component.h"

typedef enum rw_widget_kind {
    RW_WIDGET_LABEL,
    RW_WIDGET_BUTTON,
    RW_WIDGET_PANEL,
    RW_WIDGET_IMAGE,
} rw_widget_kind;

/* Along either axis. An anchor is 3 times its Y's, plus its X's. */
typedef enum rw_side {
    RW_SIDE_START,
    RW_SIDE_MIDDLE,
    RW_SIDE_END,
} rw_side;

typedef enum rw_stack {
    RW_STACK_NONE,
    RW_STACK_ROW,
    RW_STACK_COLUMN,
} rw_stack;

enum {
    RW_AXES = 2, /* X, and Y, which points down */
    RW_DEFAULT_MARGIN = 16,
};

typedef struct rw_widget {
    int32_t kind, anchor, stack, filter;
    int32_t align[RW_AXES]; /* 0 leaves it to the kind; else an rw_side, plus 1 */
    const char *text, *texture, *font, *on_click;
    double offset[RW_AXES], size[RW_AXES], stretch[RW_AXES];
    double font_size, padding, gap, radius, border, slice, opacity, design_height;
    rw_vec2 grid;
    int64_t frame, order;
    rw_color text_color, shadow_color, border_color;
    bool visible, disabled, clip, click_through;
    bool focused, hovered, clicked;

    struct {
        bool offset[RW_AXES], size[RW_AXES], padding;
    } given;
    bool had_focus;      /* `focused`, as the UI last knew it */
    uint64_t focus_turn; /* when it took the focus; 0 unless that may come back to it */
    bool has_complained; /* of its `on_click` */
} rw_widget;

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
