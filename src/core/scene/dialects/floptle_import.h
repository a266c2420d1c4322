/* What the files of the Floptle importer share.
 * A value of the wrong type is passed on as it is, for the native reader to complain of. */
#ifndef RW_CORE_SCENE_DIALECTS_FLOPTLE_IMPORT_H
#define RW_CORE_SCENE_DIALECTS_FLOPTLE_IMPORT_H

#include "core/scene/author.h"

#include <string.h>

typedef struct rw_import {
    rw_arena *arena;
    const rw_value *at; /* the place that new values are said to come from */
    bool out_of_memory;
    const char *project_folder;
    const rw_value *record; /* Floptle's node */
    rw_value *node;         /* the native one */
    int64_t parent_index;
} rw_import;

/* These read, and take NULL for a table or a value. A member that is None counts as absent. */
const rw_value *rw_floptle_field(const rw_value *table, const char *key);
bool rw_floptle_flag(const rw_value *table, const char *key, bool otherwise);
double rw_floptle_number(const rw_value *table, const char *key, double otherwise);
bool rw_floptle_is_named(const rw_value *value, const char *name);
bool rw_floptle_vector(const rw_value *value, rw_vec3 *vector);

/* These write. A container or a new value that is NULL means that memory has run out. */
rw_value *rw_import_put(rw_import *import, rw_value *container, const char *key, rw_value *made);
rw_value *rw_import_put_table(rw_import *import, rw_value *container, const char *key);
void rw_import_put_text(rw_import *import, rw_value *table, const char *key, const char *text);
void rw_import_put_number(rw_import *import, rw_value *table, const char *key, double value);
void rw_import_put_bool(rw_import *import, rw_value *table, const char *key, bool value);
void rw_import_put_vector(rw_import *import, rw_value *table, const char *key, rw_vec3 vector);

/* These four do nothing for a value of NULL. A colour is clamped, since Floptle's may be brighter
 * than white, and a path loses the name of the project's own folder. */
void rw_import_pass_on(rw_import *import, rw_value *table, const char *key, const rw_value *value);
void rw_import_keep_unknown(rw_import *import, rw_value *table, const char *name,
                            const rw_value *value);
void rw_import_put_color(rw_import *import, rw_value *table, const char *key, const rw_value *value,
                         double alpha);
void rw_import_put_asset(rw_import *import, rw_value *table, const char *key, const rw_value *path);

/* Keeps each member of a table as unknown data named `PREFIX_KEY`, but for those in `known`. That
 * is names with spaces between. One written `name=0` or `name=1` has no counterpart, and is known
 * only with that value, at which it does nothing. False is 0 and true is 1, and an empty text is 0.
 */
void rw_import_keep_others(rw_import *import, const char *prefix, const rw_value *table,
                           const char *known);

/* Puts `color`, which is white for NULL. */
void rw_import_put_tint(rw_import *import, rw_value *table, const rw_value *color, double alpha);

/* The sizes of a primitive, for its `shape`, or with `is_solid` for its `collider`. */
void rw_import_primitive_sizes(rw_import *import, rw_value *table, const rw_value *shape,
                               bool is_solid);

/* Each takes one field of the record into the node. */
void rw_import_matter(rw_import *import, const rw_value *matter);
void rw_import_material(rw_import *import, const rw_value *material);
void rw_import_particles(rw_import *import, const rw_value *particles);
void rw_import_attachment(rw_import *import, const rw_value *attachment);
void rw_import_rigidbody(rw_import *import, const rw_value *rigidbody);
void rw_import_collidable(rw_import *import, const rw_value *collidable);
void rw_import_audio(rw_import *import, const rw_value *audio);
void rw_import_ui(rw_import *import, const rw_value *element);
void rw_import_ui_layer(rw_import *import, const rw_value *layer);

#endif
