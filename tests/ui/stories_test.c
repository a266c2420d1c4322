#include "lua/story.h"

STORIES(ui, layout)
STORIES(ui, input)
STORIES(ui, floptle)
STORIES(ui, focus)
