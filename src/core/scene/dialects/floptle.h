/* Imports Floptle's RON by rewriting its values into the native form.
 * What has no counterpart is passed on under a key that starts with `floptle_`. */
#ifndef RW_CORE_SCENE_DIALECTS_FLOPTLE_H
#define RW_CORE_SCENE_DIALECTS_FLOPTLE_H

#include "core/scene/author.h"

bool rw_floptle_is_node(const rw_value *record);
bool rw_floptle_is_scene(const rw_value *root);
bool rw_floptle_is_material(const rw_value *root);

/* These give NULL when memory runs out. A skybox sets the background of `top`, the scene's own
 * node. `parent_index` is that of the node that the record's `parent_id` names, or -1. */
rw_value *rw_floptle_import_node(rw_author *author, rw_arena *arena, const rw_value *record,
                                 int64_t parent_index, rw_template_node *top);
rw_value *rw_floptle_import_scene(rw_arena *arena, const rw_value *root);
rw_value *rw_floptle_import_material(const rw_library *library, rw_arena *arena,
                                     const rw_value *root);

#endif
