/* The inspector's components, which are drawn from their schemas alone. */
#ifndef RW_EDITOR_INSPECTOR_INSPECTOR_H
#define RW_EDITOR_INSPECTOR_INSPECTOR_H

#include "editor/state.h"

void rw_inspector_show(rw_editor *editor);

#endif
