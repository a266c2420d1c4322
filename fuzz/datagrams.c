/* Feeds the bytes, as datagrams, to both ends of a DTLS session, within its handshake and after it.
 *
 * Each datagram has a byte for its way and one for its size. The first byte of all says how many
 * genuine datagrams go ahead. */
#include "fuzz.h"
#include "modules/net/udp/dtls.h"
#include "rowan/extend/memory.h"

#include <string.h>

enum {
    SERVER,
    CLIENT,
    MOST_WAITING = 64,
    HANDSHAKE_DATAGRAMS = 6,
};

static const rw_address addresses[] = {{1, 7777}, {2, 50000}};

typedef struct path {
    rw_dtls *ends[2];
    struct {
        int target;
        size_t size;
        uint8_t bytes[512];
    } waiting[MOST_WAITING];
    int taken, count;
} path;

static void post(void *user, rw_address to, const void *bytes, size_t size) {
    path *self = user;
    if (self->count == MOST_WAITING || size > sizeof self->waiting[0].bytes)
        return;
    self->waiting[self->count].target = rw_address_equal(to, addresses[CLIENT]);
    self->waiting[self->count].size = size;
    memcpy(self->waiting[self->count++].bytes, bytes, size);
}

static size_t deliver(path *self, int target, const uint8_t *bytes, size_t size) {
    uint8_t plain[256];
    return rw_dtls_receive(self->ends[target], addresses[!target], bytes, size, plain,
                           sizeof plain);
}

static size_t deliver_genuine(path *self, int most) {
    size_t length = 0;
    for (; most > 0 && self->taken < self->count; most--, self->taken++)
        length += deliver(self, self->waiting[self->taken].target, self->waiting[self->taken].bytes,
                          self->waiting[self->taken].size);
    return length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size-- == 0)
        return 0;
    rw_allocator allocator = rw_default_allocator();
    path self = {0};
    for (int i = SERVER; i <= CLIENT; i++) {
        self.ends[i] = rw_dtls_create(
            &(rw_dtls_def){&allocator, "", i == CLIENT ? &addresses[SERVER] : NULL, post, &self});
        fuzz_require(self.ends[i], "an endpoint opens");
        rw_dtls_advance(self.ends[i], 1);
    }
    deliver_genuine(&self, *bytes++ % (HANDSHAKE_DATAGRAMS + 1));
    bool was_open = rw_dtls_client_stage(self.ends[CLIENT]) == RW_DTLS_OPEN;
    for (int count = 0; size >= 2 && count < 16; count++) {
        size_t length = bytes[1] < size - 2 ? bytes[1] : size - 2;
        fuzz_require(deliver(&self, bytes[0] % 2, bytes + 2, length) == 0,
                     "nothing forged is read");
        bytes += 2 + length;
        size -= 2 + length;
    }
    deliver_genuine(&self, MOST_WAITING);
    self.taken = self.count = 0;
    rw_dtls_send(self.ends[CLIENT], addresses[SERVER], "to", 2);
    rw_dtls_send(self.ends[SERVER], addresses[CLIENT], "fro", 3);
    fuzz_require(deliver_genuine(&self, 2) == 5 || !was_open, "an open session goes on");
    for (int i = SERVER; i <= CLIENT; i++)
        rw_dtls_destroy(self.ends[i]);
    return 0;
}
