/* The game's code. The scenes say what there is, and this says what it does. */
#include <rowan/rowan.h>

/* A component of the game's own. Scenes and tests know it by its key and its properties. */
typedef struct player {
    double speed, jump_speed;
    int64_t coins, goal;
} player;

/* The engine allocates one of these, so the game needs no globals. */
typedef struct game {
    rw_component player;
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

static void steer_all(rw_world *world, const rw_batch *batch, void *engine) {
    (void)world;
    const player *players = batch->columns[0];
    for (uint32_t i = 0; i < batch->nodes.count; i++)
        steer(engine, batch->nodes.items[i], &players[i]);
}

/* Before each tick of physics, whatever the frame rate. */
static void take_input(rw_engine *engine, double seconds, void *state) {
    (void)seconds;
    const game *self = state;
    rw_query_each(self->players, steer_all, engine);
    if (rw_input_pressed(engine, "Restart"))
        rw_engine_load_scene(engine, "main");
}

/* After each tick. */
static void collect_coins(rw_engine *engine, double seconds, void *state) {
    (void)seconds;
    const game *self = state;
    rw_world *world = rw_engine_world(engine);
    rw_touches touches = rw_engine_touches(engine);
    for (uint32_t i = 0; i < touches.count; i++) {
        const rw_touch *touch = &touches.items[i];
        const player *collector = rw_node_get(world, touch->node, self->player);
        if (!collector || touch->stage != RW_TOUCH_ENTER ||
            !rw_node_has_tag(world, touch->other, "coin"))
            continue;
        player changed = *collector;
        changed.coins++;
        rw_node_set(world, touch->node, self->player, &changed);
        rw_node_destroy(world, touch->other);
        if (changed.coins == changed.goal)
            rw_node_set_active(world, rw_world_find(world, "Victory"), true);
    }
}

static rw_status setup(rw_engine *engine, void *state) {
    static const rw_property properties[] = {
        {"speed", RW_TYPE_FLOAT, offsetof(player, speed), .doc = "In metres a second."},
        {"jump_speed", RW_TYPE_FLOAT, offsetof(player, jump_speed), .doc = "The same, upward."},
        {"coins", RW_TYPE_INT, offsetof(player, coins), .doc = "How many it has collected."},
        {"goal", RW_TYPE_INT, offsetof(player, goal), .doc = "How many win the game."},
    };
    static const rw_component_def definition = {
        .key = "player",
        .size = sizeof(player),
        .properties = properties,
        .property_count = sizeof properties / sizeof *properties,
    };
    game *self = state;
    rw_world *world = rw_engine_world(engine);
    rw_status status = rw_component_register(world, &definition, &self->player);
    if (status == RW_OK)
        status = rw_query_create(world, &(rw_term){.component = self->player}, 1, &self->players);
    if (status == RW_OK)
        status = rw_engine_add_system(
            engine, &(rw_system_def){"steering", RW_PHASE_FIXED_UPDATE, take_input, .user = self});
    if (status == RW_OK)
        status = rw_engine_add_system(
            engine, &(rw_system_def){"coins", RW_PHASE_TOUCHES, collect_coins, .user = self});
    return status;
}

int main(int argc, char **argv) {
    static const rw_plugin plugin = {.name = "game", .state_size = sizeof(game), .setup = setup};
    return rw_main(argc, argv, &plugin);
}
