#include "platform/sdl/feed.h"

void rw_feed_vector(rw_feed *feed, rw_input_kind kind, double x, double y) {
    if (feed->is_on)
        feed->listener.take(feed->listener.user, (rw_input_event){.kind = kind, .x = x, .y = y});
}

void rw_feed_key(rw_feed *feed, int key, double strength) {
    if (!feed->is_on || feed->strengths[key] == strength)
        return;
    feed->strengths[key] = strength;
    feed->listener.take(feed->listener.user,
                        (rw_input_event){.kind = RW_INPUT_KEY, .key = (rw_key)key, .x = strength});
}

void rw_feed_release_all(rw_feed *feed) {
    for (int key = 0; key < RW_KEY_COUNT; key++)
        rw_feed_key(feed, key, 0);
}
