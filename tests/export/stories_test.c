#include "lua/stage.h"
#include "lua/story.h"

TestSuite(export, .init = stage_use_own_config);

STORIES(export, new)
STORIES(export, export)
