/* The script functions that convert between the screen and the world. */
#ifndef RW_RENDER_COORDINATES_H
#define RW_RENDER_COORDINATES_H

#include "modules/render/stage.h"
#include "rowan/engine.h"

rw_status rw_coordinates_register(rw_engine *engine, rw_stage *stage);

#endif
