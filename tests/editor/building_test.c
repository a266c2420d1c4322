#include "editor/user.h"

#include <stdlib.h>

#define SCENE "game/scenes/main.toml"
#define NODE_WITH(keys) "[[nodes]]\n" keys "\n"

USER_SUITE(editor_building);

Test(editor_building, a_level_is_built_from_nothing) {
    workshop_write("game/project.toml", "");
    user_open("game");
    user_click("Hierarchy/Add|Menu/Empty");
    user_keys("F2");
    user_type("Props");
    user_keys("Return");
    user_enter("Position/x", "2");
    user_click("Hierarchy/Add|Menu/Cube");
    user_drag(user_find("Hierarchy/Cube"), user_find("Hierarchy/Props"));
    user_click("Hierarchy/Cube");
    user_enter("Tags/new", "loot");
    user_enter("Scale/y", "3");
    user_drag(user_find("Scale/x"), user_beside("Scale/x", 60, 0));
    user_keys("ctrl+z ctrl+s");
    expect_file(SCENE, "name = \"Props\"\nposition = [2, 0, 0]\n");
    expect_file(SCENE, "parent = \"empty-");
    expect_file(SCENE, "position = [-2, 0.5, 0]\nscale = [1, 3, 1]\ntags = [\"loot\"]\n");

    user_drag(user_find("Hierarchy/Cube"), user_find("Below the files"));
    user_drag(user_find("prefabs/Cube.toml"), user_find("Hierarchy/Empty area"));
    user_enter("shape/Half extents/z", "4");
    user_keys("ctrl+s");
    expect_file(SCENE, "\"shape.half_extents\" = [0.5, 0.5, 4]");
    expect_file("game/prefabs/Cube.toml", "shape = \"cuboid\"\n");
    user_click("Half extents/override|Apply to the prefab");
    user_keys("ctrl+q");
    user_click("Unsaved Changes/Save");
    user_await_exit();
    expect_not_in_file(SCENE, "half_extents");
    expect_file("game/prefabs/Cube.toml", "half_extents = [0.5, 0.5, 4]");
    expect_same(
        user_run("rowan check game --strict && rowan tree game --json | grep -o '\"Cube[0-9]*\"'"),
        "\"Cube\"\n\"Cube\"\n");
    expect_same(user_read("said"), "");
}

Test(editor_building, the_viewport_selects_and_its_gizmos_snap) {
    static const char first[] = "[[nodes]]\nname = 'Box'\nshape = 'cuboid'  # kept\n";
    workshop_write(SCENE, first);
    user_open(SCENE);
    user_click("Viewport/Scene");
    user_keys("t n");
    user_drag(user_find("Gizmo/X"), user_beside("Gizmo/X", 51, 30));
    user_press(user_find("Gizmo/Y"));
    user_move(user_beside("Gizmo/Y", 0, -40));
    user_keys("Escape");
    user_release();
    user_keys("e");
    spot ring = user_find("Gizmo/Z");
    user_drag(ring, (spot){ring.x - 127, ring.y});
    user_keys("r");
    user_drag(user_find("Gizmo/X"), user_beside("Gizmo/X", 0, -45));
    user_keys("ctrl+s");
    expect_file(SCENE, "position = [2, 0, 0]\nrotation_degrees = [0, 0, 90]\nscale = [1.5, 1, "
                       "1]\nshape = 'cuboid'  # kept\n");
    user_keys("ctrl+z ctrl+z ctrl+z ctrl+s");
    expect_same(user_read(SCENE), first);
}

Test(editor_building, several_nodes_are_edited_at_once_by_their_schemas) {
    workshop_write("game/components/health.toml", "amount = { type = 'int', default = 5, max = 99 "
                                                  "}\nhits = { type = 'int', readonly = true }\n");
    workshop_write("game/door.as", "class Door { float width = 2; }");
    workshop_write("game/aim.lua", "defaults = { target = { type = 'node' } }");
    workshop_write(SCENE,
                   "nodes = [\n{ name = 'A', position = [1, 0, 0] },\n{ name = 'B', position = [2, "
                   "0, 0] },\n{ name = 'C' },\n{ name = 'D', script = 'aim.lua' },\n]\n");
    user_open(SCENE);
    user_click("Hierarchy/A");
    user_click_at(user_find("Hierarchy/D"), 1, "shift");
    user_click_at(user_find("Hierarchy/C"), 1, "ctrl");
    user_enter("Position/y", "7");
    user_click("Add Component");
    user_type("heal");
    user_keys("Return");
    user_enter("Amount/value", "42");
    user_click("Hits/value");
    user_type("8");
    user_click("Hierarchy/D");
    user_drag(user_find("Hierarchy/C"), user_find("target/value"));
    user_drag(user_find("Bottom/door.as"), user_find("Hierarchy/D"));
    user_enter("Class/value", "Door");
    user_enter("width/value", "6");
    user_drag(user_find("Hierarchy/C"), user_beside("Hierarchy/A", 0, -8));
    user_keys("ctrl+s");
    expect_file(SCENE,
                "{ name = 'C' },\n{ name = 'A', position = [1, 7, 0], health = { amount = 42 } "
                "},\n{ name = 'B', position = [2, 7, 0], health = { amount = 42 } },\n");
    expect_file(SCENE, "params = { target = \"C\" }");
    expect_file(SCENE, "{ source = \"door.as\", class = \"Door\", params = { width = 6 } }");
}

Test(editor_building, the_clipboard_carries_nodes_between_editors) {
    workshop_write(SCENE, "[[nodes]]\nname = 'Lamp'\nlight = { intensity = 3 }\n[[nodes]]\nname = "
                          "'Bulb'\nparent = 'Lamp'\n");
    workshop_write("other/scenes/main.ron", "Scene(nodes: [\n])\n");
    user_open(SCENE);
    user_click("Hierarchy/Lamp");
    user_keys("ctrl+c");
    user_open("other/scenes/main.ron");
    user_keys("ctrl+v ctrl+s ctrl+q");
    user_await_exit();
    expect_file("other/scenes/main.ron", "Light(intensity: 3");
    expect_text(user_run("rowan tree other/scenes/main.ron"), "\n  Bulb");
}

Test(editor_building, files_are_made_renamed_and_deleted) {
    workshop_write("game/project.toml", "");
    workshop_write("game/prefabs/lamp.prefab.ron", "[Node(name: \"Lamp\")]");
    workshop_write("game/prefabs/old.toml", "");
    workshop_write("game/prefabs/older.toml", "");
    workshop_write(SCENE, "[[nodes]]\nprefab = 'prefabs/lamp.prefab.ron'\n");
    user_open("game");
    user_click("Bottom/prefabs/|prefabs/lamp.prefab.ron");
    user_keys("F2");
    user_type("torch");
    user_keys("Return");
    expect_file(SCENE, "prefabs/torch.prefab.ron");
    user_click("prefabs/old.toml");
    user_click_at(user_find("prefabs/older.toml"), 1, "ctrl");
    user_keys("Delete");
    cr_expect(user_sees("Delete/prefabs/old.toml") && user_sees("Delete/prefabs/older.toml"));
    user_click("Delete/Delete");
    expect_same(user_run("ls game/prefabs"), "torch.prefab.ron\n");
    user_keys("ctrl+z");
    expect_same(user_run("ls game/prefabs"), "old.toml\nolder.toml\ntorch.prefab.ron\n");

    user_click("Bottom//|Bottom/New|Script…");
    user_type("my $(door)");
    user_keys("Return");
    user_double_click("scripts/my $(door).lua");
    user_await(*user_read("launched"));
    expect_same(user_read("launched"), "[~/game][--goto][~/game/scripts/my $(door).lua:1]");
    expect_same(user_run("rowan check game --strict && echo fine"), "fine\n");
}

Test(editor_building, settings_reach_the_project_and_its_scenes) {
    workshop_write("game/project.toml", "# Mine\nlayers = ['Air']\n");
    workshop_write(SCENE, "[[nodes]]\nname = 'Bird'\nlayer = 'Air'\n");
    workshop_write("game/scenes/two.toml", "[[nodes]]\nlayer = 'Air'\n");
    user_open("game");
    user_click("Edit|Project Settings…");
    user_enter("Title/value", "Skies");
    user_click("Entry scene/value|Menu/scenes/two.toml");
    user_enter("New action", "Jump");
    user_click("Jump/Key");
    user_type("e");
    user_keys("Return");
    user_click("Air/with Default");
    user_enter("Air/Name", "Sky");
    user_keys("ctrl+s");
    expect_same(user_read("game/project.toml"),
                "# Mine\nlayers = ['Sky']\ntitle = \"Skies\"\nentry_scene = \"scenes/two.toml\"\n"
                "no_collide = [[\"Default\", \"Sky\"]]\n\n[input.actions]\nJump = [\"e\"]\n");
    expect_file(SCENE, "layer = 'Sky'");
    expect_file("game/scenes/two.toml", "layer = 'Sky'");
    user_click("Sky/Delete|Sky/Confirm");
    user_keys("ctrl+s");
    expect_not_in_file("game/project.toml", "Sky\"");
}

Test(editor_building, the_layout_and_the_scale_are_remembered) {
    workshop_write(SCENE, "");
    user_open(SCENE);
    user_drag(user_find("Left/Bar"), user_beside("Left/Bar", 40, 0));
    user_keys("ctrl+minus");
    spot bar = user_find("Left/Bar");
    cr_expect_leq(abs(bar.x - 182), 2, "%d", bar.x);
    user_keys("ctrl+q");
    user_await_exit();
    user_open(SCENE);
    cr_expect_eq(user_find("Left/Bar").x, bar.x);
}

Test(editor_building, under_a_sky_the_view_starts_at_the_games_camera) {
    workshop_write(SCENE, "[[nodes]]\nname = 'Sea'\nposition = [0, -9, 0]\n"
                          "shape = { kind = 'plane', half_extents = [900, 0, 900] }\n"
                          "[[nodes]]\nname = 'Crate'\nposition = [4, 0, 0]\nshape = 'cuboid'\n"
                          "[[nodes]]\ncamera = {}\nposition = [4, 10, 10]\n"
                          "rotation_degrees = [-45, 0, 0]\n");
    user_open(SCENE);
    user_click("Viewport/Scene");
    user_keys("Delete ctrl+s");
    expect_not_in_file(SCENE, "Crate");
    expect_file(SCENE, "Sea");
}

Test(editor_building, an_optional_value_is_given_and_unset) {
    workshop_write("game/project.toml", "");
    workshop_write("game/red.material.toml", "emissive = '#ff0000'\nroughness = 0.25\n");
    workshop_write(SCENE,
                   "[[nodes]]\nname = \"Ball\"\nmaterial = { file = \"red.material.toml\" }\n"
                   "shape = \"ball\"\n");
    user_open("game");
    user_click("Hierarchy/Ball");
    cr_expect_not(user_sees("UV rotation/unset"));
    user_enter("UV rotation/value", "0.5");
    user_keys("ctrl+s");
    expect_file(SCENE, "uv_rotation = 0.5");
    user_click("UV rotation/unset");
    user_keys("ctrl+s");
    expect_not_in_file(SCENE, "uv_rotation");
}

Test(editor_building, a_large_selection_shares_only_what_all_of_it_has) {
    FILE *file = workshop_create(SCENE);
    fputs("[[nodes]]\nname = 'Odd'\nposition = [7, 0, 0]\ncolor = '#ff0000'\ntags = ['all']\n",
          file);
    for (int i = 0; i < 200; i++)
        fprintf(file,
                "[[nodes]]\nname = 'N%d'\ncolor = '#ffffff'\ntags = ['all', 'most']\nlight = {}\n",
                i);
    fclose(file);
    user_open(SCENE);
    user_click("Hierarchy/Odd");
    user_keys("ctrl+a");
    user_find("Position/mixed");
    cr_expect(user_sees("RGBA/mixed") && user_sees("Tags/all"));
    cr_expect_not(user_sees("Scale/mixed") || user_sees("Tags/most") || user_sees("light/header"));
    user_enter("Position/x", "0");
    cr_expect_not(user_sees("Position/mixed"));
    user_keys("ctrl+s");
    expect_not_in_file(SCENE, "[7, 0, 0]");
}

Test(editor_building, a_folder_is_renamed_with_no_complaint) {
    workshop_write("game/project.toml", "");
    workshop_write("game/art/red.material.toml", "emissive = '#ff0000'\n");
    workshop_write("game/art/spin.lua", "defaults = { rate = 1 }\n");
    workshop_write("game/art/bulb.toml",
                   NODE_WITH("shape = 'ball'\nmaterial.file = 'art/red.material.toml'"));
    workshop_write("game/art/lamp.toml",
                   NODE_WITH("prefab = 'art/bulb.toml'\nscript = 'art/spin.lua'"));
    workshop_write(SCENE, NODE_WITH("name = 'A'\nprefab = 'art/lamp.toml'")
                              NODE_WITH("shape = 'ball'\nmaterial.file = 'art/red.material.toml'"));
    user_open("game");
    user_click("Hierarchy/A");
    user_click_at(user_find("Bottom/art/"), 3, NULL);
    user_click("Rename");
    user_type("things");
    user_keys("Return");
    expect_file(SCENE, "things/lamp.toml");
    user_run("rowan apply " SCENE " 'add Later'");
    user_find("Hierarchy/Later");
    user_keys("ctrl+z");
    expect_file(SCENE, "art/lamp.toml");
    user_run("rowan apply " SCENE " 'add Last'");
    user_find("Hierarchy/Last");
    user_click("Bottom//");
    user_click_at(user_find("Bottom/scenes/"), 3, NULL);
    user_click("Rename");
    user_type("levels");
    user_keys("Return");
    user_run("rowan apply game/levels/main.toml 'add Moved'");
    user_find("Hierarchy/Moved");
    expect_same(user_read("said"), "");
    remove("game/art/red.material.toml");
    user_await(strstr(user_read("said"), "cannot load the material 'art/red.material.toml'"));
}
