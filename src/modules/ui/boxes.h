/* The first step of a layout: a box for each widget that takes part, with all but its place. */
#ifndef RW_MODULES_UI_BOXES_H
#define RW_MODULES_UI_BOXES_H

#include "modules/ui/layout.h"

/* False when memory runs out. */
bool rw_boxes_gather(rw_layout *layout);

/* The same for one widget and those below it, whether or not it takes part. */
bool rw_boxes_gather_alone(rw_layout *layout, rw_node top);

#endif
