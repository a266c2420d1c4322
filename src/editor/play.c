#include "editor/play.h"

#include "editor/engines.h"
#include "editor/files/recovery.h"
#include "editor/log.h"
#include "editor/panels/profiler.h"
#include "editor/selection.h"
#include "editor/viewport/brush.h"
#include "engine/input/listener.h"
#include "modules/audio/audio.h"
#include "modules/render/gl/renderer.h"
#include "platform/sdl/embedding.h"

#include <rowan_switches.h>

/* After a longer stall the game goes on from where it was. */
static const double longest_frame = 0.25;

void rw_play_start(rw_editor *editor) {
    rw_engine_options options = rw_scene_engine_options(editor);
    options.hot_reload = true;
    rw_engine *game = NULL;
    rw_brush_drop(editor);
    rw_recovery_write(editor);
    rw_console_clear(editor);
    if (rw_session_play(editor->session, &options, &game) != RW_OK)
        return;
    rw_profiler_forget(editor);
    editor->game = game;
    editor->is_paused = false;
    if (editor->window) {
        rw_window_set_listener(editor->window, rw_engine_input_listener(game));
        rw_window_feed_from(editor->window, editor->viewport.area.corner,
                            editor->viewport.area.size, false);
#if ROWAN_WITH_AUDIO
        rw_audio_open(game);
#endif
    }
    if (rw_engine_start(game) != RW_OK) {
        editor->tab = RW_TAB_CONSOLE;
        rw_play_stop(editor);
        return;
    }
    editor->last_played = rw_editor_clock(editor);
    editor->status_until = 0;
    rw_selection_enter_game(editor);
    rw_editor_follow(editor);
}

void rw_play_stop(rw_editor *editor) {
    if (!editor->game)
        return;
    if (editor->window) {
        rw_window_set_listener(editor->window, (rw_input_listener){0});
        rw_render_release(editor->game);
    }
    rw_engine_destroy(editor->game);
    editor->game = NULL;
    editor->engine = NULL;
    rw_editor_follow(editor);
}

void rw_play_advance(rw_editor *editor) {
    double seconds = fmin(editor->now - editor->last_played, longest_frame);
    editor->last_played = editor->now;
#if ROWAN_WITH_AUDIO
    if (editor->game && editor->is_paused)
        rw_audio_hold(editor->game);
#endif
    if (!editor->game || (editor->is_paused && !editor->takes_step))
        return;
    editor->takes_step = false;
    if (rw_engine_frame(editor->game, editor->is_paused ? rw_engine_time(editor->game)->tick
                                                        : fmax(seconds, 0))) {
        rw_profiler_read(editor);
        return;
    }
    rw_editor_say(editor, RW_INK_TEXT, "The game has quit, with the status %d.",
                  rw_engine_exit_status(editor->game));
    rw_play_stop(editor);
}
