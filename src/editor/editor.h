/* The editor. A process has one, on its main thread. */
#ifndef RW_EDITOR_EDITOR_H
#define RW_EDITOR_EDITOR_H

#include "authoring/session/session.h"
#include "editor/options.h"

/* `path` is a scene or a project's folder. Every failure is reported. */
rw_status rw_editor_open(const char *path, const rw_editor_options *options, rw_editor **editor);

/* Waits briefly for input if nothing is going on. False once the user has quit. */
bool rw_editor_frame(rw_editor *editor);

void rw_editor_close(rw_editor *editor);

rw_session *rw_editor_session(const rw_editor *editor);

/* Selects one node, and scrolls to it. */
void rw_editor_select(rw_editor *editor, rw_node node);

#endif
