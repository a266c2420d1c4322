/* Hands a plume's particles to the renderer. */
#ifndef RW_MODULES_PARTICLES_PAINTING_H
#define RW_MODULES_PARTICLES_PAINTING_H

#include "modules/particles/plume.h"

/* Each track is drawn over the one before. `node` may be null. */
void rw_plume_paint(const rw_plume *plume, rw_node node, rw_canvas *canvas, rw_arena *scratch);

#endif
