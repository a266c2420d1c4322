#include "editor/user.h"

#define SCENE "игра/scenes/main.toml"

USER_SUITE(wine_editor);

Test(wine_editor, a_project_is_made_edited_played_and_exported) {
    user_run("cp -r .config/rowan \"$WINEPREFIX\"/drive_c/users/$(id -un)/AppData/Local");
    user_run("rowan new игра");
    workshop_write("игра/scripts/hello.lua", "print('first')\n");
    user_run("rowan apply " SCENE
             " 'add Greeter Camera' 'set Camera/Greeter script \"scripts/hello.lua\"'");
    user_open("игра");
    user_run("xdotool getwindowfocus windowmove --sync 0 0");
    user_click("Hierarchy/Greeter");
    user_enter("Inspector/Name", "Renamed");
    user_keys("ctrl+s");
    expect_file(SCENE, "Renamed");

    user_click("Toolbar/Play|Bottom/Console");
    user_find("Bottom/first");
    workshop_write("игра/scripts/hello.lua", "print('second')\n");
    user_find("Bottom/second");
    user_click("Toolbar/Stop|File|Export…|Export Game/Export");
    user_await(access("игра/dist/licences/README.txt", F_OK) == 0);
    user_keys("ctrl+q");
    user_await_exit();
    expect_text(user_run("wine игра/dist/игра.exe --headless --frames 0 --dump -"), "\"Renamed\"");
}
