/* Holds the frame rate down where swapping buffers does not wait: with no vsync, or minimised. */
#ifndef RW_PLATFORM_SDL_PACE_H
#define RW_PLATFORM_SDL_PACE_H

/* How many seconds to sleep after a frame that ended at `now`. `*due` starts at 0 and is kept
 * between frames. A `refresh_rate` of 0 is unknown. Under real vsync the answer is always 0. */
double rw_pace_wait(double *due, double now, int refresh_rate);

#endif
