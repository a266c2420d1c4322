/* What comes out of the device. */
#include "audio/booth.h"
#include "core/base/maths.h"
#include "modules/audio/audio.h"

#include <stdio.h>

static booth room;

static void open_room(void) {
    booth_open(&room);
}

static void close_room(void) {
    booth_close(&room);
}

TestSuite(audio, .init = open_room, .fini = close_room);

static void write_nodes(const char *nodes) {
    char text[1024];
    snprintf(text, sizeof text, "script = 'main.lua'; nodes = [%s]", nodes);
    sample_write_text("scenes/main.toml", text);
}

/* `steps` is the body of a table of functions, each keyed by its frame. */
static void write_steps(const char *steps) {
    char text[2048];
    snprintf(text, sizeof text,
             "local sound local steps = {%s} function on_update() if steps[time.frame] then "
             "steps[time.frame]() end end",
             steps);
    stage_write(&room.game, "main.lua", text);
}

#define AT(frame, code) "[" #frame "] = function() " code " end,"

static double looped_ramp(int index) {
    return ramp_at(index % (RATE / 2));
}

static double silence(int index) {
    (void)index;
    return 0;
}

Test(audio, a_flat_sound_is_its_samples_in_both_ears_and_then_silence) {
    write_nodes("{audio_source = {clip = 'ramp.wav', volume = 0.5}}");
    booth_listen(&room, 40);
    expect_heard(&room, LEFT, 0, RATE / 2, ramp_at, 0, 0.5, 1e-6);
    expect_heard(&room, RIGHT, 0, RATE / 2, ramp_at, 0, 0.5, 1e-6);
    expect_heard(&room, LEFT, RATE / 2 + LAG, room.count, silence, 0, 0, 0);
}

Test(audio, a_loop_has_no_gap) {
    write_nodes("{audio_source = {clip = 'ramp.wav', looped = true}}");
    booth_listen(&room, 150);
    expect_heard(&room, LEFT, 0, room.count, looped_ramp, 0, 1, 1e-6);
}

static double doubled_ramp(int index) {
    return ramp_at(2 * index);
}

Test(audio, twice_the_pitch_takes_half_the_time) {
    write_steps(AT(1, "audio.play('ramp.wav', nil, {pitch = 2})"));
    booth_listen(&room, 20);
    expect_heard(&room, LEFT, 8, RATE / 4 - 8, doubled_ramp, 0, 1, 1e-3);
    expect_heard(&room, LEFT, RATE / 4 + 8, room.count, silence, 0, 0, 0);
}

Test(audio, stereo_keeps_its_sides) {
    int16_t pairs[2 * 2000];
    for (size_t i = 0; i < RW_COUNT(pairs); i++)
        pairs[i] = i % 2 ? -8192 : 16384;
    write_wav("sides.wav", (wav_format){1, 2, RATE, 16}, pairs, sizeof pairs);
    write_nodes("{audio_source = 'sides.wav'}");
    booth_listen(&room, 1);
    expect_level(&room, 1, 0.5, -0.25);
}

static double low_sine(int index) {
    return sin(2 * RW_PI * 101 * index / 12000) / 2;
}

Test(audio, a_long_ogg_is_streamed_round_its_loop) {
    FILE *file = fopen(SOURCE_FOLDER "/tests/audio/long.ogg", "rb");
    char bytes[32768];
    cr_assert_not_null(file);
    sample_write("long.ogg", bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
    write_nodes("{audio_source = {clip = 'long.ogg', looped = true}}");
    room.rate = 12000;
    booth_listen(&room, 12 * 60);
    expect_heard(&room, LEFT, 1000, 6000, low_sine, 0, 1, 0.06);
    for (int start = 1000; start + 1200 <= room.count; start += 1200) {
        double power = 0;
        for (int i = start; i < start + 1200; i++)
            power += room.heard[i][RIGHT] * room.heard[i][RIGHT] / 1200;
        cr_expect_float_eq(power, 0.125, 0.01, "from sample %d", start);
    }
}

Test(audio, buses_multiply_with_the_master) {
    write_nodes("{audio_source = {clip = 'level.wav', bus = 'music', looped = true}}");
    write_steps(AT(2, "audio.set_volume('music', 0.5)") AT(3, "audio.set_volume('master', 0.5)")
                    AT(4, "audio.play('level.wav', nil, {volume = 0.25})")
                        AT(5, "audio.set_volume('music', 0) assert(audio.volume('music') == 0)"));
    booth_listen(&room, 5);
    const double levels[] = {0.5, 0.25, 0.125, 0.125 + 0.0625, 0.0625};
    for (int i = 0; i < 5; i++)
        expect_level(&room, i + 1, levels[i], levels[i]);
}

Test(audio, a_handle_changes_fades_and_stops_its_sound) {
    write_steps(AT(1, "sound = audio.play('level.wav', nil, {looped = true})")
                    AT(2, "sound:set_volume(1.5)") AT(3, "sound:stop(0.1)")
                        AT(12, "sound = audio.play('level.wav')") AT(13, "sound:stop()"));
    booth_listen(&room, 13);
    expect_level(&room, 2, 0.75, 0.75);
    expect_level(&room, 6, 0.375, 0.375);
    expect_level(&room, 9, 0, 0);
    expect_level(&room, 12, 0.5, 0.5);
    expect_level(&room, 13, 0, 0);
}

Test(audio, a_pause_holds_a_sound_where_it_is) {
    write_nodes("{audio_source = 'ramp.wav'}, {when_paused = true, script = 'pause.lua'}");
    stage_write(&room.game, "pause.lua",
                "function on_update() scene.paused = time.frame >= 6 and time.frame < 45 end");
    booth_listen(&room, 75);
    expect_heard(&room, LEFT, 5 * PER_FRAME, 45 * PER_FRAME, silence, 0, 0, 0);
    expect_heard(&room, LEFT, 45 * PER_FRAME + 128, 70 * PER_FRAME, ramp_at, 40 * PER_FRAME, 1,
                 1e-6);
}

Test(audio, a_pause_spares_what_is_meant_for_it) {
    write_nodes("{when_paused = true, audio_source = {clip = 'level.wav', volume = 0.1}}");
    write_steps(AT(
        1,
        "audio.play('level.wav') audio.play('level.wav', nil, {volume = 0.2, when_paused = true})")
                    AT(2, "scene.paused = true audio.play('level.wav', nil, {volume = 0.4})"));
    booth_listen(&room, 3);
    expect_level(&room, 1, 0.65, 0.65);
    expect_level(&room, 3, 0.35, 0.35);
}

Test(audio, a_sound_that_was_too_quiet_to_play_comes_in_at_its_place) {
    write_steps(AT(1, "sound = audio.play('ramp.wav', nil, {volume = 0})")
                    AT(11, "sound:set_volume(1)"));
    booth_listen(&room, 20);
    expect_heard(&room, LEFT, 10 * PER_FRAME + 128, room.count, ramp_at, 0, 1, 1e-6);
}

Test(audio, the_loudest_sounds_get_the_channels) {
    write_steps(AT(1, "for _ = 1, 200 do audio.play('level.wav', nil, {volume = 0.001}) end")
                    AT(2, "audio.play('level.wav', nil, {volume = 0.5})"));
    booth_listen(&room, 3);
    expect_level(&room, 1, 64 * 0.0005, 64 * 0.0005);
    expect_level(&room, 3, 0.25 + 63 * 0.0005, 0.25 + 63 * 0.0005);
}

Test(audio, a_node_takes_its_sound_with_it) {
    write_nodes("{name = 'A', audio_source = 'level.wav'}, {name = 'B', audio_source = {clip = "
                "'level.wav', volume = 0.5}}");
    write_steps(AT(2, "scene.find('A'):destroy()") AT(3, "scene.find('B').active = false") AT(
        4, "scene.find('B').active = true") AT(5, "scene.find('B'):remove('audio_source')"));
    booth_listen(&room, 5);
    const double levels[] = {0.75, 0.25, 0, 0.25, 0};
    for (int i = 0; i < 5; i++)
        expect_level(&room, i + 1, levels[i], levels[i]);
}

Test(audio, a_scene_switch_keeps_autoloads_and_short_flat_sounds) {
    sample_write_text("project.toml", "autoload = ['Music']");
    stage_write(&room.game, "prefabs/Music.toml",
                "nodes = [{audio_source = {clip = 'level.wav', volume = 0.02}}]");
    stage_write(&room.game, "scenes/next.toml", "nodes = []");
    write_nodes("{audio_source = 'level.wav'}");
    write_steps(
        AT(1, "audio.play('level.wav', nil, {volume = 0.04}) audio.play('level.wav', vec3(0))"
              "audio.play('level.wav', nil, {looped = true})"
              "audio.play('level.wav', nil, {volume = 0.08, looped = true, outlives_scene = true})")
            AT(2, "scene.load('next')"));
    booth_listen(&room, 3);
    expect_level(&room, 3, 0.07, 0.07);
}

Test(audio, a_saved_file_is_heard_in_the_sound_that_plays_it) {
    write_nodes("{audio_source = {clip = 'level.wav', looped = true}}");
    booth_listen(&room, 5);
    write_level("level.wav", -0.25, 1000);
    booth_listen(&room, 20);
    expect_level(&room, 25, -0.25, -0.25);
    stage_write(&room.game, "level.wav", "not a sound");
    booth_listen(&room, 20);
    expect_level(&room, 45, 0, 0);
    expect_one_line(&room.game, "not a WAV");
    write_level("level.wav", 0.125, 1000);
    booth_listen(&room, 20);
    expect_level(&room, 65, 0.125, 0.125);
}

Test(audio, it_plays_on_through_a_stall_unless_the_host_holds_it) {
    write_nodes("{audio_source = {clip = 'level.wav', looped = true}}");
    booth_listen(&room, 1);
    for (int i = 0; i < 200; i++)
        rw_audio_render(room.game.engine, room.heard[0], PER_FRAME);
    expect_level(&room, 1, 0.5, 0.5);
    rw_audio_hold(room.game.engine);
    rw_audio_render(room.game.engine, room.heard[0], PER_FRAME);
    expect_level(&room, 1, 0, 0);
    booth_listen(&room, 1);
    expect_level(&room, 2, 0.5, 0.5);
}

Test(audio, sounds_that_cannot_be_heard_end_none_that_can) {
    write_nodes("{camera = 'perspective'}");
    write_steps(
        AT(1, "audio.play('level.wav', nil, {looped = true, volume = 0.5})"
              "audio.play('level.wav', nil, {volume = 0.25}) audio.set_volume('off', 0)"
              "sound = audio.play('level.wav', nil, {bus = 'off'})")
            AT(2,
               "for i = 1, 3000 do audio.play('level.wav', vec3(500, 0, 0), {looped = true}) end")
                AT(3, "assert(sound:is_playing()) for i = 1, 3000 do audio.play('level.wav', nil, "
                      "{bus = 'off', volume = 9}) end"));
    booth_listen(&room, 4);
    expect_level(&room, 4, 0.375, 0.375);
}

static const float *heard_in(int frame) {
    return room.heard[frame * PER_FRAME - 1];
}

#define PLACED                                                                                     \
    "{name = 'S', audio_source = {clip = 'level.wav', looped = true, spatial = true, "             \
    "min_distance = 2, max_distance = 20}}"
#define MOVE(frame, place) AT(frame, "scene.find('S').pos = vec3(" place ")")

/* The camera at x = 100 looks along +X, so its right is +Z. */
Test(audio, a_placed_sound_has_a_side_and_fades_with_distance) {
    write_nodes(
        PLACED
        ", {position = [100, 0, 0], rotation_degrees = [0, -90, 0], camera = 'perspective'}");
    write_steps(MOVE(1, "101, 0, 0") MOVE(2, "102, 0, 0") MOVE(3, "105, 0, 0") MOVE(4, "121, 0, 0")
                    MOVE(5, "100, 0, 2") MOVE(6, "100, 0, -2"));
    booth_listen(&room, 6);
    double full = heard_in(1)[LEFT];
    double at_five = full * (2.0 / 5 - 2.0 / 20) / (1 - 2.0 / 20);
    cr_expect(full > 0.25 && full <= 0.5, "%f", full);
    expect_level(&room, 2, full, full);
    expect_level(&room, 3, at_five, at_five);
    expect_level(&room, 4, 0, 0);
    cr_expect(heard_in(5)[RIGHT] > full && fabsf(heard_in(5)[LEFT]) < 0.2 * full);
    expect_level(&room, 6, heard_in(5)[RIGHT], heard_in(5)[LEFT]);
}

Test(audio, a_flat_game_has_no_depth_and_a_listener_stands_in_for_the_camera) {
    write_nodes(PLACED
                ", {position = [0, 0, 500], camera = 'orthographic'},"
                "{name = 'Ears', active = false, position = [50, 0, 0], audio_listener = true}");
    write_steps(MOVE(2, "2, 0, 0") MOVE(3, "50, 0, 0") AT(4, "scene.find('Ears').active = true"));
    booth_listen(&room, 4);
    double full = heard_in(1)[LEFT];
    cr_expect_gt(full, 0.25);
    cr_expect(heard_in(2)[RIGHT] > heard_in(2)[LEFT] && heard_in(2)[LEFT] > 0.7 * full);
    expect_level(&room, 3, 0, 0);
    expect_level(&room, 4, full, full);
}
