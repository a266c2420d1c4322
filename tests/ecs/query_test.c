#include "rowan/movement.h"
#include "tree/fixture.h"

static void count_nodes(rw_world *world, const rw_batch *batch, void *user) {
    (void)world;
    *(uint32_t *)user += batch->nodes.count;
}

Test(query, malformed_queries_watches_and_components_are_refused) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_component known = test_number_component(world, (rw_component_def){.key = "known"});
    rw_term terms[RW_MAX_TERMS + 1] = {{.component = known}, {known, (rw_match)9, false}};
    rw_query *query;
    cr_expect_eq(rw_query_create(world, terms, RW_MAX_TERMS + 1, &query), RW_LIMIT);
    cr_expect_eq(rw_query_create(world, terms, 0, &query), RW_INVALID);
    cr_expect_eq(rw_query_create(world, terms, 2, &query), RW_INVALID);
    cr_expect_eq(rw_query_create(world, terms, 1, NULL), RW_INVALID);
    cr_expect_eq(rw_query_create(world, NULL, 1, &query), RW_INVALID);
    cr_expect_eq(rw_query_create(world, &(rw_term){known, RW_OPTIONAL, false}, 1, &query),
                 RW_INVALID);
    cr_assert_eq(rw_query_create(world, terms, 1, &query), RW_OK);
    cr_expect_eq(rw_query_each(query, NULL, NULL), RW_INVALID);
    cr_expect_eq(rw_query_each(NULL, count_nodes, NULL), RW_INVALID);
    rw_query_destroy(NULL);

    rw_watch *watch;
    cr_expect_eq(rw_watch_create(world, known, 0, &watch), RW_INVALID);
    cr_expect_eq(rw_watch_create(world, known, 1U << 9, &watch), RW_INVALID);
    cr_expect_eq(rw_watch_create(world, known, RW_WATCH_VALUE, NULL), RW_INVALID);
    cr_expect_eq(rw_watch_take(NULL).count, 0);
    rw_watch_destroy(NULL);

    static const rw_component unknown[] = {0, 2, UINT32_MAX};
    for (int i = 0; i < 3; i++) {
        cr_expect_eq(rw_query_create(world, &(rw_term){.component = unknown[i]}, 1, &query),
                     RW_INVALID);
        cr_expect_eq(rw_watch_create(world, unknown[i], RW_WATCH_VALUE, &watch), RW_INVALID);
        cr_expect_eq(rw_node_set(world, fixture.root, unknown[i], NULL), RW_INVALID);
        cr_expect_eq(rw_node_remove(world, fixture.root, unknown[i]), RW_NOT_FOUND);
        cr_expect_eq(rw_node_set_enabled(world, fixture.root, unknown[i], true), RW_NOT_FOUND);
        cr_expect_null(rw_node_get(world, fixture.root, unknown[i]));
        cr_expect_null(rw_component_definition(world, unknown[i]));
    }
    test_world_close(&fixture);
}

/* Nodes that all have `first` and `second`, and a query for `first`. */
typedef struct crowd {
    test_world fixture;
    rw_component first, second, third;
    rw_query *query;
    uint32_t calls;
} crowd;

static rw_world *open_crowd(crowd *state, int count, bool writes) {
    rw_world *world = test_world_open(&state->fixture);
    state->first = test_number_component(world, (rw_component_def){.key = "first"});
    state->second = test_number_component(world, (rw_component_def){.key = "second"});
    state->third = test_number_component(world, (rw_component_def){.key = "third"});
    state->calls = 0;
    for (int i = 0; i < count; i++) {
        rw_node node = rw_node_create(world, state->fixture.root, NULL);
        rw_node_set(world, node, state->first, NULL);
        rw_node_set(world, node, state->second, NULL);
    }
    rw_term term = {.component = state->first, .writes = writes};
    cr_assert_eq(rw_query_create(world, &term, 1, &state->query), RW_OK);
    return world;
}

typedef struct moving {
    crowd *nodes;
    uint32_t calls;
} moving;

/* It also makes nodes, so that the world's arrays move. */
static void move_by_number(rw_node node, rw_transform *local, void *const *components, void *user) {
    moving *work = user;
    rw_world *world = work->nodes->fixture.world;
    work->calls++;
    cr_assert_eq(components[1], rw_node_enabled(world, node, work->nodes->second)
                                    ? rw_node_get(world, node, work->nodes->second)
                                    : NULL);
    cr_assert_null(components[2]);
    local->position.x += rw_node_world_position(world, node).x + *(double *)components[0];
    rw_node_create(world, node, NULL);
    cr_assert_eq(rw_node_set(world, node, work->nodes->third, NULL), RW_OK);
}

Test(query, moving_visits_each_match_once_whether_they_are_many_or_few) {
    for (uint32_t spacing = 1; spacing < 30; spacing *= 5) {
        crowd state;
        rw_world *world = open_crowd(&state, 0, false);
        rw_node nodes[500];
        bool matches[500];
        uint32_t count = 0;
        for (uint32_t i = 0; i < 500; i++) {
            nodes[i] = rw_node_create(world, state.fixture.root, NULL);
            rw_node_set_position(world, nodes[i], (rw_vec3){1, 0, 0});
            if (i % spacing == 0)
                rw_node_set(world, nodes[i], state.first, &(double){i});
            if (i % 3 > 0)
                rw_node_set(world, nodes[i], state.second, NULL);
            rw_node_set_enabled(world, nodes[i], state.second, i % 3 == 1);
            if (i % 7 == 0)
                rw_node_set(world, nodes[i], state.third, NULL);
            rw_node_set_active(world, nodes[i], i % 11 > 0);
            matches[i] = i % spacing == 0 && i % 7 > 0 && i % 11 > 0;
            count += matches[i];
        }
        const rw_term terms[] = {{state.first, RW_REQUIRED, true},
                                 {state.second, RW_OPTIONAL, false},
                                 {state.third, RW_WITHOUT, false}};
        rw_query *query;
        rw_watch *written;
        cr_assert_eq(rw_query_create(world, terms, 3, &query), RW_OK);
        cr_assert_eq(rw_watch_create(world, state.first, RW_WATCH_VALUE, &written), RW_OK);
        rw_world_propagate(world);
        moving work = {&state, 0};
        cr_expect_eq(rw_query_move(query, NULL, NULL), RW_INVALID);
        cr_assert_eq(rw_query_move(query, move_by_number, &work), RW_OK);
        cr_expect_eq(rw_watch_take(written).count, count);
        cr_assert_eq(rw_query_move(query, move_by_number, &work), RW_OK);
        cr_expect_eq(work.calls, count);
        for (uint32_t i = 0; i < 500; i++)
            cr_assert_eq(rw_node_world_position(world, nodes[i]).x, matches[i] ? 2 + i : 1);
        test_world_close(&state.fixture);
    }
}

static void swap_components(rw_world *world, const rw_batch *batch, void *user) {
    crowd *state = user;
    for (uint32_t i = 0; i < batch->nodes.count; i++) {
        rw_node node = batch->nodes.items[i];
        state->calls += rw_node_set(world, node, state->third, NULL) == RW_OK;
        state->calls += rw_node_remove(world, node, state->first) == RW_OK;
        rw_node_create(world, node, NULL);
        state->calls += rw_node_remove(world, node, state->first) == RW_NOT_FOUND;
        state->calls += rw_node_set(world, node, state->second, &(double){4}) == RW_OK;
    }
}

Test(query, a_system_changes_several_components_on_each_of_many_nodes) {
    crowd state;
    rw_world *world = open_crowd(&state, 100000, false);
    cr_assert_eq(rw_query_each(state.query, swap_components, &state), RW_OK);
    cr_assert_eq(state.calls, 400000);
    uint32_t left = 0;
    rw_query_each(state.query, count_nodes, &left);
    cr_assert_eq(left, 0);
    rw_node node = rw_node_first_child(world, state.fixture.root);
    cr_assert_eq(*(const double *)rw_node_get(world, node, state.second), 4);
    cr_assert_not_null(rw_node_get(world, node, state.third));
    test_world_close(&state.fixture);
}

static void destroy_own_query(rw_world *world, const rw_batch *batch, void *user) {
    crowd *state = user;
    state->calls++;
    rw_node_remove(world, batch->nodes.items[0], state->first);
    rw_query_destroy(state->query);
}

Test(query, a_system_that_destroys_its_query_ends_it) {
    crowd state;
    rw_world *world = open_crowd(&state, 1, true);
    rw_node node = rw_node_first_child(world, state.fixture.root);
    rw_node_set(world, state.fixture.root, state.first, NULL);
    cr_assert_eq(rw_query_each(state.query, destroy_own_query, &state), RW_OK);
    cr_assert_eq(state.calls, 1);
    cr_assert_neq(rw_node_enabled(world, node, state.first),
                  rw_node_enabled(world, state.fixture.root, state.first));
    test_world_close(&state.fixture);
}

static void nest(rw_world *world, const rw_batch *batch, void *user) {
    crowd *state = user;
    rw_node_remove(world, batch->nodes.items[0], state->first);
    rw_query_each(state->query, count_nodes, &state->calls);
    rw_query_each(state->query, count_nodes, &state->calls);
}

Test(query, commands_wait_for_the_outermost_query) {
    crowd state;
    open_crowd(&state, 5, false);
    cr_assert_eq(rw_query_each(state.query, nest, &state), RW_OK);
    cr_assert_eq(state.calls, 10);
    rw_query_each(state.query, count_nodes, &state.calls);
    cr_assert_eq(state.calls, 14);
    test_world_close(&state.fixture);
}

Test(query, only_a_writing_query_feeds_a_watch) {
    for (int writes = 0; writes < 2; writes++) {
        crowd state;
        rw_world *world = open_crowd(&state, 5, writes);
        rw_watch *watch;
        cr_assert_eq(rw_watch_create(world, state.first, RW_WATCH_VALUE, &watch), RW_OK);
        rw_query_each(state.query, count_nodes, &state.calls);
        cr_assert_eq(rw_watch_take(watch).count, writes ? 5 : 0);
        cr_assert_eq(rw_watch_take(watch).count, 0);
        rw_watch_destroy(watch);
        test_world_close(&state.fixture);
    }
}
