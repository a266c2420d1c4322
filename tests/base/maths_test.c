#include "tree/fixture.h"

Test(maths, euler_angles_turn_about_x_then_y_then_z) {
    rw_quat x = rw_quat_from_euler((rw_vec3){0.3, 0, 0});
    rw_quat y = rw_quat_from_euler((rw_vec3){0, -1.1, 0});
    rw_quat z = rw_quat_from_euler((rw_vec3){0, 0, 2});
    cr_assert(test_same_rotation(rw_quat_from_euler((rw_vec3){0.3, -1.1, 2}),
                                 rw_quat_multiply(z, rw_quat_multiply(y, x))));
    rw_quat quarter = rw_quat_from_euler((rw_vec3){0, RW_PI / 2, 0});
    cr_assert(test_near(rw_quat_rotate(quarter, (rw_vec3){0, 0, -1}), (rw_vec3){-1, 0, 0}, 1e-6));
}

Test(maths, every_rotation_survives_euler_angles_even_at_the_poles) {
    static const double pole_distances[] = {0, 1e-8, 1e-7, 1e-6, 1e-4, 1e-2};
    uint64_t seed = 1;
    for (int i = 0; i < 6000; i++) {
        rw_vec3 angles;
        angles.x = test_random_between(&seed, -7, 7);
        angles.y = test_random_between(&seed, -7, 7);
        angles.z = test_random_between(&seed, -7, 7);
        if (i % 2)
            angles.y = copysign(RW_PI / 2 - pole_distances[i / 2 % 6], angles.y);
        rw_quat rotation = rw_quat_from_euler(angles);
        if (!test_same_rotation(rw_quat_from_euler(rw_quat_to_euler(rotation)), rotation))
            cr_assert_fail("(%.17g, %.17g, %.17g)", angles.x, angles.y, angles.z);
    }
}

Test(maths, of_two_spellings_the_one_with_smaller_angles_is_read) {
    rw_vec3 written = rw_vec3_times((rw_vec3){100, 20, 100}, RW_DEGREE);
    cr_assert(test_near(rw_quat_to_euler(rw_quat_from_euler(written)), written, 1e-6));
}

Test(maths, a_turn_about_one_axis_reads_back_as_written) {
    for (int degrees = -175; degrees <= 175; degrees += 5) {
        double angle = degrees * RW_DEGREE;
        const rw_vec3 turns[] = {{angle, 0, 0}, {0, angle, 0}, {0, 0, angle}};
        for (int axis = 0; axis < 3; axis++) {
            rw_vec3 read = rw_quat_to_euler(rw_quat_from_euler(turns[axis]));
            cr_assert(test_near(read, turns[axis], 1e-5), "%d degrees about axis %d", degrees,
                      axis);
        }
    }
}

Test(maths, moderate_angles_read_back_as_written) {
    for (int i = 0; i < 343; i++) {
        int steps[3] = {i % 7 - 3, i / 7 % 7 - 3, i / 49 - 3};
        rw_vec3 angles = {steps[0] * 0.5, steps[1] * 0.5, steps[2] * 0.5};
        cr_assert(test_near(rw_quat_to_euler(rw_quat_from_euler(angles)), angles, 1e-5));
    }
}

Test(maths, looking_straight_up_is_still_a_rotation) {
    rw_quat rotation = rw_quat_looking((rw_vec3){0, 5, 0}, (rw_vec3){0, 1, 0});
    cr_assert(test_near(rw_quat_rotate(rotation, (rw_vec3){0, 0, -1}), (rw_vec3){0, 1, 0}, 1e-6));
}

Test(maths, an_affine_map_is_inverted_unless_it_is_flat) {
    rw_affine affine = {{1, 2, 3}, {2, 1, 0}, {0, -3, 1}, {1, 0, 4}};
    rw_vec3 point = rw_affine_point(&affine, (rw_vec3){1, 1, 1});
    cr_assert(test_near(point, (rw_vec3){4, 0, 8}, 0));
    cr_assert(rw_affine_inverse_point(&affine, point, &point));
    cr_assert(test_near(point, (rw_vec3){1, 1, 1}, 1e-12));
    affine.z_axis = (rw_vec3f){2, -2, 1};
    cr_assert_not(rw_affine_inverse_point(&affine, point, &point));
}
