/* Shows what moves in ticks at the moment of the frame, between its last two ticks.
 *
 * While animation, late updates and the UI run, and again while the frame is drawn, such a node's
 * local transform is the interpolated one, and its actual one waits here. What the game writes in
 * the meantime is carried over to the actual one. */
#ifndef RW_ENGINE_INTERPOLATION_H
#define RW_ENGINE_INTERPOLATION_H

#include "core/base/memory.h"
#include "rowan/engine.h"
#include "rowan/maths.h"

/* Something that moves nodes in ticks, as a simulation does. */
typedef struct rw_stepper {
    /* Takes in what the game has changed. It is called before the ticks and after each, so that a
     * change is seen at the same point at any frame rate. */
    void (*sync)(void *user);
    /* Moves its nodes `blend` of the way through the latest tick, each after rw_interpolation_keep.
     */
    void (*interpolate)(void *user, double blend);
    void *user;
} rw_stepper;

typedef struct rw_shown_node {
    rw_node node;
    rw_transform actual, shown;
} rw_shown_node;

typedef struct rw_shown_slot {
    uint32_t index;             /* in `nodes`, from 1; 0 while it is not interpolated */
    uint32_t generation;        /* of the node that the two times are of */
    double moved_at, turned_at; /* when the game last wrote to what was shown, in game time */
} rw_shown_slot;

typedef struct rw_interpolator {
    RW_ARRAY(rw_stepper) steppers;
    RW_ARRAY(rw_shown_node) nodes;
    RW_ARRAY(rw_shown_slot) slots;
    double blend;
} rw_interpolator;

rw_status rw_interpolation_add_stepper(rw_engine *engine, rw_stepper stepper);

/* Keeps a node's local transform as its actual one. False when memory runs out. */
bool rw_interpolation_keep(rw_engine *engine, rw_node node);

/* A slot's transforms as they are once nothing is interpolated. */
rw_transform rw_interpolation_actual_local(const rw_engine *engine, uint32_t slot);
rw_affine rw_interpolation_actual_affine(rw_engine *engine, uint32_t slot);

/* A write does not say whether it was computed from what was shown. One that is repeated frame
 * after frame is taken to be, and so moves the node by as much; any other puts it just there. These
 * are for the writes that do say; a rotation is noted before it is made. */
void rw_interpolation_note_translation(rw_engine *engine, rw_node node, rw_vec3 by);
void rw_interpolation_note_rotation(rw_engine *engine, rw_node node, rw_quat by);
void rw_interpolation_note_teleport(rw_engine *engine, rw_node node);

/* Whether a write now repeats one at that game time. */
bool rw_interpolation_repeats(const rw_engine *engine, double earlier);

/* For the runtime. */
void rw_interpolation_sync(rw_engine *engine);
void rw_interpolation_begin(rw_engine *engine);
void rw_interpolation_end(rw_engine *engine);
void rw_interpolation_free(rw_engine *engine);

#endif
