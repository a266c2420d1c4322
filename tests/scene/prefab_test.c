#include "scene/workshop.h"

WORKSHOP_SUITE(scene_prefabs);

static void write_lamp(void) {
    workshop_write("components/link.toml", "to = { type = 'node', shorthand = true }");
    workshop_write("prefabs/lamp.toml",
                   "[[nodes]]\nid = 'bulb'\nname = 'Bulb'\nparent = 'top'\nposition = [0, 1, 0]\n"
                   "color = '#ffffff'\nlink = 'top'\n"
                   "[[nodes]]\nid = 'top'\nname = 'Lamp'\nposition = [1, 2, 3]\nlink = 'bulb'\n"
                   "light = { intensity = 3, range = 4 }\n"
                   "script = [{ source = 'a.lua', params = { x = 1, y = 2 } }, 'scripts/b.lua']\n");
}

static rw_status load_with_overrides(const char *overrides) {
    char text[1024];
    snprintf(text, sizeof text,
             "[[nodes]]\nname = 'A'\nprefab = 'lamp'\noverrides = { %s }\n"
             "[[nodes]]\nname = 'B'\nprefab = 'lamp'\n",
             overrides);
    write_lamp();
    return workshop_toml(shop, text);
}

Test(scene_prefabs, an_instance_is_the_root_with_the_keys_that_it_gives) {
    write_lamp();
    cr_assert_eq(workshop_toml(shop,
                               "nodes = [{ prefab = 'lamp' }, { name = 'B', id = 'b', "
                               "prefab = 'lamp', position = [5, 0], light = { range = 9 } }]"),
                 RW_OK);
    expect_silence(shop);
    expect_same(workshop_paths(shop), "Lamp Lamp/Bulb B B/Bulb");
    workshop_expect_place(shop, "Lamp/Bulb", (rw_vec3){1, 3, 3});
    workshop_expect_place(shop, "B/Bulb", (rw_vec3){5, 1, 0});
    expect_value(shop, "B", "light.intensity", "3");
    expect_value(shop, "B", "light.range", "9");
    expect_value(shop, "Lamp", "light.range", "4");
    expect_same(rw_node_id(shop->world, workshop_node(shop, "B/Bulb")), "b/bulb");
}

Test(scene_prefabs, a_name_finds_any_extension_in_any_case) {
    workshop_write("prefabs/arrow.toml", "[[nodes]]\nname = 'Toml'");
    workshop_write("prefabs/Bolt.ron", "Scene(nodes: [Node(name: \"Ron\")])");
    workshop_write("prefabs/ammo/Dart.prefab.ron", "//rowan-nodes-v1\n[Node(name: \"Clip\")]");
    cr_assert_eq(workshop_toml(shop, "nodes = [{ prefab = 'Arrow' }, { prefab = 'Bolt' },"
                                     "{ prefab = 'ammo/dart' }, { prefab = 'prefabs\\Bolt.ron' }]"),
                 RW_OK);
    expect_silence(shop);
    expect_same(workshop_paths(shop), "Toml Ron Clip Ron");
}

Test(scene_prefabs, several_roots_get_a_node_above_them) {
    workshop_write("prefabs/pair.toml", "nodes = [{ name = 'L' }, { name = 'R' }]");
    workshop_write("prefabs/empty.toml", "");
    cr_assert_eq(workshop_ron(shop,
                              "[Prefab(source: \"pair\"), Prefab(name: \"P\", source: \"pair\"),"
                              "Prefab(source: \"empty\")]"),
                 RW_OK);
    expect_same(workshop_paths(shop), "pair pair/L pair/R P P/L P/R empty");
}

Test(scene_prefabs, children_may_be_added_to_an_instance_and_to_its_nodes) {
    write_lamp();
    cr_assert_eq(
        workshop_toml(shop, "nodes = [{ name = 'X', parent = 'a' },"
                            "{ name = 'Y', parent = 'a/bulb' }, { name = 'Z', parent = 'A/Bulb' },"
                            "{ id = 'a', name = 'A', prefab = 'lamp' }]"),
        RW_OK);
    expect_same(workshop_paths(shop), "A A/Bulb A/Bulb/Y A/Bulb/Z A/X");
    cr_expect_eq(
        workshop_toml(shop, "nodes = [{ parent = 'a/blub' }, { id = 'a', prefab = 'lamp' }]"),
        RW_INVALID);
    expect_said(shop, "is no node's id or name in prefabs/lamp.toml; did you mean 'bulb'?");
    cr_expect_eq(workshop_toml(shop, "nodes = [{ id = 'a', prefab = 'lamp', parent = 'a/bulb' }]"),
                 RW_INVALID);
    expect_said(shop, "parent cycle");
}

Test(scene_prefabs, references_stay_inside_their_own_instance) {
    write_lamp();
    workshop_write("prefabs/post.toml", "nodes = [{ name = 'Post', link = 'l/bulb' },"
                                        "{ id = 'l', prefab = 'lamp', parent = 'Post' }]");
    cr_assert_eq(
        workshop_toml(shop, "nodes = [{ name = 'A', prefab = 'post' },"
                            "{ name = 'B', prefab = 'post', overrides = { 'l/link.to' = 'A' } }]"),
        RW_OK);
    expect_silence(shop);
    expect_value(shop, "A", "link.to", "A/Lamp/Bulb");
    expect_value(shop, "B", "link.to", "B/Lamp/Bulb");
    expect_value(shop, "A/Lamp", "link.to", "A/Lamp/Bulb");
    expect_value(shop, "B/Lamp/Bulb", "link.to", "B/Lamp");
    expect_value(shop, "B/Lamp", "link.to", "A");
}

Test(scene_prefabs, overrides_change_one_instance) {
    cr_assert_eq(load_with_overrides("'Light.intensity' = 2.5, 'bulb/color.rgba' = '#ff0000',"
                                     "'transform.position' = [7, 0, 0], 'Bulb/name' = 'Globe',"
                                     "'bulb/shape' = 'ball', 'script.params.x' = 5,"
                                     "'script.b.params.z' = 'far', 'script.b.enabled' = false"),
                 RW_OK);
    expect_silence(shop);
    expect_value(shop, "A", "light.intensity", "2.5");
    expect_value(shop, "A/Globe", "color.rgba", "[1,0,0,1]");
    expect_value(shop, "A/Globe", "shape.kind", "\"ball\"");
    workshop_expect_place(shop, "A/Globe", (rw_vec3){7, 1, 0});
    expect_text(workshop_value(shop, "A", "script"), "{\"x\":5,\"y\":2}");
    expect_text(workshop_value(shop, "A", "script"), "false,\"params\":{\"z\":\"far\"}");
    expect_value(shop, "B", "light.intensity", "3");
    expect_value(shop, "B/Bulb", "color.rgba", "[1,1,1,1]");
    expect_text(workshop_value(shop, "B", "script"), "{\"x\":1,\"y\":2}");
}

Test(scene_prefabs, override_keys_need_no_quotes) {
    cr_assert_eq(load_with_overrides("light.intensity = 2, script.params.y = 8"), RW_OK);
    expect_silence(shop);
    expect_value(shop, "A", "light.intensity", "2");
    expect_text(workshop_value(shop, "A", "script"), "{\"x\":1,\"y\":8}");
}

Test(scene_prefabs, an_override_of_one_axis_keeps_the_others) {
    static const char *const forms[] = {"'position.x' = 9", "position.x = 9",
                                        "'transform.position.x' = 9"};
    for (size_t i = 0; i < RW_COUNT(forms); i++) {
        cr_assert_eq(load_with_overrides(forms[i]), RW_OK);
        workshop_expect_place(shop, "A", (rw_vec3){9, 2, 3});
    }
}

Test(scene_prefabs, an_override_whose_target_is_gone_warns) {
    cr_assert_eq(load_with_overrides("'blub/color.rgba' = '#000000', 'camera.fov' = 1,"
                                     "'script.c.params.x' = 1, 'light.rnage' = 1"),
                 RW_OK);
    cr_expect_eq(shop->log.warnings, 4);
    expect_said(shop, ":4:15: warning: node 'A': the override 'blub/color.rgba' has no effect");
    expect_said(shop, "did you mean 'bulb'?");
    expect_value(shop, "A", "camera", "absent");
}

Test(scene_prefabs, an_override_cannot_move_delete_or_go_deeper) {
    cr_expect_eq(load_with_overrides("'bulb/parent' = 'B'"), RW_INVALID);
    expect_said(shop, "node 'A': bulb/parent: a node cannot be moved inside an instance");
    cr_expect_eq(workshop_ron(shop, "[Prefab(source: \"lamp\", overrides: {\"light\": None})]"),
                 RW_INVALID);
    expect_said(shop, "an override cannot delete anything");
    workshop_write("prefabs/post.toml", "nodes = [{ id = 'l', prefab = 'lamp' }]");
    cr_expect_eq(
        workshop_toml(shop, "[[nodes]]\nprefab = 'post'\noverrides = { 'l/bulb/scale' = 2 }"),
        RW_INVALID);
    expect_said(shop, "an override reaches one level");
}

Test(scene_prefabs, a_missing_or_broken_prefab_leaves_an_empty_node) {
    write_lamp();
    workshop_write("prefabs/broken.toml", "[[nodes]]\nscale = [");
    workshop_write("prefabs/wrong.toml", "[[nodes]]\nparent = 'nobody'");
    cr_assert_eq(
        workshop_toml(shop,
                      "nodes = [{ id = 'a', name = 'A', prefab = 'lmap', position = [1, 0] },\n"
                      "{ name = 'B', parent = 'a/bulb' }, { name = 'C', prefab = 'lmap' },"
                      "{ name = 'D', prefab = 'broken' }, { name = 'E', prefab = 'broken' },"
                      "{ name = 'F', prefab = 'wrong', overrides = { 'x/scale' = 2 } }]"),
        RW_OK);
    cr_expect_eq(shop->log.errors, 3, "%s", shop->log.text);
    expect_said(shop, "main.toml:1:43: error: node 'A': cannot open the prefab 'lmap'");
    expect_said(shop, "did you mean 'lamp'?");
    expect_said(shop, "prefabs/broken.toml:2:");
    expect_said(shop, "prefabs/wrong.toml:2:10");
    expect_same(workshop_paths(shop), "A A/B C D E F");
    workshop_expect_place(shop, "A/B", (rw_vec3){1, 0, 0});
}

Test(scene_prefabs, a_cycle_prints_its_chain) {
    workshop_write("prefabs/a.toml", "[[nodes]]\nprefab = 'b'");
    workshop_write("prefabs/b.toml", "[[nodes]]\nname = 'Back'\nprefab = 'A'");
    cr_expect_eq(workshop_toml(shop, "[[nodes]]\nprefab = 'a'"), RW_CYCLE);
    expect_said(shop, "prefabs/b.toml:3:10: error: node 'Back': prefab cycle: scenes/main.toml -> "
                      "prefabs/a.toml -> prefabs/b.toml -> prefabs/a.toml");
    cr_expect_eq(rw_world_node_count(shop->world), 0);
}

/* Each of p1 to p`levels` is a root over `copies` instances of the one before. */
static void write_levels(int levels, int copies) {
    for (int level = 1; level <= levels; level++) {
        char path[32];
        snprintf(path, sizeof path, "prefabs/p%d.toml", level);
        FILE *file = workshop_create(path);
        fputs("[[nodes]]\nid = 'top'\n", file);
        for (int i = 0; level > 1 && i < copies; i++)
            fprintf(file, "[[nodes]]\nparent = 'top'\nprefab = 'p%d'\n", level - 1);
        fclose(file);
    }
}

Test(scene_prefabs, they_nest_32_deep) {
    write_levels(33, 1);
    cr_assert_eq(workshop_toml(shop, "nodes = [{ prefab = 'p32' }]"), RW_OK);
    cr_expect_eq(rw_world_node_count(shop->world), 32);
    cr_expect_eq(workshop_toml(shop, "nodes = [{ prefab = 'p33' }]"), RW_LIMIT);
    expect_said(shop, "nested more than 32 deep");
    cr_expect_eq(workshop_toml(shop, "nodes = [{ prefab = 'p20' }, { prefab = 'p33' }]"), RW_LIMIT);
}

Test(scene_prefabs, a_file_that_expands_past_the_limit_is_refused_while_small) {
    write_levels(30, 10);
    cr_expect_eq(workshop_toml(shop, "nodes = [{ prefab = 'p30' }]"), RW_LIMIT);
    expect_said(shop, "past the limit of 16 million nodes");
    cr_expect_eq(shop->log.errors, 1);
    cr_expect_lt(shop->memory.calls, 2000);
}
