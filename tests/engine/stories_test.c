#include "lua/story.h"

STORIES(engine, frame)
STORIES(engine, input)
STORIES(engine, scenes)
STORIES(engine, run)
STORIES(engine, testing)
STORIES(engine, given)
STORIES(engine, holds)
STORIES(engine, saves)
STORIES(engine, assets)
STORIES(engine, imports)
