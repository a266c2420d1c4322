/* A real output: ALSA's, set up as a sound card of one channel that plays into a pipe. */
#include "audio/booth.h"
#include "modules/audio/audio.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

static booth room;

/* A card that has been unplugged takes no more samples. */
static void stall(int number) {
    (void)number;
    poll(NULL, 0, 300);
}

static void open_room(void) {
    booth_open(&room);
    sample_write_text("scenes/main.toml",
                      "nodes = [{audio_source = {clip = 'sides.wav', looped = true}}]");
    static const int16_t sides[] = {16384, 0};
    write_wav("sides.wav", (wav_format){1, 2, RATE, 16}, sides, sizeof sides);
    setenv("PULSE_SERVER", "unix:no-server", true);
    setenv("JACK_DEFAULT_SERVER", "no-server", true);
    setenv("ALSA_CONFIG_PATH", "alsa.conf", true);
    stage_write(&room.game, "alsa.conf", "");
    cr_assert_not_null(freopen("stderr.txt", "w", stderr));
    signal(SIGPIPE, stall);
    stage_play(&room.game, 0);
}

static void close_room(void) {
    booth_close(&room);
}

TestSuite(audio_device, .init = open_room, .fini = close_room, .timeout = 120);

static int plug_in(const char *name) {
    char text[512];
    snprintf(text, sizeof text,
             "pcm.default { type multi; bindings.0 { slave a; channel 0 }\n"
             "slaves.a { channels 1; pcm { type file; file %s; slave.pcm { type null } } } }",
             name);
    cr_assert_eq(mkfifo(name, 0600), 0);
    int card = open(name, O_RDONLY | O_NONBLOCK);
    stage_write(&room.game, "alsa.conf", text);
    /* ALSA reads the file again only if its time differs by whole seconds. */
    cr_assert_eq(utime("alsa.conf", &(struct utimbuf){card, card}), 0);
    return card;
}

/* Half of the left side is what one channel makes of the two. */
static void await_sound(int card) {
    for (int tries = 0; tries < 3000; tries++) {
        /* Only a card that nobody has opened may be left unread, since the game would wait for it.
         */
        stage_play(&room.game, read(card, &(float){0}, sizeof(float)) == 0 ? 30 : 1);
        float samples[4096];
        poll(&(struct pollfd){card, POLLIN, 0}, 1, 10);
        ssize_t count = read(card, samples, sizeof samples) / (ssize_t)sizeof *samples;
        if (count > 1 && fabsf(samples[count - 1] - 0.25f) < 1e-3f &&
            samples[count - 2] == samples[count - 1])
            return;
    }
    cr_assert_fail("nothing was heard");
}

Test(audio_device, one_that_comes_late_or_comes_back_is_opened_and_mono_plays_everything) {
    cr_expect_not(rw_audio_open(room.game.engine));
    stage_play(&room.game, 3);
    int card = plug_in("first");
    await_sound(card);
    int next = plug_in("second");
    close(card);
    await_sound(next);
    close(next);
}

Test(audio_device, no_sound_card_is_no_error_and_prints_nothing) {
    cr_expect_not(rw_audio_open(room.game.engine));
    stage_play(&room.game, 120);
    fputs("!", stderr);
    fflush(stderr);
    char *printed = stage_read("stderr.txt");
    cr_expect_str_eq(printed, "!");
    free(printed);
}
