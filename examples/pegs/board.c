/* The pegs, the bucket, and the rules. */
#include "game.h"

typedef struct board {
    int64_t rows, columns, gold, balls;
} board;

/* Runs when a scene with a `board` is loaded, and starts a round. */
static void deal(rw_world *world, rw_node node, void *data, void *state) {
    (void)world;
    game *self = state;
    const board layout = *(const board *)data;
    self->balls_left = layout.balls;
    self->gold_left = self->score = 0;
    self->sway = 0;
    self->is_over = false;
    int64_t count = layout.rows * layout.columns;
    for (int64_t i = 0; i < count; i++) {
        int64_t row = i / layout.columns, column = i % layout.columns;
        double x = 1.25 * ((double)column - (double)layout.columns / 2 + (row % 2 ? 0.75 : 0.25));
        rw_vec3 place = {x, 0.3 * cos(x) - 1.1 * (double)row, 0};
        /* The gold that is still to be dealt is as likely to fall on one peg as on another. */
        bool is_gold = rw_engine_random(self->engine) * (double)(count - i) <
                       (double)(layout.gold - self->gold_left);
        rw_spawn_def peg = {.prefab = is_gold ? "gold" : "peg", .parent = node, .position = &place};
        if (rw_engine_spawn(self->engine, &peg, NULL) == RW_OK && is_gold)
            self->gold_left++;
    }
}

static void pop(rw_engine *engine, rw_node peg, void *state) {
    game *self = state;
    rw_transform place = rw_node_world_transform(self->world, peg);
    rw_vfx_play(engine, "Pop", &place, NULL);
    rw_node_destroy(self->world, peg);
}

/* Each peg of a streak is worth more than the last, and sounds a tone higher. */
static void light(game *self, rw_node peg) {
    bool is_gold = rw_node_has_tag(self->world, peg, "gold");
    self->gold_left -= is_gold;
    self->streak++;
    self->score += (int64_t)self->streak * (is_gold ? 50 : 10);
    play_sound(self, is_gold ? "sounds/gold.wav" : "sounds/peg.wav",
               pow(2, fmin(self->streak, 12) / 6 - 0.5));
    rw_node_remove_tag(self->world, peg, "unlit");
    rw_node_set(self->world, peg, rw_engine_builtin(self->engine, RW_BUILTIN_COLOR),
                &(rw_color){1, 1, 1, 1});
    rw_timer_def fuse = {.seconds = 0.7, .callback = pop, .user = self, .owner = peg};
    rw_timer_after(self->engine, &fuse, NULL);
}

/* A ball flies straight, as the sight has promised, until it first touches something. */
static void let_fall(game *self) {
    rw_body body = *rw_body_of(self->engine, self->ball);
    body.gravity = true;
    rw_node_set(self->world, self->ball, rw_engine_builtin(self->engine, RW_BUILTIN_BODY2D), &body);
}

static void bounce(rw_engine *engine, double seconds, void *state) {
    (void)seconds;
    game *self = state;
    rw_touches touches = rw_engine_touches(engine);
    for (uint32_t i = 0; i < touches.count; i++) {
        const rw_touch *touch = &touches.items[i];
        if (touch->stage != RW_TOUCH_ENTER || !rw_node_equal(touch->node, self->ball))
            continue;
        let_fall(self);
        if (rw_node_has_tag(self->world, touch->other, "unlit"))
            light(self, touch->other);
        if (!touch->is_trigger)
            continue;
        if (rw_node_has_tag(self->world, touch->other, "bucket")) {
            self->balls_left++;
            play_sound(self, "sounds/catch.wav", 1);
        }
        rw_node_destroy(self->world, self->ball);
        self->ball = (rw_node){0};
    }
}

static void judge(rw_engine *engine, double seconds, void *state) {
    (void)seconds;
    game *self = state;
    if (self->is_over || rw_node_is_valid(self->world, self->ball) ||
        (self->gold_left > 0 && self->balls_left > 0))
        return;
    self->is_over = true;
    self->score += 500 * self->balls_left;
    rw_value has_won = rw_value_of_bool(NULL, self->gold_left == 0);
    rw_event_emit(engine, "round_over", &has_won);
}

static void sway_bucket(rw_engine *engine, double seconds, void *state) {
    (void)engine;
    game *self = state;
    rw_node bucket = rw_world_find(self->world, "Bucket");
    self->sway += seconds;
    rw_vec3 place = rw_node_transform(self->world, bucket).position;
    place.x = 5 * sin(self->sway);
    rw_node_set_position(self->world, bucket, place);
}

rw_status add_board(game *self) {
    static const rw_property properties[] = {
        {"rows", RW_TYPE_INT, offsetof(board, rows), .doc = "Of pegs."},
        {"columns", RW_TYPE_INT, offsetof(board, columns), .doc = "Likewise."},
        {"gold", RW_TYPE_INT, offsetof(board, gold), .doc = "How many of them must be hit."},
        {"balls", RW_TYPE_INT, offsetof(board, balls), .doc = "How many shots there are."},
    };
    const rw_component_def definition = {
        .key = "board",
        .size = sizeof(board),
        .properties = properties,
        .property_count = sizeof properties / sizeof *properties,
        .attach = deal,
        .user = self,
    };
    const rw_system_def systems[] = {
        {"sway_bucket", RW_PHASE_FIXED_UPDATE, sway_bucket, .user = self},
        {"judge", RW_PHASE_TOUCHES, judge, .user = self, .after = "bounce"},
        {"bounce", RW_PHASE_TOUCHES, bounce, .user = self},
    };
    self->is_over = true; /* until there is a board */
    rw_status status = rw_component_register(self->world, &definition, NULL);
    for (size_t i = 0; status == RW_OK && i < sizeof systems / sizeof *systems; i++)
        status = rw_engine_add_system(self->engine, &systems[i]);
    return status;
}
