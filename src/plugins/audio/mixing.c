/* How loud each voice is and where it comes from, and which of them get the device's channels. */
#include "base/maths.h"
#include "plugins/audio/state.h"
#include "rowan/input.h"
#include "rowan/node.h"
#include "rowan/transform.h"
#include "runtime/drawing.h"

#include <string.h>

enum {
    MOST_BUSES = 256,
};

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
        cue->direction = rw_vec3_normalized(offset);
}

static rw_cue cue_of(const rw_audio *audio, const rw_view *ears, const rw_voice *voice) {
    const rw_audio_source *settings = &voice->settings;
    bool is_on_master = strcmp(settings->bus, master_bus) == 0;
    rw_cue cue = {.id = voice->id,
                  .clip = rw_clip_get(audio->engine, settings->clip),
                  .seconds = voice->seconds,
                  .gain = settings->volume * voice->fade * rw_bus_volume(audio, master_bus) *
                          (is_on_master ? 1 : rw_bus_volume(audio, settings->bus)),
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
        rw_cue cue = cue_of(audio, &ears, voice);
        if (cue.clip && cue.gain > 0)
            offer(cues, &count, &cue);
    }
    rw_device_play(audio->device, cues, count);
}
