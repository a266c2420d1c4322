/* Writes loose values into template nodes. The values come from a file, whose faults are reported
 * with their places, or from a script, which is told of the first. */
#ifndef RW_CORE_SCENE_AUTHOR_H
#define RW_CORE_SCENE_AUTHOR_H

#include "core/base/spelling.h"
#include "core/ecs/convert.h"
#include "core/scene/library.h"
#include "core/text/parse.h"

/* A place where a file names one of its nodes, which may not have been read yet. */
typedef struct rw_mention {
    const char *text;
    const char *by;  /* the name of the node that it stands in */
    const char *key; /* of the value that it is; NULL in a list */
    uint32_t offset;
    bool is_optional; /* a script's parameter, which may as well be plain text */
    uint32_t node;    /* once resolved: plus 1, or 0 for none */
} rw_mention;

typedef struct rw_author {
    rw_reader reader;
    rw_library *library;
    rw_arena *arena;     /* for parts */
    rw_source *source;   /* NULL for a script's values */
    const char *subject; /* the name of the node in hand, or NULL */
    bool failed;
    bool imported; /* each kind of unknown data then gets one warning */
    RW_ARRAY(rw_mention) mentions;
    rw_map optional_mentions, said;
    rw_arena texts;
    uint64_t nodes_offered;                /* as hints */
    char first_fault[2 * RW_PROBLEM_SIZE]; /* without a source */
} rw_author;

/* The author must stay where it is from here on. */
void rw_author_init(rw_author *author, rw_library *library, rw_arena *arena, rw_source *source);
void rw_author_free(rw_author *author);

/* An error also sets `failed`. Without a source a warning is an error. */
void rw_author_report(rw_author *author, rw_severity severity, uint32_t offset, const char *format,
                      ...) RW_PRINTF(4, 5);

/* True the first time that it is asked about this text. */
bool rw_author_is_first(rw_author *author, const char *text);

/* Offers the ids and names of a file's own nodes. After some faults of a large file it offers
 * none, since hints for them all would take quadratic time. */
void rw_author_offer_nodes(rw_author *author, const rw_prefab *prefab, rw_speller *speller);

/* A stand-in for the node with this id or name, if the file turns out to have one. */
rw_status rw_author_mention(rw_author *author, const char *text, uint32_t offset, bool is_optional,
                            rw_node *node);

/* RON's `None`, which is the same as leaving a key out. `()` is an empty value. */
static inline bool rw_value_is_none(const rw_value *value) {
    return value->kind == RW_VALUE_NULL && (value->style & RW_STYLE_MASK) != RW_STYLE_PARENTHESES;
}

/* Applies one key of a node: `position`, `light`, `script`, ... An unknown one is a warning. */
rw_status rw_author_apply_key(rw_author *author, rw_template_node *node, const char *key,
                              const rw_value *value);

void rw_author_warn_of_unknown(rw_author *author, const char *key, const rw_value *value);

/* Applies every key of a node's record but those that place it: its id, parent and prefab. */
rw_status rw_author_apply_record(rw_author *author, rw_template_node *node, const rw_value *record);

rw_status rw_author_apply_component(rw_author *author, rw_template_node *node,
                                    rw_component component, const rw_value *value);

/* Keeps the worse of two statuses: a fault lets reading go on, but running out of memory ends it.
 */
static inline bool rw_author_goes_on(rw_status *worst, rw_status status) {
    if (status != RW_OK && *worst != RW_NO_MEMORY)
        *worst = status;
    return *worst != RW_NO_MEMORY;
}

#endif
