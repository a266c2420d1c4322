/* The project's files as the assets panel knows them, and which are selected. */
#ifndef RW_EDITOR_PANELS_ASSET_LIST_H
#define RW_EDITOR_PANELS_ASSET_LIST_H

#include "editor/state.h"

const rw_asset_entry *rw_asset_find(const rw_editor *editor, const char *path);
void rw_assets_deselect(rw_editor *editor);
void rw_assets_list(rw_editor *editor);
void rw_assets_forget(rw_editor *editor);
bool rw_asset_is_selected(const rw_editor *editor, const char *path);
void rw_asset_select(rw_editor *editor, const char *path,
                     bool keeps_others); /* toggles with those */

#endif
