#include "editor/user.h"

#define SCENE "game/scenes/main.toml"
#define LAMP "game/prefabs/lamp.toml"
#define NODE(name) "[[nodes]]\nid = '" name "'\nname = '" name "'\n"

USER_SUITE(editor_prefabs);

Test(editor_prefabs, new_nodes_go_under_the_root) {
    workshop_write(LAMP,
                   NODE("Lamp") NODE("Arm") "parent = 'Lamp'\n" NODE("Bulb") "parent = 'Arm'\n");
    workshop_write("game/prefabs/moth.toml", NODE("Moth"));
    user_open(LAMP);
    user_click("Hierarchy/Add|Menu/Cube");
    user_keys("ctrl+c ctrl+v");
    user_drag(user_find("Hierarchy/Bulb"), user_find("Hierarchy/Empty area"));
    user_click("Bottom/prefabs/");
    user_drag(user_find("prefabs/moth.toml"), user_find("Hierarchy/Empty area"));
    user_keys("ctrl+s");
    expect_same(user_run("rowan tree " LAMP " | sed 's/  #.*//; s/\\([a-z]\\)  .*/\\1/'"),
                "Lamp\n  Arm\n  Cube\n  Cube\n  Bulb\n  Moth\n");
    user_click("Hierarchy/Lamp");
    user_keys("ctrl+d ctrl+s");
    expect_same(user_run("rowan tree " LAMP " | grep -c '^L'"), "1\n");
    expect_same(user_run("rowan tree " LAMP " | grep -c Arm"), "2\n");
}

Test(editor_prefabs, a_save_asks_before_it_mends_instances) {
    static const char scene[] =
        NODE("One") "prefab = 'lamp'\n" NODE("Moth") "parent = 'One/Bulb'\n";
    workshop_write(LAMP, NODE("Lamp") NODE("Bulb") "parent = 'Lamp'\nposition = [0, 2, 0]\n");
    workshop_write(SCENE, scene);
    user_open(LAMP);
    user_click("Hierarchy/Bulb");
    user_keys("Delete ctrl+s");
    user_click("Instances/Cancel");
    expect_file(LAMP, "Bulb");
    user_keys("ctrl+s");
    user_click("Instances/Save");
    expect_not_in_file(LAMP, "Bulb");
    expect_file(SCENE, "parent = 'One'\nposition = [0, 2, 0]\n");
    user_keys("ctrl+z ctrl+s");
    expect_file(LAMP, "Bulb");
    expect_same(user_read(SCENE), scene);
}

Test(editor_prefabs, undoing_a_later_edit_leaves_the_instances_mended) {
    workshop_write(LAMP, NODE("Lamp") NODE("Bulb") "parent = 'Lamp'\n");
    workshop_write(SCENE, NODE("One") "prefab = 'lamp'\n" NODE("Moth") "parent = 'One/Bulb'\n");
    user_open(LAMP);
    user_click("Hierarchy/Bulb");
    user_keys("Delete");
    user_click("Hierarchy/Lamp");
    user_enter("Scale/x", "2");
    user_keys("ctrl+s");
    user_click("Instances/Save");
    user_keys("ctrl+z ctrl+s");
    expect_same(user_read(LAMP), NODE("Lamp"));
    expect_file(SCENE, "parent = 'One'\n");
}

Test(editor_prefabs, a_script_is_added_to_an_instance_and_removed) {
    static const char scene[] = NODE("One") "prefab = 'lamp'\n";
    workshop_write("game/glow.lua", "");
    workshop_write("game/spin.lua", "defaults = { rate = 1 }");
    workshop_write(LAMP, NODE("Lamp") "script = 'glow.lua'\n");
    workshop_write(SCENE, scene);
    user_open(SCENE);
    user_drag(user_find("Bottom/spin.lua"), user_find("Hierarchy/One"));
    user_enter("rate/value", "3");
    user_keys("ctrl+s");
    expect_file(SCENE, "\"script.spin\" = { source = \"spin.lua\", params = { rate = 3 } }");
    expect_not_in_file(SCENE, "glow");
    user_click("script.spin/menu|Remove");
    user_keys("ctrl+s");
    expect_same(user_read(SCENE), scene);
}
