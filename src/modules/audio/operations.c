/* The `audio` functions, and the methods of a Sound. */
#include "rowan/extend/operations.h"
#include "core/base/spelling.h"
#include "modules/audio/state.h"
#include "rowan/extend/engine.h"

/* The options of audio.play. */
typedef struct request {
    rw_sound_def def;
    bool outlives_scene;
} request;

typedef struct option {
    const char *name;
    rw_value_kind kind;
    size_t offset;
} option;

static const option options[] = {
    {"volume", RW_VALUE_FLOAT, offsetof(request, def.volume)},
    {"pitch", RW_VALUE_FLOAT, offsetof(request, def.pitch)},
    {"min_distance", RW_VALUE_FLOAT, offsetof(request, def.min_distance)},
    {"max_distance", RW_VALUE_FLOAT, offsetof(request, def.max_distance)},
    {"bus", RW_VALUE_STRING, offsetof(request, def.bus)},
    {"looped", RW_VALUE_BOOL, offsetof(request, def.looped)},
    {"when_paused", RW_VALUE_BOOL, offsetof(request, def.when_paused)},
    {"outlives_scene", RW_VALUE_BOOL, offsetof(request, outlives_scene)},
};

static rw_status read_option(rw_call *call, const option *known, const rw_value *given,
                             request *asked) {
    void *field = (char *)asked + known->offset;
    if (known->kind == RW_VALUE_FLOAT && rw_value_number(given, field))
        return RW_OK;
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
    const rw_value *table = rw_call_value(call, 2);
    *asked = (request){.def = rw_default_sound(call->arguments[0].text)};
    asked->def.when_paused = rw_engine_is_paused(call->engine);
    asked->def.spatial = rw_call_has(call, 1);
    if (asked->def.spatial)
        asked->def.position = call->arguments[1].vec3;
    if (table && table->kind != RW_VALUE_TABLE)
        return rw_call_fail(call, "'options' must be a table, not %s", rw_value_kind_text(table));
    rw_status status = RW_OK;
    for (const rw_value *given = rw_value_first(table); given && status == RW_OK;
         given = given->next)
        status = read_member(call, given, asked);
    if (rw_value_get_loosely(table, "outlives_scene"))
        asked->def.lifetime =
            asked->outlives_scene ? RW_SOUND_OUTLIVES_SCENE : RW_SOUND_ENDS_WITH_SCENE;
    return status;
}

static rw_status play(rw_call *call) {
    request asked;
    rw_status status = read_request(call, &asked);
    if (status != RW_OK)
        return status;
    rw_call_listener listener;
    rw_sound sound = {0};
    rw_call_listen(call, &listener);
    status = rw_call_stop_listening(&listener, rw_audio_play(call->engine, &asked.def, &sound));
    call->result.number = (double)sound.id;
    return status;
}

RW_GLUE(set_bus_volume,
        rw_audio_set_volume(call->engine, call->arguments[0].text, call->arguments[1].number))
RW_GLUE_GIVING(give_bus_volume, number, rw_audio_volume(call->engine, call->arguments[0].text))

static rw_sound sound_of(const rw_call *call) {
    return (rw_sound){(uint64_t)call->arguments[0].number};
}

static rw_status stop(rw_call *call) {
    rw_sound_stop(call->engine, sound_of(call), rw_call_number(call, 1, 0));
    return RW_OK;
}

RW_GLUE_GIVING(is_playing, boolean, rw_sound_is_playing(call->engine, sound_of(call)))
RW_GLUE(set_volume, rw_sound_set_volume(call->engine, sound_of(call), call->arguments[1].number))
RW_GLUE(set_pitch, rw_sound_set_pitch(call->engine, sound_of(call), call->arguments[1].number))

static const rw_operation operations[] = {
    {"audio.play(clip: string, at: vec3|Node?, options: table?) -> Sound", play,
     .c = "rw_audio_play",
     .doc = "Plays a sound file: from a place in the world, or flat if `at` is nil. The "
            "options are `volume`, `pitch`, `looped`, `bus`, `min_distance` and `max_distance`, as "
            "of an `audio_source`, and `when_paused` and `outlives_scene`."},
    {"audio.set_volume(bus: string, level: number)", set_bus_volume, .c = "rw_audio_set_volume",
     .doc = "Scales every sound on a bus, now and later. `master` scales all of them."},
    {"audio.volume(bus: string) -> number", give_bus_volume, .c = "rw_audio_volume",
     .doc = "The level of a bus: 1 until it is set."},
    {"Sound:stop(seconds: number?)", stop, .c = "rw_sound_stop",
     .doc = "Ends the sound, at once or by fading it out. It may have ended already."},
    {"Sound:is_playing() -> boolean", is_playing, .c = "rw_sound_is_playing",
     .doc = "True until it ends or is stopped, also while a pause holds it."},
    {"Sound:set_volume(volume: number)", set_volume, .c = "rw_sound_set_volume",
     .doc = "Changes its volume."},
    {"Sound:set_pitch(pitch: number)", set_pitch, .c = "rw_sound_set_pitch",
     .doc = "Changes its pitch, and so its speed."},
};

rw_status rw_audio_add_operations(rw_audio *audio) {
    return rw_api_add(audio->engine, "Sound", operations, RW_COUNT(operations), NULL);
}
