/* Passes input on to an engine, and remembers what is held so that it can all be released. */
#ifndef RW_WINDOW_FEED_H
#define RW_WINDOW_FEED_H

#include "rowan/extend/memory.h"
#include "rowan/input.h"

typedef struct rw_held_key {
    rw_key key;
    double strength;
} rw_held_key;

/* Start one as `(rw_feed){.engine = engine}`. */
typedef struct rw_feed {
    rw_engine *engine;
    bool is_on;       /* while false, input is dropped */
    rw_status status; /* the first failure, so that a poll checks once, at its end */
    RW_ARRAY(rw_held_key) held;
} rw_feed;

void rw_feed_vector(rw_feed *feed, rw_input_kind kind, double x, double y);

/* Does nothing for a number that is no key, or a key that has this strength already. */
void rw_feed_key(rw_feed *feed, rw_key key, double strength);

void rw_feed_release_all(rw_feed *feed);
void rw_feed_free(rw_feed *feed);

#endif
