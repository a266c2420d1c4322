/* Whole scenes in motion, which the kernels take as runs of slots. */
#include "tree/fixture.h"

enum {
    COUNT = 20003, /* several of the longest runs, and a remainder */
    AFFINE_BYTES = offsetof(rw_affine, z_axis) + sizeof(rw_vec3f),
};

/* Stretches of siblings, of chains, of scattered parents, and of all three mixed. */
static uint32_t choose_parent(uint64_t *seed, uint32_t number) {
    uint32_t kind = number / 100 % 4;
    switch (kind == 3 ? test_random(seed, 4) : kind) {
    case 0:
        return number / 200;
    case 1:
        return number % 7 ? number - 1 : 0;
    case 2:
        return test_random(seed, number);
    default:
        return number - 1 - test_random(seed, 6);
    }
}

static rw_world *make_moving_world(bool vectorize) {
    rw_world_options options = rw_default_world_options();
    options.vectorize = vectorize;
    rw_world *world = rw_world_create(&options);
    rw_node *nodes = calloc(COUNT, sizeof *nodes);
    cr_assert(world && nodes);
    nodes[0] = rw_world_root(world);
    uint64_t seed = 1;
    for (uint32_t i = 1; i < COUNT; i++) {
        nodes[i] = rw_node_create(world, nodes[choose_parent(&seed, i)], NULL);
        double drawn = test_random_between(&seed, -1, 1);
        rw_transform local = {{drawn, 1e6 * drawn, -2},
                              rw_quat_from_euler((rw_vec3){drawn, i, 3 * drawn}),
                              {1.01F, drawn < 0.8 ? 1 : -1, 0.98F}};
        rw_node_set_transform(world, nodes[i], &local);
    }
    free(nodes);
    return world;
}

Test(kernel, runs_give_the_bits_of_the_scalar_path) {
    rw_world *vector = make_moving_world(true);
    rw_world *scalar = make_moving_world(false);
    const rw_affine *actual = rw_world_affines(vector);
    const rw_affine *expected = rw_world_affines(scalar);
    rw_node root = rw_world_root(scalar);
    int wrong = 0;
    for (rw_node node = rw_node_first_child(scalar, root); !rw_node_is_null(node);
         node = rw_node_next_within(scalar, node, root)) {
        const rw_affine *above = &expected[rw_node_parent(scalar, node).index];
        rw_vec3 position = rw_affine_point(above, rw_node_transform(scalar, node).position);
        wrong += !test_near(expected[node.index].position, position, 0);
        wrong += memcmp(&actual[node.index], &expected[node.index], AFFINE_BYTES) != 0;
    }
    cr_assert_eq(rw_world_node_count(scalar), COUNT - 1);
    cr_assert_eq(wrong, 0);
    rw_world_destroy(vector);
    rw_world_destroy(scalar);
}

Test(kernel, a_family_that_is_streamed_has_the_bits_of_the_scalar_path) {
    enum {
        CHILDREN = 140000,
    };
    rw_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        rw_world_options options = rw_default_world_options();
        options.vectorize = i == 0;
        options.threads = 2 - i;
        worlds[i] = rw_world_create(&options);
        rw_node parent = rw_world_root(worlds[i]);
        for (int j = 0; j <= CHILDREN; j++) {
            rw_node node = rw_node_create(worlds[i], parent, NULL);
            rw_node_set_transform(
                worlds[i], node,
                &(rw_transform){{j, 0.3, -2}, {1, j % 9, 3, j % 5}, {1.5F, -2, 0.7F}});
            parent = j == 0 ? node : parent;
        }
    }
    const rw_affine *actual = rw_world_affines(worlds[0]);
    const rw_affine *expected = rw_world_affines(worlds[1]);
    int wrong = 0;
    for (int slot = 1; slot < CHILDREN; slot++)
        wrong += memcmp(&actual[slot], &expected[slot], AFFINE_BYTES) != 0;
    cr_expect_eq(wrong, 0);
    rw_world_destroy(worlds[0]);
    rw_world_destroy(worlds[1]);
}
