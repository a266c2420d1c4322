/* The instances that other files have of a session's own file. */
#ifndef RW_AUTHORING_COMMANDS_INSTANCES_H
#define RW_AUTHORING_COMMANDS_INSTANCES_H

#include "authoring/session/state.h"

typedef RW_ARRAY(const char *) rw_path_list;

/* For just before a save. Warns of each instance that the unsaved edits would break, and changes
 * the files in which that can be mended, as part of the last step of the history. */
rw_status rw_session_mend_instances(rw_session *session);

/* Two versions of a prefab's file. */
typedef struct rw_prefab_change {
    const char *path;
    const rw_prefab *old, *new; /* `new` is NULL if it has errors */
    const uint32_t *successors; /* for each of the old one's own nodes, its index now, or 0 */
    /* Makes the files show one version or the other. */
    void (*show)(void *context, bool shows_old);
    void *context;
} rw_prefab_change;

/* For a session on one of the prefab's users, which has been opened with the old version showing.
 * It edits the session to fit the new one, and warns `diagnostics` of all that is mended or lost.
 */
rw_status rw_follow_prefab_change(rw_session *user, const rw_prefab_change *change,
                                  rw_diagnostics *diagnostics);

#endif
