/* Merges a session's files with other versions of them. For use within a command. */
#ifndef RW_AUTHORING_SESSION_FILE_MERGE_H
#define RW_AUTHORING_SESSION_FILE_MERGE_H

#include "authoring/session/state.h"

/* A side file, or the scene for NULL, in its three versions: the base, ours and theirs. */
typedef struct rw_file_versions {
    rw_open_file *file;
    rw_blob blobs[3];
} rw_file_versions;

/* The result is one of the three, or lies in the scratch. `conflicts` is as for rw_merge. A file
 * that is edited against its deletion stays. */
rw_status rw_file_versions_merge(rw_session *session, const rw_file_versions *job,
                                 uint32_t *conflicts, rw_blob *merged);

/* Gives a side file, or the scene for NULL, these contents; and those of a merge. Errors in them
 * are let in, since that is what the file says. */
rw_status rw_session_take_contents(rw_session *session, rw_open_file *file, rw_blob contents);
rw_status rw_session_take_merge(rw_session *session, const rw_file_versions *job,
                                uint32_t *conflicts);

#endif
