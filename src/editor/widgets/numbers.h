/* Fields for numbers, which are dragged, or typed as arithmetic. */
#ifndef RW_EDITOR_WIDGETS_NUMBERS_H
#define RW_EDITOR_WIDGETS_NUMBERS_H

#include "editor/state.h"

typedef struct rw_number_rules {
    double least, most; /* equal for no bounds */
    double speed;       /* of a drag, for each unit; 0 for a slider */
    int decimals;       /* that a drag rounds to */
    bool is_whole, is_mixed;
} rw_number_rules;

/* True once it has been changed. What is typed counts when typing ends, or is refused. */
bool rw_number_field(rw_editor *editor, const char *label, double *value, rw_number_rules rules);
void rw_refuse_typing(rw_editor *editor, const char *typed, const char *problem);

#endif
