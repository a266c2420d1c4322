#include "lua/story.h"

STORIES(angelscript, scripts)
STORIES(angelscript, limits)
STORIES(angelscript, reload)
