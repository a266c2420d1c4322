/* Sound files. `short.ogg` is half a second of sines at half strength, of 440 Hz on the left and
 * 660 Hz on the right. `long.ogg` is 11 seconds of one of 101 Hz, at 8,000 frames a second.
 * `short.flac` and `short.mp3` are half a second of one of 440 Hz, at that rate. */
#include "audio/booth.h"
#include "core/base/files.h"
#include "core/base/maths.h"
#include "modules/audio/clip.h"
#include "support/doubles.h"

#include <stdio.h>

static booth room;

static void open_room(void) {
    booth_open(&room);
    stage_play(&room.game, 0);
}

static void close_room(void) {
    booth_close(&room);
}

TestSuite(audio_files, .init = open_room, .fini = close_room);

static size_t read_fixture(const char *name, char **bytes) {
    rw_files files = rw_default_files();
    size_t size;
    cr_assert_eq(rw_file_read(&files, &room.game.allocator, name, bytes, &size), RW_OK);
    return size;
}

static const rw_audio_clip *load_fixture(const char *name) {
    char *bytes;
    size_t size = read_fixture(name, &bytes);
    const char *copy = strrchr(name, '/') + 1;
    sample_write(copy, bytes, size);
    free(bytes);
    const rw_audio_clip *clip = rw_clip_get(room.game.engine, copy);
    cr_assert_not_null(clip);
    return clip;
}

Test(audio_files, every_kind_of_wav_gives_the_same_samples) {
    static const unsigned char of_8[] = {0xC0, 0x60};
    static const unsigned char of_16[] = {0, 0x40, 0, 0xE0};
    static const unsigned char of_24[] = {9, 0, 0x40, 9, 0, 0xE0};
    static const unsigned char of_32[] = {9, 9, 0, 0x40, 9, 9, 0, 0xE0};
    static const float floats[] = {0.5f, -0.25f};
    static const double doubles[] = {0.5, -0.25};
    const struct {
        int encoding, bits;
        const void *samples;
    } kinds[] = {{1, 8, of_8},   {1, 16, of_16},  {1, 24, of_24},
                 {1, 32, of_32}, {3, 32, floats}, {3, 64, doubles}};
    for (size_t i = 0; i < RW_COUNT(kinds); i++) {
        char name[16];
        snprintf(name, sizeof name, "%zu.wav", i);
        write_wav(name, (wav_format){kinds[i].encoding, 2, 22050, kinds[i].bits}, kinds[i].samples,
                  (size_t)kinds[i].bits / 4);
        const rw_audio_clip *clip = rw_clip_get(room.game.engine, name);
        cr_assert(clip && clip->frames == 1 && clip->rate == 22050 && clip->channels == 2);
        cr_expect(abs(clip->samples[0] - 16384) <= 1 && abs(clip->samples[1] + 8192) <= 1,
                  "kind %zu", i);
    }
}

Test(audio_files, floats_past_full_strength_are_clipped) {
    const float samples[] = {3, -INFINITY};
    write_wav("loud.wav", (wav_format){3, 1, RATE, 32}, samples, sizeof samples);
    const rw_audio_clip *clip = rw_clip_get(room.game.engine, "loud.wav");
    cr_expect(clip->samples[0] == 32767 && clip->samples[1] <= -32767);
}

Test(audio_files, a_wav_that_cannot_be_played_says_why) {
    const struct {
        wav_format format;
        size_t size;
        const char *words;
    } cases[] = {{{1, 0, RATE, 16}, 12, "its header is damaged"},
                 {{1, 1, 500, 16}, 12, "its rate of 500 Hz"},
                 {{1, 1, RATE, 0}, 12, "its header is damaged"},
                 {{1, 1, RATE, 16}, 0, "it has no samples"}};
    for (size_t i = 0; i < RW_COUNT(cases); i++) {
        char name[16];
        snprintf(name, sizeof name, "%zu.wav", i);
        write_wav(name, cases[i].format, "twelve bytes", cases[i].size);
        cr_expect_null(rw_clip_get(room.game.engine, name));
        expect_one_line(&room.game, cases[i].words);
    }
}

static void expect_refused(const char *bytes, size_t size, int serial, const char *words) {
    char name[32];
    snprintf(name, sizeof name, "%d.snd", serial);
    FILE *file = fopen(name, "wb");
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    cr_expect_null(rw_clip_get(room.game.engine, name), "%s", name);
    expect_one_line(&room.game, words);
}

Test(audio_files, a_file_that_is_cut_short_is_refused) {
    const char *const names[] = {"ramp.wav", SOURCE_FOLDER "/tests/audio/short.ogg"};
    int serial = 0;
    for (size_t i = 0; i < RW_COUNT(names); i++) {
        char *bytes;
        size_t size = read_fixture(names[i], &bytes);
        for (size_t kept = 0; kept < size; kept += kept < 64 ? 1 : size / 40)
            expect_refused(bytes, kept, serial++,
                           kept < 64 ? "cannot load the sound" : "it is cut short");
        expect_refused(bytes, size - 1, serial++, "it is cut short");
        free(bytes);
    }
}

Test(audio_files, an_ogg_with_any_byte_changed_is_refused) {
    char *bytes;
    size_t size = read_fixture(SOURCE_FOLDER "/tests/audio/short.ogg", &bytes);
    uint64_t seed = 7;
    for (int round = 0; round < 100; round++) {
        char *byte = bytes + test_random(&seed, (uint32_t)size);
        char kept = *byte;
        *byte = (char)(*byte ^ (1 + test_random(&seed, 255)));
        expect_refused(bytes, size, round, "cannot load the sound");
        *byte = kept;
    }
    free(bytes);
}

static double worst_miss(const int16_t *samples, size_t stride, uint32_t first, uint32_t count,
                         double turns) {
    double worst = 0;
    for (size_t i = 0; i < count; i++)
        worst = fmax(worst, fabs(samples[stride * i] / 32768.0 -
                                 sin(2 * RW_PI * turns * (double)(first + i)) / 2));
    return worst;
}

Test(audio_files, a_short_ogg_is_decoded_whole) {
    const rw_audio_clip *clip = load_fixture(SOURCE_FOLDER "/tests/audio/short.ogg");
    cr_assert(clip->frames == RATE / 2 && clip->rate == RATE && clip->channels == 2 && !clip->file);
    cr_expect_lt(worst_miss(clip->samples + 4000, 2, 2000, 20000, 440.0 / RATE), 0.03);
    cr_expect_lt(worst_miss(clip->samples + 4001, 2, 2000, 20000, 660.0 / RATE), 0.03);
}

Test(audio_files, a_long_ogg_is_read_from_any_place) {
    const rw_audio_clip *clip = load_fixture(SOURCE_FOLDER "/tests/audio/long.ogg");
    cr_assert(clip->frames == 88000 && clip->channels == 1 && !clip->samples);
    rw_clip_reader reader;
    int16_t samples[3000];
    const uint32_t places[] = {50021, 0, 3333};
    cr_assert(rw_clip_reader_open(&reader, clip, 0));
    for (size_t i = 0; i < RW_COUNT(places); i++) {
        rw_clip_seek(&reader, places[i]);
        cr_assert_eq(rw_clip_read(&reader, samples, 3000), 3000);
        cr_assert_eq(rw_clip_read(&reader, samples, 3000), 3000);
        cr_expect_lt(worst_miss(samples, 1, places[i] + 3000, 3000, 101.0 / 8000), 0.03);
    }
    rw_clip_seek(&reader, 87000);
    cr_expect_eq(rw_clip_read(&reader, samples, 3000), 1000);
    cr_expect_eq(rw_clip_read(&reader, samples, 3000), 0);
    rw_clip_reader_close(&reader);
}

Test(audio_files, a_long_wav_is_refused_if_cut_short_but_not_if_its_length_was_left_open) {
    static const int16_t silence[11 * 1000];
    write_wav("long.wav", (wav_format){1, 1, 1000, 16}, silence, sizeof silence);
    char *bytes;
    size_t size = read_fixture("long.wav", &bytes);
    expect_refused(bytes, size - 100, 0, "it is cut short");
    static const unsigned char open_length[] = {0, 0xF0, 0xFF, 0x7F};
    memcpy(bytes + size - sizeof silence - 4, open_length, 4);
    sample_write("piped.wav", bytes, size);
    free(bytes);
    const rw_audio_clip *clip = rw_clip_get(room.game.engine, "piped.wav");
    cr_expect(clip && clip->frames == RW_COUNT(silence));
}

Test(audio_files, a_surround_wav_is_mixed_down) {
    static const int16_t centre[] = {0, 0, 16384, 0, 0, 0};
    write_wav("six.wav", (wav_format){1, 6, RATE, 16}, centre, sizeof centre);
    const rw_audio_clip *clip = rw_clip_get(room.game.engine, "six.wav");
    cr_assert(clip && clip->channels == 2 && clip->frames == 1);
    cr_expect(clip->samples[0] > 2000 && clip->samples[0] == clip->samples[1]);
}

Test(audio_files, an_mp3_that_is_shorter_than_it_says_is_refused) {
    char *bytes;
    size_t size = read_fixture(SOURCE_FOLDER "/tests/audio/short.mp3", &bytes);
    expect_refused(bytes, size * 3 / 4, 0, "it is cut short");
    free(bytes);
}

Test(audio_files, flac_and_mp3_are_decoded) {
    const rw_audio_clip *clip = load_fixture(SOURCE_FOLDER "/tests/audio/short.flac");
    cr_assert(clip->frames == 4000 && clip->rate == 8000 && clip->channels == 1);
    cr_expect_lt(worst_miss(clip->samples, 1, 0, 4000, 440.0 / 8000), 0.001);
    clip = load_fixture(SOURCE_FOLDER "/tests/audio/short.mp3");
    cr_assert(clip->frames == 4000 && clip->rate == 8000);
    cr_expect_lt(worst_miss(clip->samples + 100, 1, 100, 3800, 440.0 / 8000), 0.05);
}
