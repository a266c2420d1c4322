#include "player/window/gamepads.h"

#include <math.h>
#include <string.h>

static const double stick_dead_zone = 0.2;
static const double trigger_dead_zone = 0.05;

static const char *const button_names[] = {
    [SDL_CONTROLLER_BUTTON_A] = "pad_a",
    [SDL_CONTROLLER_BUTTON_B] = "pad_b",
    [SDL_CONTROLLER_BUTTON_X] = "pad_x",
    [SDL_CONTROLLER_BUTTON_Y] = "pad_y",
    [SDL_CONTROLLER_BUTTON_BACK] = "pad_back",
    [SDL_CONTROLLER_BUTTON_GUIDE] = "pad_guide",
    [SDL_CONTROLLER_BUTTON_START] = "pad_start",
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = "pad_left_stick",
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = "pad_right_stick",
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = "pad_left_shoulder",
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = "pad_right_shoulder",
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = "pad_up",
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = "pad_down",
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = "pad_left",
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = "pad_right",
};

typedef struct half_axis {
    const char *name;
    SDL_GameControllerAxis axis;
    SDL_GameControllerAxis across; /* a stick's other axis; a trigger has none */
    double sign;                   /* SDL's Y points down */
} half_axis;

static const half_axis half_axes[] = {
    {"pad_left_x+", SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY, 1},
    {"pad_left_x-", SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY, -1},
    {"pad_left_y+", SDL_CONTROLLER_AXIS_LEFTY, SDL_CONTROLLER_AXIS_LEFTX, -1},
    {"pad_left_y-", SDL_CONTROLLER_AXIS_LEFTY, SDL_CONTROLLER_AXIS_LEFTX, 1},
    {"pad_right_x+", SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY, 1},
    {"pad_right_x-", SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY, -1},
    {"pad_right_y+", SDL_CONTROLLER_AXIS_RIGHTY, SDL_CONTROLLER_AXIS_RIGHTX, -1},
    {"pad_right_y-", SDL_CONTROLLER_AXIS_RIGHTY, SDL_CONTROLLER_AXIS_RIGHTX, 1},
    {"pad_left_trigger", SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_INVALID, 1},
    {"pad_right_trigger", SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_CONTROLLER_AXIS_INVALID, 1},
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
    for (size_t button = 0; button < RW_COUNT(button_names); button++) {
        bool is_down = false;
        for (int i = 0; i < RW_MAX_GAMEPADS; i++)
            is_down |= pads->items[i].buttons[button];
        rw_feed_key(feed, rw_key_find(button_names[button]), is_down);
    }
    for (size_t half = 0; half < RW_COUNT(half_axes); half++) {
        double strength = 0;
        for (int i = 0; i < RW_MAX_GAMEPADS; i++)
            strength = fmax(strength, strength_of(&pads->items[i], &half_axes[half]));
        rw_feed_key(feed, rw_key_find(half_axes[half].name), strength);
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
