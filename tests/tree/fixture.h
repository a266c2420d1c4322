/* A world whose memory and diagnostics a test can see, and comparisons with a tolerance. */
#ifndef TESTS_TREE_FIXTURE_H
#define TESTS_TREE_FIXTURE_H

#include "core/base/maths.h"
#include "rowan/node.h"
#include "rowan/query.h"
#include "rowan/transform.h"
#include "rowan/world.h"
#include "support/doubles.h"

#include <criterion/criterion.h>

typedef struct test_world {
    rw_world *world;
    rw_node root;
    test_memory memory;
    test_log log;
} test_world;

static inline rw_world *test_world_open(test_world *fixture) {
    *fixture = (test_world){0};
    rw_world_options options = rw_default_world_options();
    options.allocator = test_allocator(&fixture->memory);
    options.reporter = test_reporter(&fixture->log);
    fixture->world = rw_world_create(&options);
    cr_assert_not_null(fixture->world);
    fixture->root = rw_world_root(fixture->world);
    return fixture->world;
}

/* Fails if anything has leaked. */
static inline void test_world_close(test_world *fixture) {
    rw_world_destroy(fixture->world);
    cr_assert_eq(fixture->memory.live, 0);
}

/* Registers a component that is one double. `def` gives its key and its callbacks. */
static inline rw_component test_number_component(rw_world *world, rw_component_def def) {
    static const rw_property value = {.name = "value", .type = RW_TYPE_FLOAT};
    def.size = sizeof(double);
    def.properties = &value;
    def.property_count = 1;
    rw_component component = 0;
    cr_assert_eq(rw_component_register(world, &def, &component), RW_OK);
    return component;
}

static inline bool test_near(rw_vec3 actual, rw_vec3 expected, double tolerance) {
    return rw_vec3_length(rw_vec3_subtract(actual, expected)) <= tolerance;
}

static inline bool test_near_floats(rw_vec3f actual, rw_vec3f expected) {
    return test_near(rw_vec3_from_floats(actual), rw_vec3_from_floats(expected), 1e-4);
}

static inline bool test_same_rotation(rw_quat first, rw_quat second) {
    static const rw_vec3 right = {1, 0, 0};
    static const rw_vec3 up = {0, 1, 0};
    return test_near(rw_quat_rotate(first, right), rw_quat_rotate(second, right), 1e-5) &&
           test_near(rw_quat_rotate(first, up), rw_quat_rotate(second, up), 1e-5);
}

#endif
