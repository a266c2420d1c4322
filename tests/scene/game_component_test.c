#include "scene/workshop.h"

WORKSHOP_SUITE(scene_game_components);

Test(scene_game_components, every_type_has_a_default_and_can_be_set) {
    workshop_write(
        "components/big_unit.toml",
        "health = { type = 'float', default = 100, min = 0, shorthand = true }\n"
        "hits = { type = 'int', min = 2, readonly = true }\n"
        "alive = { type = 'bool', default = true }\n"
        "title = { type = 'string' }\n"
        "team = { type = 'enum', options = ['red', 'dark_blue'] }\n"
        "flat = { type = 'vec2' }\nat = { type = 'vec3', default = [1, 2, 3] }\n"
        "wide = { type = 'vec4' }\ntint = { type = 'color' }\nicon = { type = 'asset' }\n"
        "foe = { type = 'node' }\npath = { type = 'list', of = 'vec2' }\n");
    cr_assert_eq(workshop_ron(shop,
                              "[Node(name: \"A\", components: [BigUnit(40)]),"
                              "Node(name: \"B\", big_unit: (hits: 3.0, alive: false, title: \"x\","
                              "team: DarkBlue, flat: 2, wide: (1, 2, 3, 4), tint: \"#00ff0000\","
                              "icon: \"./a/../b.png\", path: [(1, 2)]))]"),
                 RW_OK);
    expect_silence(shop);
    expect_value(shop, "A", "big_unit",
                 "{\"health\":40,\"hits\":2,\"alive\":true,\"title\":\"\",\"team\":\"red\","
                 "\"flat\":[0,0],\"at\":[1,2,3],\"wide\":[0,0,0,0],"
                 "\"tint\":[1,1,1,1],\"icon\":\"\",\"foe\":null,\"path\":[]}");
    expect_value(shop, "B", "big_unit",
                 "{\"health\":100,\"hits\":3,\"alive\":false,\"title\":\"x\","
                 "\"team\":\"dark_blue\",\"flat\":[2,2],\"at\":[1,2,3],\"wide\":[1,2,3,4],"
                 "\"tint\":[0,1,0,0],\"icon\":\"b.png\",\"foe\":null,\"path\":[[1,2]]}");
}

Test(scene_game_components, a_reference_to_no_node_warns_and_is_null) {
    workshop_write("components/link.toml", "to = { type = 'node' }");
    cr_assert_eq(workshop_toml(shop, "[[nodes]]\nname = 'Door'\nlink = { to = 'Dor' }"), RW_OK);
    expect_said(shop, ":3:15: warning: node 'Door': to: the node 'Dor' is no node's id or name; "
                      "did you mean 'Door'?");
    expect_value(shop, "Door", "link.to", "null");
}

Test(scene_game_components, a_malformed_schema_names_the_component_and_the_property) {
    static const char *const faults[][2] = {
        {"100", "it needs a type"},
        {"{ default = 1 }", "it needs a type"},
        {"{ type = 'flaot' }", "did you mean 'float'?"},
        {"{ type = 'float', defualt = 1 }", "did you mean 'default'?"},
        {"{ type = 'float', default = 'x' }", "its default: expected a number"},
        {"{ type = 'float', default = nan }", "not nan"},
        {"{ type = 'float', default = -1, min = 0 }", "its default"},
        {"{ type = 'float', min = 2, max = 1 }", "its min is above its max"},
        {"{ type = 'float', min = 'low' }", "min must be a number"},
        {"{ type = 'float', options = ['a'] }", "only an enum has options"},
        {"{ type = 'float', of = 'int' }", "only a list has 'of'"},
        {"{ type = 'float', readonly = 1 }", "must be true or false"},
        {"{ type = 'float', shorthand = true }", "already the shorthand"},
        {"{ type = 'int', default = 1.5 }", "a whole number"},
        {"{ type = 'bool', min = 0 }", "only numbers and vectors"},
        {"{ type = 'enum' }", "at least one option"},
        {"{ type = 'enum', options = [1] }", "an option must be a name"},
        {"{ type = 'enum', options = ['a', 'A'] }", "the same name"},
        {"{ type = 'enum', options = ['red'], default = 'green' }", "'green' is not one of red"},
        {"{ type = 'list' }", "needs the type of its items"},
        {"{ type = 'list', of = 'list' }", "needs the type of its items"},
        {"{ type = 'node', default = 'A' }", "cannot have a default"},
        {"{ type = 'asset', default = '/a.png' }", "leaves the project"},
    };
    for (size_t i = 0; i < RW_COUNT(faults); i++) {
        FILE *file = workshop_create("components/health.toml");
        fprintf(file, "first = { type = 'int', shorthand = true }\nteam = %s\n", faults[i][0]);
        fclose(file);
        cr_expect_eq(workshop_open(shop, "."), RW_INVALID, "%s", faults[i][0]);
        expect_said(shop, "components/health.toml:2:");
        expect_said(shop, "error: component 'health', property 'team'");
        expect_said(shop, faults[i][1]);
    }
}

Test(scene_game_components, a_name_that_is_taken_or_odd_is_refused) {
    static const char *const names[] = {"light", "Shape3d", "script", "position", "pos", "my-unit"};
    for (size_t i = 0; i < RW_COUNT(names); i++) {
        char path[64];
        snprintf(path, sizeof path, "components/%s.toml", names[i]);
        workshop_write(path, "");
    }
    cr_expect_eq(workshop_open(shop, "."), RW_INVALID);
    cr_expect_eq(shop->log.errors, RW_COUNT(names), "%s", shop->log.text);
}
