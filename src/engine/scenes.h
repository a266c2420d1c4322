/* The current scene. */
#ifndef RW_ENGINE_SCENES_H
#define RW_ENGINE_SCENES_H

#include "rowan/engine.h"
#include "rowan/extend/buffer.h"
#include "rowan/extend/engine.h"

/* Loads the project's scene as it stands in its file: no autoload is spawned and no script runs. */
rw_status rw_engine_open_scene(rw_engine *engine);

/* The contract's JSON dump of the world as it is now. */
void rw_engine_dump(rw_engine *engine, rw_buffer *out);

/* For tools: a fault in the project file or a schema is reported, and the rest is set up. */
rw_status rw_engine_create_despite_faults(const char *path, const rw_engine_options *options,
                                          rw_engine **engine);

/* Carries out a queued scene switch. */
void rw_engine_switch_scene(rw_engine *engine);

#endif
