#include "modules/net/samples.h"

#include "rowan/extend/engine.h"

#include <math.h>
#include <string.h>

enum {
    REPEATS = 8,
    FULL_STRENGTH = 255,
    SPARE_SAMPLES = 2, /* kept in the queue, against jitter */
};

/* A silent client keeps its keys for this long, and then lets go of them. */
static const double longest_hold = 0.25;
static const double seconds_between_trims = 0.5;

static uint8_t strength_byte(double strength) {
    return (uint8_t)lround(strength * FULL_STRENGTH);
}

double rw_strength_as_sent(double strength) {
    return (double)strength_byte(strength) / FULL_STRENGTH;
}

/* Actions come last among the controls, and are the last to be left out. */
void rw_sampler_take(rw_input_sampler *sampler, const rw_engine *engine, rw_vec3f aim) {
    uint32_t count;
    const rw_control *controls = rw_input_controls(engine, &count);
    rw_sample *sample = &sampler->ring[++sampler->last_taken % RW_SAMPLE_RING];
    rw_tick_kind kind = rw_input_tick_kind(engine);
    *sample =
        (rw_sample){.number = sampler->last_taken, .is_paused = kind == RW_PAUSE_TICK, .aim = aim};
    for (uint32_t i = count; i-- > 0 && sample->count < RW_MAX_PRESSES;) {
        rw_edges edges = controls[i].since_tick[kind];
        if (controls[i].strength > 0 || edges.pressed || edges.released)
            sample->presses[sample->count++] =
                (rw_press){i, strength_byte(controls[i].strength), edges};
    }
}

/* The aim is left out while it is that of the sample before. */
static void put_sample(rw_buffer *out, const rw_sample *sample, rw_vec3f *aim) {
    bool has_new_aim =
        sample->aim.x != aim->x || sample->aim.y != aim->y || sample->aim.z != aim->z;
    rw_put_count(out, sample->count << 2 | sample->is_paused << 1 | has_new_aim);
    *aim = sample->aim;
    if (has_new_aim) {
        rw_put_float(out, aim->x);
        rw_put_float(out, aim->y);
        rw_put_float(out, aim->z);
    }
    for (const rw_press *press = sample->presses; press < sample->presses + sample->count;
         press++) {
        rw_put_count(out, press->control << 2 | press->edges.pressed << 1 | press->edges.released);
        rw_put_byte(out, press->strength);
    }
}

static void get_sample(rw_wire *wire, uint32_t control_count, rw_sample *sample) {
    uint64_t heading = rw_get_count(wire, RW_MAX_PRESSES << 2 | 3);
    sample->count = (uint32_t)(heading >> 2);
    sample->is_paused = heading & 2;
    if (heading & 1) {
        sample->aim.x = rw_get_float(wire);
        sample->aim.y = rw_get_float(wire);
        sample->aim.z = rw_get_float(wire);
    }
    for (rw_press *press = sample->presses; press < sample->presses + sample->count; press++) {
        uint64_t code = rw_get_count(wire, (control_count << 2) - 1);
        *press = (rw_press){(uint32_t)(code >> 2), rw_get_byte(wire), {code & 2, code & 1}};
    }
}

void rw_sampler_put(rw_input_sampler *sampler, rw_buffer *out) {
    uint64_t count = sampler->last_taken - sampler->last_sent + REPEATS;
    if (count > RW_MAX_SAMPLES_IN_PACKET)
        count = RW_MAX_SAMPLES_IN_PACKET;
    if (count > sampler->last_taken - sampler->last_stale)
        count = sampler->last_taken - sampler->last_stale;
    uint64_t first = sampler->last_taken + 1 - count;
    rw_put_count(out, first);
    rw_put_count(out, count);
    rw_vec3f aim = {0};
    for (uint64_t number = first; number <= sampler->last_taken; number++)
        put_sample(out, &sampler->ring[number % RW_SAMPLE_RING], &aim);
    sampler->last_sent = sampler->last_taken;
}

bool rw_playback_init(rw_playback *playback, const rw_engine *engine) {
    const rw_allocator *allocator = rw_engine_allocator(engine);
    uint32_t count;
    rw_input_controls(engine, &count);
    *playback = (rw_playback){.time = rw_engine_time(engine),
                              .controls = rw_alloc_zeroed(allocator, count * sizeof(rw_control)),
                              .unseen = rw_alloc_zeroed(allocator, count * sizeof(rw_edges)),
                              .control_count = count};
    return playback->controls && playback->unseen;
}

void rw_playback_free(rw_playback *playback, const rw_allocator *allocator) {
    rw_free(allocator, playback->controls);
    rw_free(allocator, playback->unseen);
    *playback = (rw_playback){0};
}

static const rw_sample *dequeue(rw_playback *playback) {
    const rw_sample *sample = &playback->queue[playback->head];
    playback->head = (playback->head + 1) % RW_SAMPLE_RING;
    playback->waiting--;
    return sample;
}

static void add_edges(rw_edges *edges, rw_edges more) {
    edges->pressed |= more.pressed;
    edges->released |= more.released;
}

static rw_press press_of(const rw_sample *sample, uint32_t control) {
    for (uint32_t i = 0; i < sample->count; i++) {
        if (sample->presses[i].control == control)
            return sample->presses[i];
    }
    return (rw_press){0};
}

static bool time_stands_still(const rw_playback *playback) {
    return playback->time->scale == 0;
}

/* After a gap an edge also follows from the strengths, since the sample that had it never came. */
static void show(rw_playback *playback, const rw_sample *sample) {
    bool follows_gap = sample->number != playback->last_shown + 1;
    rw_tick_kind kind = sample->is_paused ? RW_PAUSE_TICK : RW_GAME_TICK;
    if (time_stands_still(playback))
        kind = RW_NO_TICK;
    for (uint32_t i = 0; i < playback->control_count; i++) {
        rw_control *control = &playback->controls[i];
        rw_press press = press_of(sample, i);
        bool was_down = control->strength >= RW_DOWN_STRENGTH;
        control->strength = (double)press.strength / FULL_STRENGTH;
        bool is_down = control->strength >= RW_DOWN_STRENGTH;
        if (follows_gap)
            add_edges(&press.edges, (rw_edges){is_down && !was_down, was_down && !is_down});
        add_edges(&control->since_tick[kind], press.edges);
        add_edges(&playback->unseen[i], press.edges);
    }
    playback->aim = sample->aim;
    playback->last_shown = sample->number;
}

void rw_playback_receive(rw_playback *playback, rw_wire *wire) {
    rw_sample sample = {.number = rw_get_count(wire, RW_LARGEST_COUNT)};
    for (uint64_t left = rw_get_count(wire, RW_MAX_SAMPLES_IN_PACKET); left > 0; left--) {
        get_sample(wire, playback->control_count, &sample);
        if (!wire->failed && sample.number > playback->last_received) {
            if (playback->waiting == RW_SAMPLE_RING)
                show(playback, dequeue(playback));
            playback->queue[(playback->head + playback->waiting++) % RW_SAMPLE_RING] = sample;
            playback->last_received = sample.number;
        }
        sample.number++;
    }
}

static void ready_next_tick(rw_playback *playback) {
    if (playback->last_shown == playback->last_used && playback->waiting > 0)
        show(playback, dequeue(playback));
}

void rw_playback_begin_frame(rw_playback *playback) {
    while (time_stands_still(playback) && playback->waiting > 0)
        show(playback, dequeue(playback));
    ready_next_tick(playback);
    for (uint32_t i = 0; i < playback->control_count; i++)
        playback->controls[i].since_frame = playback->unseen[i];
    memset(playback->unseen, 0, playback->control_count * sizeof(rw_edges));
}

/* A tick without a new sample repeats the last, which lengthens the queue by one. So the queue
 * grows to fit the jitter, and this takes out what was not needed. No press is lost with it. */
static void trim(rw_playback *playback, double seconds) {
    if (playback->waiting < playback->fewest_waiting)
        playback->fewest_waiting = playback->waiting;
    playback->seconds_watched += seconds;
    if (playback->seconds_watched < seconds_between_trims)
        return;
    for (uint32_t spare = playback->fewest_waiting; spare > SPARE_SAMPLES; spare--)
        show(playback, dequeue(playback));
    playback->seconds_watched = 0;
    playback->fewest_waiting = playback->waiting;
}

void rw_playback_end_tick(rw_playback *playback, double seconds) {
    bool was_starved = playback->last_shown == playback->last_used;
    playback->seconds_starved = was_starved ? playback->seconds_starved + seconds : 0;
    playback->last_used = playback->last_shown;
    rw_tick_kind kind = playback->time->paused ? RW_PAUSE_TICK : RW_GAME_TICK;
    for (uint32_t i = 0; i < playback->control_count; i++)
        playback->controls[i].since_tick[kind] = playback->controls[i].since_tick[RW_PAUSE_TICK] =
            (rw_edges){0};
    if (playback->seconds_starved > longest_hold)
        show(playback, &(rw_sample){.number = playback->last_used, .aim = playback->aim});
    ready_next_tick(playback);
    trim(playback, seconds);
}

void rw_playback_clear(rw_playback *playback) {
    playback->waiting = 0;
}
