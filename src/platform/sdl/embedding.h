/* For a program that takes SDL's events itself, and shows a game in a part of its window.
 * It opens the window with no engine, and does not poll it. */
#ifndef RW_WINDOW_EMBEDDING_H
#define RW_WINDOW_EMBEDDING_H

#include "player/window/window.h"

union SDL_Event;

struct SDL_Window *rw_window_handle(const rw_window *window);

/* Makes this the engine that input goes to. Pass NULL before that is destroyed. */
void rw_window_lend(rw_window *window, rw_engine *engine);

/* Says where that engine is shown, in the desktop's units, and whether it gets input. Turning that
 * off releases what is held. */
void rw_window_feed_from(rw_window *window, rw_vec2 corner, rw_vec2 size, bool is_on);

/* Pass every event, even while there is no engine, so that gamepads are noticed. */
void rw_window_take(rw_window *window, const union SDL_Event *event);

#endif
