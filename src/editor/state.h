/* The editor's own state. Only src/editor includes this. */
#ifndef RW_EDITOR_STATE_H
#define RW_EDITOR_STATE_H

#include "authoring/commands/commands.h"
#include "authoring/export/options.h"
#include "core/base/files.h"
#include "core/base/map.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "editor/gui/gui.h"
#include "editor/options.h"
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
    RW_PRINTED = -1, /* beside the severities */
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
    int level; /* an rw_severity, or RW_PRINTED */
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
    uint64_t drawn_frames, drawn_signature; /* a frame that looks like the last is not drawn */
    int restless_frames;                    /* to be drawn before the editor may wait for input */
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
    rw_target export_target;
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

void rw_editor_say(rw_editor *editor, rw_ink ink, const char *format, ...) RW_PRINTF(3, 4);
double rw_editor_clock(const rw_editor *editor);

/* In the frame's arena; "" when memory runs out. */
const char *rw_editor_format(rw_editor *editor, const char *format, ...) RW_PRINTF(2, 3);

/* Whether it may wait for input, and need draw only what has changed. */
static inline bool rw_editor_is_idle(const rw_editor *editor) {
    return (!editor->game || editor->is_paused) && editor->restless_frames == 0 &&
           !editor->input.down[RW_GUI_LEFT] && !editor->input.down[RW_GUI_RIGHT];
}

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

#endif
