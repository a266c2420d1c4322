/* The window's events, for the GUI, the shortcuts and a running game. */
#ifndef RW_EDITOR_EVENTS_H
#define RW_EDITOR_EVENTS_H

#include "editor/state.h"

void rw_take_events(rw_editor *editor);

#endif
