#include "net/wires.h"

#include "support/doubles.h"

#include <criterion/criterion.h>
#include <string.h>

static bool is_server(const wire_end *end) {
    return end == &end->wires->server;
}

static bool poll_end(rw_transport *transport, double seconds, rw_arrival *arrival) {
    (void)seconds;
    wire_end *end = (wire_end *)transport;
    for (uint32_t i = 0; i < end->inbox.count; i++) {
        parcel *found = &end->inbox.items[i];
        if (found->due > end->wires->frame)
            continue;
        free(end->lent);
        *arrival = found->arrival;
        end->lent = (void *)arrival->bytes;
        memmove(found, found + 1, (--end->inbox.count - i) * sizeof *found);
        return true;
    }
    return false;
}

static void post(wire_end *from, uint32_t link, rw_delivery delivery, rw_arrival arrival) {
    wires *self = from->wires;
    link = is_server(from) ? link : from->link;
    wire_end *to = is_server(from) ? &self->clients[link] : &self->server;
    bool is_lost = (int)test_random(&self->seed, 100) < self->loss_percent;
    long due = self->frame + self->delay + test_random(&self->seed, (uint32_t)self->jitter + 1);
    if (delivery == RW_RELIABLE) {
        long *last = &self->last_reliable[is_server(from)][link];
        due += is_lost ? 2 * self->delay + 3 : 0;
        *last = due = due > *last ? due : *last;
    } else if (is_lost) {
        return;
    }
    /* A block of the exact size lets a sanitizer see any read past the end. */
    if (arrival.bytes)
        arrival.bytes =
            memcpy(malloc(arrival.size ? arrival.size : 1), arrival.bytes, arrival.size);
    arrival.link = is_server(from) ? RW_SERVER_LINK : link;
    rw_allocator allocator = rw_default_allocator();
    cr_assert(rw_array_push(&allocator, &to->inbox, (parcel){arrival, due}));
}

static bool send_from(rw_transport *transport, uint32_t link, rw_delivery delivery,
                      const void *bytes, size_t size) {
    transport->bytes_sent += size;
    post((wire_end *)transport, link, delivery,
         (rw_arrival){.kind = RW_ARRIVAL_PACKET, .bytes = bytes, .size = size});
    return true;
}

static void flush(rw_transport *transport) {
    (void)transport;
}

static size_t backlog(rw_transport *transport, uint32_t link) {
    (void)link;
    return ((wire_end *)transport)->wires->backlog;
}

static void close_link(rw_transport *transport, uint32_t link, rw_parting parting) {
    post((wire_end *)transport, link, RW_RELIABLE,
         (rw_arrival){.kind = RW_ARRIVAL_CLOSED, .parting = parting});
}

static void destroy(rw_transport *transport, double seconds) {
    (void)transport, (void)seconds;
}

static rw_transport *open_end(wires *self, wire_end *end, uint32_t link) {
    *end = (wire_end){.transport = {.poll = poll_end,
                                    .send = send_from,
                                    .flush = flush,
                                    .backlog = backlog,
                                    .close = close_link,
                                    .destroy = destroy},
                      .wires = self,
                      .link = link};
    return &end->transport;
}

rw_transport *wires_listen(wires *self) {
    return open_end(self, &self->server, 0);
}

rw_transport *wires_connect(wires *self) {
    uint32_t link = self->client_count++;
    cr_assert_lt(link, RW_MAX_LINKS);
    rw_transport *transport = open_end(self, &self->clients[link], link);
    post(&self->clients[link], link, RW_RELIABLE, (rw_arrival){.kind = RW_ARRIVAL_OPENED});
    post(&self->server, link, RW_RELIABLE, (rw_arrival){.kind = RW_ARRIVAL_OPENED});
    return transport;
}

static void free_end(wire_end *end) {
    for (uint32_t i = 0; i < end->inbox.count; i++)
        free((void *)end->inbox.items[i].arrival.bytes);
    free(end->inbox.items);
    free(end->lent);
}

void wires_free(wires *self) {
    free_end(&self->server);
    for (uint32_t i = 0; i < self->client_count; i++)
        free_end(&self->clients[i]);
}
