#include "editor/user.h"

#define SCENE "game/scenes/main.toml"
#define NODE(name) "[[nodes]]\nid = '" name "'\nname = '" name "'\n"

USER_SUITE(editor_safety);

Test(editor_safety, changes_on_the_disk_are_reloaded_or_merged) {
    workshop_write(SCENE, NODE("A"));
    user_open(SCENE);
    workshop_write(SCENE, NODE("A") NODE("B"));
    user_click("Hierarchy/B");
    user_enter("Position/x", "1");
    workshop_write(SCENE, NODE("A") NODE("B") "scale = 2 # theirs\n" NODE("C"));
    user_find("Hierarchy/C");
    user_enter("Position/y", "5");
    user_keys("ctrl+s");
    expect_same(user_read(SCENE),
                NODE("A") NODE("B") "position = [1, 5, 0]\nscale = 2 # theirs\n" NODE("C"));

    user_enter("Position/z", "3");
    workshop_write(SCENE, "[[nodes]\nhalf written");
    user_keys("ctrl+s");
    user_find("Changed on Disk/Cancel");
    expect_same(user_read(SCENE), "[[nodes]\nhalf written");
    user_click("Save, and keep both");
    expect_file("game/scenes/main-mine.toml", "position = [1, 5, 3]");
    expect_same(user_read(SCENE), "[[nodes]\nhalf written");
}

Test(editor_safety, an_idle_editor_draws_nothing_until_a_file_changes) {
    workshop_write("game/paint.material.toml", "color = '#ff0000'\n");
    workshop_write(SCENE, NODE("A") "shape = 'ball'\nmaterial = {file = 'paint.material.toml'}\n");
    user_open(SCENE);
    /* A message or a tooltip may still come or go. */
    long drawn = user_wait_frames(2);
    cr_expect_leq(user_wait_frames(20), drawn + 2);

    drawn = user_wait_frames(2);
    workshop_write("game/paint.material.toml", "color = '#00ff00' # green\n");
    user_await(user_wait_frames(2) > drawn);
    drawn = user_wait_frames(2);
    workshop_write(SCENE, NODE("A") NODE("B"));
    user_find("Hierarchy/B");
    cr_expect_gt(user_wait_frames(2), drawn);
}

Test(editor_safety, a_save_asks_before_it_makes_a_moved_scene_again) {
    workshop_write(SCENE, NODE("A"));
    user_open(SCENE);
    user_click("Hierarchy/A");
    user_enter("Position/x", "1");
    user_run("mv " SCENE " game/scenes/moved.toml");
    user_keys("ctrl+s");
    user_click("Missing File/Cancel");
    expect_same(user_read(SCENE), "");
    user_keys("ctrl+s");
    user_click("Make it again");
    expect_file(SCENE, "position = [1, 0, 0]");
    expect_same(user_read("game/scenes/moved.toml"), NODE("A"));
}

Test(editor_safety, a_conflict_keeps_both_values) {
    workshop_write(SCENE, NODE("A"));
    user_open(SCENE);
    user_click("Hierarchy/A");
    user_enter("Position/x", "1");
    workshop_write(SCENE, NODE("A") "position = [77, 0, 0]\n" NODE("B"));
    user_find("Hierarchy/B");
    user_keys("ctrl+s");
    expect_file(SCENE, "\nposition = [1, 0, 0]");
    expect_file(SCENE, "77");
}

Test(editor_safety, conflicts_are_listed_and_settled) {
    workshop_write("game/project.toml",
                   "# MERGE CONFLICT: title: ours is 'A', theirs is 'B', the base was (none)\n"
                   "title = 'A'\n");
    workshop_write(SCENE, NODE("A") "# MERGE CONFLICT: scale: ours is 2, theirs is 3, the base was "
                                    "1\n" NODE("B") "scale = 2\n");
    user_open("game");
    user_click("B/scale/Take theirs");
    user_keys("ctrl+z");
    user_click("B/scale/Take theirs|project.toml/title/Keep ours");
    cr_expect_not(user_sees("Bottom/Conflicts"));
    user_keys("ctrl+s");
    expect_same(user_read(SCENE), NODE("A") NODE("B") "scale = 3\n");
    expect_same(user_read("game/project.toml"), "title = 'A'\n");
}

Test(editor_safety, a_pull_merges_into_a_prefab_and_is_not_undone) {
    static const char lamp[] = "game/prefabs/lamp.toml";
    workshop_write(lamp, NODE("Lamp") "light = { range = 1 }\n");
    workshop_write(SCENE, NODE("A") "prefab = 'lamp'\noverrides = { 'light.range' = 5 }\n");
    user_open(SCENE);
    user_click("Hierarchy/A|Range/override|Apply to the prefab");
    user_enter("Position/x", "1");
    workshop_write(lamp, NODE("Lamp") "light = { range = 1, intensity = 2 }\n");
    workshop_write(SCENE,
                   NODE("A") "prefab = 'lamp'\noverrides = { 'light.range' = 5 }\n" NODE("B"));
    user_find("Hierarchy/B");
    user_keys("ctrl+z ctrl+s");
    expect_not_in_file(SCENE, "position");
    expect_file(lamp, "light = { range = 5, intensity = 2 }");
    user_keys("ctrl+z ctrl+s");
    expect_file(lamp, "light = { range = 1, intensity = 2 }");
    expect_file(SCENE, NODE("B"));
}

Test(editor_safety, a_save_waits_for_another_writer_and_keeps_its_edit) {
    workshop_write(SCENE, NODE("A"));
    user_open(SCENE);
    user_click("Hierarchy/A");
    user_enter("Position/x", "1");
    workshop_write("theirs", NODE("A") NODE("B"));
    user_run("flock game sh -c 'echo > held; sleep 1; cp theirs " SCENE "' > /dev/null &");
    user_await(*user_read("held"));
    user_keys("ctrl+s");
    user_run("flock game true");
    expect_file(SCENE, "position = [1, 0, 0]");
    expect_file(SCENE, NODE("B"));
}

Test(editor_safety, the_edits_of_an_editor_that_still_runs_are_not_offered) {
    workshop_write(SCENE, NODE("A"));
    user_open(SCENE);
    user_click("Hierarchy/A");
    user_enter("Inspector/Name", "Island");
    user_await(*user_run("grep -rl Island .local/state 2>/dev/null"));
    user_open(SCENE);
    user_find("Hierarchy/A");
    cr_expect_not(user_sees("Unsaved Edits/Recover"));
}

Test(editor_safety, unsaved_edits_come_back_after_a_crash) {
    workshop_write(SCENE, NODE("Land") "terrain = { size = [16, 16] }\n");
    user_open(SCENE);
    user_click("Hierarchy/Land|Toolbar/Raise|Viewport/Scene");
    user_enter("Inspector/Name", "Island");
    user_await(*user_run("grep -rl Island .local/state 2>/dev/null"));
    user_kill();
    expect_not_in_file(SCENE, "Island");
    user_open(SCENE);
    user_click("Unsaved Edits/Recover");
    user_keys("ctrl+s ctrl+q");
    user_await_exit();
    expect_file(SCENE, "name = 'Island'");
    expect_same(
        user_run("rowan check game --strict && ls game/terrain && find .local/state -type f"),
        "main-land-heights.png\n");
}

Test(editor_safety, a_save_that_fails_is_shown_and_leaves_the_scene_unsaved) {
    workshop_write(SCENE, NODE("A"));
    user_open(SCENE);
    user_click_at(user_find("Hierarchy/A"), 3, NULL);
    user_click("◇ Save as Prefab");
    workshop_write("game/prefabs", "a file where the folder should be");
    user_keys("ctrl+s");
    expect_file("said", "error");
    expect_same(user_read(SCENE), NODE("A"));
    user_keys("ctrl+q");
    user_click("Unsaved Changes/Cancel");
    remove("game/prefabs");
    user_keys("ctrl+s ctrl+q");
    user_await_exit();
    expect_file(SCENE, "prefabs/A.toml");
    expect_file("game/prefabs/A.toml", "name = 'A'");
}

Test(editor_safety, it_says_why_it_cannot_open) {
    workshop_write(SCENE, "[[nodes]]\nname = \n");
    expect_text(user_run("rowan --editor " SCENE " 2>&1; echo status $?"), "main.toml:2:8: error");
    expect_text(user_run("DISPLAY= rowan edit " SCENE " 2>&1; echo status $?"), "no display");
    expect_text(user_run("DISPLAY= rowan edit " SCENE " 2>&1; echo status $?"), "status 1");
}

Test(editor_safety, native_code_waits_for_trust) {
    workshop_write("game/project.toml", "plugins = ['missing.so']\n");
    workshop_write(SCENE, NODE("A") "orbit = { speed = 2 }\n");
    user_open("game");
    user_click("Open without them|Hierarchy/A");
    user_enter("Position/x", "1");
    user_keys("ctrl+s ctrl+q");
    user_await_exit();
    expect_file(SCENE, "orbit = { speed = 2 }");
    expect_same(user_read(".config/rowan/trusted-projects"), "");
    user_open("game");
    user_click("Trust this project");
    expect_file(".config/rowan/trusted-projects", "/game\n");
    expect_file("said", "error");
}

Test(editor_safety, a_new_schema_replaces_the_world_halfway_through_a_frame) {
    workshop_write("game/project.toml", "");
    workshop_write(SCENE, NODE("A"));
    workshop_write("game/components/mana.toml", "left = { type = 'float' }\n");
    user_open("game");
    user_drag(user_find("Hierarchy/A"), user_find("Bottom/components/"));
    expect_file("said", "would be taken for a component's schema");
    user_click("Bottom/components/|components/mana.toml");
    user_keys("Delete");
    user_click("Delete/Delete");
    user_keys("ctrl+z");
    user_click("Hierarchy/A");
    user_enter("Position/x", "1");
    user_keys("ctrl+s ctrl+q");
    user_await_exit();
    expect_file(SCENE, "position = [1, 0, 0]");
    expect_file("game/components/mana.toml", "left");
}
