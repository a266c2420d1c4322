/* The editor's life, its frame and its layout. */
#include "core/base/embedded.h"
#include "editor/changes.h"
#include "editor/editor.h"
#include "editor/engines.h"
#include "editor/events.h"
#include "editor/files/preferences.h"
#include "editor/files/scene_files.h"
#include "editor/inspector/inspector.h"
#include "editor/inspector/survey.h"
#include "editor/log.h"
#include "editor/panels/asset_list.h"
#include "editor/panels/assets.h"
#include "editor/panels/conflicts.h"
#include "editor/panels/console.h"
#include "editor/panels/hierarchy.h"
#include "editor/panels/menus.h"
#include "editor/panels/profiler.h"
#include "editor/panels/settings.h"
#include "editor/play.h"
#include "editor/presenting.h"
#include "editor/selecting.h"
#include "editor/state.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/dialogs.h"
#include "platform/files.h"
#include "platform/sdl/embedding.h"

#include <SDL.h>

extern const rw_embedded_file rw_default_font_files[];

rw_session *rw_editor_session(const rw_editor *editor) {
    return editor->session;
}

void rw_editor_select(rw_editor *editor, rw_node node) {
    rw_select_node(editor, node);
}

typedef struct layout {
    rw_area toolbar, hierarchy, viewport, inspector, bottom, status;
} layout;

static double fit(double size, double whole, double scale) {
    return round(fmin(fmax(size * scale, 90 * scale), 0.42 * whole));
}

static layout lay_out(const rw_editor *editor) {
    const rw_preferences *sizes = &editor->preferences;
    rw_vec2 screen = rw_gui_screen();
    double gap = round(4 * editor->scale);
    double bar = rw_gui_row_height() + round(12 * editor->scale);
    double top = rw_gui_row_height() + bar + gap / 2;
    double height = screen.y - top - bar - gap / 2;
    double left = fit(sizes->left, screen.x, editor->scale);
    double right = fit(sizes->right, screen.x, editor->scale);
    double bottom = fit(sizes->bottom, 1.7 * height, editor->scale);
    return (layout){
        .toolbar = {{0, rw_gui_row_height()}, {screen.x, bar}},
        .hierarchy = {{0, top}, {left, height - bottom - gap}},
        .viewport = {{left + gap, top}, {screen.x - left - right - 2 * gap, height - bottom - gap}},
        .inspector = {{screen.x - right, top}, {right, height}},
        .bottom = {{0, top + height - bottom}, {screen.x - right - gap, bottom}},
        .status = {{0, screen.y - bar}, {screen.x, bar}}};
}

static void drag_splitter(rw_editor *editor, const char *name, rw_area area, double *size,
                          double shown, double sign) {
    rw_gui_begin_panel(name, area, RW_PANEL_BEHIND);
    double moved = rw_gui_splitter("Bar", area);
    *size = moved != 0 ? (shown + sign * moved) / editor->scale : *size;
    rw_gui_end_window();
}

static void show_splitters(rw_editor *editor, const layout *areas) {
    rw_preferences *sizes = &editor->preferences;
    double gap = areas->viewport.corner.x - areas->hierarchy.size.x;
    double top = areas->viewport.corner.y;
    drag_splitter(editor, "Left",
                  (rw_area){{areas->hierarchy.size.x, top}, {gap, areas->viewport.size.y}},
                  &sizes->left, areas->hierarchy.size.x, 1);
    drag_splitter(editor, "Right",
                  (rw_area){{areas->inspector.corner.x - gap, top}, {gap, areas->inspector.size.y}},
                  &sizes->right, areas->inspector.size.x, -1);
    drag_splitter(editor, "Lower",
                  (rw_area){{0, areas->bottom.corner.y - gap}, {areas->bottom.size.x, gap}},
                  &sizes->bottom, areas->bottom.size.y, -1);
}

static void show_bottom(rw_editor *editor) {
    uint32_t faults = editor->console.errors + editor->console.warnings;
    if (rw_gui_toggle("Assets", editor->tab == RW_TAB_ASSETS))
        editor->tab = RW_TAB_ASSETS;
    rw_gui_same_line(0);
    if (rw_gui_toggle(faults ? rw_editor_format(editor, "Console (%u)###Console", faults)
                             : "Console###Console",
                      editor->tab == RW_TAB_CONSOLE))
        editor->tab = RW_TAB_CONSOLE;
    rw_gui_same_line(0);
    if (rw_gui_toggle("Profile", editor->tab == RW_TAB_PROFILE))
        editor->tab = RW_TAB_PROFILE;
    rw_gui_same_line(0);
    if (editor->conflicts.count > 0) {
        if (rw_gui_toggle(
                rw_editor_format(editor, "Conflicts (%u)###Conflicts", editor->conflicts.count),
                editor->tab == RW_TAB_CONFLICTS))
            editor->tab = RW_TAB_CONFLICTS;
        rw_gui_same_line(0);
    }
    editor->assets.is_focused = editor->tab == RW_TAB_ASSETS && rw_gui_is_focused();
    if (editor->tab == RW_TAB_ASSETS)
        rw_assets_show(editor);
    else if (editor->tab == RW_TAB_CONSOLE)
        rw_console_show(editor);
    else if (editor->tab == RW_TAB_CONFLICTS)
        rw_conflicts_show(editor);
    else
        rw_profiler_show(editor);
}

static void show_panel(rw_editor *editor, const char *name, rw_area area, rw_panel_style style,
                       void (*show)(rw_editor *editor)) {
    rw_gui_begin_panel(name, area, style);
    show(editor);
    rw_gui_end_window();
}

/* The viewport comes last, so that it draws the scene as the other panels have left it. */
static void show_panels(rw_editor *editor) {
    layout areas = lay_out(editor);
    rw_menu_bar_show(editor);
    show_splitters(editor, &areas);
    show_panel(editor, "Toolbar", areas.toolbar, RW_PANEL_BAR, rw_toolbar_show);
    show_panel(editor, "Hierarchy", areas.hierarchy, RW_PANEL_BAR, rw_hierarchy_show);
    show_panel(editor, "Inspector", areas.inspector, RW_PANEL_PLAIN, rw_inspector_show);
    show_panel(editor, "Bottom", areas.bottom, RW_PANEL_BAR, show_bottom);
    show_panel(editor, "Status", areas.status, RW_PANEL_BAR, rw_status_bar_show);
    rw_settings_show(editor);
    rw_preferences_show(editor);
    rw_shortcuts_show(editor);
    rw_dialog_show(editor);
    rw_viewport_show(editor, areas.viewport);
}

/* A display that counts its own pixels for the desktop needs no more. X11 gives only the DPI. */
static double wanted_scale(const rw_editor *editor) {
    float dpi = 0;
    if (editor->preferences.scale > 0 || !editor->window || rw_gui_pixel_ratio() > 1)
        return editor->preferences.scale > 0 ? editor->preferences.scale : 1;
    SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(rw_window_handle(editor->window)), &dpi, NULL,
                      NULL);
    return dpi > 130 && dpi < 500 ? round(dpi / 96.0 * 4) / 4 : 1;
}

static void apply_scale(rw_editor *editor) {
    double scale = editor->scale == 0 || editor->preferences.scale > 0 || editor->frames % 64 == 0
                       ? wanted_scale(editor)
                       : editor->scale;
    if (scale != editor->scale)
        rw_gui_set_scale(scale);
    editor->scale = scale;
}

static void show_title(rw_editor *editor) {
    SDL_Window *handle = rw_window_handle(editor->window);
    const char *title =
        rw_editor_format(editor, "%s%s - %s - Rowan", rw_session_path(editor->session),
                         rw_session_is_modified(editor->session) ? "*" : "",
                         rw_session_project(editor->session)->title);
    if (strcmp(title, SDL_GetWindowTitle(handle)) != 0)
        SDL_SetWindowTitle(handle, title);
}

static void write_widget_list(rw_editor *editor) {
    const char *draft = rw_editor_format(editor, "%s.new", editor->options.widget_list);
    FILE *file = rw_remove_file(draft) ? rw_create_file(draft, false) : NULL;
    if (!file)
        return;
    SDL_PumpEvents();
    bool is_busy = editor->pending || editor->restless_frames > 0 ||
                   SDL_HasEvents(SDL_KEYDOWN, SDL_MOUSEWHEEL);
    fprintf(file, "frame %llu %s, %llu drawn\n%s", (unsigned long long)editor->frames,
            is_busy ? "busy" : "idle", (unsigned long long)editor->drawn_frames,
            rw_gui_widget_list());
    if (fclose(file) == 0)
        rw_move_file(draft, editor->options.widget_list);
}

static void run_pending(rw_editor *editor) {
    for (void (*run)(rw_editor *); (run = editor->pending);) {
        editor->pending = NULL;
        rw_end_gesture(editor);
        run(editor);
        rw_editor_follow(editor);
        editor->restless_frames = 2;
    }
}

bool rw_editor_frame(rw_editor *editor) {
    rw_arena_reset(&editor->frame);
    if (editor->window && !editor->pending)
        rw_take_events(editor);
    editor->now = rw_editor_clock(editor);
    editor->busy_since = editor->now;
    run_pending(editor);
    if (editor->window)
        rw_scene_watch(editor);
    rw_play_advance(editor);
    rw_editor_follow(editor);
    rw_conflicts_follow(editor);
    apply_scale(editor);

    editor->is_in_frame = true;
    rw_gui_begin_frame();
    editor->input = rw_gui_read_input();
    if (editor->has_escape)
        rw_gui_close_menus();
    show_panels(editor);
    editor->input = rw_gui_read_input();
    if (!editor->input.has_active_item && !editor->input.down[RW_GUI_LEFT])
        rw_end_gesture(editor);
    rw_editor_present(editor);
    editor->is_in_frame = false;
    editor->has_escape = false;
    editor->frames++;
    editor->restless_frames -= editor->restless_frames > 0;
    if (editor->window)
        show_title(editor);
    if (editor->options.widget_list)
        write_widget_list(editor);
    return !editor->is_quitting;
}

static rw_status open_window(rw_editor *editor) {
    rw_window_options options = {"Rowan", (int)editor->preferences.window.x,
                                 (int)editor->preferences.window.y, false, NULL};
    char reason[RW_WINDOW_REASON_SIZE];
    rw_status status = rw_window_open(editor->allocator, &options, &editor->window, reason);
    if (status != RW_OK) {
        rw_diagnostics diagnostics = {.reporter = editor->options.engine.world.reporter};
        rw_report(&diagnostics, RW_ERROR, (rw_location){0},
                  "%s; the editor needs a window, but 'rowan apply' does not", reason);
        return status;
    }
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_MOUSE_DOUBLE_CLICK_RADIUS, "4");
    SDL_SetWindowMinimumSize(rw_window_handle(editor->window), 640, 420);
    SDL_StartTextInput();
    SDL_EnableScreenSaver();
    return RW_OK;
}

static void free_editor(rw_editor *editor) {
    rw_allocator allocator = *editor->allocator;
    rw_window_close(editor->window);
    rw_console_clear(editor);
    rw_assets_forget(editor);
    rw_profiler_forget(editor);
    rw_array_free(&allocator, &editor->selection.nodes);
    rw_array_free(&allocator, &editor->selection.refs);
    rw_array_free(&allocator, &editor->selection.marks);
    rw_array_free(&allocator, &editor->dragged_nodes);
    rw_array_free(&allocator, &editor->hierarchy.rows);
    rw_array_free(&allocator, &editor->hierarchy.flipped);
    rw_array_free(&allocator, &editor->viewport.gizmo.grips);
    rw_array_free(&allocator, &editor->children);
    rw_arena_free(&editor->conflicts.arena);
    rw_buffer_free(&editor->instance_warnings);
    rw_survey_free(editor);
    rw_arena_free(&editor->copied);
    rw_arena_free(&editor->frame);
    rw_free(&allocator, editor);
}

rw_status rw_editor_open(const char *path, const rw_editor_options *options, rw_editor **editor) {
    rw_editor *made = rw_alloc_zeroed(&options->engine.world.allocator, sizeof *made);
    *editor = NULL;
    if (!made)
        return RW_NO_MEMORY;
    made->options = *options;
    made->allocator = &made->options.engine.world.allocator;
    made->frame.allocator = made->allocator;
    made->conflicts.arena.allocator = made->allocator;
    made->instance_warnings.allocator = made->allocator;
    made->survey.topics.allocator = made->allocator;
    made->copied.allocator = made->allocator;
    made->assets.arena.allocator = made->allocator;
    made->viewport.brush = (rw_terrain_brush){.radius = 4, .strength = 0.5};
    rw_preferences_read(made);
    rw_status status = options->has_no_window ? RW_OK : open_window(made);
    if (status != RW_OK) {
        free_editor(made);
        return status;
    }
    const rw_embedded_file *font = &rw_default_font_files[0];
    bool has_gui =
        rw_gui_open(made->window ? rw_window_handle(made->window) : NULL,
                    made->window ? SDL_GL_GetCurrentContext() : NULL, font->text, font->size);
    rw_gui_list_widgets(options->widget_list != NULL);
    apply_scale(made);
    made->busy_since = rw_editor_clock(made);
    status = has_gui ? rw_scene_open(made, path) : RW_IO;
    if (status == RW_OK)
        *editor = made;
    else
        rw_editor_close(made);
    return status;
}

void rw_editor_close(rw_editor *editor) {
    if (!editor)
        return;
    if (editor->window && editor->session) {
        editor->preferences.window = rw_gui_screen();
        rw_preferences_write(editor);
    }
    rw_scene_close(editor);
    rw_gui_close();
    free_editor(editor);
}
