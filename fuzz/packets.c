/* Feeds the bytes, as packets, to a server and to a client of a small game that is under way.
 *
 * Each packet has a byte for its target and one for its size, and a frame follows it. */
#include "fuzz.h"
#include "modules/net/net.h"
#include "modules/physics/box2d/physics2d.h"
#include "modules/render/render.h"
#include "rowan/extend/memory.h"
#include "rowan/rowan.h"

#include <string.h>

enum {
    SERVER,
    CLIENT,
    STRANGER, /* a link of the server's that has not said hello */
    MOST_WAITING = 256,
};

static const char scene[] =
    "[[nodes]]\nname = 'Floor'\nposition = [0, -2, 0]\ncollider2d.half_extents = [9, 1]\n"
    "[[nodes]]\nname = 'Hero'\nbody2d = 'character'\ncollider2d = 'capsule'\n"
    "networked = { predicted = true, owner = 1 }\n"
    "[[nodes]]\nname = 'Ball'\nposition = [3, 9, 0]\nbody2d = 'dynamic'\ncollider2d = 'circle'\n"
    "tags = ['toy']\nlink = { to = 'Hero', all = ['Floor'] }\ncolor = '#123456'\n"
    "networked.components = ['link', 'color', 'body2d', 'sprite']\n";

typedef struct side {
    rw_transport transport;
    struct side *other;
    rw_engine *engine;
    rw_allocator allocator;
    rw_arrival waiting[MOST_WAITING];
    size_t taken, count;
} side;

/* A block of the exact size lets the sanitizer see any read past the end. */
static void post(side *to, rw_arrival arrival) {
    if (to->count == MOST_WAITING)
        return;
    void *copy = rw_alloc(&to->allocator, arrival.size > 0 ? arrival.size : 1);
    if (copy && arrival.bytes)
        memcpy(copy, arrival.bytes, arrival.size);
    to->waiting[to->count] = arrival;
    to->waiting[to->count++].bytes = copy;
}

static bool poll_side(rw_transport *transport, double seconds, rw_arrival *arrival) {
    (void)seconds;
    side *self = (side *)transport;
    if (self->taken == self->count)
        return false;
    *arrival = self->waiting[self->taken++];
    return true;
}

static bool send_across(rw_transport *transport, uint32_t link, rw_delivery delivery,
                        const void *bytes, size_t size) {
    (void)delivery;
    if (link == 0)
        post(((side *)transport)->other, (rw_arrival){RW_ARRIVAL_PACKET, 0, bytes, size, 0});
    return true;
}

static void flush(rw_transport *transport) {
    (void)transport;
}

static size_t backlog(rw_transport *transport, uint32_t link) {
    (void)transport, (void)link;
    return 0;
}

static void close_link(rw_transport *transport, uint32_t link, rw_parting parting) {
    if (link == 0)
        post(((side *)transport)->other, (rw_arrival){RW_ARRIVAL_CLOSED, .parting = parting});
}

static void destroy(rw_transport *transport, double seconds) {
    (void)transport, (void)seconds;
}

static void open_session(side sides[2], const rw_engine_options *options) {
    for (int i = SERVER; i <= CLIENT; i++) {
        sides[i].transport =
            (rw_transport){poll_side, send_across, flush, backlog, close_link, destroy, .port = 0};
        sides[i].other = &sides[!i];
        sides[i].allocator = rw_default_allocator();
        fuzz_require(rw_engine_create("/game/scenes/main", options, &sides[i].engine) == RW_OK,
                     "the project opens");
        post(&sides[i], (rw_arrival){.kind = RW_ARRIVAL_OPENED});
    }
    post(&sides[SERVER], (rw_arrival){.kind = RW_ARRIVAL_OPENED, .link = 1});
    rw_net_host(sides[SERVER].engine, &sides[SERVER].transport);
    rw_net_join(sides[CLIENT].engine, &sides[CLIENT].transport);
    rw_engine_start(sides[SERVER].engine);
    rw_net_await(sides[CLIENT].engine, 0);
    rw_engine_frame(sides[SERVER].engine, 0.02);
    fuzz_require(rw_net_await(sides[CLIENT].engine, 0) == RW_ADMISSION_GRANTED &&
                     rw_engine_start(sides[CLIENT].engine) == RW_OK,
                 "the client joins");
}

static void run_frame(side sides[2]) {
    rw_engine_frame(sides[SERVER].engine, 0.02);
    rw_engine_frame(sides[CLIENT].engine, 0.02);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    /* Starting a language, or Bullet, would take most of each run. */
    static const rw_plugin *const plugins[] = {&rw_render_plugin, &rw_physics2d_plugin,
                                               &rw_net_plugin, NULL};
    rw_span text = {scene, scene + sizeof scene - 1};
    rw_engine_options options = fuzz_project(&text);
    options.plugins = plugins;
    side sides[2] = {0};
    open_session(sides, &options);
    for (int packets = 0; size >= 2 && packets < 16; packets++) {
        int target = bytes[0] % (STRANGER + 1);
        size_t length = bytes[1] < size - 2 ? bytes[1] : size - 2;
        post(&sides[target == CLIENT],
             (rw_arrival){RW_ARRIVAL_PACKET, target == STRANGER, bytes + 2, length, 0});
        run_frame(sides);
        bytes += 2 + length;
        size -= 2 + length;
    }
    run_frame(sides);
    fuzz_require(rw_engine_exit_status(sides[SERVER].engine) == 0 &&
                     rw_engine_frame(sides[SERVER].engine, 0.02),
                 "the server plays on");
    for (int i = SERVER; i <= CLIENT; i++)
        rw_engine_destroy(sides[i].engine);
    for (int i = SERVER; i <= CLIENT; i++) {
        while (sides[i].count > 0)
            rw_free(&sides[i].allocator, sides[i].waiting[--sides[i].count].bytes);
    }
    return 0;
}
