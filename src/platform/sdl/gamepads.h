/* Game controllers, which come and go. They all act as one pad: the strongest press counts. */
#ifndef RW_PLATFORM_SDL_GAMEPADS_H
#define RW_PLATFORM_SDL_GAMEPADS_H

#include "platform/sdl/feed.h"

#include <SDL.h>

enum {
    RW_MAX_GAMEPADS = 8,
};

typedef struct rw_gamepad {
    SDL_GameController *controller; /* NULL in a free place */
    SDL_JoystickID id;
    /* As of the event in hand. SDL's own state is ahead of that, and would miss a quick tap. */
    bool buttons[SDL_CONTROLLER_BUTTON_MAX];
    double axes[SDL_CONTROLLER_AXIS_MAX];
} rw_gamepad;

/* Empty when zeroed. */
typedef struct rw_gamepads {
    rw_gamepad items[RW_MAX_GAMEPADS];
} rw_gamepads;

/* Ignores an event that is not a controller's. */
void rw_gamepads_handle(rw_gamepads *pads, const SDL_Event *event, rw_feed *feed);

/* Takes every control to be at rest until it next moves. */
void rw_gamepads_rest(rw_gamepads *pads);

void rw_gamepads_close(rw_gamepads *pads);

#endif
