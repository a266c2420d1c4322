/* The window's events, for the GUI, the shortcuts and a running game. */
#include "editor/state.h"
#include "plugins/window/embedding.h"

#include <SDL.h>

enum {
    IDLE_MILLISECONDS = 100,
};

bool rw_key_is_held(const char *name) {
    return SDL_GetKeyboardState(NULL)[SDL_GetScancodeFromName(name)];
}

static bool takes_prefix(const char **text, const char *prefix) {
    bool has = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += has ? strlen(prefix) : 0;
    return has;
}

static bool is_shortcut(const char *shortcut, SDL_Keysym key) {
    bool control = takes_prefix(&shortcut, "Ctrl+");
    bool shift = takes_prefix(&shortcut, "Shift+");
    return control == ((key.mod & KMOD_CTRL) != 0) && shift == ((key.mod & KMOD_SHIFT) != 0) &&
           !(key.mod & KMOD_ALT) && SDL_GetKeyFromName(shortcut) == key.sym;
}

static bool game_has_input(const rw_editor *editor) {
    const rw_viewport *viewport = &editor->viewport;
    if (!editor->game || editor->is_paused || viewport->shows_scene_in_play ||
        editor->input.is_typing || editor->input.has_popup)
        return false;
    return viewport->is_hovered || rw_input_mouse(editor->game).mode == RW_MOUSE_CAPTURED;
}

static void step_through_rows(rw_editor *editor, SDL_Keycode key) {
    int down = (key == SDLK_DOWN) - (key == SDLK_UP);
    int right = (key == SDLK_RIGHT) - (key == SDLK_LEFT);
    if ((down || right) && !editor->assets.is_focused)
        rw_rows_step(editor, down, right);
}

static void take_key(rw_editor *editor, const SDL_KeyboardEvent *event, bool is_for_game) {
    const rw_gui_input *input = &editor->input;
    editor->has_escape |= event->keysym.sym == SDLK_ESCAPE;
    if (input->is_typing || input->has_popup || editor->viewport.is_flying ||
        input->down[RW_GUI_LEFT])
        return;
    if (!is_for_game)
        step_through_rows(editor, event->keysym.sym);
    for (const rw_editor_action *action = rw_editor_actions; action->label; action++) {
        bool may_repeat = strcmp(action->label, "Undo") == 0 ||
                          strcmp(action->label, "Redo") == 0 || strcmp(action->label, "Step") == 0;
        if (action->shortcut && is_shortcut(action->shortcut, event->keysym) &&
            (may_repeat || !event->repeat) && (!is_for_game || action->works_in_game) &&
            (!action->is_possible || action->is_possible(editor)))
            editor->pending = action->run;
    }
}

/* The GUI sees only the state at each frame, so a frame takes events only while none hides another:
 * the rest wait in SDL's queue. */
typedef struct batch {
    bool has_motion, has_text, has_press;
} batch;

static bool is_plain_typing(const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    return (key >= ' ' && key <= '~' && !(event->keysym.mod & KMOD_CTRL)) || key == SDLK_LSHIFT ||
           key == SDLK_RSHIFT;
}

static bool joins(batch *taken, const SDL_Event *event, bool is_typing) {
    bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
    if (event->type == SDL_MOUSEMOTION) {
        taken->has_motion = true;
        return !taken->has_press;
    }
    if (event->type == SDL_TEXTINPUT || (is_key && is_typing && is_plain_typing(&event->key))) {
        taken->has_text = true;
        return !taken->has_press;
    }
    if (!is_key && event->type != SDL_MOUSEBUTTONDOWN && event->type != SDL_MOUSEBUTTONUP)
        return true;
    bool is_first = !taken->has_press && !taken->has_text && (is_key || !taken->has_motion);
    taken->has_press = true;
    return is_first;
}

static void handle(rw_editor *editor, const SDL_Event *event, bool is_for_game) {
    bool is_captured = is_for_game && rw_input_mouse(editor->game).mode == RW_MOUSE_CAPTURED;
    if (!is_captured || event->type < SDL_MOUSEMOTION || event->type > SDL_MOUSEWHEEL ||
        event->type == SDL_MOUSEBUTTONUP)
        rw_gui_handle(event);
    rw_window_take(editor->window, event);
    if (event->type == SDL_KEYDOWN)
        take_key(editor, &event->key, is_for_game);
    if (event->type == SDL_QUIT)
        editor->pending = rw_scene_ask_to_quit;
    editor->restless_frames = 3;
}

void rw_take_events(rw_editor *editor) {
    bool is_running = editor->game && !editor->is_paused;
    bool is_held = editor->input.down[RW_GUI_LEFT] || editor->input.down[RW_GUI_RIGHT];
    if (!is_running && !is_held && editor->restless_frames == 0)
        SDL_WaitEventTimeout(NULL, editor->options.widget_list ? IDLE_MILLISECONDS / 5
                                                               : IDLE_MILLISECONDS);
    bool is_for_game = game_has_input(editor);
    if (editor->game)
        rw_window_feed_from(editor->window, editor->viewport.area.corner,
                            editor->viewport.area.size, is_for_game);
    SDL_PumpEvents();
    batch taken = {0};
    SDL_Event event;
    while (!editor->pending &&
           SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
           (is_for_game || joins(&taken, &event, editor->input.is_typing))) {
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        handle(editor, &event, is_for_game);
    }
}
