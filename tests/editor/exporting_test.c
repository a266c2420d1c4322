#include "editor/user.h"

#define SCENE "game/scenes/main.toml"

USER_SUITE(editor_exporting);

Test(editor_exporting, an_export_saves_first_and_spares_other_folders) {
    workshop_write("game/project.toml", "title = 'Comet'\n");
    workshop_write(SCENE, "[[nodes]]\nname = 'A'\n");
    workshop_write("game/dist/notes.txt", "mine");
    user_open("game");
    user_click("Hierarchy/A");
    user_enter("Inspector/Name", "Renamed");
    user_click("File|Export…|Export Game/Cancel");
    expect_not_in_file(SCENE, "Renamed");

    user_click("File|Export…|Export Game/Save and export");
    expect_file(SCENE, "Renamed");
    expect_same(user_run("ls -A game/dist"), "notes.txt\n");

    user_click("File|Export…");
    user_find("Export Game/Windows");
    user_keys("ctrl+a");
    user_type("../out");
    user_keys("Return");
    user_await(access("out/licences/README.txt", F_OK) == 0);
    expect_text(user_run("out/Comet --headless --frames 0 --dump -"), "\"Renamed\"");
}
