/* A widget for each type of property. */
#ifndef RW_EDITOR_INSPECTOR_VALUES_H
#define RW_EDITOR_INSPECTOR_VALUES_H

#include "editor/inspector/row.h"

/* Gives the new value once it has been edited, or else NULL.
 * `mixed` has a bit for each part in which the nodes differ; `part` is the one edited, or -1. */
rw_value *rw_value_widget(rw_editor *editor, const rw_row *row, const rw_value *value, double width,
                          uint32_t mixed, int *part);

#endif
