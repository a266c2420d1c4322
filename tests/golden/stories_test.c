/* One hash of a whole recording of each example, which every target must come to. A change that is
 * meant to alter what a game computes puts its new hashes here, and the changelog says so. */
#include "lua/stage.h"
#include "lua/story.h"

TestSuite(golden, .init = stage_use_own_config);

STORIES(golden, hashes)
