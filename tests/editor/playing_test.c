#include "editor/user.h"

#define SCENE "game/scenes/main.toml"
#define FINGERPRINT "find game -type f | sort | xargs cksum"

USER_SUITE(editor_playing);

Test(editor_playing, a_sculpt_survives_a_scene_switch_and_is_saved) {
    workshop_write("game/project.toml", "");
    workshop_write(
        SCENE, "script = 'look.lua'\n[[nodes]]\nname = 'Land'\nterrain = { size = [16, 16] }\n");
    workshop_write("game/scenes/other.toml",
                   "[[nodes]]\nname = 'Sea'\nterrain = { size = [16, 16] }\n");
    workshop_write("game/look.lua",
                   "function on_ready()\n"
                   "  print(terrain.height(0, 0) > 0.05 and terrain.height(7, 7) == 0 and 'a hill' "
                   "or 'flat')\n"
                   "  save.write('slot', {})\n"
                   "end\n"
                   "function on_update() if input.pressed('n') then scene.load('other') end end\n");
    char before[1024];
    snprintf(before, sizeof before, "%s", user_run(FINGERPRINT));
    user_open("game");
    user_click("Hierarchy/Land|Toolbar/Raise");
    user_drag(user_beside("Viewport/Scene", -15, 0), user_beside("Viewport/Scene", 15, 0));
    user_keys("4");
    user_click("Colour 6|Viewport/Scene|Toolbar/Play|Bottom/Console");
    user_find("Bottom/a hill");
    user_move(user_find("Viewport/Scene"));
    user_keys("n");
    user_click("Toolbar/Pause|Hierarchy/Sea");
    user_enter("Position/y", "-5");
    user_keys("ctrl+s");
    user_find("Bottom/Saving must wait until Play has stopped");
    user_click("Toolbar/Stop");
    user_find("Hierarchy/Land");
    expect_same(user_run(FINGERPRINT), before);

    user_keys("ctrl+s");
    expect_file(SCENE, "terrain = { size = [16, 16], heights = \"terrain/main-land-heights.png\", "
                       "paint = \"terrain/main-land-paint.png\" }");
    expect_not_in_file("game/scenes/other.toml", "position");
    expect_same(user_run("rowan run game --headless --frames 0 2>&1"), "a hill\n");
    user_keys("ctrl+z ctrl+z ctrl+s ctrl+q");
    user_await_exit();
    expect_same(user_run(FINGERPRINT), before);
}

Test(editor_playing, the_inspector_changes_only_the_running_game) {
    static const char scene[] = "[[nodes]]\nname = 'Dial'\nscript = 'dial.lua'\n";
    workshop_write(SCENE, scene);
    workshop_write("game/prefabs/box.toml", "[[nodes]]\nname = 'Box'\n");
    workshop_write("game/dial.lua",
                   "defaults = { level = 1 }\n"
                   "function on_ready() scene.spawn{ name = 'Spawned' } end\n"
                   "function on_update() print(params.level .. ' at ' .. self.pos.x) end\n");
    user_open(SCENE);
    user_click("Hierarchy/Dial");
    user_enter("level/value", "2");
    user_keys("F5 F6");
    user_find("Hierarchy/Spawned");
    user_click("Bottom/prefabs/");
    user_drag(user_find("prefabs/box.toml"), user_find("Viewport/Scene"));
    expect_file("said", "Placing a prefab or a model must wait");
    user_click("Bottom/Console");
    user_find("Bottom/2 at 0");
    user_enter("level/value", "3");
    user_enter("Position/x", "4");
    cr_expect_not(user_sees("Bottom/3 at 4"));
    user_keys("F7");
    user_find("Bottom/3 at 4");
    workshop_write("game/dial.lua", "function on_update() print('reloaded') end\n");
    user_keys("F6");
    user_find("Bottom/reloaded");
    user_keys("F8 ctrl+z ctrl+q");
    user_await_exit();
    expect_same(user_read(SCENE), scene);
}

Test(editor_playing, an_endless_script_is_stopped_and_opens_at_its_line) {
    workshop_write(SCENE, "[[nodes]]\nname = 'Spinner'\nscript = 'spin.lua'\n");
    workshop_write("game/scenes/other.toml", "[[nodes]]\nname = 'Other'\n");
    workshop_write("game/spin.lua", "function on_update()\n  while true do end\nend\n");
    user_open(SCENE);
    user_click("Hierarchy/Spinner");
    user_enter("Position/x", "9");
    user_keys("F5");
    expect_file("said", "spin.lua:2: error");
    user_click("Bottom/Console");
    user_click_at(user_beside("Bottom/Console", 0, 25), 1, NULL);
    user_await(*user_read("launched"));
    expect_same(user_read("launched"), "[~/game][--goto][~/game/spin.lua:2]");
    user_keys("ctrl+o");
    user_click("Open Scene/scenes/other.toml|Unsaved Changes/Save");
    user_find("Hierarchy/Other");
    expect_file(SCENE, "position = [9, 0, 0]");
}

Test(editor_playing, the_profile_names_a_script_and_why_it_is_slow) {
    workshop_write(SCENE, "[[nodes]]\nname = 'Maker'\nscript = 'maker.lua'\n");
    workshop_write("game/maker.lua", "function on_update()\n  for i = 1, 9000 do\n"
                                     "    self.state.last = ('x'):gsub('x', i)\n  end\nend\n");
    user_open(SCENE);
    user_click("Bottom/Profile|Toolbar/Play");
    user_find("Bottom/update");
    user_find("Bottom/maker.lua");
    user_find("maker.lua:3: on_update is off the JIT");
    user_keys("F8");
    user_click("maker.lua:3: on_update is off the JIT");
    user_await(*user_read("launched"));
    expect_same(user_read("launched"), "[~/game][--goto][~/game/maker.lua:3]");
}
