/* Scene and prefab files: TOML, RON, and the dialects that Rowan imports. */
#ifndef ROWAN_SCENE_H
#define ROWAN_SCENE_H

#include "rowan/base.h"
#include "rowan/maths.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The files of one project, as one world reads them. Destroy it before its world. */
typedef struct rw_library rw_library;

/* A file that has been read once and can be spawned many times. It lives as long as its library. */
typedef struct rw_prefab rw_prefab;

/* `root` is the project's folder. Paths in scenes, and those below, start there.
 * RW_NOT_FOUND, without a report, if it is not there. */
rw_status rw_library_create(rw_world *world, const char *root, rw_library **library);

/* Accepts NULL. The nodes that it has made live on. */
void rw_library_destroy(rw_library *library);

/* Makes a scene's nodes under `parent`, which also takes its script and its lighting.
 * Every fault is reported with its place. A failure leaves no node, though after RW_NO_MEMORY some
 * may wait for rw_world_flush. A prefab that is missing or broken is reported as an error too, but
 * leaves an empty node and does not fail the scene. */
rw_status rw_library_load(rw_library *library, const char *path, rw_node parent);

/* `name` is a path, or a name such as "Arrow" for a file in prefabs/.
 * A prefab that is not there gives RW_NOT_FOUND, without a report. One with faults is reported. */
rw_status rw_library_prefab(rw_library *library, const char *name, rw_prefab **prefab);

/* Makes an instance under `parent`, or detached if that is null. `local` may be NULL for the
 * prefab's own transform. A prefab with a pool allocates nothing while the pool has room.
 * Components attach once the whole instance exists; inside a query or a callback, at its end.
 * `root` may be NULL. Fails with RW_INVALID for a transform that rw_node_set_transform refuses, and
 * with RW_LIMIT past RW_MAX_NODES. */
rw_status rw_prefab_spawn(rw_prefab *prefab, rw_node parent, const rw_transform *local,
                          rw_node *root);

#ifdef __cplusplus
}
#endif

#endif
