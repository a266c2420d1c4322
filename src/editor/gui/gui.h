/* Dear ImGui, as the editor's C sees it. It adds no behaviour of the editor's own.
 *
 * Places and sizes are in the window's units. A size of 0 is the natural one, and -1 is all that is
 * left. What follows `##` in a label only tells it apart. Each `begin` that gives true, and each
 * that gives nothing, needs its `end`. */
#ifndef RW_EDITOR_GUI_GUI_H
#define RW_EDITOR_GUI_GUI_H

#include "rowan/maths.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

union SDL_Event;
struct SDL_Window;

typedef uint32_t rw_ink; /* 0xAABBGGRR */

#define RW_INK(r, g, b, a) ((rw_ink)(a) << 24 | (rw_ink)(b) << 16 | (rw_ink)(g) << 8 | (rw_ink)(r))
#define RW_INK_TEXT RW_INK(222, 225, 230, 255)
#define RW_INK_DIM RW_INK(140, 147, 158, 255)
#define RW_INK_ACCENT RW_INK(236, 128, 66, 255)
#define RW_INK_PREFAB RW_INK(110, 175, 255, 255)
#define RW_INK_X RW_INK(235, 92, 92, 255)
#define RW_INK_Y RW_INK(125, 205, 85, 255)
#define RW_INK_Z RW_INK(88, 150, 250, 255)
#define RW_INK_WARNING RW_INK(240, 200, 90, 255)
#define RW_INK_ERROR RW_INK(255, 112, 102, 255)

typedef struct rw_area {
    rw_vec2 corner, size;
} rw_area;

/* The life of the one GUI that a process has. Without a window nothing is drawn. */
bool rw_gui_open(struct SDL_Window *window, void *context, const void *font, size_t font_size);
void rw_gui_close(void);
void rw_gui_set_scale(double scale); /* between frames */
void rw_gui_handle(const union SDL_Event *event);
void rw_gui_begin_frame(void);
uint64_t rw_gui_end_frame(void); /* gives a hash of what the frame shows, which is never 0 */
void rw_gui_draw(void);          /* that frame, into the window */

/* With this on, each frame lists its widgets: a line of centre x, y, width, height and name. */
void rw_gui_list_widgets(bool is_on);
const char *rw_gui_widget_list(void);
void rw_gui_name_item(const char *name);
void rw_gui_name_area(const char *name, rw_area area);

rw_vec2 rw_gui_screen(void);
double rw_gui_pixel_ratio(void);
double rw_gui_em(void);         /* the font's height */
double rw_gui_row_height(void); /* a button's */
double rw_gui_text_width(const char *text);

typedef enum rw_gui_button_kind {
    RW_GUI_LEFT,
    RW_GUI_RIGHT,
    RW_GUI_MIDDLE,
    RW_GUI_BUTTONS,
} rw_gui_button_kind;

typedef struct rw_gui_input {
    rw_vec2 mouse, movement;
    double wheel, seconds;
    bool down[RW_GUI_BUTTONS], pressed[RW_GUI_BUTTONS];
    bool clicked[RW_GUI_BUTTONS]; /* released where it was pressed */
    bool dragged[RW_GUI_BUTTONS];
    bool double_clicked;
    bool control, shift, alt;
    bool is_typing, has_active_item, has_popup;
} rw_gui_input;

rw_gui_input rw_gui_read_input(void);

/* Containers */

typedef enum rw_panel_style {
    RW_PANEL_PLAIN,
    RW_PANEL_BAR,    /* it does not scroll */
    RW_PANEL_BARE,   /* nor has it a margin */
    RW_PANEL_BEHIND, /* nor a background */
} rw_panel_style;

void rw_gui_begin_panel(const char *name, rw_area area, rw_panel_style style);
void rw_gui_begin_window(const char *title, rw_vec2 size, bool *is_open);
void rw_gui_end_window(void); /* or panel */
void rw_gui_begin_child(const char *name, rw_vec2 size);
void rw_gui_end_child(void);
bool rw_gui_is_focused(void);
bool rw_gui_is_window_hovered(void);

bool rw_gui_begin_menu_bar(void);
void rw_gui_end_menu_bar(void);
bool rw_gui_begin_menu(const char *label, bool is_enabled);
void rw_gui_end_menu(void);
bool rw_gui_menu_item(const char *label, const char *shortcut, bool is_checked, bool is_enabled);

void rw_gui_open_popup(const char *name);
bool rw_gui_begin_popup(const char *name);
bool rw_gui_begin_item_menu(void); /* on a right click at the last item */
bool rw_gui_begin_modal(const char *title);
bool rw_gui_begin_combo(const char *label, const char *shown);
void rw_gui_end_popup(void); /* of any of those */
void rw_gui_close_popup(void);
void rw_gui_close_menus(void); /* every popup but a modal one */
bool rw_gui_is_appearing(void);

void rw_gui_begin_scope(const char *name);
void rw_gui_begin_numbered_scope(int64_t number); /* which is no part of its widgets' names */
void rw_gui_end_scope(void);
void rw_gui_begin_disabled(bool is_disabled);
void rw_gui_end_disabled(void);

/* Layout */

void rw_gui_same_line(double x); /* from the window's left, or 0 */
void rw_gui_next_width(double width);
void rw_gui_separator(void);
void rw_gui_space(rw_vec2 size);
rw_vec2 rw_gui_room(void);
rw_vec2 rw_gui_cursor(void);
void rw_gui_set_cursor(rw_vec2 place);

/* Makes room for `count` rows, and gives those that show. Put each in place with the next. */
typedef struct rw_gui_rows {
    uint32_t first, end;
    rw_vec2 top;
    double height;
    double
        width; /* of a row, or 0 for the window's; a grid sets it, and moves `top` for each cell */
} rw_gui_rows;

rw_gui_rows rw_gui_begin_rows(uint32_t count);
bool rw_gui_row(const rw_gui_rows *rows, uint32_t index, const char *name, bool is_selected);
void rw_gui_end_rows(const rw_gui_rows *rows, uint32_t count);
void rw_gui_scroll_to_row(const rw_gui_rows *rows, uint32_t index);
void rw_gui_scroll_by(double distance);
bool rw_gui_is_scrolled_to_end(void);

/* Widgets. Those that edit give true when they have. */

void rw_gui_text(rw_ink ink, const char *text);
void rw_gui_paragraph(rw_ink ink, const char *text, double width);
void rw_gui_label(rw_ink ink, const char *text, double width); /* cut to fit, beside a widget */
bool rw_gui_button(const char *label, double width);
bool rw_gui_flat_button(const char *label);
bool rw_gui_toggle(const char *label, bool is_on);
bool rw_gui_choice(const char *label, bool is_selected);
bool rw_gui_header(const char *label);
bool rw_gui_checkbox(const char *label, bool *value, bool is_mixed);
bool rw_gui_color_picker(const char *label, rw_color *color);
bool rw_gui_swatch(const char *label, rw_color color, bool is_selected);
void rw_gui_progress(double share, double width); /* below 0 if unknown */
void rw_gui_picture(uint32_t texture, rw_area area);

/* These give true at a drag. Either can be typed into, and once that has ended `*typed` is the new
 * text until the next frame; else it is NULL. The first moves by `speed` for each unit. */
bool rw_gui_number(const char *label, double *value, double speed, int decimals, bool is_mixed,
                   const char **typed);
bool rw_gui_slider(const char *label, double *value, double least, double most, const char **typed);

/* The first gives the new text once typing has ended, else NULL; it lives until the next frame.
 * The second changes `text` at each key, and gives true at Enter. */
const char *rw_gui_field(const char *label, const char *text, const char *hint);
bool rw_gui_live_field(const char *label, char *text, size_t size, const char *hint);
void rw_gui_focus_next(void);
void rw_gui_end_typing(void); /* between frames, as a click elsewhere would */

/* An item that draws nothing, and takes every button. */
void rw_gui_surface(const char *name, rw_area area);

/* How far a bar between two panels has been dragged in this frame. */
double rw_gui_splitter(const char *name, rw_area area);

/* The last item */

rw_area rw_gui_item_area(void);
bool rw_gui_is_hovered(void);
bool rw_gui_is_active(void);
void rw_gui_tooltip(const char *text); /* NULL shows none */

/* Starts a drag from it, or goes on with one. */
bool rw_gui_drag_from(const char *kind, const char *caption);

typedef enum rw_gui_drop {
    RW_DROP_NONE,
    RW_DROP_OVER,
    RW_DROP_DONE,
} rw_gui_drop;

rw_gui_drop rw_gui_drop_on(const char *kind, bool is_outlined);
bool rw_gui_is_dragging(void);

/* Drawing, over what the window has so far */

void rw_gui_line(rw_vec2 from, rw_vec2 to, rw_ink ink, double width);
void rw_gui_polygon(const rw_vec2 *corners, int count, rw_ink ink);
void rw_gui_box(rw_area area, rw_ink ink, double width); /* filled for a width of 0 */
void rw_gui_disc(rw_vec2 centre, double radius, rw_ink ink);
void rw_gui_write(rw_vec2 corner, rw_ink ink, const char *text);
void rw_gui_write_within(rw_area area, rw_ink ink, const char *text); /* centred in height */

#ifdef __cplusplus
}
#endif

#endif
