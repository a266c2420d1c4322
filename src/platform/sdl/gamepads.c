#include "platform/sdl/gamepads.h"

#include "platform/keys.h"
#include "rowan/extend/memory.h"

#include <math.h>
#include <string.h>

static const double stick_dead_zone = 0.2;
static const double trigger_dead_zone = 0.05;

typedef struct half_axis {
    SDL_GameControllerAxis axis;
    SDL_GameControllerAxis across; /* a stick's other axis; a trigger has none */
    double sign;                   /* SDL's Y points down */
} half_axis;

/* In the order of their keys, as SDL's buttons are. */
static const half_axis half_axes[] = {
    {SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY, 1},
    {SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY, -1},
    {SDL_CONTROLLER_AXIS_LEFTY, SDL_CONTROLLER_AXIS_LEFTX, -1},
    {SDL_CONTROLLER_AXIS_LEFTY, SDL_CONTROLLER_AXIS_LEFTX, 1},
    {SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY, 1},
    {SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY, -1},
    {SDL_CONTROLLER_AXIS_RIGHTY, SDL_CONTROLLER_AXIS_RIGHTX, -1},
    {SDL_CONTROLLER_AXIS_RIGHTY, SDL_CONTROLLER_AXIS_RIGHTX, 1},
    {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_INVALID, 1},
    {SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_CONTROLLER_AXIS_INVALID, 1},
};

/* A stick's dead zone is round, so that it keeps its direction, and the strength starts from 0 at
 * the zone's edge. */
static double strength_of(const rw_gamepad *pad, const half_axis *half) {
    bool is_stick = half->across != SDL_CONTROLLER_AXIS_INVALID;
    double dead_zone = is_stick ? stick_dead_zone : trigger_dead_zone;
    double along = pad->axes[half->axis] * half->sign;
    double travel = is_stick ? hypot(along, pad->axes[half->across]) : along;
    if (along <= 0 || travel <= dead_zone)
        return 0;
    return along / travel * fmin((travel - dead_zone) / (1 - dead_zone), 1);
}

static void feed_controls(const rw_gamepads *pads, rw_feed *feed) {
    for (int button = 0; button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT; button++) {
        bool is_down = false;
        for (int i = 0; i < RW_MAX_GAMEPADS; i++)
            is_down |= pads->items[i].buttons[button];
        rw_feed_key(feed, RW_FIRST_PAD_BUTTON + button, is_down);
    }
    for (size_t half = 0; half < RW_COUNT(half_axes); half++) {
        double strength = 0;
        for (int i = 0; i < RW_MAX_GAMEPADS; i++)
            strength = fmax(strength, strength_of(&pads->items[i], &half_axes[half]));
        rw_feed_key(feed, RW_FIRST_PAD_AXIS + (int)half, strength);
    }
}

static rw_gamepad *find(rw_gamepads *pads, SDL_JoystickID id) {
    for (int i = 0; i < RW_MAX_GAMEPADS; i++) {
        if (pads->items[i].controller && pads->items[i].id == id)
            return &pads->items[i];
    }
    return NULL;
}

static void plug_in(rw_gamepads *pads, int device) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device);
    if (find(pads, id))
        return;
    for (int i = 0; i < RW_MAX_GAMEPADS; i++) {
        if (!pads->items[i].controller) {
            pads->items[i] = (rw_gamepad){.controller = SDL_GameControllerOpen(device), .id = id};
            return;
        }
    }
}

static void unplug(rw_gamepad *pad) {
    if (pad && pad->controller) {
        SDL_GameControllerClose(pad->controller);
        *pad = (rw_gamepad){0};
    }
}

static void set_button(rw_gamepad *pad, const SDL_ControllerButtonEvent *event) {
    if (pad && event->button < SDL_CONTROLLER_BUTTON_MAX)
        pad->buttons[event->button] = event->state == SDL_PRESSED;
}

static void set_axis(rw_gamepad *pad, const SDL_ControllerAxisEvent *event) {
    if (pad && event->axis < SDL_CONTROLLER_AXIS_MAX)
        pad->axes[event->axis] = (double)event->value / SDL_JOYSTICK_AXIS_MAX;
}

void rw_gamepads_handle(rw_gamepads *pads, const SDL_Event *event, rw_feed *feed) {
    switch (event->type) {
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(pads, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(find(pads, event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_button(find(pads, event->cbutton.which), &event->cbutton);
        break;
    case SDL_CONTROLLERAXISMOTION:
        set_axis(find(pads, event->caxis.which), &event->caxis);
        break;
    default:
        return;
    }
    feed_controls(pads, feed);
}

void rw_gamepads_rest(rw_gamepads *pads) {
    for (int i = 0; i < RW_MAX_GAMEPADS; i++) {
        memset(pads->items[i].buttons, 0, sizeof pads->items[i].buttons);
        memset(pads->items[i].axes, 0, sizeof pads->items[i].axes);
    }
}

void rw_gamepads_close(rw_gamepads *pads) {
    for (int i = 0; i < RW_MAX_GAMEPADS; i++)
        unplug(&pads->items[i]);
}
