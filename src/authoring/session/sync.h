/* The steps by which a session's world is patched. Each record that has changed, and each that a
 * changed id or name concerns, is compiled alone and imposed on the node that it already has. */
#ifndef RW_AUTHORING_SESSION_SYNC_H
#define RW_AUTHORING_SESSION_SYNC_H

#include "authoring/session/state.h"
#include "core/scene/author.h"

typedef struct rw_complaint {
    rw_severity severity;
    uint32_t line, column; /* within the record, from 0 and from 1 */
    const char *message;
    struct rw_complaint *next;
} rw_complaint;

/* A record that has been compiled. */
typedef struct rw_pending {
    rw_template_node *nodes; /* one, or those of its prefab */
    uint32_t count, root;
    const rw_prefab *prefab;
    const char *parent;
    const rw_mention *mentions;
    uint32_t mention_count;
    rw_complaint *complaints;
} rw_pending;

typedef struct rw_patch {
    rw_session *session;
    rw_arena arena;
    rw_excerpt excerpt;
    rw_entry *entry; /* the one being compiled */
    const rw_prefab *last_acyclic;
    const rw_piece *counted; /* the last whose line was found; may be NULL */
    uint32_t counted_line;
    RW_ARRAY(rw_node) old; /* to be destroyed */
    bool is_loud, failed;
} rw_patch;

void rw_patch_complain(rw_patch *patch, rw_entry *entry, rw_severity severity, const char *format,
                       ...) RW_PRINTF(4, 5);

/* Gives the entry its `pending` and its links. */
void rw_patch_compile(rw_patch *patch, rw_entry *entry);

/* Gives it nodes; and then gives those all but their place in the tree. */
void rw_patch_make_nodes(rw_patch *patch, rw_entry *entry);
void rw_patch_impose(rw_patch *patch, rw_entry *entry);

void rw_patch_drop_members(rw_patch *patch, rw_entry *entry);
void rw_patch_drop_node(rw_patch *patch, rw_node node);

/* The node that a record mentions, or null after a complaint. */
rw_node rw_patch_resolve(rw_patch *patch, rw_entry *entry, const char *role, const char *text,
                         rw_severity if_missing);

#endif
