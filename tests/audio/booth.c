#include "audio/booth.h"

#include "modules/audio/audio.h"

#include <math.h>
#include <string.h>

static void add_number(rw_buffer *file, size_t number, int size) {
    for (int i = 0; i < size; i++)
        rw_buffer_add_char(file, (char)(number >> 8 * i));
}

/* A chunk of odd length stands before the samples, as tags often do. */
void write_wav(const char *path, wav_format format, const void *samples, size_t size) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer file = {.allocator = &allocator};
    size_t frame_size = (size_t)(format.channels * format.bits / 8);
    rw_buffer_add_text(&file, "RIFF");
    add_number(&file, size + 48, 4);
    rw_buffer_add_text(&file, "WAVEfmt ");
    const size_t fields[][2] = {{16, 4},
                                {(size_t)format.encoding, 2},
                                {(size_t)format.channels, 2},
                                {(size_t)format.rate, 4},
                                {(size_t)format.rate * frame_size, 4},
                                {frame_size, 2},
                                {(size_t)format.bits, 2}};
    for (size_t i = 0; i < RW_COUNT(fields); i++)
        add_number(&file, fields[i][0], (int)fields[i][1]);
    rw_buffer_add(&file, "LIST\3\0\0\0abc\0data", 16);
    add_number(&file, size, 4);
    rw_buffer_add(&file, samples, size);
    sample_write(path, file.bytes, file.length);
    rw_buffer_free(&file);
}

double ramp_at(int index) {
    return index >= 0 && index < RATE / 2 ? (index + 1000) / 32768.0 : 0;
}

void write_level(const char *path, double level, int frames) {
    int16_t samples[RATE];
    for (int i = 0; i < frames; i++)
        samples[i] = (int16_t)(level * 32768);
    write_wav(path, (wav_format){1, 1, RATE, 16}, samples, (size_t)frames * sizeof *samples);
}

void booth_open(booth *room) {
    *room = (booth){.rate = RATE};
    stage_open(&room->game);
    stage_write(&room->game, "main.lua", "");
    int16_t samples[RATE / 2];
    for (int i = 0; i < RATE / 2; i++)
        samples[i] = (int16_t)(ramp_at(i) * 32768);
    write_wav("ramp.wav", (wav_format){1, 1, RATE, 16}, samples, sizeof samples);
    write_level("level.wav", 0.5, RATE / 2);
}

void booth_close(booth *room) {
    cr_expect_str_empty(rw_buffer_text(&room->game.output), "%s",
                        rw_buffer_text(&room->game.output));
    free(room->heard);
    stage_close(&room->game);
}

void booth_listen(booth *room, int frames) {
    int step = room->rate / 60;
    if (!room->game.engine) {
        stage_play(&room->game, 0);
        cr_assert(rw_audio_open_loopback(room->game.engine, room->rate));
    }
    room->heard = realloc(room->heard, (size_t)(room->count + frames * step) * sizeof *room->heard);
    cr_assert_not_null(room->heard);
    for (; frames > 0; frames--, room->count += step) {
        stage_play(&room->game, 1);
        rw_audio_render(room->game.engine, room->heard[room->count], step);
    }
}

void expect_heard(const booth *room, int ear, int first, int last, double (*wanted)(int), int shift,
                  double gain, double slack) {
    cr_assert(first < last && last <= room->count);
    int index = first;
    shift += LAG;
    while (index < last - 1 &&
           fabs(room->heard[index][ear] - wanted(index - shift) * gain) <= slack)
        index++;
    cr_expect(fabs(room->heard[index][ear] - wanted(index - shift) * gain) <= slack,
              "sample %d of ear %d is %f, not %f", index, ear, room->heard[index][ear],
              wanted(index - shift) * gain);
}

/* Frames count from 1. Its last sample is clear of any fade at its start. */
void expect_level(const booth *room, int frame, double left, double right) {
    cr_assert_leq(frame * PER_FRAME, room->count);
    const float *heard = room->heard[frame * PER_FRAME - 1];
    cr_expect(fabs(heard[LEFT] - left) < 1e-3 && fabs(heard[RIGHT] - right) < 1e-3,
              "frame %d ends at %f and %f, not %f and %f", frame, heard[LEFT], heard[RIGHT], left,
              right);
}
