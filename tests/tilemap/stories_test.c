#include "lua/story.h"

/* They start from the project in `yard`, whose tileset describes itself. */
STORIES(tilemap, scripts)
STORIES(tilemap, collision)
STORIES(tilemap, faults)
STORIES(tilemap, classes)
