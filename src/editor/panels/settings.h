/* The project's settings. A change may give the session a new engine, and so a new project; so the
 * panel only notes it, and it is made once the panel has been laid out. */
#ifndef RW_EDITOR_PANELS_SETTINGS_H
#define RW_EDITOR_PANELS_SETTINGS_H

#include "editor/state.h"

void rw_settings_show(rw_editor *editor);

#endif
