/* The shared libraries that a project names. This is the one place where its native code is loaded.
 */
#ifndef RW_ENGINE_PROJECT_NATIVE_H
#define RW_ENGINE_PROJECT_NATIVE_H

#include "rowan/engine.h"
#include "rowan/extend/memory.h"

/* Empty when zeroed. */
typedef struct rw_native {
    RW_ARRAY(void *) libraries;
    RW_ARRAY(const rw_plugin *) plugins; /* ending with NULL, unless there are none */
} rw_native;

/* Loads what the engine's trust allows. A library that is left out is reported, and is no failure:
 * its components are then unknown data. */
rw_status rw_native_load(rw_native *native, rw_engine *engine);

/* Only once the world is gone, whose definitions point into the libraries. */
void rw_native_unload(rw_native *native, const rw_allocator *allocator);

/* The file of a plugin on the system whose libraries end with `extension`. A project names one
 * system's, such as `spin.so`, and the others lie beside it. */
void rw_plugin_file(const char *name, const char *extension, char file[RW_PATH_SIZE]);

#endif
