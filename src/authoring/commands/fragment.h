/* Subtrees of the scene, as a document of their own with the same text. */
#ifndef RW_AUTHORING_COMMANDS_FRAGMENT_H
#define RW_AUTHORING_COMMANDS_FRAGMENT_H

#include "authoring/commands/naming.h"

/* What becomes of the roots. */
typedef enum rw_cut {
    RW_CUT_AS_THEY_ARE,
    RW_CUT_IN_THE_WORLD, /* with no parent, and with their world transforms */
    RW_CUT_TO_ORIGIN,    /* with no parent and no position */
} rw_cut;

typedef struct rw_cut_source {
    rw_piece *piece;
    uint32_t top; /* an index into `tops` */
} rw_cut_source;

typedef struct rw_fragment {
    rw_document document;
    rw_nodes tops;
    RW_ARRAY(rw_cut_source) sources; /* beside its records, which are in the order of `tops` */
} rw_fragment;

/* Free the fragment even if this fails. */
rw_status rw_fragment_take(rw_fragment *fragment, rw_session *session, rw_nodes nodes, rw_cut cut);
void rw_fragment_free(rw_fragment *fragment);

#endif
