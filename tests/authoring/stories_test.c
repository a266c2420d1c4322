#include "lua/story.h"

STORIES(authoring, commands)
STORIES(authoring, prefabs)
STORIES(authoring, merging)
STORIES(authoring, tools)
STORIES(authoring, writers)
STORIES(authoring, conflicts)
