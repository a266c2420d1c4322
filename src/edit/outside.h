/* What happens to a session's files from outside: other programs, and crashes. */
#ifndef RW_EDIT_OUTSIDE_H
#define RW_EDIT_OUTSIDE_H

#include "edit/session.h"

typedef enum rw_absorption {
    RW_ABSORBED_NOTHING,
    RW_ABSORBED_RELOAD,    /* the scene had no unsaved edits, and is now as the disk has it */
    RW_ABSORBED_MERGE,     /* the edits have been merged with the disk's */
    RW_ABSORBED_CONFLICTS, /* the same, with conflicts, which have been reported */
    RW_ABSORBED_FAILURE,   /* the scene is as it was, and saving it will be refused */
} rw_absorption;

/* Follows changes on the disk to the scene, as one step of the history; and to the project file,
 * the schemas and the prefabs. While nothing has changed it only looks at their times. */
rw_absorption rw_session_absorb(rw_session *session);

/* Lets a save go ahead: each file that has changed both here and on the disk is kept as the disk
 * has it, under its name with `.theirs` added. */
rw_status rw_session_set_aside(rw_session *session);

/* Every unsaved file, with the version that it was changed from. */
rw_status rw_session_write_rescue(rw_session *session, rw_buffer *out);

/* Makes those changes again, as one step. RW_INVALID if the bytes are damaged. */
rw_status rw_session_rescue(rw_session *session, const char *bytes, size_t size);

#endif
