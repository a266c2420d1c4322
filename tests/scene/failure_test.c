/* Memory that runs out, and files that are damaged. */
#include "scene/workshop.h"

#include <stdlib.h>

WORKSHOP_SUITE(scene_failures);

static const char toml_scene[] =
    "name = 'Yard'\nscript = 'yard.lua'\n[lighting]\nbackground = '#101820'\n"
    "[[nodes]]\nid = 1\nname = 'Crate'\nparent = 'lamp/bulb'\nposition = [0, 6, 0]\n"
    "rotation_degrees = [0, 45, 0]\ntags = ['loot', 'wood']\nlayer = 'Ghosts'\nshape = 'ball'\n"
    "link = { to = 'Post', all = [1, 'lamp'], note = 'hello' }\n"
    "script = { source = 'crate.lua', params = { coins = 3, key = 'lamp', at = [1, 2] } }\n"
    "[[nodes]]\nid = 'lamp'\nprefab = 'Lamp'\n"
    "overrides = { 'light.intensity' = 2.5, 'bulb/color.rgba' = '#ff8800', 'script.params.x' = 2 "
    "}\n"
    "[[nodes]]\nname = 'Post'\nprefab = 'prefabs/post.ron'\n";

static const char ron_scene[] =
    "Scene(name: \"Post\", nodes: [Node(id: 1, name: \"Post\", parent: None,\n"
    "transform: (pos: (0, 1, 0), rot: (0, 0, 0, 1), scale: (1, 1, 1)),\n"
    "components: [Shape(source: Capsule(r: 0.4, h: 1.8)), Script(\"a.lua\"), Link(to: 2)]),\n"
    "Prefab(id: 2, parent: Some(1), source: \"lamp\", overrides: {\"Light.range\": 2})])\n";

static const char floptle_scene[] =
    "(name: \"f\", lighting: (direction: (0, 1, 0), ambient: (0.1, 0.1, 0.1), fog: true), nodes: "
    "[\n"
    "(name: \"A\", transform: (translation: (1, 2, 3)), parent: Some(1), collidable: true,\n"
    "matter: Primitive(shape: Sphere, color: (1, 0, 0)), rigidbody: Some((capsule: true)),\n"
    "scripts: [(kind: \"a\", params: [(\"n\", 1.0)], refs: [(\"to\", \"Sky\")])]),\n"
    "(name: \"Sky\", matter: Skybox(color: (1, 1, 1), tint: (0, 0, 1)))])\n";

static void write_project(void) {
    workshop_write("project.toml", "layers = ['Ghosts']\nautoload = ['lamp']\n"
                                   "[input.actions]\nJump = ['space']");
    workshop_write("components/link.toml", "to = { type = 'node' }\n"
                                           "all = { type = 'list', of = 'node' }\n"
                                           "note = { type = 'string', default = 'none' }");
    workshop_write("prefabs/lamp.toml",
                   "pool = { capacity = 2 }\n[[nodes]]\nname = 'Lamp'\nlight = {}\ntags = ['lit']\n"
                   "link = { all = ['bulb'] }\nscript = { source = 'a.lua', params = { x = 1 } }\n"
                   "[[nodes]]\nid = 'bulb'\nparent = 'Lamp'\ncolor = '#ffffff'\n");
    workshop_write("prefabs/post.ron", ron_scene);
    workshop_write("scenes/main.toml", toml_scene);
    workshop_write("scenes/floptle.ron", floptle_scene);
}

/* Whatever fails, the attempt leaves no node, and a second one gives what a clean one does. */
static void fail_each_allocation(rw_status (*attempt)(void)) {
    write_project();
    cr_assert_eq(workshop_open(shop, "."), RW_OK);
    size_t before = shop->memory.calls;
    cr_assert_eq(attempt(), RW_OK, "%s", shop->log.text);
    size_t count = shop->memory.calls - before;
    cr_assert_gt(count, 0);
    char *expected = strdup(workshop_dump(shop));
    for (size_t failing = 1; failing <= count; failing++) {
        cr_assert_eq(workshop_open(shop, "."), RW_OK);
        shop->memory.fail_at = shop->memory.calls + failing;
        rw_status status = attempt();
        shop->memory.fail_at = 0;
        if (status != RW_OK) {
            cr_expect_eq(status, RW_NO_MEMORY, "allocation %zu: %s", failing, shop->log.text);
            rw_world_flush(shop->world);
            cr_expect_eq(rw_world_node_count(shop->world), 0, "allocation %zu", failing);
            cr_expect_eq(attempt(), RW_OK, "allocation %zu", failing);
        }
        cr_expect_str_eq(workshop_dump(shop), expected, "allocation %zu", failing);
    }
    free(expected);
}

static rw_status load_main(void) {
    return rw_library_load(shop->library, "scenes/main.toml", rw_world_root(shop->world));
}

static rw_status load_floptle(void) {
    return rw_library_load(shop->library, "scenes/floptle.ron", rw_world_root(shop->world));
}

static rw_status spawn(const char *name) {
    rw_prefab *prefab;
    rw_status status = rw_library_prefab(shop->library, name, &prefab);
    return status == RW_OK ? rw_prefab_spawn(prefab, rw_world_root(shop->world), NULL, NULL)
                           : status;
}

static rw_status spawn_pooled(void) {
    return spawn("Lamp");
}

static rw_status spawn_nested(void) {
    return spawn("post");
}

Test(scene_failures, each_allocation_of_a_load) {
    fail_each_allocation(load_main);
}

Test(scene_failures, each_allocation_of_an_import) {
    fail_each_allocation(load_floptle);
}

Test(scene_failures, each_allocation_of_a_spawn) {
    fail_each_allocation(spawn_pooled);
    fail_each_allocation(spawn_nested);
}

Test(scene_failures, each_allocation_of_opening_a_project) {
    write_project();
    cr_assert_eq(workshop_open(shop, "."), RW_OK);
    size_t count = shop->memory.calls;
    for (size_t failing = 1; failing <= count; failing++) {
        shop->memory.fail_at = shop->memory.calls + failing;
        rw_status status = workshop_open(shop, ".");
        cr_expect_eq(shop->log.errors > 0, status != RW_OK, "allocation %zu", failing);
        cr_expect(status == RW_OK || status == RW_NO_MEMORY, "allocation %zu", failing);
    }
}

/* Puts another word of the text, or an odd value, in the place of one word. Most results parse. */
static void mutate(char text[4096], uint64_t *seed) {
    static const char *const oddities[] = {"None", "()",    "[]",   "{}",   "-1",  "1e999", "''",
                                           "\"\"", "[[1]]", "true", "A(1)", "nan", "",      "/"};
    static const char breaks[] = " ,:=()[]{}\n'\"";
    size_t length = strlen(text);
    size_t at = test_random(seed, (uint32_t)length);
    while (at > 0 && !strchr(breaks, text[at - 1]))
        at--;
    const char *word = text + test_random(seed, (uint32_t)length);
    while (word > text && !strchr(breaks, word[-1]))
        word--;
    size_t word_length = strcspn(word, breaks);
    if (test_random(seed, 2)) {
        word = oddities[test_random(seed, RW_COUNT(oddities))];
        word_length = strlen(word);
    }
    char result[4096];
    snprintf(result, sizeof result, "%.*s%.*s%s", (int)at, text, (int)word_length, word,
             text + at + strcspn(text + at, breaks));
    memcpy(text, result, sizeof result);
}

Test(scene_failures, a_mutated_file_loads_or_says_why_not) {
    static const char *const samples[] = {toml_scene, ron_scene, floptle_scene};
    write_project();
    uint64_t seed = 1;
    int loaded = 0;
    for (int round = 0; round < 1500; round++) {
        char text[4096];
        snprintf(text, sizeof text, "%s", samples[round % 3]);
        for (int i = 0; i <= round % 2; i++)
            mutate(text, &seed);
        rw_status status = round % 3 ? workshop_ron(shop, text) : workshop_toml(shop, text);
        if (status == RW_OK) {
            loaded += strstr(workshop_dump(shop), "]}\n") != NULL;
        } else if (status == RW_NO_MEMORY || shop->log.errors == 0 ||
                   rw_world_node_count(shop->world) > 0) {
            cr_assert_fail("%s\n%s", text, shop->log.text);
        }
    }
    cr_expect_gt(loaded, 150);
}
