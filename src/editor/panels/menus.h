/* The bars above and below the panels. */
#ifndef RW_EDITOR_PANELS_MENUS_H
#define RW_EDITOR_PANELS_MENUS_H

#include "editor/state.h"

void rw_menu_bar_show(rw_editor *editor);
void rw_toolbar_show(rw_editor *editor);
void rw_status_bar_show(rw_editor *editor);
void rw_shortcuts_show(rw_editor *editor);

#endif
