/* The current scene. */
#ifndef RW_ENGINE_SCENES_H
#define RW_ENGINE_SCENES_H

#include "core/base/buffer.h"
#include "rowan/engine.h"

/* Loads the project's scene as it stands in its file: no autoload is spawned and no script runs. */
rw_status rw_engine_open_scene(rw_engine *engine);

/* The contract's JSON dump of the world as it is now. */
void rw_engine_dump(rw_engine *engine, rw_buffer *out);

/* From the project's root. */
const char *rw_engine_scene_path(const rw_engine *engine);

/* How many scenes the game has switched away from. */
uint32_t rw_engine_scenes_left(const rw_engine *engine);

/* Has `on_entry` called whenever a scene's nodes have been made, before their scripts run. */
void rw_engine_observe_entries(rw_engine *engine, void (*on_entry)(void *user), void *user);

/* Makes the file at `path` the first scene, or the next one. From then on rw_engine_load_scene
 * gives RW_DENIED. A path that leaves the project gives that here. */
rw_status rw_engine_follow_server(rw_engine *engine, const char *path);

/* Within a tick it takes effect when that has ended. The second gives what was last set. */
void rw_engine_set_paused(rw_engine *engine, bool paused);
bool rw_engine_is_paused(const rw_engine *engine);

#endif
