#include "scene/workshop.h"

#include "core/scene/reload.h"

#define NODE(name) "[[nodes]]\nname = '" name "'\n"

WORKSHOP_SUITE(scene_reloading);

static rw_prefab *open_prefab(const char *name) {
    rw_prefab *prefab = NULL;
    cr_assert_eq(rw_library_prefab(shop->library, name, &prefab), RW_OK, "%s", shop->log.text);
    return prefab;
}

static void save(const char *path, const char *text) {
    workshop_write(path, text);
    rw_library_reload(shop->library);
    rw_library_reload(shop->library);
}

static void expect_spawn(rw_prefab *prefab, const char *paths) {
    rw_node root;
    cr_assert_eq(rw_prefab_spawn(prefab, rw_world_root(shop->world), NULL, &root), RW_OK);
    cr_expect_str_eq(workshop_paths(shop), paths);
    rw_node_destroy(shop->world, root);
    rw_world_flush(shop->world);
}

Test(scene_reloading, a_change_reaches_the_prefabs_and_scenes_that_hold_it) {
    workshop_write("prefabs/coin.toml", NODE("Coin"));
    workshop_write("prefabs/bag.toml", NODE("Bag") "[[nodes]]\nparent = 'Bag'\nprefab = 'coin'\n");
    workshop_write("scenes/main.toml", "[[nodes]]\nprefab = 'bag'\n");
    cr_assert_eq(workshop_open(shop, "."), RW_OK);
    rw_prefab *bag = open_prefab("bag");
    save("prefabs/coin.toml", NODE("Doubloon"));
    expect_spawn(bag, "Bag Bag/Doubloon");
    cr_assert_eq(rw_library_load(shop->library, "scenes/main.toml", rw_world_root(shop->world)),
                 RW_OK);
    cr_expect_str_eq(workshop_paths(shop), "Bag Bag/Doubloon");
}

Test(scene_reloading, a_file_with_faults_leaves_the_old_version_until_it_is_mended) {
    workshop_write("prefabs/coin.toml", NODE("Coin") NODE("Rim") "parent = 'Coin'\nlight = {}\n");
    workshop_write("prefabs/bag.toml",
                   "[[nodes]]\nid = 'c'\nprefab = 'coin'\n" NODE("Tag") "parent = 'c/Rim'\n");
    cr_assert_eq(workshop_open(shop, "."), RW_OK);
    rw_prefab *bag = open_prefab("bag");
    static const char *const faults[][2] = {{"[[nodes]\n", "coin.toml:1:"},
                                            {"[[nodes]]\nprefab = 'bag'\n", "prefab cycle"},
                                            {NODE("Penny"), "the parent 'c/Rim'"}};
    for (size_t i = 0; i < RW_COUNT(faults); i++) {
        save("prefabs/coin.toml", faults[i][0]);
        expect_text(shop->log.text, faults[i][1]);
        expect_spawn(bag, "Coin Coin/Rim Coin/Rim/Tag");
    }
    save("prefabs/bag.toml", "[[nodes]]\nprefab = 'coin'\n");
    expect_spawn(bag, "Penny");
}

Test(scene_reloading, a_prefab_that_was_broken_from_the_start_is_read_again) {
    workshop_write("prefabs/coin.toml", "[[nodes]\n");
    workshop_write("prefabs/bag.toml", "[[nodes]]\nprefab = 'coin'\n");
    cr_assert_eq(workshop_open(shop, "."), RW_OK);
    rw_prefab *bag = open_prefab("bag");
    save("prefabs/coin.toml", NODE("Coin"));
    expect_spawn(bag, "Coin");
}

Test(scene_reloading, a_pool_outlives_a_reload_while_it_is_in_use) {
    workshop_write("prefabs/coin.toml", "pool = { capacity = 2 }\n" NODE("Coin"));
    cr_assert_eq(workshop_open(shop, "."), RW_OK);
    rw_prefab *coin = open_prefab("coin");
    rw_node old[2];
    for (size_t i = 0; i < RW_COUNT(old); i++)
        cr_assert_eq(rw_prefab_spawn(coin, rw_world_root(shop->world), NULL, &old[i]), RW_OK);
    save("prefabs/coin.toml",
         "pool = { capacity = 2 }\n" NODE("Gem") "light = {}\n" NODE("Glint") "parent = 'Gem'\n");
    cr_expect_str_eq(workshop_paths(shop), "Coin Coin");
    for (size_t i = 0; i < RW_COUNT(old); i++)
        rw_node_destroy(shop->world, old[i]);
    rw_world_flush(shop->world);
    expect_spawn(coin, "Gem Gem/Glint");
    cr_expect_eq(coin->pool.in_use, 0);
    cr_expect_eq(shop->world->promised_nodes, 4);
}

Test(scene_reloading, each_allocation_that_fails_leaves_one_version_or_the_other) {
    workshop_write("prefabs/bag.toml", "pool = { capacity = 2 }\n[[nodes]]\nprefab = 'coin'\n");
    for (size_t failing = 1, calls = 1; failing <= calls; failing++) {
        workshop_write("prefabs/coin.toml", NODE("Coin") "light = {}\n");
        cr_assert_eq(workshop_open(shop, "."), RW_OK);
        rw_prefab *bag = open_prefab("bag");
        size_t start = shop->memory.calls;
        shop->memory.fail_at = start + failing;
        save("prefabs/coin.toml", NODE("Doubloon") "shape = 'ball'\n");
        shop->memory.fail_at = 0;
        calls = shop->memory.calls - start;
        cr_assert_eq(rw_prefab_spawn(bag, rw_world_root(shop->world), NULL, NULL), RW_OK);
        const char *paths = workshop_paths(shop);
        cr_assert(strcmp(paths, "Doubloon") == 0 ||
                      (failing <= calls && strcmp(paths, "Coin") == 0),
                  "allocation %zu: %s", failing, paths);
    }
}
