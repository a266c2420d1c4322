/* Bodies that a game's own C systems move. */
#include "lua/stage.h"
#include "rowan/rowan.h"

#include <criterion/criterion.h>

typedef struct lift {
    rw_node node;
    double seconds;
    int frames_seen;
} lift;

static void move_up(rw_engine *engine, double seconds, void *user) {
    lift *moved = user;
    rw_world *world = rw_engine_world(engine);
    moved->seconds += seconds;
    rw_vec3 position = rw_node_transform(world, moved->node).position;
    position.y += 3 * seconds;
    cr_assert_eq(rw_node_set_position(world, moved->node, position), RW_OK);
}

static void look(rw_engine *engine, double seconds, void *user) {
    lift *moved = user;
    (void)seconds;
    moved->frames_seen++;
    cr_assert_float_eq(rw_node_world_position(rw_engine_world(engine), moved->node).y,
                       3 * moved->seconds, 1e-9);
}

Test(physics3d, a_kinematic_body_is_drawn_where_a_system_puts_it) {
    static const rw_phase phases[] = {RW_PHASE_UPDATE, RW_PHASE_ANIMATION, RW_PHASE_LATE_UPDATE};
    for (size_t i = 0; i < sizeof phases / sizeof *phases; i++) {
        stage game;
        stage_open(&game);
        stage_write(&game, "scenes/main.toml",
                    "nodes = [{ name = 'Lift', body = 'kinematic', collider = {} }]");
        stage_play(&game, 0);
        rw_world *world = rw_engine_world(game.engine);
        lift moved = {.node = rw_node_first_child(world, rw_world_root(world))};
        rw_engine_add_system(game.engine,
                             &(rw_system_def){"move_up", phases[i], move_up, .user = &moved});
        rw_engine_add_system(game.engine,
                             &(rw_system_def){"look", RW_PHASE_DRAW, look, .user = &moved});
        for (int frame = 0; frame < 144; frame++)
            rw_engine_frame(game.engine, 1.0 / 144);
        cr_expect_eq(moved.frames_seen, 144);
        stage_close(&game);
    }
}
