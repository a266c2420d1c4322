/* Gives the engine its loader of models: glTF 2.0, as text or binary. */
#ifndef RW_MODULES_GLTF_GLTF_H
#define RW_MODULES_GLTF_GLTF_H

#include "rowan/engine.h"

extern const rw_plugin rw_gltf_plugin;

#endif
