/* Bodies whose truth lies on another machine. These work on `body` and `body2d` alike. */
#ifndef ROWAN_EXTEND_PREDICTION_H
#define ROWAN_EXTEND_PREDICTION_H

#include "rowan/engine.h"
#include "rowan/maths.h"

typedef enum rw_body_role {
    RW_ROLE_SIMULATED,
    RW_ROLE_PUPPET,    /* whatever could move by itself acts as a kinematic body */
    RW_ROLE_PREDICTED, /* the same, but a character stays one */
} rw_body_role;

/* It holds for any body that the node has or gets, and leaves the component as it is. */
void rw_body_set_role(rw_engine *engine, rw_node node, rw_body_role role);

bool rw_node_is_character(rw_engine *engine, rw_node node);

/* All that a character's next tick depends on, but its script. */
typedef struct rw_character_state {
    rw_vec3 position, velocity;
    bool is_grounded;
    /* The kinematic body that it stands on, or null; and `position` as seen from that. */
    rw_node platform;
    rw_vec3 on_platform;
} rw_character_state;

/* What the game asks of a character for one tick. The parts of the velocity that it has not set,
 * across gravity and against it, follow from the tick before. */
typedef struct rw_character_input {
    rw_vec3 velocity;
    bool sets_across, sets_rise;
} rw_character_input;

/* These two are false unless the node is a character that takes part. The state is that after the
 * latest tick, and the input that of the next. */
bool rw_character_get_state(rw_engine *engine, rw_node node, rw_character_state *state);
bool rw_character_get_input(rw_engine *engine, rw_node node, rw_character_input *input);

/* Puts a character where `inputs`, of a tick each, take it from `start`, among the other bodies as
 * they now stand. On the way it touches nothing and shoves nothing. A millimetre is not worth a
 * jump, and a state beyond the limits of physics is ignored. Returns whether it has jumped. */
bool rw_character_replay(rw_engine *engine, rw_node node, const rw_character_state *start,
                         const rw_character_input *inputs, size_t count);

#endif
