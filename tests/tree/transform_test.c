#include "tree/fixture.h"

static rw_node place(rw_world *world, rw_node parent, rw_vec3 position, rw_vec3 euler,
                     rw_vec3f scale) {
    rw_node node = rw_node_create(world, parent, "Placed");
    rw_transform local = {position, rw_quat_from_euler(euler), scale};
    cr_assert_eq(rw_node_set_transform(world, node, &local), RW_OK);
    return node;
}

static bool same_affine(rw_affine first, rw_affine second) {
    return test_near(first.position, second.position, 1e-9) &&
           test_near_floats(first.x_axis, second.x_axis) &&
           test_near_floats(first.y_axis, second.y_axis) &&
           test_near_floats(first.z_axis, second.z_axis);
}

Test(transform, a_new_child_is_in_place_before_any_propagation) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node parent = place(world, fixture.root, (rw_vec3){1e7, 0, 0}, (rw_vec3){0, RW_PI / 2, 0},
                           (rw_vec3f){2, 2, 2});
    rw_node child = place(world, parent, (rw_vec3){1, 0.001, 0}, (rw_vec3){0}, (rw_vec3f){1, 1, 1});
    cr_assert(test_near(rw_node_world_position(world, child), (rw_vec3){1e7, 0.002, -2}, 1e-6));
    test_world_close(&fixture);
}

Test(transform, keeping_the_world_keeps_a_mirror_on_its_axis) {
    static const rw_vec3f scales[] = {{-2, 3, 4},  {2, -3, 4},   {2, 3, -4},
                                      {-2, -3, 4}, {-2, -3, -4}, {2, 3, 4}};
    for (size_t i = 0; i < sizeof scales / sizeof scales[0]; i++) {
        test_world fixture;
        rw_world *world = test_world_open(&fixture);
        rw_node parent =
            place(world, fixture.root, (rw_vec3){5, 6, 7}, (rw_vec3){1, 2, 3}, (rw_vec3f){2, 2, 2});
        rw_node node =
            place(world, fixture.root, (rw_vec3){1, 2, 3}, (rw_vec3){0.3, -1, 2}, scales[i]);
        rw_affine before = rw_node_world_affine(world, node);
        cr_assert_eq(rw_node_set_parent(world, node, parent, RW_KEEP_WORLD), RW_OK);
        cr_assert(same_affine(rw_node_world_affine(world, node), before));
        rw_vec3f half = {scales[i].x / 2, scales[i].y / 2, scales[i].z / 2};
        cr_assert(test_near_floats(rw_node_transform(world, node).scale, half));
        cr_assert(test_near_floats(rw_node_world_transform(world, node).scale, scales[i]));
        cr_assert_eq(fixture.log.warnings, 0);
        test_world_close(&fixture);
    }
}

Test(transform, a_mirrored_parent_passes_its_axis_to_a_node_that_leaves_it) {
    static const rw_vec3f scales[] = {{-1, 1, 1}, {1, -1, 1}, {1, 1, -1}};
    for (size_t i = 0; i < sizeof scales / sizeof scales[0]; i++) {
        test_world fixture;
        rw_world *world = test_world_open(&fixture);
        rw_node parent = place(world, fixture.root, (rw_vec3){5, 6, 7}, (rw_vec3){0}, scales[i]);
        rw_node node = place(world, parent, (rw_vec3){1, 2, 3}, (rw_vec3){0}, (rw_vec3f){1, 1, 1});
        rw_affine before = rw_node_world_affine(world, node);
        cr_assert_eq(rw_node_set_parent(world, node, fixture.root, RW_KEEP_WORLD), RW_OK);
        cr_assert(same_affine(rw_node_world_affine(world, node), before));
        cr_assert(test_near_floats(rw_node_transform(world, node).scale, scales[i]));
        cr_assert_eq(rw_node_set_parent(world, node, parent, RW_KEEP_WORLD), RW_OK);
        cr_assert(test_near_floats(rw_node_transform(world, node).scale, (rw_vec3f){1, 1, 1}));
        test_world_close(&fixture);
    }
}

Test(transform, lost_shear_warns_and_keeps_the_position) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node parent = place(world, fixture.root, (rw_vec3){0}, (rw_vec3){0}, (rw_vec3f){4, 1, 1});
    rw_node node =
        place(world, parent, (rw_vec3){1, 2, 3}, (rw_vec3){0, 0, RW_PI / 4}, (rw_vec3f){1, 1, 1});
    rw_affine sheared = rw_node_world_affine(world, node);
    cr_assert(test_near_floats(sheared.x_axis, (rw_vec3f){2.828427F, 0.707107F, 0}));
    cr_assert(test_near_floats(sheared.y_axis, (rw_vec3f){-2.828427F, 0.707107F, 0}));
    cr_assert_eq(rw_node_set_parent(world, node, fixture.root, RW_KEEP_WORLD), RW_OK);
    cr_assert(test_near(rw_node_world_position(world, node), (rw_vec3){4, 2, 3}, 1e-12));
    cr_assert_eq(fixture.log.warnings, 1);
    cr_assert(strstr(fixture.log.text, "'Placed'") && strstr(fixture.log.text, "shear"));
    test_world_close(&fixture);
}

Test(transform, a_parent_of_zero_scale_is_refused_and_nothing_changes) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node flat =
        place(world, fixture.root, (rw_vec3){0}, (rw_vec3){1, 2, 3}, (rw_vec3f){1, 0, 1});
    rw_node below = place(world, flat, (rw_vec3){0}, (rw_vec3){3, 1, 2}, (rw_vec3f){1, 1, 1});
    rw_node node =
        place(world, fixture.root, (rw_vec3){1, 2, 3}, (rw_vec3){0}, (rw_vec3f){1, 1, 1});
    cr_assert_eq(rw_node_set_parent(world, node, flat, RW_KEEP_WORLD), RW_SINGULAR);
    cr_assert_eq(rw_node_set_parent(world, node, below, RW_KEEP_WORLD), RW_SINGULAR);
    cr_assert(rw_node_equal(rw_node_parent(world, node), fixture.root));
    cr_assert(test_near(rw_node_transform(world, node).position, (rw_vec3){1, 2, 3}, 0));
    cr_assert_eq(rw_node_set_world_position(world, below, (rw_vec3){0}), RW_SINGULAR);
    cr_assert_eq(rw_node_set_world_rotation(world, below, (rw_quat){0, 0, 0, 1}), RW_SINGULAR);
    cr_assert_eq(rw_node_set_parent(world, node, flat, RW_KEEP_LOCAL), RW_OK);
    test_world_close(&fixture);
}

static bool is_sound(rw_transform transform) {
    rw_quat q = transform.rotation;
    return rw_vec3_is_finite(transform.position) &&
           rw_vec3_is_finite(rw_vec3_from_floats(transform.scale)) &&
           fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-5F;
}

Test(transform, scaling_through_zero_gives_no_nan) {
    static const float steps[] = {-1, -1e-30F, 0, 1e-30F, 1};
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    for (int i = 0; i < 125; i++) {
        rw_vec3f scale = {steps[i % 5], steps[i / 5 % 5], steps[i / 25]};
        rw_node parent = place(world, fixture.root, (rw_vec3){1, 1, 1}, (rw_vec3){1, 2, 3}, scale);
        rw_node child = place(world, parent, (rw_vec3){1, 2, 3}, (rw_vec3){i % 2, 0, 0}, scale);
        rw_vec3 position = rw_node_world_position(world, child);
        cr_assert(is_sound(rw_node_world_transform(world, child)));
        cr_assert_eq(rw_node_set_parent(world, child, fixture.root, RW_KEEP_WORLD), RW_OK);
        cr_assert(is_sound(rw_node_transform(world, child)));
        cr_assert(test_near(rw_node_world_position(world, child), position, 1e-12));
    }
    test_world_close(&fixture);
}

Test(transform, world_setters_read_back) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_node parent =
        place(world, fixture.root, (rw_vec3){5, 6, 7}, (rw_vec3){1, 2, 3}, (rw_vec3f){3, 3, 3});
    rw_node node = rw_node_create(world, parent, NULL);
    rw_quat rotation = rw_quat_from_euler((rw_vec3){0.5, -2, 1});
    cr_assert_eq(rw_node_set_world_position(world, node, (rw_vec3){-1, 2, 9}), RW_OK);
    cr_assert_eq(rw_node_set_world_rotation(world, node, rotation), RW_OK);
    rw_transform read = rw_node_world_transform(world, node);
    cr_assert(test_near(read.position, (rw_vec3){-1, 2, 9}, 1e-12));
    cr_assert(test_same_rotation(read.rotation, rotation));
    test_world_close(&fixture);
}

Test(transform, a_rotation_is_normalised_and_huge_values_are_kept) {
    test_world fixture;
    rw_world *world = test_world_open(&fixture);
    rw_transform local = {{1e308, 1e308, 0}, {0, 3, 0, 4}, {3e38F, 3e38F, 1}};
    cr_assert_eq(rw_node_set_transform(world, fixture.root, &local), RW_OK);
    rw_transform read = rw_node_transform(world, fixture.root);
    cr_assert(read.rotation.y == 0.6F && read.rotation.w == 0.8F);
    cr_assert(read.position.y == 1e308 && read.scale.y == 3e38F);
    test_world_close(&fixture);
}

Test(transform, a_world_rotation_reads_back_under_any_mirror) {
    rw_world *world = rw_world_create(NULL);
    rw_node top = rw_node_create(world, rw_world_root(world), "Top");
    rw_node child = rw_node_create(world, rw_node_create(world, top, "Parent"), "Child");
    for (int signs = 0; signs < 8; signs++) {
        rw_node_set_scale(world, top,
                          (rw_vec3f){signs & 1 ? -2 : 2, signs & 2 ? -2 : 2, signs & 4 ? -2 : 2});
        for (int turn = 0; turn < 24; turn++) {
            rw_node_set_rotation(world, child,
                                 rw_quat_from_euler((rw_vec3){turn, 2 * turn, 0.3 * turn}));
            rw_quat local = rw_node_transform(world, child).rotation;
            rw_transform placed = rw_node_world_transform(world, child);
            cr_assert_eq(rw_node_set_world_rotation(world, child, placed.rotation), RW_OK);
            rw_quat back = rw_node_transform(world, child).rotation;
            double agreement =
                local.x * back.x + local.y * back.y + local.z * back.z + local.w * back.w;
            cr_assert_float_eq(fabs(agreement), 1, 1e-5, "signs %d, turn %d", signs, turn);
        }
    }
    rw_world_destroy(world);
}
