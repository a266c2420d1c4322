/* The changes of text that a text editor is committed by. */
#ifndef RW_CORE_TEXT_SPLICE_H
#define RW_CORE_TEXT_SPLICE_H

#include "core/text/layout.h"
#include "rowan/extend/buffer.h"

typedef struct rw_splice {
    uint32_t start, end;
    uint32_t text_start, text_end; /* within the splicer's `texts` */
} rw_splice;

typedef struct rw_splicer {
    rw_syntax syntax;
    const char *newline;
    const char *text;
    uint32_t length;
    const rw_value *root;
    const uint32_t *first_cut;   /* may be NULL */
    RW_ARRAY(rw_splice) splices; /* they never overlap */
    rw_buffer texts;
    rw_buffer draft; /* the text of the next splice, with "\n" for a line break */
    bool failed;
} rw_splicer;

/* A value of the text, and the containers that it lies in. */
typedef struct rw_trail {
    const rw_value *value;
    const struct rw_trail *outer; /* NULL for the root */
} rw_trail;

/* Replaces a span with the draft, which is then empty. Its later lines get `indent`. */
void rw_splice_draft(rw_splicer *splicer, rw_span span, rw_span indent);

static inline void rw_splice_out(rw_splicer *splicer, const char *start, const char *end) {
    rw_splice_draft(splicer, (rw_span){start, end}, (rw_span){0});
}

/* The blanks that start the line on which `at` lies. */
rw_span rw_splice_indent(const rw_splicer *splicer, const char *at);

/* Whether a value stands in one piece, as all but TOML's sections and dotted tables do. */
bool rw_is_inline(const rw_splicer *splicer, const rw_trail *trail);

/* Values that stand in one piece, and the members of brackets. `previous` may be NULL. */
void rw_splice_value(rw_splicer *splicer, const rw_trail *trail, const rw_value *wanted);
bool rw_splice_tag(rw_splicer *splicer, const rw_value *value, const char *tag);
bool rw_splice_key(rw_splicer *splicer, const rw_trail *member, const rw_value *wanted);
bool rw_draft_entry(rw_splicer *splicer, const rw_value *container, const rw_value *wanted);
void rw_splice_into_brackets(rw_splicer *splicer, const rw_value *container,
                             const rw_value *previous);
void rw_splice_out_of_brackets(rw_splicer *splicer, const rw_value *container,
                               const rw_value *member);

/* Any TOML container. A member that is not inline goes a part at a time. */
void rw_toml_splice_in(rw_splicer *splicer, const rw_trail *container, const rw_value *previous,
                       const rw_value *wanted);
void rw_toml_splice_out(rw_splicer *splicer, const rw_trail *member);

/* The lines of a table that has a header, from the comments directly above to its last own key. */
rw_span rw_toml_section(const char *text, const rw_value *table);

/* The offset at which a value ends, with all that later headers add to it. */
uint32_t rw_toml_deep_end(const rw_value *value);

#endif
