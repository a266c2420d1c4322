#include "lua/stage.h"
#include "lua/story.h"

TestSuite(plugin, .init = stage_use_own_config);

STORIES(plugin, native)
