/* Reads prefabs again when their files change. Each keeps its handle and its pool, and the nodes
 * that have been made from it stay as they are. */
#ifndef RW_CORE_SCENE_RELOAD_H
#define RW_CORE_SCENE_RELOAD_H

#include "core/scene/library.h"

/* Looks at every prefab's file, and reloads those that have changed and then stayed the same since
 * the last call, along with the prefabs that hold them. One with faults is reported, and stays as
 * it was. True if a file has changed. */
bool rw_library_reload(rw_library *library);

#endif
