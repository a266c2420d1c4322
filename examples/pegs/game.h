/* Pegs: shoot balls from the top of the board, and hit every gold peg before they run out. */
#ifndef GAME_H
#define GAME_H

#include <rowan/rowan.h>

/* The engine allocates one of these, zeroed, so the game needs no globals. */
typedef struct game {
    rw_engine *engine;
    rw_world *world;
    rw_component cannon;
    rw_vec2 pointer; /* where the mouse was last seen */

    /* The round. Each new board resets it. */
    rw_node ball; /* the one in play; dead between shots */
    int64_t balls_left, gold_left, score;
    int streak;  /* of pegs that this ball has hit */
    double sway; /* of the bucket, in radians */
    bool is_over;
} game;

rw_status add_board(game *self);
rw_status add_cannon(game *self);
rw_status add_menus(game *self);

void play_sound(game *self, const char *clip, double pitch);

#endif
