/* Sounds that belong to no node, and buses. */
#include "core/base/maths.h"
#include "modules/audio/audio.h"
#include "modules/audio/state.h"
#include "rowan/extend/engine.h"

rw_sound_def rw_default_sound(const char *clip) {
    const rw_audio_source *usual = &rw_default_audio_source;
    return (rw_sound_def){clip,
                          usual->bus,
                          usual->volume,
                          usual->pitch,
                          .min_distance = usual->min_distance,
                          .max_distance = usual->max_distance};
}

static bool is_within(rw_engine *engine, const char *name, double number, double low, double high) {
    if (number >= low && number <= high)
        return true;
    rw_engine_fail(engine, RW_INVALID, "'%s' must be from %g to %g, not %g", name, low, high,
                   number);
    return false;
}

static bool is_playable(rw_engine *engine, const rw_sound_def *def) {
    if (!def->clip || !*def->clip || !def->bus || !rw_vec3_is_finite(def->position)) {
        rw_engine_fail(engine, RW_INVALID, "%s",
                       def->clip && *def->clip
                           ? "it needs a bus and a finite position; start from rw_default_sound"
                           : "'clip' is empty");
        return false;
    }
    return is_within(engine, "volume", def->volume, 0, RW_LOUDEST) &&
           is_within(engine, "pitch", def->pitch, RW_LOWEST_PITCH, RW_HIGHEST_PITCH) &&
           is_within(engine, "min_distance", def->min_distance, 1e-6, 1e12) &&
           is_within(engine, "max_distance", def->max_distance, 1e-6, 1e12);
}

rw_status rw_audio_play(rw_engine *engine, const rw_sound_def *def, rw_sound *sound) {
    rw_audio *audio = rw_engine_module(engine, &rw_audio_plugin);
    if (!audio || !is_playable(engine, def))
        return RW_INVALID;
    if (++audio->loose_starts == RW_MOST_LOOSE_VOICES)
        rw_audio_limit_voices(audio);
    rw_voice *voice =
        rw_voice_start(audio, &(rw_audio_source){def->clip, def->bus, def->volume, def->pitch,
                                                 def->min_distance, def->max_distance,
                                                 .looped = def->looped, .spatial = def->spatial});
    if (!voice)
        return RW_NO_MEMORY;
    voice->position = def->spatial ? def->position : (rw_vec3){0, 0, 0};
    voice->when_paused = def->when_paused;
    voice->outlives_scene = def->lifetime == RW_SOUND_USUAL
                                ? !def->spatial && !def->looped
                                : def->lifetime == RW_SOUND_OUTLIVES_SCENE;
    if (sound)
        sound->id = voice->id;
    rw_clip_get(engine, def->clip);
    return RW_OK;
}

static rw_voice *voice_of(rw_engine *engine, rw_sound sound) {
    rw_audio *audio = rw_engine_plugin_state(engine, &rw_audio_plugin);
    return audio ? rw_voice_find(audio, sound.id) : NULL;
}

void rw_sound_stop(rw_engine *engine, rw_sound sound, double seconds) {
    rw_voice *voice = voice_of(engine, sound);
    if (voice && seconds > 1e-6)
        voice->fade_speed = fmax(voice->fade_speed, voice->fade / seconds);
    else if (voice)
        voice->stage = RW_VOICE_GONE;
}

bool rw_sound_is_playing(rw_engine *engine, rw_sound sound) {
    return voice_of(engine, sound) != NULL;
}

rw_status rw_sound_set_volume(rw_engine *engine, rw_sound sound, double volume) {
    rw_voice *voice = voice_of(engine, sound);
    if (!is_within(engine, "volume", volume, 0, RW_LOUDEST))
        return RW_INVALID;
    if (voice)
        voice->settings.volume = volume;
    return RW_OK;
}

rw_status rw_sound_set_pitch(rw_engine *engine, rw_sound sound, double pitch) {
    rw_voice *voice = voice_of(engine, sound);
    if (!is_within(engine, "pitch", pitch, RW_LOWEST_PITCH, RW_HIGHEST_PITCH))
        return RW_INVALID;
    if (voice)
        voice->settings.pitch = pitch;
    return RW_OK;
}

rw_status rw_audio_set_volume(rw_engine *engine, const char *bus, double level) {
    rw_audio *audio = rw_engine_module(engine, &rw_audio_plugin);
    if (!audio || !is_within(engine, "level", level, 0, RW_LOUDEST))
        return RW_INVALID;
    rw_status status = rw_bus_set_volume(audio, bus, level);
    return status == RW_LIMIT ? rw_engine_fail(engine, status, "there are too many buses") : status;
}

double rw_audio_volume(rw_engine *engine, const char *bus) {
    const rw_audio *audio = rw_engine_plugin_state(engine, &rw_audio_plugin);
    return audio ? rw_bus_volume(audio, bus) : 1;
}
