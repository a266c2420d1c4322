/* The steps of a frame that show and restore interpolated transforms. */
#ifndef RW_ENGINE_INTERPOLATION_H
#define RW_ENGINE_INTERPOLATION_H

#include "rowan/extend/interpolation.h"

void rw_interpolation_sync(rw_engine *engine);
void rw_interpolation_begin(rw_engine *engine);
void rw_interpolation_end(rw_engine *engine);
void rw_interpolation_free(rw_engine *engine);

#endif
