/* Play runs an engine of its own on the unsaved files, so Stop has nothing to restore. */
#ifndef RW_EDITOR_PLAY_H
#define RW_EDITOR_PLAY_H

#include "editor/state.h"

void rw_play_start(rw_editor *editor);
void rw_play_stop(rw_editor *editor);
void rw_play_advance(rw_editor *editor);

#endif
