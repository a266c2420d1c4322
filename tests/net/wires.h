/* A transport in memory, whose time is counted in frames, so that a test always runs the same. */
#ifndef TESTS_NET_WIRES_H
#define TESTS_NET_WIRES_H

#include "modules/net/transport.h"
#include "rowan/extend/memory.h"

typedef struct parcel {
    rw_arrival arrival;
    long due;
} parcel;

typedef struct wire_end {
    rw_transport transport;
    struct wires *wires;
    uint32_t link; /* by which the server knows a client's end */
    RW_ARRAY(parcel) inbox;
    void *lent;
} wire_end;

typedef struct wires {
    long frame;
    int delay;        /* in frames, each way */
    int jitter;       /* so many more at most, which lets unreliable packets overtake */
    int loss_percent; /* a reliable packet that is lost comes late */
    size_t backlog;   /* what every link claims to have */
    uint64_t seed;
    wire_end server, clients[RW_MAX_LINKS];
    long last_reliable[2][RW_MAX_LINKS]; /* when it is due, toward the server and from it */
    uint32_t client_count;
} wires;

rw_transport *wires_listen(wires *self);
rw_transport *wires_connect(wires *self);
void wires_free(wires *self);

#endif
