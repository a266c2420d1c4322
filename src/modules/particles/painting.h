/* Hands an instance's particles to the renderer. */
#ifndef RW_MODULES_PARTICLES_PAINTING_H
#define RW_MODULES_PARTICLES_PAINTING_H

#include "modules/particles/instance.h"

/* Each track is drawn over the one before. `node` may be null. */
void rw_effect_instance_paint(const rw_effect_instance *instance, rw_node node, rw_canvas *canvas,
                              rw_arena *scratch);

#endif
