/* What the files of the UI plugin share. */
#ifndef RW_MODULES_UI_STATE_H
#define RW_MODULES_UI_STATE_H

#include "modules/ui/atlas.h"
#include "modules/ui/size_cache.h"
#include "rowan/extend/input.h"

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
    rw_node hovered, pressed;
    rw_key repeating;
    double repeats_at;
    RW_ARRAY(rw_node) clicks;  /* of this frame, still to be told */
    RW_ARRAY(rw_node) clicked; /* whose flag is set */
} rw_controls;

/* Where the focus is, and what is needed to move it on once that button is gone. */
typedef struct rw_focus {
    rw_node node;
    rw_rect rect;                /* where it was last laid out */
    RW_ARRAY(rw_node) ancestors; /* as they were then, the nearest first */
    uint64_t turns;              /* how often the focus has been given */
    uint32_t scene;
    bool was_reached; /* it has been within reach since it took the focus */
    bool was_lost;    /* it was out of reach when last looked at */
} rw_focus;

/* A part of a button that nothing covers, of what is drawn from `above` on. */
typedef struct rw_open_area {
    rw_rect rect;
    uint32_t above;
} rw_open_area;

typedef struct rw_ui {
    rw_layout layout;
    rw_layout measuring; /* for a size that is not given */
    rw_size_cache sizes;
    rw_atlas atlas;
    rw_controls controls;
    rw_focus focus;
    RW_ARRAY(rw_open_area) open_areas;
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

/* reach.c. Whether a click on some pixel would be this button's. `button` and `cover` may be NULL.
 * `cover` gets a box that lies over the button, or NULL. */
bool rw_box_is_reachable(rw_ui *ui, const rw_widget_box *button, const rw_widget_box **cover);

/* focus.c. For a script or a file. The button that had the focus is one to come back to. */
void rw_focus_give(rw_ui *ui, rw_node node);

/* The rest need a current layout. */
rw_widget_box *rw_focus_box(rw_ui *ui);                     /* NULL unless it is within reach */
void rw_focus_step_to(rw_ui *ui, const rw_widget_box *box); /* for the player */

/* Moves the focus on from a button that is out of reach. One that has never been within reach may
 * be sliding or fading in, and is left only when the player `is_asking`. */
void rw_focus_settle(rw_ui *ui, bool is_asking);

/* navigation.c */
void rw_focus_move(rw_ui *ui, const rw_widget_box *from, rw_ui_command command);

#endif
