/* What the inspector knows of a row. */
#ifndef RW_EDITOR_INSPECTOR_ROW_H
#define RW_EDITOR_INSPECTOR_ROW_H

#include "editor/state.h"

/* One key, of every node that is inspected. */
typedef struct rw_row {
    const char *key, *label;
    const char *owner; /* the component's key, or the script's path */
    rw_property property;
    /* In the frame's arena, in the form that rw_property_to_value gives; NULL if the node has none.
     */
    rw_value *(*read)(rw_editor *editor, rw_node node, const struct rw_row *row);
    const rw_value *fallback; /* for `read` */
    double speed;             /* of a drag; 0 for one that suits the range */
    bool is_greyed;
    bool is_given; /* of an optional property, which otherwise shows the value in effect */
} rw_row;

#endif
