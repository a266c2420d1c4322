/* All that a menu or a shortcut can do. Each runs between two frames. */
#ifndef RW_EDITOR_ACTIONS_H
#define RW_EDITOR_ACTIONS_H

#include "editor/state.h"

typedef struct rw_editor_action {
    const char *menu, *label;
    const char *shortcut; /* such as "Ctrl+Shift+S", or NULL */
    void (*run)(rw_editor *editor);
    bool (*is_possible)(const rw_editor *editor); /* NULL for always */
    bool (*is_on)(const rw_editor *editor);       /* NULL but for a switch */
    bool starts_group;
    bool works_in_game; /* even while the game has the keyboard */
    bool ends_typing;   /* it works in a field too, once that has been entered */
} rw_editor_action;

extern const rw_editor_action rw_editor_actions[]; /* ending with a NULL label */

void rw_action_item(rw_editor *editor, const char *label);
void rw_action_button(rw_editor *editor, const char *label, const char *shown);

#endif
