#include "tree/fixture.h"

#include <stdio.h>

static void expect_writes_refused(rw_world *world, rw_node node, rw_component component) {
    rw_node root = rw_world_root(world);
    rw_transform identity = rw_identity_transform();
    const rw_status statuses[] = {
        rw_node_destroy(world, node),
        rw_node_set_parent(world, node, root, RW_KEEP_WORLD),
        rw_node_move_before(world, node, (rw_node){0}),
        rw_node_set_active(world, node, false),
        rw_node_set_when_paused(world, node, true),
        rw_node_set_name(world, node, "name"),
        rw_node_add_tag(world, node, "tag"),
        rw_node_remove_tag(world, node, "tag"),
        rw_node_set_layer(world, node, 0),
        rw_node_set_transform(world, node, &identity),
        rw_node_set_position(world, node, identity.position),
        rw_node_set_rotation(world, node, identity.rotation),
        rw_node_set_scale(world, node, identity.scale),
        rw_node_set_world_position(world, node, identity.position),
        rw_node_set_world_rotation(world, node, identity.rotation),
        rw_node_set(world, node, component, NULL),
        rw_node_remove(world, node, component),
        rw_node_set_enabled(world, node, component, false),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof statuses[0]; i++)
        cr_expect_eq(statuses[i], RW_DEAD_NODE, "call %zu", i);
}

static void expect_reads_empty(rw_world *world, rw_node node, rw_component component) {
    rw_node root = rw_world_root(world);
    uint32_t cursor = 0;
    char path[8] = "x";
    const bool empty[] = {
        !rw_node_is_valid(world, node),
        !rw_node_is_destroying(world, node),
        !rw_node_active(world, node),
        !rw_node_takes_part(world, node),
        !rw_node_when_paused(world, node),
        rw_node_is_null(rw_node_parent(world, node)),
        rw_node_is_null(rw_node_first_child(world, node)),
        rw_node_is_null(rw_node_next_sibling(world, node)),
        rw_node_is_null(rw_node_next_within(world, node, root)),
        rw_node_is_null(rw_node_next_within(world, root, node)),
        rw_node_is_null(rw_node_find(world, node, "/Heir")),
        !*rw_node_name(world, node),
        !*rw_node_id(world, node),
        rw_node_path(world, node, path, sizeof path) == 0 && !*path,
        !rw_node_has_tag(world, node, "tag"),
        !rw_node_next_tag(world, node, &cursor),
        rw_node_layer(world, node) == 0,
        rw_node_transform(world, node).scale.x == 1,
        rw_node_world_position(world, node).x == 0,
        rw_node_world_affine(world, node).x_axis.x == 1,
        rw_node_world_transform(world, node).scale.x == 1,
        !rw_node_get(world, node, component),
        !rw_node_enabled(world, node, component),
    };
    for (size_t i = 0; i < sizeof empty / sizeof empty[0]; i++)
        cr_expect(empty[i], "call %zu", i);
}

Test(misuse, a_null_dead_or_made_up_handle_does_nothing) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_component component = test_number_component(world, (rw_component_def){.key = "number"});
    rw_node reused = rw_node_create(world, fixture.root, NULL);
    rw_node freed = rw_node_create(world, reused, NULL);
    rw_node_destroy(world, reused);
    rw_world_flush(world);
    rw_node heir = rw_node_create(world, fixture.root, "Heir");
    rw_node_add_tag(world, heir, "tag");
    rw_node_set(world, heir, component, NULL);
    rw_node_set_transform(world, heir, &(rw_transform){{5, 5, 5}, {0, 0, 0, 1}, {2, 2, 2}});

    const rw_node handles[] = {{0},    reused,   freed,  {freed.index, freed.generation + 1},
                               {0, 1}, {200, 1}, {1, 0}, {UINT32_MAX, UINT32_MAX}};
    for (size_t i = 0; i < sizeof handles / sizeof handles[0]; i++) {
        expect_writes_refused(world, handles[i], component);
        expect_reads_empty(world, handles[i], component);
        rw_world_edit_transforms(world, (rw_nodes){&handles[i], 1});
        if (i == 0)
            continue;
        cr_expect(rw_node_is_null(rw_node_create(world, handles[i], NULL)));
        cr_expect_eq(rw_node_set_parent(world, heir, handles[i], RW_KEEP_LOCAL), RW_DEAD_NODE);
        cr_expect_eq(rw_node_move_before(world, heir, handles[i]), RW_DEAD_NODE);
    }
    cr_assert_eq(rw_world_node_count(world), 1);
    cr_assert_eq(rw_node_world_position(world, heir).x, 5);
    test_world_close(&fixture);
}

Test(misuse, the_tree_refuses_cycles_and_keeps_its_root) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node parent = rw_node_create(world, fixture.root, NULL);
    rw_node child = rw_node_create(world, parent, NULL);
    rw_node detached = rw_node_create(world, (rw_node){0}, NULL);
    cr_expect_eq(rw_node_set_parent(world, child, child, RW_KEEP_LOCAL), RW_CYCLE);
    cr_expect_eq(rw_node_set_parent(world, parent, child, RW_KEEP_WORLD), RW_CYCLE);
    cr_expect_eq(rw_node_set_parent(world, fixture.root, child, RW_KEEP_LOCAL), RW_CYCLE);
    cr_expect_eq(rw_node_set_parent(world, fixture.root, detached, RW_KEEP_LOCAL), RW_INVALID);
    cr_expect_eq(rw_node_set_parent(world, child, fixture.root, (rw_keep)7), RW_INVALID);
    cr_expect_eq(rw_node_destroy(world, fixture.root), RW_INVALID);
    cr_expect_eq(rw_node_move_before(world, child, parent), RW_INVALID);
    cr_expect_eq(rw_node_move_before(world, detached, (rw_node){0}), RW_INVALID);
    cr_expect(rw_node_equal(rw_node_parent(world, child), parent));
    test_world_close(&fixture);
}

Test(misuse, values_that_are_not_finite_are_refused) {
    static const float bad[] = {NAN, INFINITY, -INFINITY};
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node node = rw_node_create(world, fixture.root, NULL);
    for (int i = 0; i < 30; i++) {
        rw_transform local = rw_identity_transform();
        double *doubles[] = {&local.position.x, &local.position.y, &local.position.z};
        float *floats[] = {&local.rotation.x, &local.rotation.y, &local.rotation.z,
                           &local.rotation.w, &local.scale.x,    &local.scale.y,
                           &local.scale.z};
        int part = i / 3;
        if (part < 3)
            *doubles[part] = bad[i % 3];
        else
            *floats[part - 3] = bad[i % 3];
        cr_expect_eq(rw_node_set_transform(world, node, &local), RW_INVALID);
        rw_status position = part < 3 ? RW_INVALID : RW_OK;
        rw_status rotation = part >= 3 && part < 7 ? RW_INVALID : RW_OK;
        cr_expect_eq(rw_node_set_position(world, node, local.position), position);
        cr_expect_eq(rw_node_set_world_position(world, node, local.position), position);
        cr_expect_eq(rw_node_set_rotation(world, node, local.rotation), rotation);
        cr_expect_eq(rw_node_set_world_rotation(world, node, local.rotation), rotation);
        cr_expect_eq(rw_node_set_scale(world, node, local.scale), part >= 7 ? RW_INVALID : RW_OK);
    }
    cr_expect_eq(rw_node_set_transform(world, node, NULL), RW_INVALID);
    cr_expect_eq(rw_node_set_transform(world, node, &(rw_transform){0}), RW_INVALID);
    cr_expect_eq(rw_node_set_rotation(world, node, (rw_quat){0}), RW_INVALID);
    cr_expect(test_near_floats(rw_node_world_affine(world, node).z_axis, (rw_vec3f){0, 0, 1}));
    test_world_close(&fixture);
}

Test(misuse, missing_strings_and_results_are_refused) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node node = rw_node_create(world, fixture.root, "Name");
    rw_node_add_tag(world, node, "tag");
    rw_nodes found;
    cr_expect_eq(rw_node_add_tag(world, node, NULL), RW_INVALID);
    cr_expect_eq(rw_node_add_tag(world, node, ""), RW_INVALID);
    cr_expect_eq(rw_node_remove_tag(world, node, NULL), RW_OK);
    cr_expect_not(rw_node_has_tag(world, node, NULL));
    cr_expect_null(rw_node_next_tag(world, node, NULL));
    cr_expect_null(rw_node_next_tag(world, node, &(uint32_t){12345}));
    cr_expect(rw_node_is_null(rw_node_find(world, node, NULL)));
    cr_expect(rw_node_is_null(rw_world_find(world, NULL)));
    cr_expect(rw_node_is_null(rw_world_find(world, "")));
    cr_expect(rw_world_find_tagged(world, NULL, &found) == RW_OK && found.count == 0);
    cr_expect_eq(rw_world_find_tagged(world, "tag", NULL), RW_INVALID);
    cr_expect_eq(rw_node_path(world, node, NULL, 10), 4);
    cr_expect_not_null(rw_world_edit_transforms(world, (rw_nodes){NULL, 3}));
    cr_expect_eq(rw_node_set_name(world, node, NULL), RW_OK);
    cr_expect_str_empty(rw_node_name(world, node));
    rw_world_destroy(NULL);
    test_world_close(&fixture);
}

Test(misuse, a_path_is_cut_to_its_buffer) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node node = rw_node_create(world, rw_node_create(world, fixture.root, "One"), "Two");
    for (size_t size = 1; size <= 9; size++) {
        char path[10] = "#########";
        char expected[10] = "#########";
        snprintf(expected, size, "%.*s", (int)size - 1, "One/Two");
        cr_expect_eq(rw_node_path(world, node, path, size), 7);
        cr_expect_arr_eq(path, expected, sizeof path);
    }
    test_world_close(&fixture);
}

Test(misuse, layers_have_names_of_their_own_and_a_limit) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    cr_expect_eq(rw_world_add_layer(world, NULL), RW_INVALID);
    cr_expect_eq(rw_world_add_layer(world, ""), RW_INVALID);
    cr_expect_eq(rw_world_add_layer(world, "Default"), RW_EXISTS);
    cr_expect_eq(rw_node_set_layer(world, fixture.root, 1), RW_NOT_FOUND);
    cr_expect_eq(rw_node_set_layer(world, fixture.root, -1), RW_NOT_FOUND);
    for (int layer = 1; layer <= RW_MAX_LAYERS; layer++) {
        char name[16];
        snprintf(name, sizeof name, "%d", layer);
        cr_expect_eq(rw_world_add_layer(world, name), layer < RW_MAX_LAYERS ? RW_OK : RW_LIMIT);
        cr_expect_eq(rw_world_find_layer(world, name), layer < RW_MAX_LAYERS ? layer : -1);
    }
    cr_expect_eq(rw_world_find_layer(world, NULL), -1);
    cr_expect_null(rw_world_layer_name(world, RW_MAX_LAYERS));
    test_world_close(&fixture);
}
