/* The one modal dialog, and the parts that its questions are made of. */
#ifndef RW_EDITOR_WIDGETS_DIALOGS_H
#define RW_EDITOR_WIDGETS_DIALOGS_H

#include "editor/state.h"

void rw_dialog_open(rw_editor *editor, const char *title, void (*show)(rw_editor *editor));
void rw_dialog_show(rw_editor *editor);
void rw_dialog_close(rw_editor *editor);
bool rw_dialog_field(rw_editor *editor); /* true at Enter */

/* Shows these, then Cancel, which closes the dialog. Gives the one that is chosen, from 1. */
int rw_dialog_buttons(rw_editor *editor, const char *first, const char *second);

#endif
