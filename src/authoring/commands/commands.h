/* The editing commands. Each is one step of a session's history, and patches its world.
 * One that fails reports why, and changes nothing.
 *
 * A key is a node's own (`position`), a component (`light`), a property (`light.intensity`), a
 * script (`script.door`) or a parameter (`script.door.params.speed`; without the stem, of the first
 * script). The root's keys are those of the scene. Each `made` may be NULL. */
#ifndef RW_AUTHORING_COMMANDS_COMMANDS_H
#define RW_AUTHORING_COMMANDS_COMMANDS_H

#include "authoring/session/session.h"

rw_status rw_edit_add(rw_session *session, const char *name, rw_node parent, rw_node *made);
rw_status rw_edit_place(rw_session *session, const char *prefab, rw_node parent, rw_node *made);
rw_status rw_edit_delete(rw_session *session, rw_nodes nodes);
rw_status rw_edit_rename(rw_session *session, rw_node node, const char *name);

/* On a node of an instance these write and remove an override. A value may hold live nodes. */
rw_status rw_edit_set(rw_session *session, rw_node node, const char *key, const rw_value *value);
rw_status rw_edit_unset(rw_session *session, rw_node node, const char *key);

/* Writes only the parts that differ, in the fewest digits that are as good. */
rw_status rw_edit_set_transform(rw_session *session, rw_node node, const rw_transform *local);

/* Keeps the world transform. The node goes just before `before`, or last if that is null. */
rw_status rw_edit_move(rw_session *session, rw_node node, rw_node parent, rw_node before);

/* These work on whole subtrees, and references among them go to the copies. `made` gets the new
 * roots, which live until the next command. */
rw_status rw_edit_duplicate(rw_session *session, rw_nodes nodes, rw_nodes *made);
rw_status rw_edit_copy(rw_session *session, rw_nodes nodes, rw_buffer *clipboard);
rw_status rw_edit_paste(rw_session *session, const char *name, const char *bytes, size_t size,
                        rw_node parent, rw_nodes *made);

/* Writes a subtree to a new prefab file, and puts an instance in its place. */
rw_status rw_edit_make_prefab(rw_session *session, rw_node node, const char *path, rw_node *made);

/* Moves one override into the prefab's file; and removes one. */
rw_status rw_edit_apply_override(rw_session *session, rw_node node, const char *key);
rw_status rw_edit_revert_override(rw_session *session, rw_node node, const char *key);

/* Settles the merge conflicts about a key: also `parent`, `node` for a deletion, or `*` for all.
 * The second is for the top-level keys of any other TOML or RON file. */
rw_status rw_edit_resolve(rw_session *session, rw_node node, const char *key, bool takes_theirs);
rw_status rw_edit_resolve_in_file(rw_session *session, const char *path, const char *key,
                                  bool takes_theirs);

/* Lifts buried nodes onto the terrain. `moved` lives until the next command. */
rw_status rw_edit_recover(rw_session *session, rw_nodes *moved);

/* A key of the project file, such as `input.actions.Jump`. NULL removes it. */
rw_status rw_edit_set_setting(rw_session *session, const char *key, const rw_value *value);

/* Any other file of the project, such as a terrain's heights. It is saved with the scene. */
rw_status rw_edit_write_file(rw_session *session, const char *path, const char *bytes, size_t size);

/* In every scene and prefab of the project. Scripts are left alone, and where one of them has the
 * old name there is a warning. */
rw_status rw_edit_rename_property(rw_session *session, const char *key, const char *name);
rw_status rw_edit_rename_param(rw_session *session, const char *script, const char *old_name,
                               const char *name);
rw_status rw_edit_rename_layer(rw_session *session, const char *old_name, const char *name);

/* Moves a file or a folder, and rewrites every reference to it. This saves the session too. */
rw_status rw_edit_move_file(rw_session *session, const char *from, const char *to);

/* Moves one into .rowan/trash, and leaves the references. */
rw_status rw_edit_trash_file(rw_session *session, const char *path);

/* Makes a file on the disk at once, or with no text a folder. */
rw_status rw_edit_create_file(rw_session *session, const char *path, const char *text);

/* A line for each command of `rowan apply`. */
void rw_edit_describe(rw_buffer *out);

/* Runs one line of `rowan apply`. What it has to say, such as the nodes that `recover` has moved,
 * goes to the engine options' `print`. */
rw_status rw_edit_run(rw_session *session, const char *line);

/* Whether `node`, which may be null, is `top` or lies below it. */
bool rw_lies_within(const rw_world *world, rw_node node, rw_node top);

#endif
