/* Sound: `audio_source`, `audio_listener` and the `audio` functions.
 *
 * What plays, and when it ends, follows from the frames' lengths alone. A device only makes that
 * heard, so a game runs the same with one and without. */
#ifndef RW_MODULES_AUDIO_AUDIO_H
#define RW_MODULES_AUDIO_AUDIO_H

#include "rowan/engine.h"

extern const rw_plugin rw_audio_plugin;

/* Plays through the system's sound card until the engine ends. False if there is none yet; the game
 * is then silent until there is. */
bool rw_audio_open(rw_engine *engine);

/* Sound plays on between frames. This holds it until the next, for a host that stops the game. */
void rw_audio_hold(rw_engine *engine);

/* Plays into memory instead, at `rate` frames a second: rw_audio_render then mixes the next
 * `frames` pairs of left and right samples. */
bool rw_audio_open_loopback(rw_engine *engine, int rate);
void rw_audio_render(rw_engine *engine, float *samples, int frames);

#endif
