#include "lua/story.h"

STORIES(edit, commands)
STORIES(edit, prefabs)
STORIES(edit, merging)
STORIES(edit, tools)
STORIES(edit, writers)
STORIES(edit, conflicts)
