#include "editor/inspector/survey.h"

#include "core/base/hash.h"
#include "editor/changes.h"

enum {
    MOST_ASKED_EACH_FRAME = 64,
    SURVEYS_A_SECOND_IN_PLAY = 2,
};

void rw_survey_free(rw_editor *editor) {
    rw_map_free(editor->allocator, &editor->survey.answers);
    rw_arena_free(&editor->survey.topics);
}

void rw_survey_follow(rw_editor *editor) {
    rw_nodes nodes = rw_inspected(editor);
    const uint64_t parts[] = {rw_hash_bytes(0, nodes.items, nodes.count * sizeof *nodes.items),
                              rw_session_revision(editor->session),
                              rw_session_file_revision(editor->session), (uintptr_t)editor->engine,
                              editor->game ? (uint64_t)(editor->now * SURVEYS_A_SECOND_IN_PLAY)
                                           : 0};
    uint64_t signature = rw_hash_bytes(0, parts, sizeof parts);
    if (signature != editor->survey.signature)
        rw_survey_free(editor);
    editor->survey.signature = signature;
}

/* What a question allocates is freed after each node, and not at the end of the frame. */
static uint32_t ask_all(rw_editor *editor, rw_nodes nodes, rw_question *ask, const void *context) {
    rw_arena frame = editor->frame;
    editor->frame = (rw_arena){.allocator = editor->allocator};
    uint32_t answers = 0;
    for (uint32_t i = 0; i < nodes.count; i++) {
        answers |= ask(editor, nodes.items[i], context);
        rw_arena_reset(&editor->frame);
    }
    rw_arena_free(&editor->frame);
    editor->frame = frame;
    return answers;
}

uint32_t rw_survey(rw_editor *editor, const char *topic, const char *subject, rw_question *ask,
                   const void *context) {
    rw_nodes nodes = rw_inspected(editor);
    if (nodes.count <= MOST_ASKED_EACH_FRAME)
        return ask_all(editor, nodes, ask, context);
    const char *key = rw_editor_format(editor, "%s %s", topic, subject);
    const uint32_t *known = rw_map_find(&editor->survey.answers, key);
    if (known)
        return *known;
    uint32_t answers = ask_all(editor, nodes, ask, context);
    rw_map_keep(&editor->survey.topics, &editor->survey.answers, key, answers);
    return answers;
}
