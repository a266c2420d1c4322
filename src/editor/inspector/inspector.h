/* What the inspector's files share. */
#ifndef RW_EDITOR_INSPECTOR_INSPECTOR_H
#define RW_EDITOR_INSPECTOR_INSPECTOR_H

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

/* inspector_survey.c */

/* Bits, such as these two. */
typedef uint32_t rw_question(rw_editor *editor, rw_node node, const void *context);

enum {
    RW_SOME_ARE = 1,
    RW_SOME_ARE_NOT = 2,
    RW_MIXED = RW_SOME_ARE | RW_SOME_ARE_NOT,
};

static inline uint32_t rw_yes_or_no(bool is_so) {
    return is_so ? RW_SOME_ARE : RW_SOME_ARE_NOT;
}

/* The answers of all the inspected nodes, ORed. `topic` and `subject` tell this question from every
 * other. The second function starts each frame's questions. */
uint32_t rw_survey(rw_editor *editor, const char *topic, const char *subject, rw_question *ask,
                   const void *context);
void rw_survey_follow(rw_editor *editor);

/* inspector_rows.c */

/* The last of the inspected nodes. */
rw_node rw_shown_node(rw_editor *editor);

/* Takes the key out of the file; or during Play, unsets an optional property. */
void rw_reset_key(rw_editor *editor, rw_node node, const char *key);

void rw_row_show(rw_editor *editor, const rw_row *row);

/* A row's label, with its override mark and its menu. Its widget follows on the same line. */
void rw_row_begin(rw_editor *editor, const char *key, const char *label, const char *doc);
void rw_row_end(void);

/* inspector_values.c. Gives the new value once it has been edited, or else NULL.
 * `mixed` has a bit for each part in which the nodes differ; `part` is the one edited, or -1. */
rw_value *rw_value_widget(rw_editor *editor, const rw_row *row, const rw_value *value, double width,
                          uint32_t mixed, int *part);

/* pickers.c. Each of the first two gives what has been chosen, or else NULL. */
rw_value *rw_pick_asset(rw_editor *editor, const rw_row *row, const char *path, double width);
rw_value *rw_pick_node(rw_editor *editor, rw_node node, bool is_mixed, double width);

/* The top of a popup that is searched, and its end. The first is true at Enter. */
bool rw_picker_begin(rw_editor *editor);
void rw_picker_end(void);

/* True if it is chosen. Where `takes_first` is set, the first that matches the search is. */
bool rw_picker_item(rw_editor *editor, const char *label, bool *takes_first);

/* inspector_node.c: its name, tags, layer and transform; or the scene's name. */
void rw_inspect_node(rw_editor *editor);

/* inspector_scripts.c */
void rw_inspect_scripts(rw_editor *editor);

/* inspector.c. A header with the key's `enabled` and a menu; true if what follows is shown. */
bool rw_section_header(rw_editor *editor, const char *key, const char *title,
                       const bool *is_enabled, bool is_mixed);

#endif
