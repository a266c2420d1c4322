/* Copies templates into the world. */
#ifndef RW_CORE_SCENE_SPAWN_H
#define RW_CORE_SCENE_SPAWN_H

#include "core/scene/author.h"

/* Makes a scene's nodes, with their ids, under `holder`, which takes its script and lighting. */
rw_status rw_spawn_scene(const rw_prefab *scene, rw_node holder);

typedef struct rw_spawn_options {
    rw_node parent;
    /* Each may be NULL. */
    const rw_transform *transform;
    const rw_vec3 *position;
    const rw_value *params; /* for the scripts of the root */
    const rw_value *overrides;
    bool as_scene; /* under a new node named by the file's stem, even if the file has one root */
} rw_spawn_options;

/* Spawns with a script's changes. Where they are at fault, the status is RW_INVALID and `author`,
 * which has no source, says why. */
rw_status rw_spawn_changed(rw_author *author, rw_prefab *prefab, const rw_spawn_options *options,
                           rw_node *root);

#endif
