/* Game time, pauses and chance. Part of librowan. */
#ifndef ROWAN_TIME_H
#define ROWAN_TIME_H

#include "rowan/engine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rw_time {
    uint64_t frame;  /* from 1, across scene switches; 0 during the start */
    double now;      /* game time in seconds: scaled, and still while paused */
    double unpaused; /* the same, but it goes on while paused */
    double real_now; /* the sum of the frames' lengths */
    double real_dt;  /* the length of this frame */
    double dt;       /* that, times `scale` */
    double scale;
    double tick;     /* the length of one */
    double unticked; /* game time that no tick has covered yet */
    bool paused;
    uint64_t game_frame; /* the last frame that did not begin in a pause */
} rw_time;

/* It lives as long as the engine, and is always current. */
const rw_time *rw_engine_time(const rw_engine *engine);

/* Multiplies `dt` and the rate of ticks, from the next frame on. RW_INVALID outside 0 to 100. */
rw_status rw_engine_set_time_scale(rw_engine *engine, double scale);

/* While paused, only the subtrees and systems marked `when_paused` run. A scene switch ends a
 * pause. It begins at once, or within a tick when that has ended. It ends when a frame next comes
 * to the point at which it began. The second gives what was last set, and `rw_time` what is in
 * effect. */
void rw_engine_set_paused(rw_engine *engine, bool paused);
bool rw_engine_is_paused(const rw_engine *engine);

/* From 0 up to, but not including, 1. It follows from the seed alone, so the game replays. */
double rw_engine_random(rw_engine *engine);
void rw_engine_seed(rw_engine *engine, uint64_t seed);

#ifdef __cplusplus
}
#endif

#endif
