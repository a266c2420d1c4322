/* The decoders of what a client may send, without a game around them, and so many times faster.
 * A value that is read must be written again, and read back the same. */
#include "engine/input/keys.h"
#include "fuzz.h"
#include "modules/net/samples.h"
#include "modules/net/values.h"

#include <string.h>

static void read_value(const uint8_t *bytes, size_t size) {
    rw_allocator allocator = rw_default_allocator();
    rw_arena arena = {.allocator = &allocator};
    rw_buffer written[2] = {{.allocator = &allocator}, {.allocator = &allocator}};
    const rw_net_ids nobody = {0};
    rw_wire wire = {.at = bytes, .left = size};
    const rw_value *value = rw_get_value(&wire, &nobody, &arena);
    fuzz_require(!value == wire.failed, "there is a value or a fault");
    for (size_t i = 0; value && i < RW_COUNT(written); i++) {
        fuzz_require(!rw_put_value(&written[i], &nobody, value), "what is read can be written");
        wire = (rw_wire){.at = (const uint8_t *)written[i].bytes, .left = written[i].length};
        value = rw_get_value(&wire, &nobody, &arena);
        fuzz_require(rw_wire_end(&wire), "what is written can be read");
    }
    fuzz_require(written[0].length == written[1].length &&
                     memcmp(rw_buffer_text(&written[0]), rw_buffer_text(&written[1]),
                            written[0].length) == 0,
                 "it reads back the same");
    rw_buffer_free(&written[0]);
    rw_buffer_free(&written[1]);
    rw_arena_free(&arena);
}

static void read_input(const uint8_t *bytes, size_t size) {
    rw_control controls[RW_KEY_COUNT] = {0};
    rw_edges unseen[RW_KEY_COUNT] = {0};
    rw_time time = {.scale = 1};
    rw_playback playback = {
        .time = &time, .controls = controls, .unseen = unseen, .control_count = RW_KEY_COUNT};
    rw_wire wire = {.at = bytes, .left = size};
    for (int packets = 0; packets < 8 && !wire.failed; packets++) {
        rw_playback_receive(&playback, &wire);
        rw_playback_begin_frame(&playback);
        rw_playback_end_tick(&playback, 0.2);
        fuzz_require(playback.waiting <= RW_SAMPLE_RING &&
                         playback.last_used <= playback.last_received,
                     "the queue holds only what has come");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size > 0 && bytes[0] % 2 == 0)
        read_value(bytes + 1, size - 1);
    else if (size > 0)
        read_input(bytes + 1, size - 1);
    return 0;
}
