/* The first step of a layout: a box for each widget that takes part, with all but its place. */
#ifndef RW_PLUGINS_UI_BOXES_H
#define RW_PLUGINS_UI_BOXES_H

#include "plugins/ui/layout.h"

/* False when memory runs out. */
bool rw_boxes_gather(rw_layout *layout);

#endif
