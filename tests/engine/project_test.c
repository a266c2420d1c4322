#include "rowan/extend/project.h"

#include "rowan/extend/engine.h"
#include "scene/workshop.h"

WORKSHOP_SUITE(project);

static const rw_project *open_project(const char *path) {
    cr_assert_eq(workshop_open(shop, path), RW_OK, "%s", shop->log.text);
    return rw_engine_project(shop->engine);
}

static void expect_every_setting(const rw_project *project) {
    expect_silence(shop);
    expect_same(project->title, "Arena");
    expect_same(project->scene, "scenes/cave.toml");
    cr_expect_eq(rw_world_find_layer(shop->world, "Ghosts"), 2);
    cr_expect_eq(project->collides_with[1], ~4U);
    cr_expect_eq(project->collides_with[2], ~2U);
    cr_expect_eq(project->gravity.y, -2);
    cr_expect_eq(project->tick_rate, 30);
    cr_expect_eq(project->window_size.x, 640);
    cr_expect(project->fullscreen);
    cr_assert_eq(project->autoload_count, 1);
    expect_same(project->autoloads[0].name, "Music");
    cr_assert_eq(project->action_count, 1);
    cr_expect_eq(project->actions[0].key_count, 2);
}

Test(project, every_setting_is_read_from_either_syntax) {
    workshop_write("a/scenes/cave.toml", "");
    workshop_write("a/project.toml",
                   "title = 'Arena'\nentry_scene = 'scenes/cave.toml'\n"
                   "no_collide = [['Ghosts', 'Ground']]\nlayers = ['Ground', '', 'Ghosts']\n"
                   "gravity = [0, -2, 0]\ntick_rate = 30\nautoload = ['Music']\n"
                   "[window]\nsize = [640, 480]\nfullscreen = true\n"
                   "[input.actions]\nJump = ['space', 'pad_a']\n");
    expect_every_setting(open_project("a"));
    workshop_write("b/scenes/cave.toml", "");
    workshop_write("b/project.ron",
                   "(name: Some(\"Arena\"), main_scene: \"Cave\", layers: [\"Ground\", \"Ghosts\"],"
                   "no_collide: [(\"Ghosts\", \"Ground\")], gravity: (0, -2), tick_rate: 30,"
                   "autoload: [\"Music\"], window: (size: (640, 480), fullscreen: true),"
                   "input: (actions: {\"Jump\": [\"space\", \"pad_a\"]}))");
    expect_every_setting(open_project("b/project.ron"));
}

Test(project, the_root_is_the_nearest_project_else_above_scenes_else_the_folder) {
    workshop_write("game/scenes/deep/a.toml", "");
    workshop_write("game/loose/b.toml", "");
    expect_same(open_project("game/scenes/deep/a.toml")->root, "game");
    expect_same(open_project("game/scenes/deep/a.toml")->scene, "scenes/deep/a.toml");
    expect_same(open_project("game/loose/b.toml")->root, "game/loose");
    workshop_write("project.toml", "");
    expect_same(open_project("game/scenes/deep/a.toml")->root, ".");
    workshop_write("game/project.ron", "()");
    expect_same(open_project("game/loose/b.toml")->scene, "loose/b.toml");
    expect_same(open_project("game/loose/")->root, "game");
}

Test(project, the_entry_scene_is_main_else_first_else_the_first_by_name) {
    workshop_write("scenes/README.md", "");
    cr_expect_eq(workshop_load(shop, "."), RW_NOT_FOUND);
    expect_said(shop, "has no scene");
    workshop_write("cave.toml", "");
    workshop_write("scenes/cave.toml", "");
    expect_same(open_project(".")->scene, "scenes/cave.toml");
    workshop_write("scenes/first.ron", "[]");
    expect_same(open_project(".")->scene, "scenes/first.ron");
    workshop_write("scenes/Main.toml", "");
    expect_same(open_project(".")->scene, "scenes/Main.toml");
}

Test(project, each_fault_is_located_and_explained) {
    static const char *const faults[][2] = {
        {"format = 2", "1:10: error: format: this Rowan reads format 1"},
        {"title = true", "1:9: error: title: expected a string"},
        {"entry_scene = 'mian'", "1:15: error: cannot open the entry scene 'mian'"},
        {"entry_scene = 'scenes/mian.toml'", "did you mean 'main'?"},
        {"entry_scene = '../a.toml'", "leaves the project"},
        {"layers = 'Ground'", "error: layers: expected a list"},
        {"layers = ['A', 'A']", "1:16: warning: the layer 'A' is repeated"},
        {"no_collide = ['A', 'B']", "error: no_collide: expected pairs of layers"},
        {"no_collide = [['Default', 'Defalt']]", "no layer 'Defalt'; did you mean 'Default'?"},
        {"gravity = -9.81", "error: gravity: expected 2 or 3 numbers"},
        {"tick_rate = 0", "error: tick_rate: expected a number from 1 to 10000"},
        {"titel = 'A'", "1:1: warning: unknown project setting 'titel'; did you mean 'title'?"},
        {"[window]\nsize = [0, 1]", "2:8: error: window.size: each side is from 1 to 16384"},
        {"[window]\ngravity = 1", "'window.gravity'; the project's own settings go above"},
        {"[input.actions]\nJump = 'spcae'",
         "input.actions.Jump: there is no key 'spcae'; did you mean 'space'?"},
    };
    workshop_write("scenes/main.toml", "");
    for (size_t i = 0; i < RW_COUNT(faults); i++) {
        workshop_write("project.toml", faults[i][0]);
        cr_expect_eq(workshop_load(shop, ".") != RW_OK, shop->log.errors > 0);
        expect_said(shop, "project.toml:");
        expect_said(shop, faults[i][1]);
    }
}

Test(project, there_are_32_layers_with_the_default) {
    for (int count = 31; count <= 32; count++) {
        FILE *file = workshop_create("project.toml");
        fputs("layers = ['Default'", file);
        for (int i = 0; i < count; i++)
            fprintf(file, ", 'L%d'", i);
        fputs("]", file);
        fclose(file);
        cr_expect_eq(workshop_open(shop, "."), count == 31 ? RW_OK : RW_INVALID);
    }
    expect_said(shop, "'L31' is one more");
}
