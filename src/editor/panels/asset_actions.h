/* Opens, makes, renames, moves and deletes files, and the questions that come first. */
#ifndef RW_EDITOR_PANELS_ASSET_ACTIONS_H
#define RW_EDITOR_PANELS_ASSET_ACTIONS_H

#include "editor/state.h"

void rw_asset_open(rw_editor *editor, const char *path);
void rw_assets_ask_new(rw_editor *editor, const char *folder, const char *name, const char *text);
void rw_assets_ask_new_script(rw_editor *editor, const char *folder);
void rw_assets_ask_rename(rw_editor *editor);
void rw_assets_ask_delete(rw_editor *editor);
void rw_assets_move(rw_editor *editor, const char *folder);

#endif
