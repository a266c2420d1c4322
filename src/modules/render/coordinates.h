/* The script functions that convert between the screen and the world. */
#ifndef RW_MODULES_RENDER_COORDINATES_H
#define RW_MODULES_RENDER_COORDINATES_H

#include "rowan/engine.h"

rw_status rw_coordinates_register(rw_engine *engine);

#endif
