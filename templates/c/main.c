/* The game's code. The scenes say what there is, and this says what it does. */
#include <rowan/rowan.h>

/* A component of the game's own. Scenes and tests know it by its key and its properties. */
typedef struct player {
    double speed, jump_speed;
    int64_t coins;
} player;

/* The engine allocates one of these, so the game needs no globals. */
typedef struct game {
    rw_query *players;
} game;

static void steer(rw_engine *engine, rw_node node, const player *self) {
    const rw_body *body = rw_body_of(engine, node);
    if (!body)
        return;
    rw_vec3 velocity = body->velocity;
    velocity.x = self->speed * rw_input_axis(engine, "Left", "Right");
    if (body->grounded && rw_input_pressed(engine, "Jump"))
        velocity.y = self->jump_speed;
    rw_body_set_velocity(engine, node, velocity);
}

static void collect_coins(rw_world *world, rw_node node, player *self) {
    static const double reach = 0.85;
    rw_vec3 place = rw_node_world_position(world, node);
    rw_nodes coins;
    if (rw_world_find_tagged(world, "coin", &coins) != RW_OK)
        return;
    for (uint32_t i = 0; i < coins.count; i++) {
        rw_node coin = coins.items[i];
        if (!rw_node_is_destroying(world, coin) &&
            rw_vec3_distance(place, rw_node_world_position(world, coin)) < reach) {
            rw_node_destroy(world, coin);
            self->coins++;
        }
    }
    rw_node_set_active(world, rw_world_find(world, "Victory"), coins.count == 0);
}

static void move_players(rw_world *world, const rw_batch *batch, void *engine) {
    player *players = batch->columns[0];
    for (uint32_t i = 0; i < batch->nodes.count; i++) {
        steer(engine, batch->nodes.items[i], &players[i]);
        collect_coins(world, batch->nodes.items[i], &players[i]);
    }
}

/* Once for each tick of physics, whatever the frame rate. */
static void tick(rw_engine *engine, double seconds, void *state) {
    (void)seconds;
    rw_query_each(((game *)state)->players, move_players, engine);
    if (rw_input_pressed(engine, "Restart"))
        rw_engine_load_scene(engine, "main");
}

static rw_status setup(rw_engine *engine, void *state) {
    static const rw_property properties[] = {
        {"speed", RW_TYPE_FLOAT, offsetof(player, speed), .doc = "In metres a second."},
        {"jump_speed", RW_TYPE_FLOAT, offsetof(player, jump_speed), .doc = "The same, upward."},
        {"coins", RW_TYPE_INT, offsetof(player, coins), .doc = "How many it has collected."},
    };
    static const rw_component_def definition = {
        .key = "player",
        .size = sizeof(player),
        .properties = properties,
        .property_count = sizeof properties / sizeof *properties,
    };
    rw_world *world = rw_engine_world(engine);
    rw_term term = {.writes = true};
    rw_status status = rw_component_register(world, &definition, &term.component);
    if (status == RW_OK)
        status = rw_query_create(world, &term, 1, &((game *)state)->players);
    if (status == RW_OK)
        status = rw_engine_add_system(
            engine, &(rw_system_def){"game", RW_PHASE_FIXED_UPDATE, tick, .user = state});
    return status;
}

int main(int argc, char **argv) {
    static const rw_plugin plugin = {.name = "game", .state_size = sizeof(game), .setup = setup};
    return rw_main(argc, argv, &plugin);
}
