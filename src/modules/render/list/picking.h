/* Finds what a pixel shows, with no GPU. */
#ifndef RW_RENDER_PICKING_H
#define RW_RENDER_PICKING_H

#include "modules/render/render.h"
#include "modules/render/stage.h"

/* The stage has been gathered, and the canvas painted and sorted. */
rw_status rw_pick_on_stage(const rw_stage *stage, const rw_canvas *canvas, rw_vec2 pixel,
                           rw_pick *pick);

#endif
