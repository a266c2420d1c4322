/* The panel of the merge conflicts that are left, with a button for each side. */
#ifndef RW_EDITOR_PANELS_CONFLICTS_H
#define RW_EDITOR_PANELS_CONFLICTS_H

#include "editor/state.h"

/* The first is for between frames, and brings the panel up when there are new ones. */
void rw_conflicts_follow(rw_editor *editor);
void rw_conflicts_show(rw_editor *editor);

#endif
