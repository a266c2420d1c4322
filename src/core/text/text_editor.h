/* A text that is edited through its values. Change `wanted` as you like, and committing makes the
 * smallest changes to the text that it takes to say that: all else keeps its bytes. */
#ifndef RW_CORE_TEXT_TEXT_EDITOR_H
#define RW_CORE_TEXT_TEXT_EDITOR_H

#include "core/text/parse.h"

/* Start one with rw_text_editor_start. It must not move once it is open. */
typedef struct rw_text_editor {
    rw_syntax syntax;
    const char *newline; /* for new lines */
    rw_source source;
    rw_diagnostics unheard;
    rw_arena parsed;
    const rw_value *root; /* as the text has it */

    rw_arena arena; /* for `wanted`, and for whatever goes into it */
    rw_value *wanted;

    /* Offsets that follow the text as it changes. What is inserted at one goes before it. */
    RW_ARRAY(uint32_t) cuts;
} rw_text_editor;

void rw_text_editor_start(rw_text_editor *editor, const rw_allocator *allocator, rw_syntax syntax,
                          const char *newline);

/* Copies and parses UTF-8 text. It may be called again. A syntax error gives RW_INVALID, and is
 * reported only if `source.diagnostics` has been set. */
rw_status rw_text_editor_open(rw_text_editor *editor, const char *text, size_t length);

/* Gives `wanted`, which starts as a copy of `root`. NULL when memory runs out. */
rw_value *rw_text_editor_edit(rw_text_editor *editor);

/* A new member keeps its place among the others where the syntax allows. One with RW_STYLE_HEADER
 * becomes a TOML section. A member that stands where another was is taken for it, renamed.
 * RW_INVALID if the syntax cannot say what is wanted; the text may then have changed in part. */
rw_status rw_text_editor_commit(rw_text_editor *editor);

void rw_text_editor_free(rw_text_editor *editor);

#endif
