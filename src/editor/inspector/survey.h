/* Asks a question of every inspected node. With many, the answers are kept between frames. */
#ifndef RW_EDITOR_INSPECTOR_SURVEY_H
#define RW_EDITOR_INSPECTOR_SURVEY_H

#include "editor/state.h"

void rw_survey_free(rw_editor *editor);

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

#endif
