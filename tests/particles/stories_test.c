#include "lua/story.h"

STORIES(particles, scripts)
