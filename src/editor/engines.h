/* The engine that is edited, and the one that the panels show. */
#ifndef RW_EDITOR_ENGINES_H
#define RW_EDITOR_ENGINES_H

#include "editor/state.h"

/* Catches up with the session: call it after any command, before a node is next used. */
void rw_editor_follow(rw_editor *editor);
void rw_editor_adopt(rw_editor *editor, rw_engine *engine); /* as the one that is edited */

rw_engine_options rw_scene_engine_options(rw_editor *editor);

#endif
