/* One scene, open for editing: its document, a world that follows the document, the other files
 * that have been changed with it, and the history of all that. Faults are reported. */
#ifndef RW_AUTHORING_SESSION_SESSION_H
#define RW_AUTHORING_SESSION_SESSION_H

#include "rowan/engine.h"
#include "rowan/extend/arena.h"
#include "rowan/extend/buffer.h"
#include "rowan/value.h"

typedef struct rw_session rw_session;

typedef struct rw_session_options {
    rw_engine_options engine; /* its seed is that of new ids */
    /* May be NULL. A change to the layers or the schemas gives the session a new engine; this is
     * told of the old one and the next, which has no nodes yet. The last has no next. */
    void (*before_engine_ends)(void *user, rw_engine *engine, rw_engine *next);
    /* May be NULL. It is called very often, and must not use the session. */
    void (*progress)(void *user, const char *work, double share);
    void *user;
    bool is_without_scene; /* for the commands that concern only the project */
    bool is_under_lock; /* the caller holds the project's lock for as long as the session lasts */
} rw_session_options;

/* `path` is a scene file or a project's folder. A scene with wrong values opens too, so that they
 * can be mended; one with a syntax error does not. */
rw_status rw_session_open(const char *path, const rw_session_options *options,
                          rw_session **session);
void rw_session_close(rw_session *session);

/* Its world is the scene as it would load. It is never started, and only commands may change it. */
rw_engine *rw_session_engine(const rw_session *session);

/* The settings, with those that are not yet saved. They live until the next command. */
const struct rw_project *rw_session_project(const rw_session *session);

const char *rw_session_path(const rw_session *session); /* from the root */
bool rw_session_is_imported(const rw_session *session);

/* The scene as a file of that name would hold it: in the syntax of its extension. */
rw_status rw_session_encode(const rw_session *session, const char *path, rw_buffer *out);

/* Whether the scene had no errors when it was opened. */
bool rw_session_was_sound(const rw_session *session);

/* Whether a saved file would load. If not, what is wrong with it is reported. */
bool rw_session_would_load(rw_session *session);

/* Rises whenever the scene or a side file changes. */
uint64_t rw_session_revision(const rw_session *session);

/* Rises whenever a side file does. */
uint64_t rw_session_file_revision(const rw_session *session);

/* A node, in a form that outlives undoing, redoing and a new engine. All zeros is the root. */
typedef struct rw_ref {
    struct rw_piece *record;
    uint32_t member; /* within an instance, counted from 1 */
} rw_ref;

rw_ref rw_session_ref(const rw_session *session, rw_node node);
rw_node rw_session_node(const rw_session *session, rw_ref ref); /* null while it is not there */

/* The file of the prefab that a node is the root of, or NULL. It is "" if that is missing. */
const char *rw_session_prefab(const rw_session *session, rw_node node);

/* What new nodes belong under: a prefab's only root, or else the world's. This may read every scene
 * of the project, to see whether the file is used as a prefab. */
rw_node rw_session_top(rw_session *session);

/* By `#id`, or by a path from the root. Null if there is none. */
rw_node rw_session_find(const rw_session *session, const char *text);

/* Whether the scene's own file gives a node this key; and whether that overrides a prefab's. */
bool rw_session_gives_key(rw_session *session, rw_node node, const char *key);
bool rw_session_is_overridden(rw_session *session, rw_node node, const char *key);

/* What is wrong with a node's record, a line for each thing; or NULL. */
const char *rw_session_complaints(const rw_session *session, rw_node node);

typedef struct rw_session_conflict {
    const char *file;     /* NULL for the scene */
    rw_ref node;          /* of the scene */
    bool is_out_of_reach; /* it is about a node of another file */
    const char *key, *text;
    struct rw_session_conflict *next;
} rw_session_conflict;

/* The merge conflicts of the scene, the project file and the side files, in `arena`. This takes
 * time in proportion to those files. */
const rw_session_conflict *rw_session_conflicts(rw_session *session, rw_arena *arena);

/* Rises whenever a conflict may have been added to those. */
uint64_t rw_session_conflict_revision(const rw_session *session);

/* History. The commands between these two are one step; groups may nest. */
void rw_session_begin_group(rw_session *session, const char *label);
void rw_session_end_group(rw_session *session);

/* Takes back what the open group has done so far. */
void rw_session_cancel_group(rw_session *session);

/* RW_NOT_FOUND, unreported, if there is no such step. */
rw_status rw_session_undo(rw_session *session);
rw_status rw_session_redo(rw_session *session);

/* The labels of those steps, or NULL. */
const char *rw_session_undo_label(const rw_session *session);
const char *rw_session_redo_label(const rw_session *session);

bool rw_session_is_modified(const rw_session *session);

/* Keeps every other writer out of the project until the matching unlock; these nest. Whatever
 * writes takes the lock by itself. It waits for some seconds, and then fails with a report. */
rw_status rw_session_lock(rw_session *session);
void rw_session_unlock(rw_session *session);

/* Gives `reporter` the warnings that a save would give about the instances which other files have
 * of this one. It changes nothing. */
void rw_session_review_instances(rw_session *session, rw_reporter reporter);

/* Mends those instances where it can, and writes every file that has changed, or none. RW_EXISTS if
 * one has changed on the disk too. */
rw_status rw_session_save(rw_session *session);

/* The same, but the scene goes to another file, from the root, in the syntax of its extension.
 * The session goes on with the old file, unsaved. */
rw_status rw_session_save_as(rw_session *session, const char *path);

/* A new engine, not yet started, on the project as it would be if it were saved. It cannot write to
 * the project. Destroy it before the session is next changed or closed. */
rw_status rw_session_play(rw_session *session, const rw_engine_options *options,
                          rw_engine **engine);

/* The `defaults` of a script, or NULL. It lives until the script's file changes. */
const rw_value *rw_session_script_defaults(rw_session *session, const char *path);

#endif
