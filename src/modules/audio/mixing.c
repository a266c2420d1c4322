/* How loud each voice is and where it comes from, and which of them get the mixer's channels. */
#include "modules/audio/state.h"
#include "rowan/extend/canvas.h"
#include "rowan/extend/sort.h"
#include "rowan/input.h"
#include "rowan/node.h"
#include "rowan/transform.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BUSES = 256,
};

/* 60 dB down. */
static const double faintest_gain = 1e-3;

static const char master_bus[] = "master";

static rw_bus *find_bus(const rw_audio *audio, const char *name) {
    for (uint32_t i = 0; i < audio->buses.count; i++) {
        if (strcmp(audio->buses.items[i].name, name) == 0)
            return &audio->buses.items[i];
    }
    return NULL;
}

double rw_bus_volume(const rw_audio *audio, const char *name) {
    const rw_bus *bus = find_bus(audio, name);
    return bus ? bus->volume : 1;
}

rw_status rw_bus_set_volume(rw_audio *audio, const char *name, double volume) {
    rw_bus *bus = find_bus(audio, name);
    if (bus) {
        bus->volume = volume;
        return RW_OK;
    }
    if (audio->buses.count == MOST_BUSES)
        return RW_LIMIT;
    rw_bus added = {rw_intern_text(&audio->names, name), volume};
    return added.name && rw_array_push(audio->allocator, &audio->buses, added) ? RW_OK
                                                                               : RW_NO_MEMORY;
}

static void take_listener(rw_world *world, const rw_batch *batch, void *user) {
    rw_view *ears = user;
    if (batch->nodes.count > 0)
        ears->position = rw_node_world_position(world, batch->nodes.items[0]);
}

static rw_view find_ears(const rw_audio *audio) {
    rw_view ears;
    if (rw_drawing_game_view(audio->engine, rw_input_screen_size(audio->engine), &ears) != RW_OK)
        ears = (rw_view){.right = {1, 0, 0}, .up = {0, 1, 0}, .forward = {0, 0, -1}};
    rw_query_each(audio->listeners, take_listener, &ears);
    return ears;
}

/* It falls as 1 / distance, less what is left of that at the far end, so that it fades to nothing.
 */
static double share_heard(const rw_audio_source *settings, double distance) {
    double near = settings->min_distance;
    double far = settings->max_distance;
    if (distance <= near)
        return 1;
    return distance < far ? (near / distance - near / far) / (1 - near / far) : 0;
}

/* An orthographic picture has no depth. It is heard as if it stood its own width ahead, so that a
 * sound crosses from ear to ear as it crosses the screen. */
static void place(const rw_view *ears, const rw_voice *voice, rw_cue *cue) {
    rw_vec3 away = rw_vec3_subtract(voice->position, ears->position);
    rw_vec3 offset = {rw_vec3_dot(away, ears->right), rw_vec3_dot(away, ears->up),
                      ears->orthographic ? 0 : -rw_vec3_dot(away, ears->forward)};
    cue->gain *= share_heard(&voice->settings, rw_vec3_length(offset));
    if (ears->orthographic)
        offset.z = -2 * ears->half_size.x;
    if (cue->gain > 0)
        cue->pan = rw_vec3_normalized(offset).x;
}

static double gain_of_buses(const rw_audio *audio, const char *bus) {
    return rw_bus_volume(audio, master_bus) *
           (strcmp(bus, master_bus) == 0 ? 1 : rw_bus_volume(audio, bus));
}

/* Without its clip, and before its buses. */
static rw_cue cue_of(const rw_view *ears, const rw_voice *voice) {
    const rw_audio_source *settings = &voice->settings;
    rw_cue cue = {.id = voice->id,
                  .seconds = voice->seconds,
                  .gain = settings->volume * voice->fade,
                  .pitch = settings->pitch,
                  .is_placed = settings->spatial,
                  .is_looped = settings->looped,
                  .is_held = voice->is_held,
                  .is_over = voice->stage == RW_VOICE_OVER};
    if (cue.is_placed)
        place(ears, voice, &cue);
    return cue;
}

static double claim_of(const rw_cue *cue) {
    return cue->is_held || cue->is_over ? 0 : cue->gain;
}

/* Keeps the strongest claims, and of equal ones the oldest. */
static void offer(rw_cue *cues, uint32_t *count, const rw_cue *cue) {
    if (*count < RW_CHANNEL_COUNT) {
        cues[(*count)++] = *cue;
        return;
    }
    rw_cue *weakest = cues;
    for (rw_cue *other = cues + 1; other < cues + RW_CHANNEL_COUNT; other++) {
        if (claim_of(other) <= claim_of(weakest))
            weakest = other;
    }
    if (claim_of(cue) > claim_of(weakest))
        *weakest = *cue;
}

/* Without a camera, finding the view takes a look at the whole scene. */
static bool places_any(const rw_audio *audio) {
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        if (audio->voices.items[i].settings.spatial)
            return true;
    }
    return false;
}

void rw_audio_mix(rw_audio *audio) {
    rw_cue cues[RW_CHANNEL_COUNT];
    uint32_t count = 0;
    rw_view ears = places_any(audio) ? find_ears(audio) : (rw_view){0};
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        rw_voice *voice = &audio->voices.items[i];
        if (rw_node_is_valid(audio->world, voice->node))
            voice->position = rw_node_world_position(audio->world, voice->node);
        rw_cue cue = cue_of(&ears, voice);
        cue.clip = rw_clip_get(audio->engine, voice->settings.clip);
        cue.gain *= gain_of_buses(audio, voice->settings.bus);
        if (cue.clip && cue.gain > 0)
            offer(cues, &count, &cue);
    }
    rw_mixer_play(audio->mixer, cues, count);
}

/* How much a voice would be missed. Each field outweighs those after it. */
typedef struct worth {
    bool is_audible;
    bool is_in_range; /* but for its buses, which the player may turn up again */
    bool is_looped;
    double gain;
    uint32_t index; /* the newer has the higher */
} worth;

static int compare_worths(const void *first, const void *second) {
    const worth *one = first;
    const worth *other = second;
    const double differences[] = {one->is_audible - other->is_audible,
                                  one->is_in_range - other->is_in_range,
                                  one->is_looped - other->is_looped, one->gain - other->gain};
    for (size_t i = 0; i < RW_COUNT(differences); i++) {
        if (differences[i] != 0)
            return differences[i] > 0 ? 1 : -1;
    }
    return RW_COMPARE(one->index, other->index);
}

static bool is_loose(const rw_voice *voice) {
    return voice->stage == RW_VOICE_PLAYING && rw_node_is_null(voice->node);
}

/* No device has a say in this. Without the memory for it, it waits for the next time. */
void rw_audio_limit_voices(rw_audio *audio) {
    uint32_t count = 0;
    audio->loose_starts = 0;
    for (uint32_t i = 0; i < audio->voices.count; i++)
        count += is_loose(&audio->voices.items[i]);
    worth *worths =
        count > RW_MOST_LOOSE_VOICES ? rw_alloc(audio->allocator, count * sizeof *worths) : NULL;
    if (!worths)
        return;
    rw_view ears = places_any(audio) ? find_ears(audio) : (rw_view){0};
    for (uint32_t i = 0, done = 0; i < audio->voices.count; i++) {
        const rw_voice *voice = &audio->voices.items[i];
        if (!is_loose(voice))
            continue;
        double gain = cue_of(&ears, voice).gain;
        double heard = gain * gain_of_buses(audio, voice->settings.bus);
        worths[done++] =
            (worth){heard > faintest_gain, gain > faintest_gain, voice->settings.looped, heard, i};
    }
    rw_sort(worths, count, sizeof *worths, compare_worths);
    for (uint32_t i = 0; i < count - RW_MOST_LOOSE_VOICES; i++)
        audio->voices.items[worths[i].index].stage = RW_VOICE_GONE;
    rw_free(audio->allocator, worths);
}
