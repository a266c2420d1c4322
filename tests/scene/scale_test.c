/* Sizes at which anything quadratic would not finish. */
#include "scene/workshop.h"

WORKSHOP_SUITE(scene_scale);

enum {
    MANY = 100000,
};

/* In `pattern`, each @ stands for the copy's number and each + for the next number. */
static void repeat(FILE *file, const char *pattern) {
    for (int i = 0; i < MANY; i++) {
        for (const char *at = pattern; *at; at++) {
            if (*at == '@' || *at == '+')
                fprintf(file, "%d", i + (*at == '+'));
            else
                fputc(*at, file);
        }
    }
}

static rw_status load(const char *head, const char *pattern) {
    FILE *file = workshop_create("scenes/main.toml");
    fputs(head, file);
    repeat(file, pattern);
    fclose(file);
    return workshop_load(shop, ".");
}

Test(scene_scale, a_deep_chain_with_each_parent_after_its_child) {
    cr_assert_eq(load("[[nodes]]\nname = 'n100000'\n",
                      "[[nodes]]\nname = 'n@'\nparent = 'n+'\nposition = [1, 0]\n"),
                 RW_OK);
    cr_expect_eq(rw_node_world_position(shop->world, rw_world_find(shop->world, "n0")).x, MANY);
}

Test(scene_scale, siblings) {
    cr_assert_eq(load("[[nodes]]\nid = 0\n", "[[nodes]]\nname = 'Twin'\nparent = 0\n"), RW_OK);
    cr_expect_eq(rw_world_node_count(shop->world), MANY + 1);
}

Test(scene_scale, instances) {
    workshop_write("prefabs/lamp.toml", "nodes = [{ id = 1 }, { name = 'Bulb', parent = 1 }]");
    cr_assert_eq(load("", "[[nodes]]\nid = @\nprefab = 'Lamp'\noverrides = { 'Bulb/scale' = + }\n"),
                 RW_OK);
    cr_expect_eq(rw_world_node_count(shop->world), 2 * MANY);
}

Test(scene_scale, overrides_by_name_and_lost_ones) {
    FILE *file = workshop_create("prefabs/crowd.toml");
    repeat(file, "[[nodes]]\nname = 'n@'\n");
    fclose(file);
    cr_assert_eq(load("[[nodes]]\nprefab = 'crowd'\n[nodes.overrides]\n",
                      "'n@/position' = [@, 0]\n'm@/scale' = 2\n"),
                 RW_OK);
    workshop_expect_place(shop, "crowd/n99999", (rw_vec3){99999, 0, 0});
    cr_expect_eq(shop->log.warnings, MANY);
}

Test(scene_scale, overrides_of_parameters) {
    workshop_write("prefabs/pair.toml",
                   "nodes = [{ name = 'A', script = { source = 'a.lua', params = { p7 = -1 } } },"
                   "{ name = 'B', parent = 'A', script = ['a.lua', 'b.lua'] }]");
    cr_assert_eq(load("[[nodes]]\nprefab = 'pair'\n[nodes.overrides]\n",
                      "'script.params.p@' = @\n'B/script.b.params.q@' = +\n"),
                 RW_OK);
    cr_expect(strstr(workshop_value(shop, "A", "script"), "{\"p7\":7,\"p0\":0,"));
    cr_expect(strstr(workshop_value(shop, "A", "script"), "\"p6\":6,\"p8\":8,"));
    cr_expect(strstr(workshop_value(shop, "A/B", "script"), "\"q99999\":100000}}]"));
}

Test(scene_scale, missing_prefabs_beside_many_others) {
#ifdef _WIN32
    cr_skip("wine reads a whole folder to learn that a name is not in it");
#endif
    for (int i = 0; i < MANY / 50; i++) {
        char path[64];
        snprintf(path, sizeof path, "prefabs/thing%d.toml", i);
        workshop_write(path, "nodes = [{ name = 'Thing' }]");
    }
    load("[[nodes]]\nprefab = 'THING7'\n", "[[nodes]]\nprefab = 'lost@'\n");
    cr_expect_eq(shop->log.errors, MANY);
    cr_expect(!rw_node_is_null(rw_world_find(shop->world, "Thing")));
}

Test(scene_scale, scripts_of_one_node_and_parameters_of_one_script) {
    FILE *file = workshop_create("scenes/main.ron");
    fputs("[Node(name: \"A\", components: [", file);
    repeat(file, "Script(\"s@.lua\"),");
    fputs("]), (name: \"B\", scripts: [(kind: \"a\", params: [", file);
    repeat(file, "(\"p@\", @),");
    fputs("])])]", file);
    fclose(file);
    cr_assert_eq(workshop_load(shop, "."), RW_OK);
    cr_expect(strstr(workshop_value(shop, "A", "script"), "\"s99999.lua\""));
    cr_expect(strstr(workshop_value(shop, "B", "script"), "\"p99999\":99999"));
}

Test(scene_scale, unknown_parents_among_nodes_without_names) {
    cr_expect_eq(load("", "[[nodes]]\nid = @\nparent = 'p@'\n"), RW_INVALID);
    cr_expect_eq(shop->log.errors, MANY);
}

Test(scene_scale, one_long_parent_cycle) {
    cr_expect_eq(load("[[nodes]]\nid = 100000\nparent = 0\n", "[[nodes]]\nid = @\nparent = +\n"),
                 RW_INVALID);
    cr_expect_eq(shop->log.errors, 1);
}
