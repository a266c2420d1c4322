#include "lua/story.h"

STORIES(physics3d, bodies)
STORIES(physics3d, touches)
