#include "window/desktop.h"

#include <SDL.h>
#include <math.h>

static SDL_Joystick *plug_in(desktop *desk) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    cr_assert_geq(device, 0, "%s", SDL_GetError());
    SDL_Joystick *pad = SDL_JoystickOpen(device);
    cr_assert_not_null(pad);
    desktop_step(desk);
    return pad;
}

static void unplug(SDL_Joystick *pad) {
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
            cr_assert_eq(SDL_JoystickDetachVirtual(device), 0);
    }
    SDL_JoystickClose(pad);
}

static void push(desktop *desk, SDL_Joystick *pad, SDL_GameControllerAxis axis, double amount) {
    SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)lround(amount * SDL_JOYSTICK_AXIS_MAX));
    desktop_step(desk);
}

static void expect_strength(const desktop *desk, const char *name, double wanted) {
    double got = desktop_button(desk, name).strength;
    cr_expect_float_eq(got, wanted, 0.001, "%s is %g, not %g", name, got, wanted);
}

Test(gamepad, every_button_has_its_name) {
    static const char *const names[] = {
        "pad_a",
        "pad_b",
        "pad_x",
        "pad_y",
        "pad_back",
        "pad_guide",
        "pad_start",
        "pad_left_stick",
        "pad_right_stick",
        "pad_left_shoulder",
        "pad_right_shoulder",
        "pad_up",
        "pad_down",
        "pad_left",
        "pad_right",
    };
    desktop desk;
    desktop_open(&desk, "", false);
    SDL_Joystick *pad = plug_in(&desk);
    for (int button = 0; button < (int)RW_COUNT(names); button++) {
        SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
        step_until(&desk, desktop_button(&desk, names[button]).pressed);
        SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
        step_until(&desk, desktop_button(&desk, names[button]).released);
    }
    unplug(pad);
    desktop_close(&desk);
}

Test(gamepad, axes_are_halves_with_a_dead_zone) {
    static const char *const halves[][2] = {{"pad_left_x+", "pad_left_x-"},
                                            {"pad_left_y-", "pad_left_y+"},
                                            {"pad_right_x+", "pad_right_x-"},
                                            {"pad_right_y-", "pad_right_y+"}};
    desktop desk;
    desktop_open(&desk, "", false);
    SDL_Joystick *pad = plug_in(&desk);
    for (int axis = 0; axis < (int)RW_COUNT(halves); axis++) {
        push(&desk, pad, axis, 0.6);
        expect_strength(&desk, halves[axis][0], 0.5);
        push(&desk, pad, axis, -1);
        expect_strength(&desk, halves[axis][0], 0);
        expect_strength(&desk, halves[axis][1], 1);
        push(&desk, pad, axis, -0.15);
        expect_strength(&desk, halves[axis][1], 0);
        push(&desk, pad, axis, 0);
    }
    push(&desk, pad, SDL_CONTROLLER_AXIS_LEFTX, 0.36);
    push(&desk, pad, SDL_CONTROLLER_AXIS_LEFTY, -0.48);
    expect_strength(&desk, "pad_left_x+", 0.3);
    expect_strength(&desk, "pad_left_y+", 0.4);
    push(&desk, pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1);
    expect_strength(&desk, "pad_left_trigger", 1);
    expect_strength(&desk, "pad_right_trigger", 0);
    push(&desk, pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1);
    expect_strength(&desk, "pad_right_trigger", 1);
    unplug(pad);
    desktop_close(&desk);
}

Test(gamepad, unplugging_releases_what_no_other_pad_holds) {
    desktop desk;
    desktop_open(&desk, "", false);
    SDL_Joystick *first = plug_in(&desk);
    SDL_Joystick *second = plug_in(&desk);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    push(&desk, first, SDL_CONTROLLER_AXIS_LEFTX, 1);
    expect_strength(&desk, "pad_left_x+", 1);
    unplug(first);
    desktop_step(&desk);
    expect_strength(&desk, "pad_left_x+", 0);
    expect_strength(&desk, "pad_a", 1);
    unplug(second);
    desktop_step(&desk);
    cr_expect(desktop_button(&desk, "pad_a").released);
    desktop_close(&desk);
}

/* SDL has two mappings for each Nintendo pad, and takes the one that its hint asks for. */
Test(gamepad, a_nintendo_pad_goes_by_position_and_not_by_label) {
    desktop desk;
    desktop_open(&desk, "", false);
    SDL_Joystick *pad = plug_in(&desk);
    char guid[33];
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(pad), guid, sizeof guid);
    for (int by_label = 0; by_label < 2; by_label++) {
        char mapping[256];
        snprintf(mapping, sizeof mapping,
                 "%s,Pro,%s,hint:%sSDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,", guid,
                 by_label ? "a:b1,b:b0" : "a:b0,b:b1", by_label ? "" : "!");
        cr_assert_geq(SDL_GameControllerAddMapping(mapping), 0, "%s", SDL_GetError());
    }
    SDL_JoystickSetVirtualButton(pad, 0, SDL_PRESSED);
    step_until(&desk, desktop_button(&desk, "pad_a").down || desktop_button(&desk, "pad_b").down);
    cr_expect(desktop_button(&desk, "pad_a").down);
    unplug(pad);
    desktop_close(&desk);
}
