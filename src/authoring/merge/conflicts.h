/* The conflicts that a merge has left in a file. Each is one comment, which reads as one of:
 *
 *   KEY: ours is VALUE, theirs is VALUE, the base was VALUE
 *   parent: ours is PATH, theirs is PATH
 *   KEYS: edited in SIDE, but the node is deleted in SIDE; it is kept
 *   deleted in SIDE, but in SIDE it holds PATH; it is kept
 *
 * Where that does not say all that the other side has, the comment ends with RW_CONFLICT_EDITS and
 * a list of `[NODE, KEY, VALUE]`. NODE is "" for the conflict's own, and no VALUE removes the key.
 */
#ifndef RW_AUTHORING_MERGE_CONFLICTS_H
#define RW_AUTHORING_MERGE_CONFLICTS_H

#include "authoring/document/document.h"
#include "authoring/merge/compare.h"

#define RW_CONFLICT_EDITS "; the other side sets "

typedef enum rw_conflict_kind {
    RW_CONFLICT_OF_VALUE,
    RW_CONFLICT_OF_PARENT,
    RW_CONFLICT_OF_DELETION,
    RW_CONFLICT_UNREADABLE,
} rw_conflict_kind;

/* As in rw_field, `target` is NULL but for an override. A NULL `value` removes the key. */
typedef struct rw_conflict_edit {
    const char *node, *target, *key;
    const rw_value *value;
    struct rw_conflict_edit *next;
} rw_conflict_edit;

typedef struct rw_left_conflict {
    rw_conflict_kind kind;
    rw_piece *piece; /* that has the comment */
    rw_span comment;
    rw_piece *record;  /* that it is about; NULL for the file's own keys */
    uint32_t index;    /* of that record, from 1 */
    const char *text;  /* without the mark and the edits */
    const char *label; /* what `resolve` calls it: a key, `parent` or `node` */
    const char *target, *key;
    const char *their_parent; /* a path in their version */
    bool is_deleted_in_ours;
    rw_conflict_edit *edits; /* that give the other side */
    struct rw_left_conflict *next;
} rw_left_conflict;

/* In the order of the file; NULL if there are none. Memory that runs out is noted in the arena. */
rw_left_conflict *rw_conflicts_read(rw_document *document, rw_arena *arena);

/* Removes the comments of a list that is in the order of the file. */
rw_status rw_conflicts_erase(rw_document *document, const rw_left_conflict *conflicts);

/* On one line, and so that it reads back as the same value. */
void rw_conflict_write_value(const rw_value *value, rw_buffer *out);

#endif
