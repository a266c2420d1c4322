#include "tree/threads.h"

#include "core/base/maths.h"
#include "rowan/rowan.h"
#include "support/doubles.h"

#include <stdlib.h>
#include <string.h>

enum {
    COUNT = 70001,
    ROUNDS = 8,
    AFFINE_BYTES = offsetof(rw_affine, z_axis) + sizeof(rw_vec3f),
};

typedef struct plot {
    rw_world *world;
    rw_node nodes[COUNT];
    uint64_t seed;
} plot;

/* Skeletons, scattered parents, siblings, and a chain that is longer than a thread's stretch. */
static uint32_t choose_parent(uint64_t *seed, uint32_t number) {
    if (number < 25000)
        return number % 50 == 0 ? 0 : number % 7 ? number - 1 : (number - 1) / 50 * 50;
    if (number < 50000)
        return test_random(seed, number);
    return number < 58000 ? 3 : number - 1;
}

static plot *plant(uint32_t threads) {
    rw_world_options options = rw_default_world_options();
    options.threads = threads;
    options.vectorize = threads > 1;
    plot *made = calloc(1, sizeof *made);
    made->world = rw_world_create(&options);
    made->nodes[0] = rw_world_root(made->world);
    for (uint32_t i = 1; i < COUNT; i++)
        made->nodes[i] =
            rw_node_create(made->world, made->nodes[choose_parent(&made->seed, i)], NULL);
    return made;
}

static void clear(plot *own) {
    rw_world_destroy(own->world);
    free(own);
}

static rw_node any_node(plot *own) {
    return own->nodes[test_random(&own->seed, COUNT)];
}

static void change(plot *own, int round) {
    static const uint32_t one_in[] = {1, 50, 9, 1};
    for (uint32_t i = 1; i < COUNT; i++) {
        if (test_random(&own->seed, one_in[round % 4]) != 0)
            continue;
        double drawn = test_random_between(&own->seed, -1, 1);
        rw_transform local = {{drawn, 2, -drawn}, {drawn, 0.5F, 0, 1}, {1, 1, 1}};
        rw_node_set_transform(own->world, own->nodes[i], &local);
    }
    for (int i = 0; round >= 4 && i < 40; i++) {
        rw_node node = any_node(own);
        rw_node_set_parent(own->world, node, any_node(own), RW_KEEP_LOCAL);
    }
    if (round == 5) {
        rw_node_destroy(own->world, own->nodes[20000]);
        rw_world_flush(own->world);
        own->nodes[20000] = rw_node_create(own->world, own->nodes[55000], NULL);
    }
}

uint32_t trial_of_propagation(uint32_t threads) {
    plot *shared = plant(threads);
    plot *alone = plant(1);
    uint32_t wrong = 0;
    for (int round = 0; round < ROUNDS; round++) {
        change(shared, round);
        change(alone, round);
        const rw_affine *actual = rw_world_affines(shared->world);
        const rw_affine *expected = rw_world_affines(alone->world);
        for (uint32_t i = 1; i < COUNT; i++) {
            rw_node node = alone->nodes[i];
            if (!rw_node_is_valid(alone->world, node))
                continue;
            rw_vec3 position = rw_affine_point(&expected[rw_node_parent(alone->world, node).index],
                                               rw_node_transform(alone->world, node).position);
            wrong +=
                memcmp(&actual[node.index], &expected[node.index], AFFINE_BYTES) != 0 ||
                !(rw_vec3_length(rw_vec3_subtract(position, actual[node.index].position)) < 1e-9);
        }
    }
    clear(shared);
    clear(alone);
    return wrong;
}

static rw_component add_number(rw_world *world, const char *key) {
    static const rw_property value = {.name = "value", .type = RW_TYPE_FLOAT};
    rw_component_def def = {
        .key = key, .size = sizeof(double), .properties = &value, .property_count = 1};
    rw_component component = 0;
    rw_component_register(world, &def, &component);
    return component;
}

static void add_up(const rw_batch *batch, void *user) {
    double *totals = batch->columns[0];
    const double *bonuses = batch->columns[1];
    for (uint32_t row = 0; row < batch->nodes.count; row++)
        totals[row] += *(const double *)user + (bonuses ? bonuses[row] : 0);
}

uint32_t trial_of_queries(uint32_t threads) {
    plot *own = plant(threads);
    rw_world *world = own->world;
    rw_component total = add_number(world, "total");
    rw_component bonus = add_number(world, "bonus");
    for (uint32_t i = 1; i < COUNT; i++) {
        rw_node_set(world, own->nodes[i], total, &(double){i});
        if (i % 3 == 0)
            rw_node_set(world, own->nodes[i], bonus, &(double){i});
    }
    const rw_term terms[] = {{.component = total, .writes = true},
                             {.component = bonus, .match = RW_OPTIONAL}};
    rw_query *query = NULL;
    rw_watch *watch = NULL;
    rw_query_create(world, terms, 2, &query);
    rw_watch_create(world, total, RW_WATCH_VALUE, &watch);
    rw_watch_take(watch);
    for (int round = 0; round < ROUNDS; round++)
        rw_query_each_in_parallel(query, add_up, &(double){0.5});
    uint32_t wrong = COUNT - 1 - rw_watch_take(watch).count;
    for (uint32_t i = 1; i < COUNT; i++)
        wrong += *(const double *)rw_node_get(world, own->nodes[i], total) !=
                 i + ROUNDS * (0.5 + (i % 3 == 0 ? i : 0));
    clear(own);
    return wrong;
}
