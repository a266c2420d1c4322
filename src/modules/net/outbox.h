/* A client's messages wait here, and leave together, at a pace that the server allows. */
#ifndef RW_MODULES_NET_OUTBOX_H
#define RW_MODULES_NET_OUTBOX_H

#include "modules/net/transport.h"
#include "rowan/extend/buffer.h"

/* Start one zeroed, with the allocator of `bytes`. */
typedef struct rw_outbox {
    uint64_t epoch;
    rw_buffer bytes; /* each message's name and value */
    RW_ARRAY(uint32_t) sizes;
    size_t sent_bytes; /* those at the start have gone */
    uint32_t sent_count;
    double allowed, allowed_at;
} rw_outbox;

/* Those of an earlier epoch are dropped, as the server would drop them. RW_LIMIT if it is full. */
rw_status rw_outbox_add(rw_outbox *outbox, uint64_t epoch, const void *message, size_t size);

/* Sends what may go by now, through `packet`. False when memory runs out. */
bool rw_outbox_send(rw_outbox *outbox, rw_transport *transport, double now, rw_buffer *packet);

static inline uint32_t rw_outbox_count(const rw_outbox *outbox) {
    return outbox->sizes.count - outbox->sent_count;
}

void rw_outbox_free(rw_outbox *outbox);

#endif
