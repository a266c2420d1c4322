#include "editor/events.h"

#include "editor/actions.h"
#include "editor/files/scene_files.h"
#include "editor/panels/hierarchy_rows.h"
#include "platform/sdl/embedding.h"

#include <SDL.h>

enum {
    IDLE_MILLISECONDS = 100,
    FRAMES_TO_NEXT_FIELD = 3, /* after Tab; the GUI drops what is typed before then */
};

static bool takes_prefix(const char **text, const char *prefix) {
    bool has = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += has ? strlen(prefix) : 0;
    return has;
}

static bool is_digit(SDL_Keycode key) {
    return key >= '0' && key <= '9';
}

static bool is_letter(SDL_Keycode key) {
    return key >= 'a' && key <= 'z';
}

/* A shortcut's key that the layout has nowhere, as a Russian one has no S, is where a US keyboard
 * has it. Gives that for such a place, and otherwise what the layout says. */
static SDL_Keycode latin_key(SDL_Keysym key) {
    static const char from_a_to_equals[] = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\b\t -=";
    if (key.scancode < SDL_SCANCODE_A || key.scancode > SDL_SCANCODE_EQUALS || is_letter(key.sym))
        return key.sym;
    /* SDL reports AZERTY's top row as digits, which hides its minus. */
    if (key.scancode == SDL_SCANCODE_6 && SDL_GetScancodeFromKey('-') == SDL_SCANCODE_UNKNOWN)
        return '-';
    SDL_Keycode american = (unsigned char)from_a_to_equals[key.scancode - SDL_SCANCODE_A];
    return SDL_GetScancodeFromKey(american) == SDL_SCANCODE_UNKNOWN ? american : key.sym;
}

/* Some layouts need Shift for a digit. */
static bool is_shortcut(const char *shortcut, SDL_Keycode key, uint16_t modifiers) {
    bool control = takes_prefix(&shortcut, "Ctrl+");
    bool shift = takes_prefix(&shortcut, "Shift+");
    return SDL_GetKeyFromName(shortcut) == key && control == ((modifiers & KMOD_CTRL) != 0) &&
           (shift == ((modifiers & KMOD_SHIFT) != 0) || is_digit(key)) && !(modifiers & KMOD_ALT);
}

static const rw_editor_action *action_of_key(SDL_Keysym key) {
    const SDL_Keycode meanings[] = {key.sym, latin_key(key)};
    for (size_t i = 0; i < RW_COUNT(meanings); i++) {
        for (const rw_editor_action *action = rw_editor_actions; action->label; action++) {
            if (action->shortcut && is_shortcut(action->shortcut, meanings[i], key.mod))
                return action;
        }
    }
    return NULL;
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
    if (input->is_typing && event->keysym.sym == SDLK_TAB)
        editor->next_typing_frame = editor->frames + FRAMES_TO_NEXT_FIELD;
    const rw_editor_action *action = action_of_key(event->keysym);
    bool works_over_popup = action && action->ends_typing && !editor->dialog.show;
    if (input->is_typing || (input->has_popup && !works_over_popup) || editor->viewport.is_flying ||
        input->down[RW_GUI_LEFT])
        return;
    if (!is_for_game)
        step_through_rows(editor, event->keysym.sym);
    if (!action)
        return;
    bool may_repeat = strcmp(action->label, "Undo") == 0 || strcmp(action->label, "Redo") == 0 ||
                      strcmp(action->label, "Step") == 0;
    if ((may_repeat || !event->repeat) && (!is_for_game || action->works_in_game) &&
        (!action->is_possible || action->is_possible(editor)))
        editor->pending = action->run;
}

/* Such an event waits for a frame, in which the field gives up its text. */
static bool ends_typing(const rw_editor *editor, const SDL_Event *event) {
    if (!editor->input.is_typing || editor->dialog.show)
        return false;
    const rw_editor_action *action =
        event->type == SDL_KEYDOWN ? action_of_key(event->key.keysym) : NULL;
    bool opens_menu =
        event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_RIGHT;
    return event->type == SDL_QUIT || opens_menu || (action && action->ends_typing);
}

/* The GUI knows the letters of its own shortcuts, such as Ctrl+A in a field, by US places. */
static void hand_to_gui(SDL_Event event) {
    bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    SDL_Keycode key = is_key ? latin_key(event.key.keysym) : SDLK_UNKNOWN;
    if (is_letter(key)) {
        event.key.keysym.sym = key;
        event.key.keysym.scancode = (SDL_Scancode)(SDL_SCANCODE_A + key - 'a');
    }
    rw_gui_handle(&event);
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
        hand_to_gui(*event);
    rw_window_take(editor->window, event);
    if (event->type == SDL_KEYDOWN)
        take_key(editor, &event->key, is_for_game);
    if (event->type == SDL_QUIT)
        editor->pending = rw_scene_ask_to_quit;
    editor->restless_frames = 3;
}

void rw_take_events(rw_editor *editor) {
    if (rw_editor_is_idle(editor))
        SDL_WaitEventTimeout(NULL, editor->options.widget_list ? IDLE_MILLISECONDS / 5
                                                               : IDLE_MILLISECONDS);
    bool is_for_game = game_has_input(editor);
    if (editor->game) {
        rw_window_feed_from(editor->window, editor->viewport.area.corner,
                            editor->viewport.area.size, is_for_game);
        rw_window_set_mouse_mode(editor->window, is_for_game ? rw_input_mouse(editor->game).mode
                                                             : RW_MOUSE_VISIBLE);
    }
    SDL_PumpEvents();
    batch taken = {0};
    SDL_Event event;
    while (!editor->pending &&
           SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
           (is_for_game || joins(&taken, &event, editor->input.is_typing))) {
        if (editor->frames < editor->next_typing_frame && event.type != SDL_KEYUP)
            break;
        if (ends_typing(editor, &event)) {
            if (!taken.has_text)
                rw_gui_end_typing();
            editor->restless_frames = 3;
            break;
        }
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        handle(editor, &event, is_for_game);
    }
}
