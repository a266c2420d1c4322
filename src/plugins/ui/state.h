/* What the files of the UI plugin share. */
#ifndef RW_PLUGINS_UI_STATE_H
#define RW_PLUGINS_UI_STATE_H

#include "plugins/ui/atlas.h"
#include "plugins/ui/layout.h"
#include "runtime/keys.h"

/* What a key means to the UI. */
typedef enum rw_ui_command {
    RW_UI_NONE,
    RW_UI_LEFT,
    RW_UI_RIGHT,
    RW_UI_UP,
    RW_UI_DOWN,
    RW_UI_NEXT,
    RW_UI_PREVIOUS,
    RW_UI_CLICK,
    RW_UI_SHIFT,
    RW_UI_POINT,
    RW_UI_OTHER_BUTTON,
} rw_ui_command;

typedef enum rw_key_owner {
    RW_KEY_UP,
    RW_KEY_OF_GAME,
    RW_KEY_OF_UI,
} rw_key_owner;

typedef struct rw_controls {
    uint8_t commands[RW_KEY_COUNT];
    uint8_t owners[RW_KEY_COUNT]; /* whoever has the press has the key until it is let go */
    rw_vec2 pointer;
    bool has_pointer, pointer_has_moved;
    bool is_laid_out; /* within the taking in of a frame's input */
    rw_node hovered, pressed, focused;
    rw_key repeating;
    double repeats_at;
    RW_ARRAY(rw_node) clicks;  /* of this frame, still to be told */
    RW_ARRAY(rw_node) clicked; /* whose flag is set */
} rw_controls;

typedef struct rw_ui {
    rw_layout layout;
    rw_layout measuring; /* for a size that is not given */
    rw_atlas atlas;
    rw_controls controls;
} rw_ui;

/* NULL if the node has none. The flags that the UI keeps are written through this. */
static inline rw_widget *rw_ui_widget(const rw_ui *ui, rw_node node) {
    return (rw_widget *)rw_node_get(ui->layout.world, node, ui->layout.widget);
}

static inline bool rw_box_is_usable(const rw_widget_box *box) {
    return box && box->is_shown && !box->is_disabled && rw_widget_is_clickable(box->widget);
}

/* controls.c, paint.c and operations.c */
rw_status rw_ui_add_controls(rw_ui *ui);
rw_status rw_ui_add_painter(rw_ui *ui);
rw_status rw_ui_add_operations(rw_ui *ui);

/* focus.c. Those that take or give boxes need a current layout. */
void rw_focus_give(rw_ui *ui, rw_node node);
rw_widget_box *rw_focus_box(const rw_ui *ui); /* NULL unless one can be used */
void rw_focus_move(rw_ui *ui, const rw_widget_box *from, rw_ui_command command);

/* The button that a box is, or is part of; NULL if there is none. It takes NULL. */
rw_widget_box *rw_button_around(rw_widget_box *box);

#endif
