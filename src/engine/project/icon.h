/* The project's `icon`. */
#ifndef RW_ENGINE_PROJECT_ICON_H
#define RW_ENGINE_PROJECT_ICON_H

#include "rowan/engine.h"

/* Fits it into a square of RGBA, from the top. False if the project has none, and after a report if
 * its file is missing or damaged. */
bool rw_project_icon(rw_engine *engine, uint32_t side, uint8_t *pixels);

#endif
