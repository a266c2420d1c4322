#include "lua/story.h"

STORIES(net, program)
