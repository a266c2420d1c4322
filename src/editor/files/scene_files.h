/* Opens, saves and watches the scene, and asks before anything could be lost. */
#ifndef RW_EDITOR_FILES_SCENE_FILES_H
#define RW_EDITOR_FILES_SCENE_FILES_H

#include "editor/state.h"

rw_status rw_scene_open(rw_editor *editor, const char *path);
void rw_scene_close(rw_editor *editor);
bool rw_scene_save(rw_editor *editor);
void rw_scene_ask_to_open(rw_editor *editor, const char *path); /* from the root */
void rw_scene_ask_to_quit(rw_editor *editor);
void rw_scene_ask_which(rw_editor *editor);
void rw_scene_ask_new_name(rw_editor *editor);
void rw_scene_watch(rw_editor *editor);

#endif
