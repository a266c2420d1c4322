#include "editor/presenting.h"

#include "platform/sdl/embedding.h"

#include <SDL.h>
#include <epoxy/gl.h>

void rw_editor_present(rw_editor *editor) {
    uint64_t signature = rw_gui_end_frame();
    if (!editor->window || (rw_editor_is_idle(editor) && signature == editor->drawn_signature))
        return;
    editor->drawn_signature = signature;
    editor->drawn_frames++;
    rw_window_size size = rw_window_pixels(editor->window);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, size.width, size.height);
    glClearColor(0.07F, 0.08F, 0.1F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    rw_gui_draw();
    rw_window_present(editor->window);
}

/* Work that runs between frames gets frames of its own once it has taken a while. */
void rw_editor_show_progress(void *user, const char *work, double share) {
    rw_editor *editor = user;
    double now = rw_editor_clock(editor);
    if (!editor->window || now - editor->busy_since < 0.3 || now - editor->last_progress < 0.1)
        return;
    editor->last_progress = now;
    if (editor->is_in_frame) {
        SDL_SetWindowTitle(rw_window_handle(editor->window),
                           rw_editor_format(editor, "%s: %.0f%%", work, 100 * share));
        return;
    }
    rw_gui_begin_frame();
    rw_vec2 screen = rw_gui_screen();
    rw_vec2 size = {24 * rw_gui_em(), 4.4 * rw_gui_em()};
    rw_gui_begin_panel("Progress",
                       (rw_area){{(screen.x - size.x) / 2, (screen.y - size.y) / 2}, size},
                       RW_PANEL_BAR);
    rw_gui_text(RW_INK_TEXT, work);
    rw_gui_progress(share, rw_gui_room().x);
    rw_gui_end_window();
    rw_editor_present(editor);
}
