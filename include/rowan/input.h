/* Keyboard, mouse and gamepad, as one stream of events. Part of librowan. */
#ifndef ROWAN_INPUT_H
#define ROWAN_INPUT_H

#include "rowan/engine.h"
#include "rowan/maths.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A physical position on the keyboard, a button, or one direction of a gamepad's axis.
 * Keyboard keys have their USB usage numbers, which are also SDL's scancodes. 0 is none. */
typedef uint16_t rw_key;

/* By a name such as "a", "space", "mouse_left", "pad_a" or "pad_left_x+". 0 if there is none. */
rw_key rw_key_find(const char *name);

/* In static storage. NULL for a number that is no key. */
const char *rw_key_name(rw_key key);

typedef enum rw_input_kind {
    RW_INPUT_KEY,    /* `x` is how far `key` is pressed, from 0 to 1 */
    RW_INPUT_MOUSE,  /* the pointer is at `x`, `y`: pixels from the top left */
    RW_INPUT_MOVE,   /* the mouse has moved by `x`, `y` */
    RW_INPUT_WHEEL,  /* `y` is positive away from the user */
    RW_INPUT_RESIZE, /* the screen is now `x` by `y` pixels */
} rw_input_kind;

typedef struct rw_input_event {
    rw_input_kind kind;
    rw_key key;
    double x, y;
} rw_input_event;

/* The next frame sees the event. RW_NOT_FOUND for an unknown key; RW_INVALID for an unknown kind, a
 * number that is not finite, or a screen of less than a pixel. */
rw_status rw_input_push(rw_engine *engine, rw_input_event event);

typedef struct rw_button {
    double strength; /* from 0 to 1 */
    bool down;
    /* Since the last frame; within a tick, since the last tick. No press is missed by either. */
    bool pressed, released;
} rw_button;

/* The state of a key, or of one of the project's actions. RW_NOT_FOUND if `name` is neither. */
rw_status rw_input_button(const rw_engine *engine, const char *name, rw_button *button);

/* The same, in short. A name that is neither is reported once as an error, and is never down. */
bool rw_input_down(rw_engine *engine, const char *name);
bool rw_input_pressed(rw_engine *engine, const char *name);
bool rw_input_released(rw_engine *engine, const char *name);

/* From -1 to 1, and analog where the source is. */
double rw_input_axis(rw_engine *engine, const char *negative, const char *positive);

typedef enum rw_mouse_mode {
    RW_MOUSE_VISIBLE,
    RW_MOUSE_HIDDEN,
    RW_MOUSE_CAPTURED, /* hidden and held in the window: read `movement` */
} rw_mouse_mode;

typedef struct rw_mouse {
    rw_vec2 position;        /* in pixels from the top left */
    rw_vec2 movement, wheel; /* since the last frame, or the last tick */
    rw_mouse_mode mode;
} rw_mouse;

/* Its buttons are keys, such as "mouse_left". */
rw_mouse rw_input_mouse(const rw_engine *engine);

/* An unknown mode is ignored. */
void rw_input_set_mouse_mode(rw_engine *engine, rw_mouse_mode mode);

/* In pixels. A headless game has one too. */
rw_vec2 rw_input_screen_size(const rw_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
