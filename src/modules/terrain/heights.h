/* Height maps: PNG files, as grids of numbers from 0 to 1. */
#ifndef RW_MODULES_TERRAIN_HEIGHTS_H
#define RW_MODULES_TERRAIN_HEIGHTS_H

#include "rowan/engine.h"

typedef struct rw_heights {
    const float *items;     /* row by row, from the top left */
    uint32_t columns, rows; /* each at least 2 */
    float lowest, highest;
} rw_heights;

/* They live as long as any asset. No path is flat, and so is a file that fails, which is reported
 * once. */
const rw_heights *rw_heights_get(rw_engine *engine, const char *path);

#endif
