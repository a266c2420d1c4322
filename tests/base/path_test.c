#include "core/base/path.h"

#include <criterion/criterion.h>

Test(path, cleaning_tidies_separators_and_dots) {
    static const char *const cases[][2] = {
        {"scripts\\a.lua", "scripts/a.lua"},
        {"./a//b/", "a/b"},
        {"a/b/../c", "a/c"},
        {"a/..", ""},
        {"a/../b", "b"},
        {"..a/b", "..a/b"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char clean[RW_PATH_SIZE];
        cr_assert_eq(rw_path_clean(cases[i][0], clean), RW_OK);
        cr_expect_str_eq(clean, cases[i][1]);
    }
}

Test(path, a_path_that_leaves_the_root_is_refused) {
    static const char *const cases[] = {"..", "../a", "a/../../b", "/etc/x", "\\x", "C:\\x"};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char clean[RW_PATH_SIZE];
        cr_expect_eq(rw_path_clean(cases[i], clean), RW_DENIED, "%s", cases[i]);
    }
}

Test(path, a_stem_drops_compound_extensions) {
    char stem[RW_PATH_SIZE];
    rw_path_stem("prefabs/Arrow.prefab.ron", stem);
    cr_expect_str_eq(stem, "Arrow");
    rw_path_stem("scenes/level.2.toml", stem);
    cr_expect_str_eq(stem, "level.2");
}

Test(path, within_needs_a_whole_folder_name) {
    cr_expect_str_eq(rw_path_within("/game", "/game/a/b"), "a/b");
    cr_expect_str_eq(rw_path_within("/", "/a"), "a");
    cr_expect_null(rw_path_within("/game", "/game2/a"));
}
