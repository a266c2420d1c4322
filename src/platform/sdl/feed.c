#include "player/window/feed.h"

#include "rowan/extend/engine.h"

static void push(rw_feed *feed, rw_input_event event) {
    rw_status status = rw_input_push(feed->engine, event);
    if (feed->status == RW_OK)
        feed->status = status;
}

void rw_feed_vector(rw_feed *feed, rw_input_kind kind, double x, double y) {
    if (feed->is_on)
        push(feed, (rw_input_event){.kind = kind, .x = x, .y = y});
}

/* NULL when memory runs out. */
static rw_held_key *record_of(rw_feed *feed, rw_key key) {
    for (uint32_t i = 0; i < feed->held.count; i++) {
        if (feed->held.items[i].key == key)
            return &feed->held.items[i];
    }
    if (!rw_array_push(rw_engine_allocator(feed->engine), &feed->held, (rw_held_key){.key = key}))
        return NULL;
    return &feed->held.items[feed->held.count - 1];
}

void rw_feed_key(rw_feed *feed, rw_key key, double strength) {
    if (!feed->is_on || !rw_key_name(key))
        return;
    rw_held_key *held = record_of(feed, key);
    if (!held) {
        feed->status = RW_NO_MEMORY;
    } else if (held->strength != strength) {
        held->strength = strength;
        push(feed, (rw_input_event){.kind = RW_INPUT_KEY, .key = key, .x = strength});
    }
}

void rw_feed_release_all(rw_feed *feed) {
    for (uint32_t i = 0; i < feed->held.count; i++)
        rw_feed_key(feed, feed->held.items[i].key, 0);
}

void rw_feed_free(rw_feed *feed) {
    rw_array_free(rw_engine_allocator(feed->engine), &feed->held);
}
