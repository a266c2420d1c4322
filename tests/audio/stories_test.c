#include "lua/story.h"

/* `beep.wav` lasts a tenth of a second. */
STORIES(audio, playing)
