/* Changes that reach across the whole project. For commands' own use. */
#ifndef RW_AUTHORING_COMMANDS_REWRITING_H
#define RW_AUTHORING_COMMANDS_REWRITING_H

#include "authoring/check/inventory.h"
#include "authoring/commands/naming.h"

typedef struct rw_rewriting rw_rewriting;

/* Fill in the first six. The functions may be NULL. */
struct rw_rewriting {
    rw_session *session;
    void *context;
    /* Changes the values of a record, of a scene's own keys, or of another TOML or RON file.
     * True if it has. */
    bool (*change)(rw_rewriting *job, rw_fields *fields);
    /* Sets `out` to the new contents of any other file, or leaves it empty. */
    rw_status (*change_other)(rw_rewriting *job, rw_buffer *out);
    /* Whether a word or a string of a script may mean what is being changed. */
    bool (*is_mention)(rw_rewriting *job, const char *text, bool is_string);
    const char *sought; /* a file that cannot be parsed is a fault only if it holds this */

    const char *path; /* of the file in hand */
    rw_file_role role;
    RW_ARRAY(rw_side_change) results;
};

/* Every file is read before any is changed. */
rw_status rw_rewrite_project(rw_rewriting *job);

/* A TOML or RON file that is no scene, open for editing. It must not move. */
typedef struct rw_data_file {
    rw_text_editor editor;
    rw_fields fields;
    rw_encoding encoding;
} rw_data_file;

/* One that is not there is empty. Free it even if this fails. */
rw_status rw_data_file_open(rw_data_file *file, rw_session *session, const char *path,
                            rw_diagnostics *diagnostics);
rw_status rw_data_file_encode(rw_data_file *file, rw_buffer *out);

/* That of the project file, whether or not there is one. */
const char *rw_project_file_path(const rw_session *session);

/* Gives a string value another text. Nothing happens for NULL, which gives false. */
bool rw_retext(rw_fields *fields, rw_value *value, const char *text);

/* Rewrites every reference to a file or folder that is about to move. */
rw_status rw_relink_project(rw_session *session, const char *from, const char *to);

#endif
