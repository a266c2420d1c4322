/* Only rowan-wine-tests tells these. */
#include "lua/stage.h"
#include "lua/story.h"

TestSuite(windows, .init = stage_use_own_config);

STORIES(windows, ports)
