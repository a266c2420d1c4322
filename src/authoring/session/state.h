/* A session's own state. Only src/authoring includes this. */
#ifndef RW_AUTHORING_SESSION_STATE_H
#define RW_AUTHORING_SESSION_STATE_H

#include "authoring/commands/commands.h"
#include "authoring/document/document.h"
#include "authoring/session/symbols.h"
#include "authoring/session/unsaved.h"
#include "core/base/transaction.h"
#include "platform/lock.h"

typedef struct rw_owner {
    rw_entry *entry;
    uint32_t member; /* as in rw_ref */
} rw_owner;

typedef struct rw_side_change {
    rw_open_file *file;
    rw_blob other;
} rw_side_change;

/* Where the two logs stand. */
typedef struct rw_mark {
    uint32_t pieces, files;
} rw_mark;

typedef struct rw_file_move {
    const char *from, *to;
    bool relinks;
} rw_file_move;

typedef struct rw_export {
    const char *path;
    rw_blob contents; /* in the session's arena */
} rw_export;

/* A change that came from the disk, as after a git pull. */
typedef struct rw_pull {
    rw_open_file *file;  /* NULL for the scene */
    rw_blob old, new;    /* in the session's arena; left out if there was no edit to undo */
    uint64_t written_at; /* the revision of the last save before it */
} rw_pull;

typedef struct rw_step {
    rw_mark end;
    rw_file_move move;   /* of a step that is nothing else */
    bool joins_previous; /* the two are undone together */
    const rw_pull *pull; /* of a step that is not the user's own, and is never undone */
    bool is_floor;       /* nothing before it can be undone */
    uint64_t serial, made_at;
    char label[48];
} rw_step;

typedef struct rw_script_facts {
    uint64_t version;
    const rw_value *defaults;
} rw_script_facts;

struct rw_session {
    rw_session_options options;
    const rw_allocator *allocator;
    rw_diagnostics diagnostics;
    rw_arena arena;   /* for what lives as long as the session */
    rw_arena scratch; /* emptied when a command starts */
    uint64_t random, revision, conflict_revision;

    rw_lock lock;
    uint32_t lock_depth;
    rw_unsaved_files unsaved;
    rw_open_file *file; /* the scene's, which follows the document only when it is published */
    uint64_t published;
    const char *shown_path;
    rw_document document;
    bool was_sound; /* it loaded when it was opened, and no command lets an error in */

    RW_ARRAY(rw_export) exports;
    RW_ARRAY(rw_side_change) side_log;
    RW_ARRAY(rw_step) steps;
    uint32_t steps_done, group_depth, command_depth;
    bool group_has_step;
    char group_label[48];
    uint64_t saved_serial, written_at;
    RW_ARRAY(rw_blob) mended_from; /* versions of the scene whose instances a save has mended */
    bool has_undone;               /* since the last save */

    rw_engine *engine;
    rw_engine *newer_engine; /* only for its project, whose changes have left the world as it was */
    rw_world *world;
    rw_library *library;
    rw_symbols symbols;
    rw_entry top;
    RW_ARRAY(rw_owner) owners; /* by slot */
    RW_ARRAY(rw_entry *) stale, in_cycles;
    uint32_t prefab_epoch;
    bool prefabs_are_stale, project_is_stale, world_is_stale;

    bool lets_errors_in; /* for the command under way */
    rw_map versions;     /* of files on the disk, at the last look */

    rw_engine *script_reader; /* runs scripts for their defaults, in a world of its own */
    rw_map script_indices;
    RW_ARRAY(rw_script_facts) scripts;
};

/* Commands. One makes its changes between these two. The second brings the world up to date, and
 * takes the changes back if `status` is a failure or they have put an error into the scene. */
rw_mark rw_command_begin(rw_session *session);
rw_status rw_command_end(rw_session *session, rw_mark start, const char *label, rw_status status);

/* For a move of files, whose changes to the document are not undone but made again in reverse. */
rw_status rw_command_end_unlogged(rw_session *session, rw_mark start, rw_status status);
rw_status rw_session_make_move(rw_session *session, const rw_file_move *move);
void rw_session_keep_move(rw_session *session, rw_file_move move, const char *label);

/* Exchanges the states of a stretch of the logs, and leaves the world as it is. */
void rw_session_toggle_logs(rw_session *session, rw_mark start, rw_mark end, bool goes_back);

/* Within a command: takes out the user's last step, `own`, from under the pulls that follow it. */
rw_status rw_session_revert_under_pulls(rw_session *session, uint32_t own);

static inline rw_mark rw_end_of_steps(const rw_session *session, uint32_t count) {
    return count ? session->steps.items[count - 1].end : (rw_mark){0};
}

/* Tells the state that the history is in from every other. */
uint64_t rw_session_serial(const rw_session *session);

/* Reports an error at a node, which may be null, and returns RW_INVALID. */
rw_status rw_refuse(rw_session *session, rw_node node, const char *format, ...) RW_PRINTF(3, 4);

/* For loops that may take long. */
static inline void rw_session_progress(const rw_session *session, const char *work, uint32_t done,
                                       uint32_t total) {
    if (session->options.progress)
        session->options.progress(session->options.user, work, (double)done / total);
}

/* Changes a file other than the scene, or with NULL removes it. */
rw_status rw_session_put_file(rw_session *session, const char *path, const char *bytes,
                              size_t size);

/* The same for one that is open, whatever the disk now has. */
rw_status rw_session_change_open_file(rw_session *session, rw_open_file *file, rw_blob contents);

/* The world. */
bool rw_sync_note_piece(rw_session *session, const rw_piece_change *change);
void rw_sync_note_file(rw_session *session, const char *path);
bool rw_sync_note_entry(rw_session *session, rw_entry *entry);

/* Brings the world up to date. With `is_loud`, what has newly gone wrong is reported, and an error
 * gives RW_INVALID. */
rw_status rw_sync_update(rw_session *session, bool is_loud);
rw_status rw_sync_patch(rw_session *session, bool is_loud);

/* The entry is `&session->top` for the root, and NULL for a node that the scene does not have. */
rw_owner rw_owner_of(const rw_session *session, rw_node node);

/* The node that an id, a name or `INSTANCE/ID` means; null if none does, or several. */
rw_node rw_sync_resolve(const rw_session *session, const char *text, bool *is_ambiguous);

rw_status rw_session_make_engine(rw_session *session, const rw_engine_options *options,
                                 rw_engine **engine);
void rw_session_adopt_engine(rw_session *session, rw_engine *engine);

/* As rw_session_lock, but false, with no report, if another still has the lock after `seconds`. */
bool rw_session_try_lock(rw_session *session, double seconds);

/* Puts the document's bytes among the unsaved files. */
rw_status rw_session_publish(rw_session *session);

rw_status rw_session_set_contents(rw_session *session, rw_open_file *file, const rw_buffer *bytes);

/* Makes a move on the disk; and with `saves` writes every unsaved file in the same step. The
 * lock must be held. */
rw_status rw_session_write(rw_session *session, const rw_file_change *move, bool saves);

rw_status rw_session_export(rw_session *session, const char *path, const rw_buffer *bytes);
rw_status rw_session_import(rw_session *session, const char *path, rw_blob *contents);
rw_status rw_session_write_exports(rw_session *session);

/* Reads another scene or prefab with its unsaved changes. Free the document even if this fails. */
rw_status rw_session_read_document(rw_session *session, const char *path, rw_document *document);
rw_status rw_session_put_document(rw_session *session, const char *path,
                                  const rw_document *document);

#endif
