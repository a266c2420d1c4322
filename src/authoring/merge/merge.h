/* The parts of a merge. Our document is changed into the result. */
#ifndef RW_AUTHORING_MERGE_MERGE_H
#define RW_AUTHORING_MERGE_MERGE_H

#include "authoring/merge/conflicts.h"
#include "authoring/merge/matching.h"

enum {
    RW_BASE,
    RW_OURS,
    RW_THEIRS,
    RW_SIDES,
};

typedef struct rw_conflict {
    rw_conflict_kind kind;
    const char *text;
    rw_value *edits; /* as conflicts.h has them; NULL where the text says all */
    struct rw_conflict *next;
} rw_conflict;

/* One node, in whichever versions have it. Node 0 is the scene itself. */
typedef struct rw_merged_node {
    uint32_t in[RW_SIDES]; /* 0 where a version lacks it */
    bool is_kept;
    int parent_side;  /* the version whose parent it has */
    rw_piece *record; /* in the result */
    rw_span our_text; /* as it was before the merge */
    rw_conflict *conflicts;
    bool has_parent_conflict;
    /* Conflicts of the base that both sides have settled, so that the base says nothing there. */
    rw_left_conflict *undecided;
    bool has_undecided_parent;
} rw_merged_node;

typedef struct rw_merger {
    rw_version versions[RW_SIDES];
    rw_summary summaries[RW_SIDES];
    rw_arena arena;
    rw_merged_node *nodes;
    uint32_t count;
    uint32_t *node_of[RW_SIDES]; /* for each node of a version */
    rw_buffer message;           /* of the next conflict */
    bool favours_ours;
} rw_merger;

/* Keeps the message as one of the node's conflicts. `edits` may be NULL. */
void rw_merge_conflict(rw_merger *merger, rw_merged_node *node, rw_conflict_kind kind,
                       rw_value *edits);

/* Appends to the edits of a conflict. The value is copied; NULL removes the fact's key. */
void rw_merge_add_edit(rw_merger *merger, rw_value *edits, const char *node, const rw_fact *fact,
                       const rw_value *value);

/* Reads the summary of each version that has the node, and empties the others. */
rw_status rw_merge_read_summaries(rw_merger *merger, const rw_merged_node *node);

/* Decides which nodes stay, and under which parents. */
rw_status rw_merge_tree(rw_merger *merger);

/* The node that is the parent in the result, and the `/ID` within it. */
uint32_t rw_merge_parent(const rw_merger *merger, const rw_merged_node *node, const char **inside);

/* The same in one version. */
uint32_t rw_merge_parent_on(const rw_merger *merger, const rw_merged_node *node, int side);

/* Needs the node's summaries, and reads them again if it changes a record. */
rw_status rw_merge_script_sources(rw_merger *merger, rw_merged_node *node);

/* Merges the text and the keys of a node that both sides have, or of the scene. */
rw_status rw_merge_record(rw_merger *merger, rw_merged_node *node);

rw_status rw_merge_order(rw_merger *merger);

/* Puts whole lines above a record's own; for NULL, at the top of the file. */
rw_status rw_merge_put_above(rw_merger *merger, rw_piece *record, const char *lines);

/* Has every parent and reference mean in the result what it meant on its side. */
rw_status rw_merge_references(rw_merger *merger);

#endif
