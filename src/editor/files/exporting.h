/* File > Export. An export is made from the disk, so unsaved changes are saved first. */
#ifndef RW_EDITOR_FILES_EXPORTING_H
#define RW_EDITOR_FILES_EXPORTING_H

#include "editor/state.h"

void rw_ask_to_export(rw_editor *editor);

#endif
