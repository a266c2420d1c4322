#include "core/ecs/components.h"
#include "tree/fixture.h"

/* Callbacks write one letter each: Attach, Change, + and - for activity, Detach. */
typedef struct story {
    test_world fixture;
    char letters[64];
    size_t length;
    rw_component component;
    rw_node other;
    void (*on_attach)(struct story *state, rw_node node, double *data);
    void (*on_detach)(struct story *state, rw_node node);
} story;

static void write_letter(story *state, char letter) {
    cr_assert_lt(state->length + 1, sizeof state->letters);
    state->letters[state->length++] = letter;
}

#define LETTER(name, letter)                                                                       \
    static void name(rw_world *world, rw_node node, void *data, void *user) {                      \
        cr_assert_eq(rw_node_get(world, node, ((story *)user)->component), data);                  \
        write_letter(user, letter);                                                                \
    }

LETTER(change, 'C')
LETTER(activate, '+')
LETTER(deactivate, '-')

static void attach(rw_world *world, rw_node node, void *data, void *user) {
    (void)world;
    story *state = user;
    write_letter(state, 'A');
    if (state->on_attach)
        state->on_attach(state, node, data);
}

static void detach(rw_world *world, rw_node node, void *data, void *user) {
    (void)world;
    (void)data;
    story *state = user;
    write_letter(state, 'D');
    if (state->on_detach)
        state->on_detach(state, node);
}

static rw_node open_story(story *state) {
    *state = (story){0};
    rw_world *world = test_world_open(&state->fixture);
    rw_component_def def = {.key = "told",
                            .attach = attach,
                            .change = change,
                            .activate = activate,
                            .deactivate = deactivate,
                            .detach = detach,
                            .user = state};
    state->component = test_number_component(world, def);
    state->other = rw_node_create(world, state->fixture.root, NULL);
    return rw_node_create(world, state->fixture.root, NULL);
}

Test(callback, they_come_in_order_until_the_world_ends) {
    story state;
    rw_node node = open_story(&state);
    rw_world *world = state.fixture.world;
    rw_node_set(world, node, state.component, NULL);
    rw_node_set(world, node, state.component, &(double){1});
    rw_node_set_enabled(world, node, state.component, false);
    rw_node_set_active(world, node, false);
    rw_node_set_enabled(world, node, state.component, true);
    cr_assert_str_eq(state.letters, "A+C-");
    rw_node_set_active(world, node, true);
    rw_node_set_parent(world, node, (rw_node){0}, RW_KEEP_LOCAL);
    rw_node_remove(world, node, state.component);
    cr_assert_str_eq(state.letters, "A+C-+-D");
    rw_node_set(world, state.other, state.component, NULL);
    test_world_close(&state.fixture);
    cr_assert_str_eq(state.letters, "A+C-+-DA+-D");
}

static void remove_at_once(story *state, rw_node node, double *data) {
    for (int i = 0; i < 1000; i++)
        rw_node_create(state->fixture.world, node, NULL);
    cr_assert_eq(rw_node_remove(state->fixture.world, node, state->component), RW_OK);
    cr_assert_eq(rw_node_get(state->fixture.world, node, state->component), data);
}

Test(callback, one_may_make_nodes_and_remove_its_own_component) {
    story state;
    rw_node node = open_story(&state);
    state.on_attach = remove_at_once;
    cr_assert_eq(rw_node_set(state.fixture.world, node, state.component, NULL), RW_OK);
    cr_assert_str_eq(state.letters, "A+-D");
    test_world_close(&state.fixture);
}

static void pass_on_and_write(story *state, rw_node node, double *data) {
    rw_world *world = state->fixture.world;
    if (!rw_node_equal(node, state->other))
        rw_node_set(world, state->other, state->component, &(double){1});
    *data = 7;
    cr_assert_eq(*(const double *)rw_ecs_get_latest(rw_world_ecs(world), node, state->component),
                 7);
}

Test(callback, a_command_that_has_run_no_longer_stands_for_the_component) {
    story state;
    rw_node node = open_story(&state);
    state.on_attach = pass_on_and_write;
    rw_node_set(state.fixture.world, node, state.component, NULL);
    cr_assert_str_eq(state.letters, "A+A+");
    test_world_close(&state.fixture);
}

static void take_others_along(story *state, rw_node node) {
    rw_world *world = state->fixture.world;
    state->on_detach = NULL;
    rw_node_destroy(world, state->other);
    rw_node_set(world, rw_node_create(world, node, NULL), state->component, NULL);
    rw_world_flush(world);
    cr_assert(rw_node_is_valid(world, node));
}

Test(callback, one_flush_takes_what_detaching_dooms_and_makes) {
    story state;
    rw_node node = open_story(&state);
    rw_world *world = state.fixture.world;
    rw_node_set(world, node, state.component, NULL);
    rw_node_set(world, state.other, state.component, NULL);
    state.on_detach = take_others_along;
    rw_node_destroy(world, node);
    rw_world_flush(world);
    cr_assert_str_eq(state.letters, "A+A+-DA+-D-D");
    cr_assert_eq(rw_world_node_count(world), 0);
    test_world_close(&state.fixture);
}
