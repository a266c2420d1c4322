#include "scene/workshop.h"

#include "core/scene/library.h"

#include <stdlib.h>

WORKSHOP_SUITE(scene_pools);

static rw_prefab *open_arrow(const char *pool) {
    workshop_write("components/link.toml", "to = { type = 'node', shorthand = true }");
    FILE *file = workshop_create("prefabs/arrow.toml");
    fprintf(file,
            "%s\n[[nodes]]\nname = 'Arrow'\ntags = ['shot']\nlight = { range = 4 }\nlink = 'Tip'\n"
            "[[nodes]]\nname = 'Tip'\nparent = 'Arrow'\nposition = [1, 0, 0]\nshape = 'ball'\n"
            "[[nodes]]\nname = 'Tail'\nparent = 'Arrow'\n",
            pool);
    fclose(file);
    cr_assert_eq(workshop_open(shop, "."), RW_OK);
    rw_prefab *arrow;
    cr_assert_eq(rw_library_prefab(shop->library, "Arrow", &arrow), RW_OK);
    return arrow;
}

static rw_node spawn(rw_prefab *prefab) {
    rw_node root = {0};
    if (rw_prefab_spawn(prefab, rw_world_root(shop->world), NULL, &root) != RW_OK)
        cr_assert_fail("the spawn failed");
    return root;
}

static void destroy(rw_node node) {
    rw_node_destroy(shop->world, node);
    rw_world_flush(shop->world);
}

Test(scene_pools, a_pooled_spawn_allocates_nothing) {
    rw_prefab *arrow = open_arrow("pool = { capacity = 500 }");
    size_t calls = shop->memory.calls;
    for (int round = 0; round < 3; round++) {
        rw_node roots[500];
        for (size_t i = 0; i < RW_COUNT(roots); i++)
            roots[i] = spawn(arrow);
        cr_expect_eq(rw_world_node_count(shop->world), 1500);
        for (size_t i = 0; i < RW_COUNT(roots); i++)
            destroy(roots[i]);
    }
    cr_expect_eq(shop->memory.calls, calls);
    cr_expect_eq(arrow->pool.reused, 1000);
}

Test(scene_pools, other_nodes_do_not_take_a_pools_room) {
    rw_prefab *arrow = open_arrow("pool = { capacity = 100 }");
    for (int i = 0; i < 5000; i++) {
        rw_node node = rw_node_create(shop->world, rw_world_root(shop->world), NULL);
        rw_node_set(shop->world, node, rw_component_find(shop->world, "shape"), NULL);
        rw_node_add_tag(shop->world, node, "other");
    }
    size_t calls = shop->memory.calls;
    for (int i = 0; i < 100; i++)
        spawn(arrow);
    cr_expect_eq(shop->memory.calls, calls);
}

Test(scene_pools, a_full_pool_grows) {
    rw_prefab *arrow = open_arrow("pool = { capacity = 2 }");
    for (int i = 0; i < 100; i++)
        spawn(arrow);
    cr_expect_eq(rw_world_node_count(shop->world), 300);
    cr_expect_eq(arrow->pool.in_use, 100);
    cr_expect_eq(arrow->pool.capacity, 128);
}

Test(scene_pools, an_instance_comes_back_as_new_and_as_it_would_without_a_pool) {
    spawn(open_arrow(""));
    char *unpooled = strdup(workshop_dump(shop));
    rw_prefab *arrow = open_arrow("pool = { capacity = 1 }");
    rw_node used = spawn(arrow);
    rw_node_add_tag(shop->world, used, "used");
    rw_node_remove(shop->world, used, rw_component_find(shop->world, "light"));
    rw_node_create(shop->world, used, "Extra");
    rw_node_set_active(shop->world, used, false);
    destroy(workshop_node(shop, "Arrow/Tip"));
    destroy(used);
    spawn(arrow);
    expect_same(workshop_dump(shop), unpooled);
    free(unpooled);
}

Test(scene_pools, a_dead_handle_stays_dead_through_70000_reuses) {
    rw_prefab *arrow = open_arrow("pool = { capacity = 1 }");
    rw_node first = spawn(arrow);
    destroy(first);
    int revivals = 0;
    for (int i = 0; i < 70000; i++) {
        rw_node next = spawn(arrow);
        revivals += rw_node_is_valid(shop->world, first);
        destroy(next);
    }
    cr_expect_eq(revivals, 0);
    cr_expect_eq(arrow->pool.capacity, 1);
}

static void spawn_many(rw_world *world, const rw_batch *batch, void *prefab) {
    rw_node first = batch->nodes.items[0];
    for (int i = 0; i < 200; i++)
        spawn(prefab);
    cr_expect_eq(batch->columns[0], rw_node_get(world, first, rw_component_find(world, "shape")),
                 "the rows have moved under the query");
}

Test(scene_pools, spawning_inside_a_query_leaves_its_rows_in_place) {
    static const char *const pools[] = {"", "pool = { capacity = 2 }"};
    for (size_t i = 0; i < RW_COUNT(pools); i++) {
        rw_prefab *arrow = open_arrow(pools[i]);
        rw_node first = spawn(arrow);
        rw_term term = {.component = rw_component_find(shop->world, "shape")};
        rw_query *query;
        cr_assert_eq(rw_query_create(shop->world, &term, 1, &query), RW_OK);
        cr_expect_eq(rw_query_each(query, spawn_many, arrow), RW_OK);
        destroy(first);
        cr_expect_eq(rw_world_node_count(shop->world), 600);
        cr_expect_eq(arrow->pool.in_use, i * 200);
        expect_value(shop, "Arrow", "light.range", "4");
        expect_value(shop, "Arrow", "link.to", "Arrow/Tip");
    }
}

Test(scene_pools, a_spawn_takes_a_transform_and_refuses_a_dead_parent) {
    rw_prefab *arrow = open_arrow("pool = { capacity = 2 }");
    rw_transform local = {{5, 0, 0}, {0, 0, 0, 1}, {2, 2, 2}};
    rw_node root;
    cr_assert_eq(rw_prefab_spawn(arrow, rw_world_root(shop->world), &local, &root), RW_OK);
    workshop_expect_place(shop, "Arrow/Tip", (rw_vec3){7, 0, 0});
    destroy(root);
    cr_expect_eq(rw_prefab_spawn(arrow, root, NULL, NULL), RW_DEAD_NODE);
    cr_expect_eq(rw_library_prefab(shop->library, "Bolt", &arrow), RW_NOT_FOUND);
    expect_silence(shop);
}
