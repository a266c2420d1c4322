/* The state of the keys, the actions and the mouse.
 * Edges are kept twice, for frames and for ticks, since either may come several times between two
 * of the other. The ticks of a pause have their own: they neither use up the input from before it,
 * nor leave theirs to the game. */
#ifndef ROWAN_EXTEND_INPUT_H
#define ROWAN_EXTEND_INPUT_H

#include "rowan/extend/engine.h"

enum {
    RW_KEY_COUNT = 304,
};

/* How far an axis must go to count as down. */
#define RW_DOWN_STRENGTH 0.5

typedef struct rw_edges {
    bool pressed, released;
} rw_edges;

/* Which ticks some input is for. */
typedef enum rw_tick_kind {
    RW_GAME_TICK,
    RW_PAUSE_TICK,
    RW_NO_TICK, /* it was made while time stood still, and is never read */
    RW_TICK_KIND_COUNT,
} rw_tick_kind;

typedef struct rw_control {
    double strength;
    rw_edges since_frame, since_tick[RW_TICK_KIND_COUNT];
} rw_control;

/* Sees each event as a frame takes it in, before the game does. True keeps it from the game. */
typedef bool rw_input_filter(void *user, const rw_input_event *event);

/* For the UI's setup. A recording has the events as they were before the filter. */
void rw_input_set_filter(rw_engine *engine, rw_input_filter *filter, void *user);

/* The keys and then the actions. They live as long as the engine. */
const rw_control *rw_input_controls(const rw_engine *engine, uint32_t *count);

/* As rw_input_button, from an array like that one, such as another player's. */
rw_status rw_input_button_among(const rw_engine *engine, const rw_control *controls,
                                const char *name, rw_button *button);

/* In a tick: the input that it reads. Its end uses up that, and the input of a pause. */
rw_tick_kind rw_input_tick_kind(const rw_engine *engine);

/* Returns RW_NOT_FOUND, with a last error that says that `name` is no key or action. */
rw_status rw_input_refuse_name(rw_engine *engine, const char *name);

#endif
