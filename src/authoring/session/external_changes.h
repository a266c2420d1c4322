/* What happens to a session's files from outside: other programs, and crashes. */
#ifndef RW_AUTHORING_SESSION_EXTERNAL_CHANGES_H
#define RW_AUTHORING_SESSION_EXTERNAL_CHANGES_H

#include "authoring/session/session.h"

/* From the least to the most that needs the user. */
typedef enum rw_absorption {
    RW_ABSORBED_NOTHING,
    RW_ABSORBED_RELOAD,    /* a file had no unsaved edits, and is now as the disk has it */
    RW_ABSORBED_MERGE,     /* the edits have been merged with the disk's */
    RW_ABSORBED_CONFLICTS, /* the same, with conflicts, which have been reported */
    RW_ABSORBED_FAILURE,   /* a file is as it was, and saving it will be refused */
} rw_absorption;

/* Follows changes on the disk to the scene, the side files, the project file, the schemas and the
 * prefabs. No undo takes them back. While nothing has changed it only looks at their times. */
rw_absorption rw_session_absorb(rw_session *session);

/* The path of a file with unsaved edits that has been moved or deleted on the disk, or NULL. */
const char *rw_session_missing_file(rw_session *session);

/* Lets a save go ahead: each side file that could not be merged becomes what the disk has, and the
 * user's version is written beside it, with `.mine` added to its name. A scene that could not be
 * merged is left for rw_session_save_as. */
rw_status rw_session_set_aside(rw_session *session, bool *has_scene_changed);

/* Every unsaved file, with the version that it was changed from. */
rw_status rw_session_write_recovery(rw_session *session, rw_buffer *out);

/* Makes those changes again, as one step. RW_INVALID if the bytes are damaged. */
rw_status rw_session_recover(rw_session *session, const char *bytes, size_t size);

#endif
