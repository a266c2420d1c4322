#include "lua/story.h"

STORIES(terrain, changes)
