/* Plays the clips of models: `animator`, `bone_attachment` and the `anim` functions. */
#ifndef RW_MODULES_ANIMATION_ANIMATION_H
#define RW_MODULES_ANIMATION_ANIMATION_H

#include "rowan/engine.h"

extern const rw_plugin rw_animation_plugin;

#endif
