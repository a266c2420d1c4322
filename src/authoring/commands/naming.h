/* How records refer to each other, and what keeps those references true. For commands' own use. */
#ifndef RW_AUTHORING_COMMANDS_NAMING_H
#define RW_AUTHORING_COMMANDS_NAMING_H

#include "authoring/session/state.h"

/* Texts and values that these give are in the session's scratch. NULL when memory runs out. */

/* One that another branch will not pick. */
const char *rw_new_id(rw_session *session, const char *name);

/* `name`, or the same with a number, so that no child of `parent` has it. Nor is it in `taken`,
 * which may be NULL. */
const char *rw_free_name(rw_session *session, rw_node parent, const char *name,
                         const rw_map *taken);

/* What a record says in order to mean `node`; NULL for the root. This may give the node an id, so
 * no excerpt may be open. */
rw_status rw_reference_to(rw_session *session, rw_node node, const rw_value **reference);

/* The id or name by which a prefab's own node is found, or NULL. */
const char *rw_label_in_prefab(const rw_prefab *prefab, uint32_t index);

/* Call it before a name comes to mean another node, or several. Whatever finds a node by this name
 * goes on finding that node. */
rw_status rw_protect_name(rw_session *session, const char *name);

/* Gives a new text for a reference, or NULL to leave it. */
typedef const char *rw_reference_map(void *context, const char *text);

/* For the parent, node properties, and the parameters that a script declares as nodes. Without a
 * session, no script is asked. */
void rw_map_references(rw_session *session, rw_fields *fields, rw_reference_map *map,
                       void *context);

/* The same for one record of the scene. */
rw_status rw_remap_record(rw_session *session, rw_piece *record, rw_reference_map *map,
                          void *context);

/* The tidy path of the script that a parameter belongs to, or NULL. */
const char *rw_script_of_field(const rw_fields *fields, const rw_field *field);

/* That of the prefab's script which an override is about; NULL if the prefab has none such. */
const char *rw_inherited_script(const rw_fields *fields, const rw_field *field);

/* The owner of a node of the scene, or a refusal. With `verb`, which says what cannot be done to
 * them, the root and the nodes inside an instance are refused too. */
rw_status rw_require_node(rw_session *session, rw_node node, const char *verb, rw_owner *owner);

/* Sets one key of a record, or with NULL removes it if it is there. */
rw_status rw_record_set(rw_session *session, rw_piece *record, const char *key,
                        const rw_value *value);

/* The piece that a new last child of `parent` follows; NULL for the end of the file. */
rw_piece *rw_last_piece_under(const rw_session *session, rw_node parent);

/* Those of `nodes` that lie inside none of the others, in the file's order. */
rw_status rw_find_tops(rw_session *session, rw_nodes nodes, const char *verb, rw_nodes *tops);

rw_status rw_remove_subtree(rw_session *session, rw_node top);

/* A record in the scratch, for the scene's syntax. Each text may be NULL. */
rw_fields rw_new_record(rw_session *session, const char *id, const char *name, const char *prefab);
rw_status rw_insert_record(rw_session *session, const rw_value *record, rw_piece *previous,
                           rw_piece **made);

/* Gives `fields`, which say `old`, the transform `local`. A position counts as the same within
 * `slack`. The targets are for the position, the rotation and the scale. */
void rw_write_transform(rw_fields *fields, const char *const targets[3], const rw_transform *old,
                        const rw_transform *local, double slack);
rw_status rw_set_transform_within(rw_session *session, rw_node node, const rw_transform *local,
                                  double slack);

/* How far a local position that was worked out under `parent` may be from the true one. */
double rw_position_slack(rw_world *world, rw_node parent, rw_vec3 local);

/* The scope in which a record's `key` is written for this node of its prefab: an override's target,
 * or NULL for the record's own keys. */
rw_status rw_choose_target(rw_session *session, rw_node node, const rw_fields *fields,
                           const char *key, const char **target);

/* Writes an override of `node`, one of `fields`, into its prefab's file. */
rw_status rw_write_into_prefab(rw_session *session, rw_node node, const rw_fields *fields,
                               const rw_field *field);

#endif
