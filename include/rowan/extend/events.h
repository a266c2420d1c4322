/* The queue behind rowan/events.h, for a module that must know what becomes of its events. */
#ifndef ROWAN_EXTEND_EVENTS_H
#define ROWAN_EXTEND_EVENTS_H

#include "rowan/events.h"

typedef struct rw_queued_event {
    const char *name;        /* equal names in one frame are the same pointer */
    const rw_value *payload; /* may be NULL */
    rw_node target;          /* null for everyone */
    /* A language may keep the payload as an object of its own, and find it again by these. */
    const void *sender;
    uint32_t token;
    bool precedes_pause; /* the bus sets it if there is none */
    bool outlasts_pause; /* it is held even if it is emitted during one */

    /* The bus sets these. */
    bool is_held;          /* it will come again */
    double serial;         /* new each time that it comes; a double, for the languages' sake */
    double earlier_serial; /* 0 unless it is coming again */
    /* Its first serial if the pause has put it off for everyone, and else 0. It then also reaches
     * those who begin to listen in the frame in which it comes again, as it would have without. */
    double put_off_serial;
} rw_queued_event;

/* Copies the name and the payload. */
rw_status rw_events_queue(rw_engine *engine, rw_queued_event event);

/* Those of this frame, in order, whoever they are due to. They live until the next frame. */
const rw_queued_event *rw_events_current(const rw_engine *engine, uint32_t *count);

/* How many are held from earlier frames, and have not come again. */
uint32_t rw_events_backlog(const rw_engine *engine);

#endif
