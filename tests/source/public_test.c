/* The public headers and the libraries, as another program's compiler and linker see them. */
#include "lua/stage.h"

#include <criterion/criterion.h>

TestSuite(public, .init = stage_use_own_config);

static void expect_silence(const char *line) {
    stage game;
    stage_open(&game);
    cr_expect_eq(stage_shell(&game, line), 0);
    cr_expect_str_empty(rw_buffer_text(&game.output), "%s", rw_buffer_text(&game.output));
    stage_close(&game);
}

Test(public, each_header_compiles_alone_as_c_and_as_cpp) {
    expect_silence("for header in \"$ROWAN_HEADERS\"/rowan/*.h; do "
                   "  echo \"#include <rowan/${header##*/}>\" > \"${header##*/}.c\"; "
                   "done; "
                   "set -- -I\"$ROWAN_HEADERS\" -fsyntax-only -Wall -Wextra -Wpedantic *.c; "
                   "cc -std=c11 \"$@\" && c++ -x c++ -std=c++11 \"$@\"");
}

Test(public, both_programs_offer_every_function_to_plugins) {
    expect_silence("grep -h '^[a-z]' \"$ROWAN_HEADERS\"/rowan/*.h | grep -v '^typedef\\|^static' | "
                   "  grep -o 'rw_[a-z0-9_]*(' | tr -d '(' > declared && "
                   "grep -q rw_world_create declared && "
                   "for program in rowan rowan-player; do "
                   "  nm -D --defined-only '" BUILD_FOLDER
                   "'/$program | cut -d ' ' -f 3 > offered; "
                   "  ! grep -v -x -F -f offered declared || exit; "
                   "done");
}

/* Weak symbols are left out, since the templates of the libraries' own headers make those. So are
 * LuaJIT's. */
Test(public, the_libraries_define_no_name_without_the_prefix) {
    expect_silence(
        "cd '" BUILD_FOLDER "' && nm -g --defined-only librowan-core.a librowan.a | "
        "  awk '$2 ~ /^[TDBR]$/ { count++; if ($3 !~ /rw_/ && $3 !~ /^(lua|lj_)/) print } "
        "       END { exit count < 100 }'");
}

Test(public, each_row_names_a_public_function_or_belongs_to_a_language) {
    expect_silence(
        "rowan schema --json > schema && "
        "{ echo '#include <rowan/rowan.h>'; echo 'void (*all[])(void) = {'; "
        "  grep -o '\"c\": *\"[a-z0-9_]*' schema | sed 's/.*\"/(void (*)(void))/; s/$/,/'; "
        "  echo '};'; } > all.c && test $(wc -l < all.c) -gt 150 && "
        "cc -std=c11 -fsyntax-only -I\"$ROWAN_HEADERS\" all.c");
}

Test(public, each_header_for_modules_compiles_alone) {
    expect_silence(
        "for header in \"$ROWAN_HEADERS\"/rowan/extend/*.h; do "
        "  echo \"#include <rowan/extend/${header##*/}>\" > \"${header##*/}.c\"; "
        "done; cc -std=c11 -I\"$ROWAN_HEADERS\" -fsyntax-only -Wall -Wextra -Wpedantic *.c");
}
