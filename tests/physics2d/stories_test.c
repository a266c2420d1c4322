#include "lua/story.h"

STORIES(physics2d, bodies)
STORIES(physics2d, touches)
STORIES(physics2d, queries)
