/* The state of the keys, the actions and the mouse.
 * Edges are kept twice, for frames and for ticks, since either may come several times between two
 * of the other. The ticks of a pause have their own: they neither use up the input from before it,
 * nor leave theirs to the game. */
#ifndef RW_ENGINE_INPUT_INPUT_H
#define RW_ENGINE_INPUT_INPUT_H

#include "core/base/map.h"
#include "engine/services.h"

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

typedef struct rw_motion {
    rw_vec2 movement, wheel;
} rw_motion;

/* Sees each event as a frame takes it in, before the game does. True keeps it from the game. */
typedef bool rw_input_filter(void *user, const rw_input_event *event);

typedef struct rw_input {
    const rw_time *time;
    RW_ARRAY(rw_input_event) queue;
    rw_control *controls; /* the keys, then the actions */
    RW_ARRAY(rw_action) actions;
    rw_map names; /* of controls, as usually spelled */
    rw_key twins[4][2];
    rw_vec2 pointer, screen;
    rw_motion since_frame, since_tick[RW_TICK_KIND_COUNT];
    rw_mouse_mode mode;
    rw_input_filter *filter;
    void *filter_user;
    bool in_tick;
    rw_tick_kind tick_kind;
    bool has_frame_edges, has_tick_edges[RW_TICK_KIND_COUNT];
} rw_input;

rw_status rw_input_init(rw_input *input, const rw_allocator *allocator, const rw_project *project,
                        const rw_time *time);
void rw_input_free(rw_input *input, const rw_allocator *allocator);

/* For the UI's setup. A recording has the events as they were before the filter. */
void rw_input_set_filter(rw_engine *engine, rw_input_filter *filter, void *user);

/* Takes only the screen's size and the pointer's place from the queue, for the first `on_ready`. */
void rw_input_apply_pointer(rw_input *input);

/* The keys and then the actions. They live as long as the engine. */
const rw_control *rw_input_controls(const rw_engine *engine, uint32_t *count);

/* As rw_input_button, from an array like that one, such as another player's. */
rw_status rw_input_button_among(const rw_engine *engine, const rw_control *controls,
                                const char *name, rw_button *button);

/* In a tick: the input that it reads. Its end uses up that, and the input of a pause. */
rw_tick_kind rw_input_tick_kind(const rw_engine *engine);

void rw_input_begin_frame(rw_input *input);
void rw_input_begin_tick(rw_input *input);
void rw_input_end_tick(rw_input *input);

#endif
