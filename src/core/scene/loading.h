/* Reads and builds the files of a library. */
#ifndef RW_CORE_SCENE_LOADING_H
#define RW_CORE_SCENE_LOADING_H

#include "core/scene/library.h"

/* Reads and builds a scene outside the cache. Faults are reported. */
rw_status rw_library_compile(rw_library *library, const char *path, rw_prefab **scene);

void rw_prefab_free(rw_prefab *prefab);

#endif
