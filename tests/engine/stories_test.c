#include "lua/story.h"

STORIES(runtime, frame)
STORIES(runtime, input)
STORIES(runtime, scenes)
STORIES(runtime, run)
STORIES(runtime, testing)
STORIES(runtime, given)
STORIES(runtime, holds)
STORIES(runtime, saves)
STORIES(runtime, assets)
STORIES(runtime, imports)
