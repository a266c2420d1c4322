/* The editor's own state, and what its files offer each other. Only src/editor includes this. */
#ifndef RW_EDITOR_STATE_H
#define RW_EDITOR_STATE_H

#include "authoring/commands/commands.h"
#include "core/base/files.h"
#include "core/base/map.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "editor/editor.h"
#include "editor/gui/gui.h"
#include "platform/lock.h"
#include "platform/process.h"
#include "platform/window.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/geometry.h"
#include "rowan/extend/images.h"
#include "rowan/extend/value.h"
#include "rowan/extend/view.h"
#include "rowan/rowan.h"

#include <stdio.h>
#include <string.h>

enum {
    RW_SEARCH_SIZE = 128,
    RW_RENAME_FRAMES = 3,
};

/* What is being dragged is the editor's `dragged_nodes`, or its `dragged_file`. */
#define RW_DRAG_NODES "nodes"
#define RW_DRAG_FILE "file"

#define RW_USUAL_CODE_COMMAND "code {project} --goto {file}:{line}"

/* Kept between runs, in the user's own folder. Sizes are before the scale. */
typedef struct rw_preferences {
    rw_vec2 window;
    double left, right, bottom;
    double scale; /* 0 follows the display */
    double move_step, turn_step, scale_step;
    bool snaps, shows_grid, shows_outlines;
    char code_command[256];
} rw_preferences;

/* A set of nodes: by slot, the generation of each. */
typedef RW_ARRAY(uint32_t) rw_marks;

typedef struct rw_selection {
    RW_ARRAY(rw_node) nodes; /* the last is the primary one */
    RW_ARRAY(rw_ref) refs;   /* of the edited scene; some may be gone, until an undo */
    rw_marks marks;
    bool is_stale;      /* its nodes are those of another world */
    bool wants_showing; /* the hierarchy has yet to scroll to it */
} rw_selection;

typedef struct rw_tree_row {
    rw_node node;
    uint32_t depth;
} rw_tree_row;

typedef struct rw_hierarchy {
    RW_ARRAY(rw_tree_row) rows;
    rw_marks flipped;   /* open where it starts closed, or the other way */
    uint64_t signature; /* of the tree that the rows show */
    double next_listing;
    bool is_stale, wants_search;
    char search[RW_SEARCH_SIZE];
    rw_node anchor, renamed;
    int rename_starts; /* frames until the field has the keyboard */
} rw_hierarchy;

typedef struct rw_editor_camera {
    rw_vec3 target;
    double yaw, pitch, distance;
    bool is_flat;
} rw_editor_camera;

typedef enum rw_tool {
    RW_TOOL_MOVE,
    RW_TOOL_ROTATE,
    RW_TOOL_SCALE,
    RW_TOOL_RAISE, /* the rest are terrain brushes */
    RW_TOOL_LOWER,
    RW_TOOL_SMOOTH,
    RW_TOOL_PAINT,
} rw_tool;

typedef struct rw_grip {
    rw_node node;
    rw_transform local;
    rw_vec3 world_position;
} rw_grip;

typedef struct rw_gizmo {
    int handle; /* being dragged, from 1; else 0 */
    bool is_local;
    rw_vec3 pivot, axes[3];
    rw_vec3 first_point;
    rw_vec2 first_mouse;
    double last_angle, angle;
    RW_ARRAY(rw_grip) grips;
} rw_gizmo;

typedef struct rw_terrain_brush {
    double radius, strength;
    uint32_t color; /* an index into the palette */
    rw_node node;   /* of the stroke under way, or null */
    rw_height_field before, field;
    float *heights;  /* a copy, for a stroke that sculpts */
    uint8_t *pixels; /* and for one that paints */
    rw_image paint;
    bool is_new; /* the stroke goes to a new file */
    rw_vec2 last_place;
} rw_terrain_brush;

typedef struct rw_viewport {
    rw_editor_camera camera;
    rw_area area;
    rw_view view; /* in the window's units */
    uint32_t texture;
    uint64_t drawn_signature;
    bool is_hovered, is_flying, has_flown, awaits_click, hides_grid;
    bool shows_scene_in_play, hides_ui;
    rw_vec3 menu_point;
    rw_tool tool;
    rw_gizmo gizmo;
    rw_terrain_brush brush;
} rw_viewport;

typedef struct rw_console_line {
    int level; /* an rw_severity, or -1 for what a script has printed */
    char *text, *file;
    uint32_t line, repeats;
} rw_console_line;

typedef struct rw_console {
    RW_ARRAY(rw_console_line) lines;
    uint32_t errors, warnings;
    bool hides_output, hides_warnings, has_news;
} rw_console;

/* Two readings of a game's statistics. They outlive the game, and either may be NULL. */
typedef struct rw_profiler {
    const rw_value *older, *newer;
    rw_arena arenas[2];
    int newer_arena;
    double next_reading;
} rw_profiler;

/* As of one revision of the session. */
typedef struct rw_conflict_list {
    rw_arena arena;
    const rw_session_conflict *first;
    uint32_t count;
    uint64_t revision, conflict_revision;
    bool is_read;
} rw_conflict_list;

/* What the inspector has found out about a large selection. */
typedef struct rw_survey_answers {
    uint64_t signature; /* of the nodes and their state */
    rw_map answers;
    rw_arena topics;
} rw_survey_answers;

typedef struct rw_asset_entry {
    const char *path;
    uint32_t depth;
    bool is_folder, is_scene;
} rw_asset_entry;

typedef struct rw_asset_browser {
    rw_arena arena;
    RW_ARRAY(rw_asset_entry) entries; /* the whole project, each folder before what it holds */
    RW_ARRAY(char *) selected;
    char folder[RW_PATH_SIZE];
    char search[RW_SEARCH_SIZE];
    double next_listing;
    uint32_t anchor; /* of a range, among the files that are shown */
    bool is_focused;
} rw_asset_browser;

typedef struct rw_editor_action rw_editor_action;

/* A modal question. `text` is what the user types. */
typedef struct rw_dialog {
    void (*show)(rw_editor *editor);
    const char *title;
    char subject[RW_PATH_SIZE], text[RW_PATH_SIZE];
    char problem[512];
    const char *template_text; /* of a new file */
    void (*then)(rw_editor *editor);
} rw_dialog;

typedef enum rw_bottom_tab {
    RW_TAB_ASSETS,
    RW_TAB_CONSOLE,
    RW_TAB_PROFILE,
    RW_TAB_CONFLICTS,
} rw_bottom_tab;

struct rw_editor {
    rw_editor_options options;
    const rw_allocator *allocator;
    rw_arena frame; /* emptied as each frame starts */
    rw_window *window;
    rw_gui_input input;
    rw_preferences preferences;
    double scale, now, busy_since, last_progress;
    uint64_t frames, next_typing_frame;
    int restless_frames; /* to be drawn before the editor may wait for input */
    bool is_in_frame, is_quitting, has_escape, has_asked_for_trust;
    void (*pending)(rw_editor *editor); /* runs between frames */

    rw_session *session;
    rw_engine *edited, *game; /* the second during Play */
    rw_engine *engine;        /* the one that the panels show */
    rw_world *world;
    uint64_t revision, file_revision;
    bool is_paused, takes_step, is_in_gesture;
    double next_look, last_played;
    char wanted_scene[RW_PATH_SIZE];

    uint64_t recovery_revision;
    double next_recovery;
    char recovery_file[RW_PATH_SIZE];
    rw_lock recovery_lock;

    rw_selection selection;
    RW_ARRAY(rw_node) dragged_nodes;
    char dragged_file[RW_PATH_SIZE];
    rw_hierarchy hierarchy;
    rw_viewport viewport;
    rw_console console;
    rw_profiler profiler;
    rw_survey_answers survey;
    rw_conflict_list conflicts;
    rw_asset_browser assets;
    rw_dialog dialog;
    rw_buffer instance_warnings; /* a line for each, about the save that is being asked about */
    rw_bottom_tab tab;
    bool shows_settings, shows_preferences, shows_shortcuts;
    char picker_search[RW_SEARCH_SIZE];
    char doomed_layer[RW_SEARCH_SIZE];
    rw_vec3 last_angles; /* as the inspector last set them */
    rw_arena copied;
    const rw_value *copied_values; /* of one component, under its key */

    RW_ARRAY(rw_process) children; /* programs that were launched, and have not ended */

    char status[512], last_fault[512];
    uint64_t frames_at_fault; /* once the frame of the last fault had ended */
    rw_ink status_ink;
    double status_until;
};

/* main_loop.c */

/* Catches up with the session: call it after any command, before a node is next used. */
void rw_editor_follow(rw_editor *editor);
void rw_editor_adopt(rw_editor *editor, rw_engine *engine); /* as the one that is edited */
void rw_editor_say(rw_editor *editor, rw_ink ink, const char *format, ...) RW_PRINTF(3, 4);
void rw_editor_show_progress(void *user, const char *work, double share);
double rw_editor_clock(const rw_editor *editor);

/* In the frame's arena; "" when memory runs out. */
const char *rw_editor_format(rw_editor *editor, const char *format, ...) RW_PRINTF(2, 3);

static inline const char *rw_editor_root(const rw_editor *editor) {
    return rw_engine_project(editor->edited)->root;
}

/* Dividing by the inverse gives 0.3, where multiplying gives 0.30000000000000004. */
static inline double rw_round_to(double number, double step) {
    return round(number / step) / (1 / step) + 0.0;
}

static inline bool rw_matches_search(const char *text, const char *search) {
    return strcasestr(text, search) != NULL;
}

/* events.c */
void rw_take_events(rw_editor *editor);
bool rw_key_is_held(const char *name);

/* preferences.c */
void rw_preferences_read(rw_editor *editor);
void rw_preferences_write(const rw_editor *editor);
void rw_preferences_show(rw_editor *editor);

/* actions.c */

struct rw_editor_action {
    const char *menu, *label;
    const char *shortcut; /* such as "Ctrl+Shift+S", or NULL */
    void (*run)(rw_editor *editor);
    bool (*is_possible)(const rw_editor *editor); /* NULL for always */
    bool (*is_on)(const rw_editor *editor);       /* NULL but for a switch */
    bool starts_group;
    bool works_in_game; /* even while the game has the keyboard */
    bool ends_typing;   /* it works in a field too, once that has been entered */
};

extern const rw_editor_action rw_editor_actions[]; /* ending with a NULL label */

void rw_action_item(rw_editor *editor, const char *label);
void rw_action_button(rw_editor *editor, const char *label, const char *shown);

/* panels/menus.c */
void rw_menu_bar_show(rw_editor *editor);
void rw_toolbar_show(rw_editor *editor);
void rw_status_bar_show(rw_editor *editor);
void rw_shortcuts_show(rw_editor *editor);

/* scene_files.c */
rw_engine_options rw_scene_engine_options(rw_editor *editor);
rw_status rw_scene_open(rw_editor *editor, const char *path);
void rw_scene_close(rw_editor *editor);
bool rw_scene_save(rw_editor *editor);
void rw_scene_ask_to_open(rw_editor *editor, const char *path); /* from the root */
void rw_scene_ask_to_quit(rw_editor *editor);
void rw_scene_ask_which(rw_editor *editor);
void rw_scene_ask_new_name(rw_editor *editor);
void rw_scene_watch(rw_editor *editor);

/* exporting.c */
void rw_ask_to_export(rw_editor *editor);

/* recovery.c */
void rw_recovery_offer(rw_editor *editor);
void rw_recovery_keep(rw_editor *editor);
void rw_recovery_write(rw_editor *editor);
void rw_recovery_drop(rw_editor *editor);

/* widgets/dialogs.c */
void rw_dialog_open(rw_editor *editor, const char *title, void (*show)(rw_editor *editor));
void rw_dialog_show(rw_editor *editor);
void rw_dialog_close(rw_editor *editor);
bool rw_dialog_field(rw_editor *editor); /* true at Enter */

/* Shows these, then Cancel, which closes the dialog. Gives the one that is chosen, from 1. */
int rw_dialog_buttons(rw_editor *editor, const char *first, const char *second);

/* play.c */
void rw_play_start(rw_editor *editor);
void rw_play_stop(rw_editor *editor);
void rw_play_advance(rw_editor *editor);

/* False during Play, after saying that this must wait. */
bool rw_play_allows(rw_editor *editor, const char *what);

/* selection.c */
rw_nodes rw_selected(const rw_editor *editor);
rw_node rw_primary(const rw_editor *editor); /* null if nothing is selected */
bool rw_is_selected(const rw_editor *editor, rw_node node);
void rw_select(rw_editor *editor, rw_nodes nodes);
void rw_select_also(rw_editor *editor, rw_node node);
void rw_select_toggle(rw_editor *editor, rw_node node);
void rw_selection_follow(rw_editor *editor);
void rw_selection_enter_game(rw_editor *editor);
bool rw_lies_in_selection(const rw_editor *editor, rw_node node); /* below a selected node */

void rw_set_mark(const rw_allocator *allocator, rw_marks *marks, rw_node node, bool is_set);

static inline bool rw_has_mark(const rw_marks *marks, rw_node node) {
    return node.index < marks->count && node.generation &&
           marks->items[node.index] == node.generation;
}

/* changes.c: to the document, or during Play to the running world alone. */

/* Everything until the mouse and the keyboard are let go is one step. */
void rw_begin_gesture(rw_editor *editor, const char *label);
void rw_end_gesture(rw_editor *editor);

/* NULL removes the key. */
bool rw_change(rw_editor *editor, rw_node node, const char *key, const rw_value *value);
void rw_change_selected(rw_editor *editor, const char *key, const rw_value *value);
void rw_change_transform(rw_editor *editor, rw_node node, const rw_transform *local);

/* The selection; or the root, for the scene's own keys. */
rw_nodes rw_inspected(rw_editor *editor);

/* properties.c. In the frame's arena; NULL if the node has no such component. */
rw_value *rw_property_of(rw_editor *editor, rw_node node, const char *component, const char *name);
double rw_number_of(rw_editor *editor, rw_node node, const char *component, const char *name);
const char *rw_text_of(rw_editor *editor, rw_node node, const char *component, const char *name);
rw_vec3 rw_vector_of(rw_editor *editor, rw_node node, const char *component, const char *name);
bool rw_has_component(const rw_editor *editor, rw_node node, const char *component);
rw_vec3 rw_value_vector(const rw_value *value);
rw_value *rw_member_at(const rw_value *list, size_t index); /* NULL past the last */

/* widgets/numbers.c */

typedef struct rw_number_rules {
    double least, most; /* equal for no bounds */
    double speed;       /* of a drag, for each unit; 0 for a slider */
    int decimals;       /* that a drag rounds to */
    bool is_whole, is_mixed;
} rw_number_rules;

/* True once it has been changed. What is typed counts when typing ends, or is refused. */
bool rw_number_field(rw_editor *editor, const char *label, double *value, rw_number_rules rules);
void rw_refuse_typing(rw_editor *editor, const char *typed, const char *problem);

/* inspector/survey.c */
void rw_survey_free(rw_editor *editor);

/* inspector/scripts.c */
void rw_attach_script(rw_editor *editor, rw_node node, const char *path);

/* node_actions.c */

/* `parent`; but for the world's root in a prefab, the prefab's own, so that it keeps only one. */
rw_node rw_parent_for_new(rw_editor *editor, rw_node parent);

/* One that no file has yet. */
const char *rw_free_path(rw_editor *editor, const char *folder, const char *name,
                         const char *extension);
bool rw_put_on_clipboard(rw_editor *editor, const char *text);
void rw_nodes_duplicate(rw_editor *editor);
void rw_nodes_delete(rw_editor *editor);
void rw_nodes_copy(rw_editor *editor);
void rw_nodes_cut(rw_editor *editor);
void rw_nodes_paste(rw_editor *editor);
void rw_nodes_paste_inside(rw_editor *editor);
void rw_nodes_recover(rw_editor *editor);
void rw_nodes_activate_camera(rw_editor *editor);
void rw_nodes_move(rw_editor *editor, rw_nodes nodes, rw_node parent, rw_node before);
void rw_nodes_make_prefabs(rw_editor *editor, rw_nodes nodes, const char *folder);

/* add_menu.c. A point is in the world; with NULL a node stands where its file or its parent says.
 */
void rw_add_menu_show(rw_editor *editor, rw_node parent, const rw_vec3 *point);
bool rw_can_place_file(rw_editor *editor, const char *path);
void rw_place_file(rw_editor *editor, const char *path, rw_node parent, const rw_vec3 *point);

/* panels/hierarchy_rows.c */
bool rw_row_is_open(const rw_editor *editor, rw_node node);
void rw_row_set_open(rw_editor *editor, rw_node node, bool is_open);
void rw_rows_refresh(rw_editor *editor);
uint32_t rw_row_of(const rw_editor *editor, rw_node node); /* the count of rows if it has none */
void rw_rows_select_all(rw_editor *editor);
void rw_rows_step(rw_editor *editor, int down, int right);

/* The panels */
void rw_hierarchy_show(rw_editor *editor);
void rw_inspector_show(rw_editor *editor);
void rw_settings_show(rw_editor *editor);
void rw_console_show(rw_editor *editor);
void rw_assets_show(rw_editor *editor);
void rw_viewport_show(rw_editor *editor, rw_area area);

/* panels/console.c */
void rw_console_report(void *user, const rw_diagnostic *diagnostic);
void rw_console_print(void *editor, const char *line, size_t length);
void rw_console_clear(rw_editor *editor);

/* panels/conflicts.c. The first is for between frames, and brings the panel up when there are new
 * ones. */
void rw_conflicts_follow(rw_editor *editor);
void rw_conflicts_show(rw_editor *editor);

/* panels/profiler.c */
void rw_profiler_show(rw_editor *editor);
void rw_profiler_read(rw_editor *editor); /* after a frame of the game */
void rw_profiler_forget(rw_editor *editor);

/* launch.c. `file` is as the process finds it. */
void rw_launch_code(rw_editor *editor, const char *file, uint32_t line);
void rw_launch_code_in_project(rw_editor *editor, const char *path);
void rw_launch_viewer(rw_editor *editor, const char *path);
bool rw_is_code_file(const rw_editor *editor, const char *path);
void rw_launch_reap(rw_editor *editor);

/* panels/asset_list.c */
const rw_asset_entry *rw_asset_find(const rw_editor *editor, const char *path);
void rw_assets_deselect(rw_editor *editor);
void rw_assets_list(rw_editor *editor);
void rw_assets_forget(rw_editor *editor);
bool rw_asset_is_selected(const rw_editor *editor, const char *path);
void rw_asset_select(rw_editor *editor, const char *path,
                     bool keeps_others); /* toggles with those */

/* panels/asset_actions.c */
void rw_asset_open(rw_editor *editor, const char *path);
void rw_assets_ask_new(rw_editor *editor, const char *folder, const char *name, const char *text);
void rw_assets_ask_new_script(rw_editor *editor, const char *folder);
void rw_assets_ask_rename(rw_editor *editor);
void rw_assets_ask_delete(rw_editor *editor);
void rw_assets_move(rw_editor *editor, const char *folder);

/* viewport/camera.c */
rw_view rw_camera_view(const rw_editor_camera *camera, rw_vec2 screen);
bool rw_camera_control(rw_editor *editor, bool is_held); /* true while it has the mouse */
void rw_camera_frame(rw_editor *editor);                 /* the selection, or with none the scene */
void rw_camera_start(rw_editor *editor);

/* Where a node's origin must be for what it draws to stand on `point`. */
rw_vec3 rw_resting_place(rw_editor *editor, rw_node node, rw_vec3 point);

/* viewport/overlay.c: lines over the viewport, between points of the world. */
bool rw_overlay_point(const rw_editor *editor, rw_vec3 point, rw_vec2 *place);
void rw_overlay_line(const rw_editor *editor, rw_vec3 from, rw_vec3 to, rw_ink ink, double width);
void rw_overlay_arc(const rw_editor *editor, rw_vec3 centre, rw_vec3 across, rw_vec3 up,
                    double turns, rw_ink ink);
void rw_overlay_box(const rw_editor *editor, const rw_affine *placement, rw_vec3 half, rw_ink ink);
rw_vec3 rw_point_of_circle(rw_vec3 centre, rw_vec3 across, rw_vec3 up, double turns);
rw_vec2 rw_mouse_pixel(const rw_editor *editor);
rw_ray rw_mouse_ray(const rw_editor *editor);

/* How long a unit of the window is at a point of the world. */
double rw_unit_size(const rw_view *view, rw_vec3 point);
bool rw_ray_meets_plane(rw_ray ray, rw_vec3 point, rw_vec3 normal, rw_vec3 *met);

/* viewport/outlines.c. Gives the node whose icon lies under the mouse, or null. */
rw_node rw_outlines_show(rw_editor *editor);

/* viewport/grid.c */
void rw_viewport_add_grid(rw_editor *editor);

/* viewport/gizmo.c and brush.c. Each is true while it has the mouse. */
bool rw_gizmo_show(rw_editor *editor);
bool rw_brush_show(rw_editor *editor);
void rw_brush_show_options(rw_editor *editor);
void rw_brush_drop(rw_editor *editor);
bool rw_brush_is_possible(const rw_editor *editor);

#endif
