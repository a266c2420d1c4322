/* The components, and the plugin's place in the frame. */
#include "modules/audio/audio.h"

#include "modules/audio/state.h"
#include "rowan/extend/engine.h"
#include "rowan/extend/formats.h"
#include "rowan/extend/schema.h"
#include "rowan/node.h"

#include <string.h>

const rw_audio_source rw_default_audio_source = {.bus = "master",
                                                 .volume = 1,
                                                 .pitch = 1,
                                                 .min_distance = 5,
                                                 .max_distance = 100,
                                                 .auto_play = true};

static const rw_property source_properties[] = {
    {RW_FIELD(rw_audio_source, clip, RW_TYPE_ASSET), .flags = RW_PROPERTY_SHORTHAND,
     .doc = "A WAV, Ogg Vorbis, MP3 or FLAC file. A new one plays from its start."},
    {RW_FIELD(rw_audio_source, volume, RW_TYPE_FLOAT), RW_RANGE(0, RW_LOUDEST),
     .doc = "Scales the samples."},
    {RW_FIELD(rw_audio_source, pitch, RW_TYPE_FLOAT), RW_RANGE(RW_LOWEST_PITCH, RW_HIGHEST_PITCH),
     .doc = "2 is an octave higher, and twice as fast."},
    {RW_FIELD(rw_audio_source, looped, RW_TYPE_BOOL), .alias = "loop",
     .doc = "Whether it starts again, with no gap."},
    {RW_FIELD(rw_audio_source, spatial, RW_TYPE_BOOL),
     .doc = "Whether it is heard from where the node is, in mono. Otherwise it is flat."},
    {RW_FIELD(rw_audio_source, auto_play, RW_TYPE_BOOL),
     .doc = "Starts it whenever the node begins to take part."},
    {RW_FIELD(rw_audio_source, bus, RW_TYPE_STRING), .doc = "Any name, for `audio.set_volume`."},
    {RW_FIELD(rw_audio_source, playing, RW_TYPE_BOOL),
     .doc = "Set it to play from the start, and clear it to stop. At the clip's end it is cleared, "
            "and the node's `on_event` gets `audio_finished`."},
    {RW_FIELD(rw_audio_source, min_distance, RW_TYPE_FLOAT), .flags = RW_PROPERTY_POSITIVE,
     .doc = "A spatial sound has its full volume within this."},
    {RW_FIELD(rw_audio_source, max_distance, RW_TYPE_FLOAT), .flags = RW_PROPERTY_POSITIVE,
     .doc = "A spatial sound has faded to nothing at this."},
};

static rw_voice *voice_of(rw_audio *audio, rw_node node, const rw_audio_source *source) {
    rw_voice *voice = rw_voice_find(audio, source->voice);
    return voice && rw_node_equal(voice->node, node) ? voice : NULL;
}

static bool start(rw_audio *audio, rw_node node, rw_audio_source *source) {
    rw_voice *voice = rw_voice_start(audio, source);
    if (!voice)
        return false;
    voice->node = node;
    source->voice = voice->id;
    return true;
}

/* The clip is loaded even if it does not play yet, so that a fault shows early. */
static void on_change(rw_world *world, rw_node node, void *data, void *user) {
    rw_audio *audio = user;
    rw_audio_source *source = data;
    if (!rw_assets_are_wanted(rw_engine_assets(audio->engine)) ||
        !rw_node_takes_part(world, node) || !rw_node_enabled(world, node, audio->source))
        return;
    const char *clip = source->clip ? source->clip : "";
    rw_clip_get(audio->engine, clip);
    rw_voice *voice = voice_of(audio, node, source);
    if (voice && (!source->playing || strcmp(voice->settings.clip, clip) != 0)) {
        voice->stage = RW_VOICE_GONE;
        voice = NULL;
    }
    if (source->playing && *clip &&
        !(voice ? rw_voice_adjust(audio, voice, source) : start(audio, node, source)))
        rw_report(rw_engine_diagnostics(audio->engine), RW_ERROR, (rw_location){0},
                  "node '%s': out of memory for its sound", rw_node_name(world, node));
}

static void on_activate(rw_world *world, rw_node node, void *data, void *user) {
    const rw_audio *audio = user;
    rw_audio_source *source = data;
    source->playing |= source->auto_play && rw_assets_are_wanted(rw_engine_assets(audio->engine));
    on_change(world, node, data, user);
}

static void on_deactivate(rw_world *world, rw_node node, void *data, void *user) {
    (void)world;
    rw_audio_source *source = data;
    rw_voice *voice = voice_of(user, node, source);
    if (voice) {
        voice->stage = RW_VOICE_GONE;
        source->playing = false;
    }
}

/* Sound keeps to real time, whatever `time.scale` is. */
static void advance(rw_engine *engine, double seconds, void *audio) {
    (void)seconds;
    rw_voices_advance(audio, rw_engine_time(engine)->real_dt);
}

/* While there is no output the channels stand empty, so each sound comes back where the game has
 * it. */
static void mix(rw_engine *engine, double seconds, void *user) {
    (void)seconds;
    rw_audio *audio = user;
    rw_voices_settle(audio);
    rw_audio_limit_voices(audio);
    rw_voices_sweep(audio);
    if (audio->device && !rw_sound_output_update(audio->device, rw_engine_time(engine)->real_dt))
        rw_mixer_play(audio->mixer, NULL, 0);
    else if (audio->mixer)
        rw_audio_mix(audio);
}

static void check_clip(rw_engine *engine, const char *named) {
    rw_clip_get(engine, named);
}

static rw_status register_components(rw_audio *audio) {
    static const rw_component_def listener = {
        .key = "audio_listener",
        .doc = "Spatial sounds are heard from this node, and not from the camera. Left and right "
               "are still the camera's.",
    };
    const rw_component_def source = {
        .key = "audio_source",
        .doc = "A sound that belongs to the node, and ends with it.",
        RW_STRUCT(rw_audio_source, source_properties),
        .defaults = &rw_default_audio_source,
        .activate = on_activate,
        .change = on_change,
        .deactivate = on_deactivate,
        .user = audio,
    };
    rw_status status =
        rw_engine_register_builtin(audio->engine, RW_BUILTIN_AUDIO_SOURCE, &source, &audio->source);
    if (status == RW_OK)
        status = rw_engine_register_builtin(audio->engine, RW_BUILTIN_AUDIO_LISTENER, &listener,
                                            &audio->listener);
    if (status == RW_OK)
        status = rw_query_create(audio->world, &(rw_term){.component = audio->listener}, 1,
                                 &audio->listeners);
    return status;
}

static rw_status setup(rw_engine *engine, void *state) {
    static const char *const properties[] = {"audio_source.clip", NULL};
    static const char *const extensions[] = {".wav", ".ogg", ".mp3", ".flac", NULL};
    static const rw_format format = {
        .properties = properties, .check = check_clip, .extensions = extensions};
    rw_audio *audio = state;
    *audio = (rw_audio){.engine = engine,
                        .world = rw_engine_world(engine),
                        .allocator = rw_engine_allocator(engine),
                        .names.arena.allocator = rw_engine_allocator(engine)};
    const rw_system_def systems[] = {
        {.name = "audio", .phase = RW_PHASE_INPUT, .run = advance, .user = audio},
        {.name = "audio", .phase = RW_PHASE_DRAW, .run = mix, .user = audio},
    };
    rw_status status = register_components(audio);
    for (size_t i = 0; i < RW_COUNT(systems) && status == RW_OK; i++)
        status = rw_engine_add_system(engine, &systems[i]);
    if (status == RW_OK)
        status = rw_engine_add_format(engine, &format);
    return status == RW_OK ? rw_audio_add_operations(audio) : status;
}

static void close_output(rw_audio *audio) {
    rw_sound_output_destroy(audio->device);
    rw_mixer_close(audio->mixer);
    audio->device = NULL;
    audio->mixer = NULL;
}

static void teardown(rw_engine *engine, void *state) {
    (void)engine;
    rw_audio *audio = state;
    close_output(audio);
    rw_array_free(audio->allocator, &audio->voices);
    rw_array_free(audio->allocator, &audio->buses);
    rw_interner_free(&audio->names);
}

const rw_plugin rw_audio_plugin = {"audio", sizeof(rw_audio), setup, teardown};

bool rw_audio_open_loopback(rw_engine *engine, int rate) {
    rw_audio *audio = rw_engine_plugin_state(engine, &rw_audio_plugin);
    if (!audio || rate <= 0)
        return false;
    close_output(audio);
    audio->mixer = rw_mixer_open(audio->allocator, rate);
    return audio->mixer != NULL;
}

static void render(void *mixer, float *samples, uint32_t frames) {
    rw_mixer_render(mixer, samples, frames);
}

bool rw_audio_open(rw_engine *engine) {
    if (!rw_audio_open_loopback(engine, RW_SOUND_RATE))
        return false;
    rw_audio *audio = rw_engine_plugin_state(engine, &rw_audio_plugin);
    audio->device = rw_sound_output_create(audio->allocator, render, audio->mixer);
    if (!audio->device)
        close_output(audio);
    return audio->device && rw_sound_output_update(audio->device, 0);
}

void rw_audio_hold(rw_engine *engine) {
    const rw_audio *audio = rw_engine_plugin_state(engine, &rw_audio_plugin);
    if (audio && audio->mixer)
        rw_mixer_hold(audio->mixer);
}

void rw_audio_render(rw_engine *engine, float *samples, int frames) {
    const rw_audio *audio = rw_engine_plugin_state(engine, &rw_audio_plugin);
    memset(samples, 0, 2 * (size_t)frames * sizeof *samples);
    if (audio && audio->mixer && !audio->device)
        rw_mixer_render(audio->mixer, samples, (uint32_t)frames);
}
