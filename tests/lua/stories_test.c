#include "lua/story.h"

STORIES(lua, lifetimes)
STORIES(lua, limits)
STORIES(lua, reload)
STORIES(lua, habits)
