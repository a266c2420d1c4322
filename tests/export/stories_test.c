#include "lua/stage.h"
#include "lua/story.h"

TestSuite(ship, .init = stage_use_own_config);

STORIES(ship, new)
STORIES(ship, export)
