/* Passes input on to a listener, and remembers what is held so that it can all be released. */
#ifndef RW_PLATFORM_SDL_FEED_H
#define RW_PLATFORM_SDL_FEED_H

#include "platform/window.h"
#include "rowan/extend/input.h"

typedef struct rw_feed {
    rw_input_listener listener;
    bool is_on; /* while false, input is dropped */
    double strengths[RW_KEY_COUNT];
} rw_feed;

void rw_feed_vector(rw_feed *feed, rw_input_kind kind, double x, double y);

/* Does nothing for a key that has this strength already. */
void rw_feed_key(rw_feed *feed, int key, double strength);

void rw_feed_release_all(rw_feed *feed);

#endif
