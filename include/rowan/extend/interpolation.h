/* Shows what moves in ticks at the moment of the frame, between its last two ticks.
 *
 * While animation, late updates and the UI run, and again while the frame is drawn, such a node's
 * local transform is the interpolated one, and its actual one waits here. What the game writes in
 * the meantime is carried over to the actual one. */
#ifndef ROWAN_EXTEND_INTERPOLATION_H
#define ROWAN_EXTEND_INTERPOLATION_H

#include "rowan/engine.h"
#include "rowan/extend/memory.h"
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

rw_status rw_interpolation_add_stepper(rw_engine *engine, rw_stepper stepper);

/* Keeps a node's local transform as its actual one. False when memory runs out. */
bool rw_interpolation_keep(rw_engine *engine, rw_node node);

/* A slot's transforms as they are once nothing is interpolated. */
rw_transform rw_interpolation_actual_local(const rw_engine *engine, uint32_t slot);
rw_affine rw_interpolation_actual_affine(rw_engine *engine, uint32_t slot);

/* A write does not say whether it was computed from what was shown. One that is repeated frame
 * after frame is taken to be, and so moves the node by as much; any other puts it just there.
 * rw_node_translate and rw_node_rotate do say, and so does this. */
void rw_interpolation_note_teleport(rw_engine *engine, rw_node node);

/* Whether a write now repeats one at that game time. */
bool rw_interpolation_repeats(const rw_engine *engine, double earlier);

#endif
