#include "modules/net/outbox.h"

#include "modules/net/wire.h"

#include <math.h>
#include <string.h>

enum {
    /* Of the server's allowance, this leaves room for input and for the packets' own bytes. */
    COST_A_SECOND = RW_CLIENT_COST_A_SECOND / 4 * 3,
    COST_SAVED = RW_CLIENT_COST_A_SECOND / 2,
    /* What a stalled link holds reaches the server all at once. */
    MOST_BYTES_UNDER_WAY = 32 << 10,
};

static void forget_sent(rw_outbox *outbox) {
    rw_buffer *bytes = &outbox->bytes;
    if (outbox->sent_count == 0)
        return;
    bytes->length -= outbox->sent_bytes;
    memmove(bytes->bytes, bytes->bytes + outbox->sent_bytes, bytes->length);
    outbox->sizes.count -= outbox->sent_count;
    memmove(outbox->sizes.items, outbox->sizes.items + outbox->sent_count,
            outbox->sizes.count * sizeof *outbox->sizes.items);
    outbox->sent_bytes = 0;
    outbox->sent_count = 0;
}

rw_status rw_outbox_add(rw_outbox *outbox, uint64_t epoch, const void *message, size_t size) {
    if (epoch != outbox->epoch) {
        outbox->sent_bytes = outbox->bytes.length;
        outbox->sent_count = outbox->sizes.count;
        outbox->epoch = epoch;
    }
    if (outbox->sent_bytes >= outbox->bytes.length / 2)
        forget_sent(outbox);
    size_t cost = outbox->bytes.length - outbox->sent_bytes + size +
                  (rw_outbox_count(outbox) + (size_t)1) * RW_MESSAGE_COST;
    if (cost > RW_MAX_OUTBOX_COST)
        return RW_LIMIT;
    rw_buffer_add(&outbox->bytes, message, size);
    return !outbox->bytes.failed &&
                   rw_array_push(outbox->bytes.allocator, &outbox->sizes, (uint32_t)size)
               ? RW_OK
               : RW_NO_MEMORY;
}

static void fill(rw_outbox *outbox, rw_buffer *packet) {
    rw_buffer_clear(packet);
    rw_put_byte(packet, RW_PACKET_MESSAGE);
    rw_put_count(packet, outbox->epoch);
    do {
        uint32_t size = outbox->sizes.items[outbox->sent_count++];
        rw_buffer_add(packet, outbox->bytes.bytes + outbox->sent_bytes, size);
        outbox->sent_bytes += size;
        outbox->allowed -= size + RW_MESSAGE_COST;
    } while (rw_outbox_count(outbox) > 0 && outbox->allowed > 0 &&
             packet->length + outbox->sizes.items[outbox->sent_count] <= RW_DATAGRAM_BYTES);
}

bool rw_outbox_send(rw_outbox *outbox, rw_transport *transport, double now, rw_buffer *packet) {
    double seconds = outbox->allowed_at > 0 ? now - outbox->allowed_at : INFINITY;
    outbox->allowed = fmin(outbox->allowed + COST_A_SECOND * seconds, COST_SAVED);
    outbox->allowed_at = now;
    while (rw_outbox_count(outbox) > 0 && outbox->allowed > 0 &&
           transport->backlog(transport, RW_SERVER_LINK) < MOST_BYTES_UNDER_WAY) {
        fill(outbox, packet);
        if (packet->failed)
            return false;
        /* If the link has ended, an arrival will say so. */
        transport->send(transport, RW_SERVER_LINK, RW_RELIABLE, packet->bytes, packet->length);
    }
    return true;
}

void rw_outbox_free(rw_outbox *outbox) {
    rw_array_free(outbox->bytes.allocator, &outbox->sizes);
    rw_buffer_free(&outbox->bytes);
}
