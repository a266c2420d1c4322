/* Spawning, scenes and save games. Part of librowan.
 *
 * Each failure sets rw_engine_last_error, which also says how long results live. */
#ifndef ROWAN_GAME_H
#define ROWAN_GAME_H

#include "rowan/engine.h"
#include "rowan/maths.h"
#include "rowan/value.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Only `prefab` must be given. */
typedef struct rw_spawn_def {
    const char *prefab; /* a path, or a name such as "Arrow" for a file in prefabs/ */
    rw_node parent;     /* null for the root */
    /* Within the parent. They replace the prefab's own: first the whole, and then the position. */
    const rw_transform *transform;
    const rw_vec3 *position;
    const rw_value *params;    /* a table, for the scripts of the instance's root */
    const rw_value *overrides; /* as an instance in a scene has them */
    /* Looks in scenes/ first, and makes a node, named by the file's stem, that holds all the file's
     * nodes and its script. */
    bool as_scene;
} rw_spawn_def;

/* Makes an instance. `root` may be NULL. Within a query or a component's callback it gets its
 * components only when that has ended. A force, an impulse or a velocity waits for them. */
rw_status rw_engine_spawn(rw_engine *engine, const rw_spawn_def *def, rw_node *root);

/* Reads a prefab now and fills its pool, raising the capacity to `count`. */
rw_status rw_engine_prewarm(rw_engine *engine, const char *prefab, uint32_t count);

/* The stem of the current scene's file. NULL when memory runs out. */
const char *rw_engine_current_scene(rw_engine *engine);

/* The stems of the files in scenes/, sorted. */
rw_status rw_engine_list_scenes(rw_engine *engine, rw_names *stems);

/* A slot is a plain file name. This writes a table or a list without nodes, whole or not at all. A
 * damaged file in the slot is kept under another name. */
rw_status rw_save_write(rw_engine *engine, const char *slot, const rw_value *data);

/* RW_NOT_FOUND for an empty slot, and RW_IO for a file that is damaged or cannot be read. */
rw_status rw_save_read(rw_engine *engine, const char *slot, const rw_value **data);

/* RW_NOT_FOUND if it was empty. A damaged file is kept under another name. */
rw_status rw_save_delete(rw_engine *engine, const char *slot);

/* The slots that are not empty, sorted. Damaged ones are among them. */
rw_status rw_save_list(rw_engine *engine, rw_names *slots);

#ifdef __cplusplus
}
#endif

#endif
