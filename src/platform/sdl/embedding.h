/* For a program that takes SDL's events itself, and shows a game in a part of its window.
 * It does not poll the window. */
#ifndef RW_PLATFORM_SDL_EMBEDDING_H
#define RW_PLATFORM_SDL_EMBEDDING_H

#include "platform/window.h"

union SDL_Event;

struct SDL_Window *rw_window_handle(const rw_window *window);

/* Says where the game is shown, in the desktop's units, and whether the listener gets input.
 * Turning that off releases what is held. */
void rw_window_feed_from(rw_window *window, rw_vec2 corner, rw_vec2 size, bool is_on);

/* Pass every event, even while there is no listener, so that gamepads are noticed. */
void rw_window_take(rw_window *window, const union SDL_Event *event);

#endif
