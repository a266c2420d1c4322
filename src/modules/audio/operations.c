/* The `audio` functions, and the methods of a Sound. */
#include "rowan/extend/operations.h"
#include "core/base/spelling.h"
#include "modules/audio/state.h"
#include "rowan/extend/engine.h"

#include <math.h>
#include <string.h>

/* The options of audio.play. */
typedef struct request {
    rw_audio_source settings;
    bool when_paused, outlives_scene;
} request;

typedef struct option {
    const char *name;
    rw_value_kind kind;
    size_t offset;
    double low, high;
} option;

static const option options[] = {
    {"volume", RW_VALUE_FLOAT, offsetof(request, settings.volume), 0, RW_LOUDEST},
    {"pitch", RW_VALUE_FLOAT, offsetof(request, settings.pitch), RW_LOWEST_PITCH, RW_HIGHEST_PITCH},
    {"min_distance", RW_VALUE_FLOAT, offsetof(request, settings.min_distance), 1e-6, 1e12},
    {"max_distance", RW_VALUE_FLOAT, offsetof(request, settings.max_distance), 1e-6, 1e12},
    {"bus", RW_VALUE_STRING, .offset = offsetof(request, settings.bus)},
    {"looped", RW_VALUE_BOOL, .offset = offsetof(request, settings.looped)},
    {"when_paused", RW_VALUE_BOOL, .offset = offsetof(request, when_paused)},
    {"outlives_scene", RW_VALUE_BOOL, .offset = offsetof(request, outlives_scene)},
};

static rw_status check_range(rw_call *call, const char *name, double number, double low,
                             double high) {
    if (number >= low && number <= high)
        return RW_OK;
    return rw_call_fail(call, "'%s' must be from %g to %g, not %g", name, low, high, number);
}

static rw_status read_option(rw_call *call, const option *known, const rw_value *given,
                             request *asked) {
    void *field = (char *)asked + known->offset;
    if (known->kind == RW_VALUE_FLOAT && rw_value_number(given, field))
        return check_range(call, known->name, *(double *)field, known->low, known->high);
    if (given->kind != known->kind)
        return rw_call_fail(call, "'%s' must be %s, not %s", known->name,
                            rw_value_kind_text(&(rw_value){.kind = (uint8_t)known->kind}),
                            rw_value_kind_text(given));
    if (known->kind == RW_VALUE_BOOL)
        *(bool *)field = given->boolean;
    else
        *(const char **)field = given->text;
    return RW_OK;
}

static rw_status read_member(rw_call *call, const rw_value *given, request *asked) {
    rw_speller speller = {.typed = given->key};
    for (const option *known = options; known < options + RW_COUNT(options); known++) {
        if (rw_same_name(known->name, given->key))
            return read_option(call, known, given, asked);
        rw_speller_offer(&speller, known->name);
    }
    return rw_call_fail(call, "there is no option '%s'%s", given->key, rw_speller_hint(&speller));
}

static rw_status read_request(rw_call *call, request *asked) {
    const rw_value *table = rw_call_has(call, 2) ? call->arguments[2].value : NULL;
    *asked =
        (request){rw_default_audio_source, .when_paused = rw_engine_time(call->engine)->paused};
    asked->settings.clip = call->arguments[0].text;
    asked->settings.spatial = rw_call_has(call, 1);
    if (!*asked->settings.clip)
        return rw_call_fail(call, "'clip' is empty");
    if (table && table->kind != RW_VALUE_TABLE)
        return rw_call_fail(call, "'options' must be a table, not %s", rw_value_kind_text(table));
    rw_status status = RW_OK;
    for (const rw_value *given = table ? table->first : NULL; given && status == RW_OK;
         given = given->next)
        status = read_member(call, given, asked);
    if (!rw_value_get_loosely(table, "outlives_scene"))
        asked->outlives_scene = !asked->settings.spatial && !asked->settings.looped;
    return status;
}

/* A fault in the file is reported at the script's line, and the script goes on. */
static rw_status load_clip(rw_call *call, const char *path) {
    rw_call_listener listener;
    rw_call_listen(call, &listener);
    rw_clip_get(call->engine, path);
    return rw_call_stop_listening(&listener, RW_OK);
}

static rw_status play(rw_call *call) {
    request asked;
    rw_status status = read_request(call, &asked);
    if (status != RW_OK)
        return status;
    rw_audio *audio = call->user;
    if (++audio->loose_starts == RW_MOST_LOOSE_VOICES)
        rw_audio_limit_voices(audio);
    rw_voice *voice = rw_voice_start(audio, &asked.settings);
    if (!voice)
        return RW_NO_MEMORY;
    voice->position = asked.settings.spatial ? call->arguments[1].vec3 : (rw_vec3){0, 0, 0};
    voice->when_paused = asked.when_paused;
    voice->outlives_scene = asked.outlives_scene;
    call->result.number = (double)voice->id;
    return load_clip(call, asked.settings.clip);
}

static rw_status set_bus_volume(rw_call *call) {
    double level = call->arguments[1].number;
    rw_status status = check_range(call, "level", level, 0, RW_LOUDEST);
    if (status == RW_OK)
        status = rw_bus_set_volume(call->user, call->arguments[0].text, level);
    return status == RW_LIMIT ? rw_call_fail(call, "there are too many buses") : status;
}

static rw_status give_bus_volume(rw_call *call) {
    call->result.number = rw_bus_volume(call->user, call->arguments[0].text);
    return RW_OK;
}

/* NULL once the sound has ended, which no method takes for an error. */
static rw_voice *voice_of(const rw_call *call) {
    return rw_voice_find(call->user, (uint64_t)call->arguments[0].number);
}

static rw_status stop(rw_call *call) {
    rw_voice *voice = voice_of(call);
    double seconds = rw_call_has(call, 1) ? call->arguments[1].number : 0;
    if (voice && seconds > 1e-6)
        voice->fade_speed = fmax(voice->fade_speed, voice->fade / seconds);
    else if (voice)
        voice->stage = RW_VOICE_GONE;
    return RW_OK;
}

static rw_status is_playing(rw_call *call) {
    call->result.boolean = voice_of(call) != NULL;
    return RW_OK;
}

static rw_status set_volume(rw_call *call) {
    rw_voice *voice = voice_of(call);
    rw_status status = check_range(call, "volume", call->arguments[1].number, 0, RW_LOUDEST);
    if (voice && status == RW_OK)
        voice->settings.volume = call->arguments[1].number;
    return status;
}

static rw_status set_pitch(rw_call *call) {
    rw_voice *voice = voice_of(call);
    double pitch = call->arguments[1].number;
    rw_status status = check_range(call, "pitch", pitch, RW_LOWEST_PITCH, RW_HIGHEST_PITCH);
    if (voice && status == RW_OK)
        voice->settings.pitch = pitch;
    return status;
}

static const rw_operation operations[] = {
    {"audio.play(clip: string, at: vec3|Node?, options: table?) -> Sound", play,
     .doc = "Plays a sound file: from a place in the world, or flat if `at` is nil. The "
            "options are `volume`, `pitch`, `looped`, `bus`, `min_distance` and `max_distance`, as "
            "of an `audio_source`, and `when_paused` and `outlives_scene`."},
    {"audio.set_volume(bus: string, level: number)", set_bus_volume,
     .doc = "Scales every sound on a bus, now and later. `master` scales all of them."},
    {"audio.volume(bus: string) -> number", give_bus_volume,
     .doc = "The level of a bus: 1 until it is set."},
    {"Sound:stop(seconds: number?)", stop,
     .doc = "Ends the sound, at once or by fading it out. It may have ended already."},
    {"Sound:is_playing() -> boolean", is_playing,
     .doc = "True until it ends or is stopped, also while a pause holds it."},
    {"Sound:set_volume(volume: number)", set_volume, .doc = "Changes its volume."},
    {"Sound:set_pitch(pitch: number)", set_pitch, .doc = "Changes its pitch, and so its speed."},
};

rw_status rw_audio_add_operations(rw_audio *audio) {
    return rw_engine_add_operations(audio->engine, "Sound", operations, RW_COUNT(operations),
                                    audio);
}
