/* Widgets. Their lengths are the UI's pixels, which differ from the screen's only with the
 * project's `ui_size`. Both count from the top left. Part of librowan.
 *
 * In an engine without the module, each function gives RW_INVALID, or nothing. A failure sets
 * rw_engine_last_error. */
#ifndef ROWAN_UI_H
#define ROWAN_UI_H

#include "rowan/builtins.h"
#include "rowan/drawing.h"

#ifdef __cplusplus
extern "C" {
#endif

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
};

/* RW_BUILTIN_WIDGET. `offset` is the properties x and y, and `size` is width and height. A field
 * that has a bool in `given` counts only while that is true. */
typedef struct rw_widget {
    rw_widget_kind kind;
    int32_t anchor;
    rw_stack stack;
    rw_filter filter;
    int32_t align[RW_AXES]; /* 0 leaves it to the kind; else an rw_side, plus 1 */
    const char *text, *texture, *font, *on_click;
    double offset[RW_AXES], size[RW_AXES], stretch[RW_AXES];
    double font_size, padding, gap, radius, border, slice, opacity, design_height;
    rw_vec2 grid;
    int64_t frame, order;
    rw_color text_color, shadow_color, border_color;
    bool visible, disabled, clip, click_through;
    bool focused, hovered;
    bool clicked; /* for one frame: read it in RW_PHASE_UPDATE */

    struct {
        bool offset[RW_AXES], size[RW_AXES], padding;
    } given;

    /* The engine's own. */
    bool had_focus;      /* `focused`, as the UI last knew it */
    uint64_t focus_turn; /* when it took the focus; 0 unless that may come back to it */
    bool has_complained; /* of its `on_click` */
} rw_widget;

/* Its widget's `clicked`, which is true for the RW_PHASE_UPDATE after a click. False for a node
 * without one, and so for what rw_world_find has not found. */
bool rw_widget_clicked(const rw_engine *engine, rw_node node);

/* Sets the text of the node's widget, and copies it. It and the next two give RW_INVALID if the
 * node has no widget. */
rw_status rw_widget_set_text(rw_engine *engine, rw_node node, const char *text);

/* As it is laid out now, in the UI's pixels. RW_NOT_FOUND if it takes no part. */
rw_status rw_widget_rect(rw_engine *engine, rw_node node, rw_rect *rect);

/* The place on the plane z = 0 behind its centre. RW_NOT_FOUND if there is none. */
rw_status rw_widget_to_world(rw_engine *engine, rw_node node, rw_vec3 *position);

/* The widget that would stop the pointer at a pixel of the screen, or null. */
rw_status rw_widget_at(rw_engine *engine, rw_vec2 pixel, rw_node *node);

/* Where a position is seen, in the UI's pixels. RW_NOT_FOUND behind a perspective camera. */
rw_status rw_world_to_ui(rw_engine *engine, rw_vec3 position, rw_vec2 *point);

/* Between the UI's pixels and the screen's. */
rw_vec2 rw_ui_to_screen(rw_engine *engine, rw_vec2 point);
rw_vec2 rw_screen_to_ui(rw_engine *engine, rw_vec2 pixel);

#ifdef __cplusplus
}
#endif

#endif
