#include "editor/engines.h"

#include "core/base/hash.h"
#include "editor/log.h"
#include "editor/selection.h"
#include "editor/viewport/grid.h"
#include "rowan/extend/assets.h"

static double editor_clock(void *editor) {
    return rw_editor_clock(editor);
}

rw_engine_options rw_scene_engine_options(rw_editor *editor) {
    rw_engine_options options = editor->options.engine;
    options.world.reporter = (rw_reporter){rw_console_report, editor};
    options.print = rw_console_print;
    options.clock = editor_clock;
    options.user = editor;
    options.seed = rw_hash_word(options.seed, editor->frames);
    return options;
}

static void choose_shown_engine(rw_editor *editor) {
    rw_engine *engine = editor->game ? editor->game : editor->edited;
    if (engine == editor->engine)
        return;
    editor->engine = engine;
    editor->world = rw_engine_world(engine);
    editor->hierarchy.flipped.count = 0;
    editor->hierarchy.is_stale = true;
    editor->viewport.texture = 0;
    editor->selection.is_stale = true;
}

void rw_editor_adopt(rw_editor *editor, rw_engine *engine) {
    editor->edited = engine;
    rw_viewport_add_grid(editor);
    rw_assets_want(rw_engine_assets(engine));
    choose_shown_engine(editor);
}

void rw_editor_follow(rw_editor *editor) {
    if (!editor->edited)
        rw_editor_adopt(editor, rw_session_engine(editor->session));
    choose_shown_engine(editor);
    if (editor->file_revision != rw_session_file_revision(editor->session)) {
        editor->file_revision = rw_session_file_revision(editor->session);
        editor->assets.next_listing = 0;
        rw_assets_refresh(rw_engine_assets(editor->edited));
    }
    if (editor->selection.is_stale || editor->game ||
        editor->revision != rw_session_revision(editor->session))
        rw_selection_follow(editor);
    editor->selection.is_stale = false;
    editor->revision = rw_session_revision(editor->session);
}
