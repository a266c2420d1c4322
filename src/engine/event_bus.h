/* The state of the event bus. */
#ifndef RW_ENGINE_EVENT_BUS_H
#define RW_ENGINE_EVENT_BUS_H

#include "rowan/extend/events.h"
#include "rowan/extend/memory.h"
#include "rowan/extend/value.h"

/* What the bus knows of one subscription or `on_event`. */
typedef struct rw_listener {
    double missed; /* the serial of the first event that is held for it */
    double heard;  /* that of the last that it has had, or has come too late for */
} rw_listener;

typedef struct rw_event_queue {
    RW_ARRAY(rw_queued_event) events;
    rw_arena payloads;
} rw_event_queue;

typedef struct rw_event_bus {
    rw_event_queue waiting, current, held;
    rw_arena returned_payloads; /* of the current events that have been held */
    double last_serial;
    double hold_start, earlier_hold_start; /* the first serials that `held` may have, and had */
    bool turned_paused;
    bool has_returns, has_holds; /* among the current events */
    bool is_awaited;             /* a listener that runs has events in `held` */

    RW_ARRAY(rw_event) read; /* what rw_engine_events has given */
    uint32_t reader;         /* to which system, from 1; 0 if to none in this frame */
} rw_event_bus;

#endif
