#include "editor/user.h"

#include "editor/widgets/arithmetic.h"

#define SCENE "game/scenes/main.toml"
#define NODE(name) "[[nodes]]\nid = '" name "'\nname = '" name "'\n"

Test(editor_arithmetic, a_text_is_worked_out_or_refused) {
    static const struct {
        const char *text;
        double number;
    } taken[] = {{"2*8", 16},     {"(1+2)/4", 0.75},   {"1,5", 1.5}, {"-0,125", -0.125},
                 {" 2 - -3 ", 5}, {"1+2*3", 7},        {"8/4/2", 1}, {"1-2-3", -4},
                 {".5", 0.5},     {"1e-3", 0.001},     {"+5", 5},    {"1,5*2,5", 3.75},
                 {"-(2+1)", -3},  {"1234,500", 1234.5}};
    static const char *const refused[] = {"",    "1,500", "1,2,3", "1.5.2", "1 000", "2*",   "*2",
                                          "(1",  "1)",    "1/0",   "1e999", "2m",    "0x10", "nan",
                                          "inf", "1e",    ".",     ",",     "2(3)",  "—",    "5%"};
    for (size_t i = 0; i < RW_COUNT(taken); i++) {
        double number = 99;
        cr_expect_null(rw_evaluate(taken[i].text, &number), "%s", taken[i].text);
        cr_expect_eq(number, taken[i].number, "%s", taken[i].text);
    }
    for (size_t i = 0; i < RW_COUNT(refused); i++)
        cr_expect_not_null(rw_evaluate(refused[i], &(double){0}), "%s", refused[i]);
}

USER_SUITE(editor_typing);

Test(editor_typing, numbers_are_worked_out_or_refused) {
    workshop_write("game/project.toml", "");
    workshop_write("game/components/bag.toml", "coins = { type = 'int', max = 99 }\n");
    workshop_write(SCENE, NODE("A") "bag = { coins = 1 }\ncolor = '#000000'\n");
    user_open(SCENE);
    user_click("Hierarchy/A");
    user_enter("Position/x", "1,5");
    user_enter("Position/y", "2*8");
    user_enter("Position/z", "0.1+0.2");
    static const char *const refused[][2] = {{"Scale/x", "1,500"},
                                             {"Scale/y", "2*"},
                                             {"Coins/value", "2.5"},
                                             {"Coins/value", "150"},
                                             {"RGBA/value", "#12"}};
    for (size_t i = 0; i < RW_COUNT(refused); i++) {
        user_enter(refused[i][0], refused[i][1]);
        expect_file("said", refused[i][1]);
    }
    user_click("Scale/z");
    user_type("7");
    user_keys("Escape");
    user_click("RGBA/swatch");
    user_enter("green", "(2+2)*4");
    user_keys("ctrl+s");
    expect_same(user_read(SCENE),
                NODE("A") "position = [1.5, 16, 0.3]\nbag = { coins = 1 }\ncolor = '#001000'\n");
}

Test(editor_typing, the_preferences_and_the_brushes_take_arithmetic_too) {
    workshop_write(SCENE, NODE("Land") "terrain = {}\n");
    user_open(SCENE);
    user_click("Hierarchy/Land|Toolbar/Raise");
    user_click_at(user_find("Radius/value"), 1, "ctrl");
    user_type("150*2");
    user_keys("Return");
    expect_file("said", "'150*2' was not taken: it must be from 0.25 to 200");
    user_click("Edit|Preferences…");
    user_enter("Snap turns to (°)/value", "45/2");
    user_keys("ctrl+q");
    user_await_exit();
    expect_file(".config/rowan/editor.toml", "= 22.5\n");
}

Test(editor_typing, whatever_ends_the_typing_keeps_it) {
    workshop_write(SCENE, NODE("A") NODE("B"));
    user_open(SCENE);
    user_click("Hierarchy/A|Position/x");
    user_type("12\t34");
    user_type("\t56");
    user_keys("ctrl+s");
    expect_file(SCENE, "position = [12, 34, 56]");
    user_click("Scale/x");
    user_type("2");
    user_click("Hierarchy/B|Inspector/Name");
    user_type("Bee");
    user_keys("Tab");
    user_type("sweet");
    user_keys("ctrl+s");
    expect_same(user_read(SCENE),
                NODE("A") "position = [12, 34, 56]\nscale = [2, 1, 1]\n[[nodes]]\nid = 'B'\nname = "
                          "'Bee'\ntags = [\"sweet\"]\n");
    user_click("Scale/y");
    user_type("3");
    user_click_at(user_find("Hierarchy/A"), 3, NULL);
    user_keys("Escape F2");
    user_type("Ant");
    user_keys("ctrl+q");
    user_click("Unsaved Changes/Save");
    user_await_exit();
    expect_file(SCENE, "name = 'Ant'");
    expect_file(SCENE, "scale = [1, 3, 1]");
}

/* Keys are pressed by their X11 codes, and so by their places. 37 is Ctrl. */
static void use_shortcuts(const char *layout, const char *select_all, const char *undo) {
    workshop_write(SCENE, NODE("A") "terrain = {}\n");
    user_open(SCENE);
    user_use_layout(layout);
    user_click("Hierarchy/A");
    user_keys("37+40 37+40");
    user_keys(undo);
    user_keys("37+39");
    expect_same(user_run("grep -c nodes " SCENE), "2\n");
    user_click("Hierarchy/A|Inspector/Name");
    user_keys("End");
    user_keys(select_all);
    user_keys("37+54 End 37+55 37+39");
    expect_file(SCENE, "name = 'AA'");
    user_keys("10");
    user_find("Radius/value");
}

Test(editor_typing, shortcuts_work_under_a_russian_layout) {
    use_shortcuts("ru", "37+38", "37+52");
}

Test(editor_typing, shortcuts_work_under_azerty) {
    use_shortcuts("fr", "37+24", "37+25");
    int before = user_find("Left/Bar").x;
    user_keys("37+15");
    cr_expect_lt(user_find("Left/Bar").x, before);
}
