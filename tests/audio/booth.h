/* A game whose sound is played into memory. */
#ifndef TESTS_AUDIO_BOOTH_H
#define TESTS_AUDIO_BOOTH_H

#include "geometry/samples.h"

enum {
    RATE = 48000,
    PER_FRAME = RATE / 60,
    LAG = 1, /* samples, of the resampler */
    LEFT = 0,
    RIGHT = 1,
};

typedef struct booth {
    stage game;
    int rate;
    float (*heard)[2]; /* since the game began */
    int count;
} booth;

/* The project has `ramp.wav` and `level.wav`. Both are mono, at RATE, and last half a second. */
void booth_open(booth *room);
void booth_close(booth *room); /* checks that nothing has been printed */

/* Sample `index` of ramp.wav. Every sample of level.wav is 0.5. */
double ramp_at(int index);

/* Starts the game if need be. After each frame it listens for a sixtieth of a second. */
void booth_listen(booth *room, int frames);

/* Each sample from `first` to just before `last` is `wanted(index - shift) * gain`. */
void expect_heard(const booth *room, int ear, int first, int last, double (*wanted)(int), int shift,
                  double gain, double slack);
void expect_level(const booth *room, int frame, double left, double right);

typedef struct wav_format {
    int encoding, channels, rate, bits;
} wav_format;

void write_wav(const char *path, wav_format format, const void *samples, size_t size);
void write_level(const char *path, double level, int frames);

#endif
