/* What the files that move a character share. */
#ifndef RW_MODULES_PHYSICS_CHARACTER_CHARACTER_H
#define RW_MODULES_PHYSICS_CHARACTER_CHARACTER_H

#include "modules/physics/state.h"

/* The gap that a character keeps, so that no sweep starts in contact. */
#define RW_SKIN 0.008

enum {
    RW_MOST_SLIDES = 5,
    RW_MOST_ENCLOSING = 8,
};

/* A character on its way through one tick. A copy serves to try a move. */
typedef struct rw_mover {
    rw_simulation *simulation;
    rw_sim_body *body;
    rw_vec3 position;
    rw_vec3 up;        /* zero in a world without gravity */
    double reach_down; /* from its origin to its lowest point */
    double floor_cosine;
    bool is_rehearsal; /* the rest of the world stands still, and feels nothing */

    /* These stop no sweep. */
    const rw_sim_body *ignored;
    const rw_sim_shape *enclosing[RW_MOST_ENCLOSING];
    int enclosing_count;

    rw_vec3 motion;       /* of the sweep in hand */
    rw_sim_shape *probed; /* the own shape that is being asked about */
    rw_hit hit;           /* the best so far */
    rw_sim_shape *hit_by; /* the own shape that has it */
    bool has_hit;
} rw_mover;

static inline rw_vec3 rw_vec3_without(rw_vec3 vector, rw_vec3 unit) {
    return rw_vec3_add_times(vector, unit, -rw_vec3_dot(vector, unit));
}

static inline rw_sim_shape *rw_shape_hit(const rw_hit *hit) {
    return hit->user;
}

/* character_sweep.c */
double rw_mover_reach_down(const rw_mover *mover); /* -INFINITY if nothing of it is solid */
/* With one of its own shapes, or NULL for a ball. */
rw_probe rw_mover_probe(rw_mover *mover, rw_sim_shape *shape,
                        void (*found)(void *, const rw_hit *));
void rw_mover_overlap(rw_mover *mover, double margin, void (*found)(void *, const rw_hit *));
/* Goes as far along `motion` as it can, and leaves what remains in it. True if something is in the
 * way. */
bool rw_mover_advance(rw_mover *mover, rw_vec3 *motion);
bool rw_mover_can_walk_on(const rw_mover *mover, rw_vec3 normal);
/* These two judge its latest hit. A step is a floor that is low enough from where it started. */
bool rw_mover_is_on_floor(const rw_mover *mover);
bool rw_mover_is_on_step(const rw_mover *mover, const rw_mover *start);

/* character_escape.c. If it is buried, it goes to the free place that is nearest to `start`. */
void rw_mover_escape(rw_mover *mover, rw_vec3 start);

/* character_push.c: what the dynamic body of its latest hit feels. The first returns the speed that
 * the character keeps toward it: all, unless the body gave way at less than half of that. */
double rw_mover_push(const rw_mover *mover, rw_vec3 normal);
void rw_mover_bear_down(const rw_mover *mover, bool lands);

#endif
