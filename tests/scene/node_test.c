/* The keys of a scene and of its nodes, in both native syntaxes. */
#include "scene/workshop.h"

#include <stdlib.h>

WORKSHOP_SUITE(scene_nodes);

Test(scene_nodes, both_syntaxes_give_the_same_dump) {
    workshop_write("project.toml", "layers = ['Ghosts']");
    cr_assert_eq(workshop_toml(shop,
                               "format = 1\nname = 'Yard'\n"
                               "[[nodes]]\nid = 2\nname = 'Crate'\nparent = 'props'\n"
                               "position = [1, 2, 3]\nrotation = [0, 0, 0, 2]\nscale = 2\n"
                               "tags = ['a', 'b', 'a']\nlayer = 'Ghosts'\nactive = false\n"
                               "when_paused = true\n"
                               "script = ['a.lua', { source = 'b.lua', params = { n = 3 } }]\n"
                               "shape = { kind = 'capsule', radius = 0.25 }\n"
                               "light = { kind = 'directional', enabled = false }\n"
                               "[[nodes]]\nid = 'props'\nposition = [10, 0]\ncolor = '#ff0000'\n"),
                 RW_OK);
    expect_silence(shop);
    char *from_toml = strdup(workshop_dump(shop));
    expect_text(from_toml, "{\"scene\": \"Yard\", \"frame\": 0");
    expect_text(from_toml,
                "{\"id\": \"2\", \"name\": \"Crate\", \"parent\": 0, \"active\": false, "
                "\"when_paused\": true, \"layer\": \"Ghosts\", \"tags\": [\"a\", \"b\"], "
                "\"position\": [1, 2, 3], \"rotation\": [0, 0, 0, 1], \"scale\": [2, 2, 2], "
                "\"world_position\": [11, 2, 3]");
    expect_text(from_toml, "\"enabled\":false");
    cr_assert_eq(workshop_ron(shop,
                              "Scene(name: \"Yard\", nodes: [\n"
                              "Node(id: 2, name: \"Crate\", parent: Some(\"props\"),\n"
                              "transform: (pos: (1, 2, 3), rot: (0, 0, 0, 1), scale: (2, 2, 2)),\n"
                              "tags: [\"a\", \"b\"], layer: \"Ghosts\", active: false,\n"
                              "when_paused: true, components: [Script(\"a.lua\"),\n"
                              "Light(kind: Dir, enabled: false), Shape(source: Capsule(r: 0.25)),\n"
                              "Script(source: \"b.lua\", params: (n: 3))]),\n"
                              "Node(id: \"props\", parent: None, position: (10, 0, 0),\n"
                              "components: [Color(1, 0, 0)])])"),
                 RW_OK);
    expect_silence(shop);
    expect_same(workshop_dump(shop), from_toml);
    free(from_toml);
}

Test(scene_nodes, every_form_of_rotation_turns_alike) {
    static const char *const forms[] = {
        "rotation_degrees = [0, 0, 90]", "rotation_degrees = 90", "rotation = [0, 0, 1, 1]",
        "rotation_euler = [0, 0, 1.5707963268]", "transform = { rot = { z = 1, w = 1 } }"};
    for (size_t i = 0; i < RW_COUNT(forms); i++) {
        char text[256];
        snprintf(
            text, sizeof text,
            "[[nodes]]\nname = 'A'\n%s\n[[nodes]]\nname = 'B'\nparent = 'A'\nposition = [1, 0]",
            forms[i]);
        cr_assert_eq(workshop_toml(shop, text), RW_OK);
        workshop_expect_place(shop, "A/B", (rw_vec3){0, 1, 0});
    }
}

Test(scene_nodes, none_is_the_same_as_leaving_a_key_out) {
    cr_assert_eq(workshop_ron(shop,
                              "Scene(format: None, name: None, pool: None, script: None, nodes: ["
                              "Node(name: \"A\", prefab: None, overrides: None, tags: None,"
                              "light: None, camera: (), transform: (pos: None))])"),
                 RW_OK);
    expect_silence(shop);
    expect_value(shop, "A", "light", "absent");
    expect_value(shop, "A", "camera.fov", "60");
}

Test(scene_nodes, an_option_may_share_its_name_with_a_component) {
    workshop_write("components/ball.toml", "");
    cr_assert_eq(workshop_ron(shop, "[Node(name: \"A\", components: [Shape(Ball(radius: 2))])]"),
                 RW_OK);
    expect_value(shop, "A", "shape.kind", "\"ball\"");
    expect_value(shop, "A", "shape.radius", "2");
}

Test(scene_nodes, the_root_takes_the_scenes_script_and_lighting) {
    cr_assert_eq(
        workshop_toml(shop, "script = 'scripts\\yard.lua'\n[lighting]\nambient_intensity = 2"),
        RW_OK);
    expect_value(shop, "/", "lighting.ambient_intensity", "2");
    expect_text(workshop_value(shop, "/", "script"), "\"scripts/yard.lua\"");
}

Test(scene_nodes, a_file_as_windows_saves_it_loads) {
    cr_assert_eq(workshop_toml(shop, "\xEF\xBB\xBF[[nodes]]\r\n\tname = 'Caf\xC3\xA9 table'\r\n"
                                     "\tShape = 'Ball'"),
                 RW_OK);
    expect_silence(shop);
    expect_value(shop, "Caf\xC3\xA9 table", "shape.kind", "\"ball\"");
}

Test(scene_nodes, siblings_keep_the_authored_order_and_an_id_beats_a_name) {
    cr_assert_eq(workshop_toml(shop, "nodes = [{ name = 'C', parent = 'x', light = {} },"
                                     "{ name = 'x' }, { name = 'B', parent = 'x' },"
                                     "{ name = 'P', id = 'x', parent = '' },"
                                     "{ name = 'A', parent = 'x', light = {} }]"),
                 RW_OK);
    expect_same(workshop_paths(shop), "x P P/C P/B P/A");
}

typedef struct fault {
    const char *text, *message;
} fault;

/* Each text follows the two lines that begin the node 'A'. */
static void expect_faults(const fault *faults, size_t count, rw_status status) {
    for (size_t i = 0; i < count; i++) {
        char text[512];
        snprintf(text, sizeof text, "[[nodes]]\nname = 'A'\n%s\n", faults[i].text);
        cr_expect_eq(workshop_toml(shop, text), status, "%s", faults[i].text);
        expect_said(shop, faults[i].message);
        cr_expect_eq(shop->log.errors + shop->log.warnings, 1, "%s", shop->log.text);
        cr_expect_eq(rw_world_node_count(shop->world) > 0, status == RW_OK);
    }
}

Test(scene_nodes, an_error_names_its_place_node_and_key) {
    static const fault faults[] = {
        {"position = [1]", "main.toml:3:12: error: node 'A': position: expected 2 or 3 numbers"},
        {"position = [1,5, 2,5]", "a decimal takes a point, not a comma"},
        {"position = [1, nan, 0]", ":3:16: error: node 'A': position: must be a finite number"},
        {"rotation = [0, 90, 0]", "rotation: a quaternion has 4 numbers; angles go in"},
        {"rotation = 45", "angles go in rotation_degrees"},
        {"rotation = [0, 0, 0, 0]", "cannot be normalised"},
        {"rotation_degrees = nan", "rotation_degrees: must be a finite number, not nan"},
        {"scale = 1e300", "scale: must be a finite number"},
        {"active = 'no'", "active: expected true or false, not the text 'no'"},
        {"tags = [true]", "tags: expected a string, not a boolean"},
        {"id = 1.5", "id: expected a string"},
        {"shape = 'bal'", "shape.kind: 'bal' is not one of cuboid, ball, capsule, plane; did you"},
        {"shape = { radius = -1 }", ":3:20: error: node 'A': shape.radius: "},
        {"color = [255, 0, 0]", "color.rgba: the numbers of a colour run from 0 to 1"},
        {"script = '../a.lua'", "script: '../a.lua' leaves the project"},
        {"script = \"scripts\\new.lua\"", "write / in the place of a backslash"},
        {"script = { params = { a = 1 } }", "script: it needs a source"},
        {"parent = 'Prop'\n[[nodes]]\nname = 'Props'",
         ":3:10: error: node 'A': the parent 'Prop' is no node's id or name; did you mean "
         "'Props'?"},
        {"parent = 'B/C'", "it is not a path"},
        {"parent = 'B'\n[[nodes]]\nname = 'B'\n[[nodes]]\nname = 'B'", "'B' is ambiguous"},
        {"parent = 'A'", "parent cycle: A -> A"},
        {"parent = 'B'\n[[nodes]]\nname = 'B'\nparent = 'A'", "parent cycle: A -> B -> A"},
        {"[[nodes]]\nid = 7\nactive = 1", ":5:10: error: node '7': active"},
    };
    expect_faults(faults, RW_COUNT(faults), RW_INVALID);
}

Test(scene_nodes, what_is_unknown_is_a_warning_with_a_hint) {
    static const fault faults[] = {
        {"shaep = 'ball'",
         ":3:1: warning: node 'A': unknown component or key 'shaep'; did you mean 'shape'?"},
        {"light = { intesity = 1 }", ":3:11: warning: node 'A': light has no property 'intesity'; "
                                     "did you mean 'intensity'?"},
        {"layer = 'Defualt'", "no layer 'Defualt', so the node is on Default; did you mean"},
        {"pool = { capacity = 4 }", "'pool' is a key of the scene, not of a node"},
        {"transform = { scael = 2 }", "did you mean 'scale'?"},
        {"overrides = { a = 1 }", "no effect on a node without a prefab"},
        {"rotation_degrees = 1\nrotation_euler = 1",
         "'rotation_euler' replaces 'rotation_degrees'"},
        {"id = 1\n[[nodes]]\nid = '1'", "the id '1' is repeated: the node on line 1 has it too"},
        {"[lihgting]", "unknown scene key 'lihgting'; did you mean 'lighting'?"},
    };
    expect_faults(faults, RW_COUNT(faults), RW_OK);
}

Test(scene_nodes, slips_in_ron_are_warned_of) {
    cr_assert_eq(workshop_ron(shop, "[Prefb(name: \"A\",\ncomponents: [Light, Light(range: 1)])]"),
                 RW_OK);
    expect_said(shop, ":1:2: warning: node 'A': expected Node(...) or Prefab(...), not Prefb(...)");
    expect_said(shop, ":2:21: warning: node 'A': a node has one light");
}

Test(scene_nodes, a_repeated_id_is_an_error_where_something_refers_to_it) {
    cr_expect_eq(workshop_toml(shop, "nodes = [{ id = 1 }, { id = 1 }, { parent = 1 }]"),
                 RW_INVALID);
    expect_said(shop, "the parent '1' is ambiguous: that id is repeated");
}

Test(scene_nodes, every_fault_of_a_file_is_reported_at_once) {
    cr_expect_eq(workshop_toml(shop, "nodes = [{ scale = 'x', active = 2 }, 5, { parent = 'x' }]"),
                 RW_INVALID);
    cr_expect_eq(shop->log.errors, 4, "%s", shop->log.text);
}

Test(scene_nodes, a_newer_format_is_refused_before_its_nodes_are_read) {
    cr_expect_eq(workshop_toml(shop, "format = 2\n[[nodes]]\nscale = 'new'"), RW_INVALID);
    expect_said(shop, ":1:10: error: format: 2 is newer than this Rowan");
    cr_expect_eq(shop->log.errors, 1);
}
