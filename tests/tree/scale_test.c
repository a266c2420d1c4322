/* Sizes at which recursion overflows the stack, and quadratic work does not finish. */
#include "core/tree/world.h"
#include "tree/fixture.h"

enum {
    MANY = 100000,
};

static rw_node *make_many(rw_world *world, rw_node top, bool as_chain) {
    rw_node *nodes = calloc(MANY, sizeof *nodes);
    cr_assert_not_null(nodes);
    for (int i = 0; i < MANY; i++) {
        nodes[i] = rw_node_create(world, as_chain && i > 0 ? nodes[i - 1] : top, "link");
        rw_node_set_position(world, nodes[i], (rw_vec3){1, 0, 0});
    }
    cr_assert(rw_node_is_valid(world, nodes[MANY - 1]));
    return nodes;
}

Test(scale, a_deep_chain_is_moved_searched_and_destroyed) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node *nodes = make_many(world, fixture.root, true);
    rw_node leaf = nodes[MANY - 1];
    cr_assert_eq(rw_node_world_position(world, leaf).x, MANY);
    cr_assert_eq(rw_node_set_parent(world, nodes[0], leaf, RW_KEEP_LOCAL), RW_CYCLE);
    cr_assert_eq(rw_node_path(world, leaf, NULL, 0), MANY * strlen("link/") - 1);

    for (int i = MANY; i-- > 0;)
        rw_node_add_tag(world, nodes[i], "all");
    rw_nodes found;
    cr_assert_eq(rw_world_find_tagged(world, "all", &found), RW_OK);
    cr_assert_eq(found.count, MANY);
    cr_assert_arr_eq(found.items, nodes, MANY * sizeof *nodes);

    rw_node_set_active(world, nodes[0], false);
    cr_assert_not(rw_node_takes_part(world, leaf));
    for (int i = MANY; i-- > 0;)
        rw_node_destroy(world, nodes[i]);
    rw_world_flush(world);
    cr_assert_eq(rw_world_node_count(world), 0);
    free(nodes);
    test_world_close(&fixture);
}

Test(scale, a_deep_chain_is_written_and_read_by_turns) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node *nodes = make_many(world, fixture.root, true);
    rw_world_propagate(world);
    int wrong = 0;
    for (int i = 0; i < MANY; i++) {
        rw_node_set_position(world, nodes[i], (rw_vec3){2, 0, 0});
        wrong += rw_node_world_position(world, nodes[i]).x != 2.0 * (i + 1);
    }
    for (int i = MANY; i-- > 0;) {
        rw_node_set_position(world, nodes[i], (rw_vec3){3, 0, 0});
        wrong += rw_node_world_position(world, nodes[i]).x != 2.0 * i + 3;
    }
    cr_assert_eq(wrong, 0);
    cr_assert_eq(rw_world_affines(world)[nodes[MANY - 1].index].position.x, 3.0 * MANY);
    free(nodes);
    test_world_close(&fixture);
}

Test(scale, a_chain_whose_parents_are_younger_than_their_children) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node *nodes = make_many(world, fixture.root, false);
    for (int i = 0; i + 1 < MANY; i++)
        rw_node_set_parent(world, nodes[i], nodes[i + 1], RW_KEEP_LOCAL);
    cr_assert_eq(rw_world_affines(world)[nodes[0].index].position.x, MANY);
    free(nodes);
    test_world_close(&fixture);
}

Test(scale, siblings_and_their_parent_are_written_and_read_by_turns) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node parent = rw_node_create(world, fixture.root, NULL);
    rw_node *nodes = make_many(world, parent, false);
    int wrong = 0;
    for (int i = 0; i < MANY; i++) {
        rw_node_set_position(world, parent, (rw_vec3){0, i, 0});
        wrong += rw_node_world_position(world, parent).y != i;
        rw_node_set_position(world, nodes[i], (rw_vec3){i, 0, 0});
        wrong += !test_near(rw_node_world_position(world, nodes[i]), (rw_vec3){i, i, 0}, 0);
    }
    cr_assert_eq(wrong, 0);
    cr_assert_eq(rw_node_world_position(world, nodes[0]).y, MANY - 1);
    free(nodes);
    test_world_close(&fixture);
}

Test(scale, siblings_are_reordered_found_and_destroyed) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node *nodes = make_many(world, fixture.root, false);
    int wrong = 0;
    for (int i = 1; i < MANY; i++) {
        rw_node_move_before(world, nodes[i], nodes[i - 1]);
        wrong += !rw_node_equal(rw_world_find(world, "link"), nodes[i]);
    }
    for (int i = MANY; i-- > 0;) {
        wrong += !rw_node_equal(rw_node_first_child(world, fixture.root), nodes[i]);
        rw_node_destroy(world, nodes[i]);
        rw_world_flush(world);
    }
    cr_assert_eq(wrong, 0);
    cr_assert_eq(rw_world_node_count(world), 0);
    free(nodes);
    test_world_close(&fixture);
}

Test(scale, a_dead_handle_stays_dead_while_its_slot_is_reused) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node first = rw_node_create(world, fixture.root, NULL);
    rw_node current = first;
    int wrong = 0;
    for (int i = 0; i < 70000; i++) {
        rw_node_destroy(world, current);
        rw_world_flush(world);
        current = rw_node_create(world, fixture.root, NULL);
        wrong += current.index != first.index || rw_node_is_valid(world, first);
    }
    cr_assert_eq(wrong, 0);
    test_world_close(&fixture);
}

Test(scale, a_slot_retires_when_its_generations_run_out) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node first = rw_node_create(world, fixture.root, NULL);
    rw_node last = {first.index, UINT32_MAX};
    world->ecs.entities.generations[first.index] = last.generation;
    cr_assert_eq(rw_node_destroy(world, last), RW_OK);
    rw_world_flush(world);
    cr_assert_neq(rw_node_create(world, fixture.root, NULL).index, first.index);
    cr_assert_not(rw_node_is_valid(world, first) || rw_node_is_valid(world, last));
    test_world_close(&fixture);
}

Test(scale, scene_order_survives_the_end_of_the_ranks) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    world->last_rank = UINT32_MAX - 1;
    rw_node nodes[2];
    for (int i = 0; i < 2; i++) {
        nodes[i] = rw_node_create(world, fixture.root, NULL);
        rw_node_add_tag(world, nodes[i], "both");
    }
    rw_nodes found;
    cr_assert_eq(rw_world_find_tagged(world, "both", &found), RW_OK);
    cr_assert_eq(found.count, 2);
    cr_assert_arr_eq(found.items, nodes, sizeof nodes);
    test_world_close(&fixture);
}
