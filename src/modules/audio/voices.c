/* What is playing, and how far each sound has got. No device has a say in this. */
#include "modules/audio/state.h"
#include "rowan/events.h"
#include "rowan/extend/engine.h"
#include "rowan/node.h"

#include <math.h>

/* Longer than any device lags behind the game. */
static const double seconds_to_finish = 0.5;

/* Frames' lengths do not add up exactly. */
static const double slack = 1e-9;

static void release_names(rw_audio *audio, const rw_audio_source *settings) {
    rw_intern_release(&audio->names, settings->clip);
    rw_intern_release(&audio->names, settings->bus);
}

bool rw_voice_adjust(rw_audio *audio, rw_voice *voice, const rw_audio_source *settings) {
    rw_audio_source owned = *settings;
    owned.clip = rw_intern_text(&audio->names, settings->clip ? settings->clip : "");
    owned.bus = rw_intern_text(&audio->names, settings->bus ? settings->bus : "");
    bool is_fine = owned.clip && owned.bus;
    release_names(audio, is_fine ? &voice->settings : &owned);
    if (is_fine)
        voice->settings = owned;
    return is_fine;
}

void rw_voices_sweep(rw_audio *audio) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        const rw_voice *voice = &audio->voices.items[i];
        if (voice->stage == RW_VOICE_GONE)
            release_names(audio, &voice->settings);
        else
            audio->voices.items[kept++] = *voice;
    }
    audio->voices.count = kept;
}

rw_voice *rw_voice_start(rw_audio *audio, const rw_audio_source *settings) {
    if (++audio->last_id % RW_MOST_LOOSE_VOICES == 0)
        rw_voices_sweep(audio);
    rw_voice voice = {
        .id = audio->last_id, .fade = 1, .scene = rw_engine_scenes_left(audio->engine)};
    if (!rw_array_reserve(audio->allocator, &audio->voices, audio->voices.count + 1) ||
        !rw_voice_adjust(audio, &voice, settings))
        return NULL;
    audio->voices.items[audio->voices.count] = voice;
    return &audio->voices.items[audio->voices.count++];
}

/* One that a pause was holding would otherwise burst out in the next scene. */
static bool is_left_behind(const rw_audio *audio, const rw_voice *voice) {
    return rw_node_is_null(voice->node) && voice->scene != rw_engine_scenes_left(audio->engine) &&
           (!voice->outlives_scene || (voice->is_held && !voice->settings.looped));
}

rw_voice *rw_voice_find(rw_audio *audio, uint64_t id) {
    uint32_t low = 0;
    for (uint32_t high = audio->voices.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (audio->voices.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    rw_voice *voice = low < audio->voices.count ? &audio->voices.items[low] : NULL;
    bool plays = voice && voice->id == id && voice->stage == RW_VOICE_PLAYING;
    return plays && !is_left_behind(audio, voice) ? voice : NULL;
}

static void tell_of_end(rw_audio *audio, rw_node node) {
    const rw_audio_source *source = rw_node_get(audio->world, node, audio->source);
    if (!source)
        return;
    rw_audio_source ended = *source;
    ended.playing = false;
    rw_status status = rw_node_set(audio->world, node, audio->source, &ended);
    if (status == RW_OK)
        status = rw_event_emit_to(audio->engine, node, "audio_finished", NULL);
    if (status != RW_OK)
        rw_report(rw_engine_diagnostics(audio->engine), RW_ERROR, (rw_location){0},
                  "node '%s': the end of its sound is lost: %s", rw_node_name(audio->world, node),
                  rw_status_text(status));
}

/* A clip that cannot be loaded is a silence of no length. A loop of it waits for a mended file. */
static void advance(rw_audio *audio, rw_voice *voice, double seconds) {
    double length = rw_clip_seconds(rw_clip_get(audio->engine, voice->settings.clip));
    voice->seconds += seconds * voice->settings.pitch;
    voice->fade -= seconds * voice->fade_speed;
    if (voice->fade <= slack) {
        voice->stage = RW_VOICE_GONE;
    } else if (voice->settings.looped) {
        voice->seconds = length > 0 ? fmod(voice->seconds, length) : 0;
    } else if (voice->seconds >= length - slack) {
        voice->stage = RW_VOICE_OVER;
        voice->seconds = 0;
        tell_of_end(audio, voice->node);
    }
}

void rw_voices_advance(rw_audio *audio, double seconds) {
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        rw_voice *voice = &audio->voices.items[i];
        if (voice->stage == RW_VOICE_PLAYING && voice->has_begun && !voice->is_held)
            advance(audio, voice, seconds);
        else if (voice->stage == RW_VOICE_OVER && (voice->seconds += seconds) > seconds_to_finish)
            voice->stage = RW_VOICE_GONE;
    }
}

/* C may overwrite a whole component, and with it the number of its voice. */
static bool is_disowned(const rw_audio *audio, const rw_voice *voice) {
    const rw_audio_source *source = rw_node_get(audio->world, voice->node, audio->source);
    return !rw_node_is_null(voice->node) && (!source || source->voice != voice->id);
}

void rw_voices_settle(rw_audio *audio) {
    bool is_paused = rw_engine_time(audio->engine)->paused;
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        rw_voice *voice = &audio->voices.items[i];
        if (voice->stage != RW_VOICE_PLAYING)
            continue;
        if (is_left_behind(audio, voice) || is_disowned(audio, voice))
            voice->stage = RW_VOICE_GONE;
        voice->scene = rw_engine_scenes_left(audio->engine);
        voice->has_begun = true;
        voice->is_held =
            is_paused && !voice->when_paused && !rw_node_when_paused(audio->world, voice->node);
    }
}
