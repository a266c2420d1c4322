/* What users do with an installed Rowan. One install serves all of it. */
#include "lua/stage.h"

#include <criterion/criterion.h>
#include <stb_image.h>

#define FLAGS_OF(package)                                                                          \
    "$(PKG_CONFIG_PATH=$(echo ../usr/lib*/pkgconfig) pkg-config --cflags --libs " package ")"

TestSuite(install, .init = stage_use_own_config);

static void expect_shell(stage *game, const char *line) {
    cr_assert_eq(stage_shell(game, line), 0, "%s\n%s", line, rw_buffer_text(&game->output));
    cr_expect_str_empty(rw_buffer_text(&game->output), "%s", rw_buffer_text(&game->output));
}

static void build_the_plugin(stage *game) {
    expect_shell(game, "cp -r ../usr/share/doc/rowan/examples/plugin/. .. && "
                       "make -s -B -C .. PREFIX=usr CFLAGS='-Werror -Wpedantic'");
    expect_shell(game, "../usr/bin/rowan check --trust --strict");
    expect_shell(game, "../usr/bin/rowan run --strict --headless --test tests/orbit.lua");
    expect_shell(game,
                 "../usr/bin/rowan run --headless --frames 60 --size 200x200 --screenshot a.png");
    int width, height, channels;
    unsigned char *pixels = stbi_load("a.png", &width, &height, &channels, 3);
    cr_assert_not_null(pixels);
    /* A metre is 20 pixels. The planet is at the top, and has come from the right. */
    const unsigned char *planet = pixels + 3 * (40 * width + 100);
    const unsigned char *trail = pixels + 3 * (45 * width + 125);
    const unsigned char *ahead = pixels + 3 * (45 * width + 74);
    cr_expect(planet[0] == 0x44 && planet[1] == 0x88 && planet[2] == 0xFF);
    cr_expect(trail[2] > 0x60 && ahead[2] == 0x20, "%x %x", trail[2], ahead[2]);
    stbi_image_free(pixels);
}

static void embed_the_core(stage *game) {
    stage_write(game, "../wanted.txt",
                "Sun/Earth/Moon is at 12, 0\nSun/Earth/Moon is at 0, 12\n"
                "Sun/Moon is at 0, 12\nthe node has been destroyed\n");
    expect_shell(game, "cc -std=c11 -Wall -Wextra -Wpedantic -Werror "
                       "../usr/share/doc/rowan/examples/embed/embed.c " FLAGS_OF(
                           "rowan-core") " -o ../embed && ../embed | diff - ../wanted.txt");
}

/* The project is the plugin's, so the host has to offer it Rowan's functions. */
static void link_the_engine(stage *game) {
    expect_shell(game, "cp '" SOURCE_FOLDER
                       "/tests/export/host.c.in' ../host.c && cc ../host.c " FLAGS_OF(
                           "rowan") " -o ../host && ../host");
    stage_write(game, "../CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.20)\n"
                "project(host C)\n"
                "find_package(rowan 0.1 REQUIRED)\n"
                "add_executable(host host.c)\n"
                "target_link_libraries(host rowan::rowan)\n"
                "add_subdirectory(usr/share/doc/rowan/examples/embed embed)\n");
    expect_shell(
        game, "cmake -G Ninja -S .. -B ../build -DCMAKE_PREFIX_PATH=\"$PWD/../usr\" >/dev/null && "
              "ninja -C ../build >/dev/null && ../build/host && ../build/embed/embed | diff - "
              "../wanted.txt");
}

static void make_a_game_in_c(stage *game) {
    expect_shell(game,
                 "../usr/bin/rowan new ../in-c --template c --strict >/dev/null && cd ../in-c && "
                 "cmake -G Ninja -B build -DCMAKE_PREFIX_PATH=\"$PWD/../usr\" "
                 "-DCMAKE_C_FLAGS='-Wall -Wextra -Wpedantic -Werror' >/dev/null && ninja -C build "
                 ">/dev/null");
    expect_shell(game, "../in-c/build/game --check --strict ../in-c && cd ../in-c/build && "
                       "./game --strict --headless --test tests/play.lua");
    expect_shell(game,
                 "../usr/bin/rowan test --strict --vary --program ../in-c/build/game ../in-c | "
                 "grep -qx '1 passed, 0 failed'");
    expect_shell(
        game, "cd ../in-c && ../usr/bin/rowan export --strict --program build/game ../shipped && "
              "test ! -e ../shipped/game/build && cd / && "
              "\"$OLDPWD/../shipped/in-c\" --strict --headless --test \"$OLDPWD/tests/play.lua\"");
    stage_write(game, "../server.cmake",
                "add_executable(bare main.c)\n"
                "target_link_libraries(bare rowan::server)\n");
    expect_shell(
        game, "cd ../in-c && cat ../server.cmake >> CMakeLists.txt && ninja -C build server bare "
              ">/dev/null && "
              "build/server --strict --headless --test tests/play.lua && ! ldd build/server | grep "
              "'SDL\\|epoxy'");
    expect_shell(game,
                 "cd ../in-c && ../usr/bin/rowan export --server --program build/bare ../no 2>&1 | "
                 "grep -q 'would not load'");
    expect_shell(
        game,
        "cd ../in-c && ../usr/bin/rowan export --strict ../no 2>&1 | grep -q 'give its program'");
    /* Only the copy has the first fault, and only the game's program can find the second. */
    expect_shell(
        game, "cd ../in-c && echo /prefabs >> .exportignore && ../usr/bin/rowan export "
              "--program build/game ../no 2>&1 | grep -q 'the copy has faults' && test ! -e ../no");
    expect_shell(
        game,
        "cd ../in-c && sed -i 's/speed = 7/speed = \"a\"/' scenes/main.toml && ../usr/bin/rowan "
        "export "
        "--program build/game ../no 2>&1 | grep -q 'main.toml:.*error.*speed' && test ! -e ../no");
}

static void play_the_example_in_c(stage *game) {
    expect_shell(game, "cmake -G Ninja -S ../usr/share/doc/rowan/examples/pegs -B ../pegs "
                       "-DCMAKE_PREFIX_PATH=\"$PWD/../usr\" "
                       "-DCMAKE_C_FLAGS='-Wall -Wextra -Wpedantic -Werror' >/dev/null && "
                       "ninja -C ../pegs >/dev/null");
    expect_shell(game, "../usr/bin/rowan schema --components --program ../pegs/pegs "
                       "../usr/share/doc/rowan/examples/pegs | grep -q '^#.*cannon'");
    expect_shell(game, "../pegs/pegs --check --strict ../usr/share/doc/rowan/examples/pegs");
    expect_shell(game, "../usr/bin/rowan test --strict --program ../pegs/pegs "
                       "../usr/share/doc/rowan/examples/pegs | grep -qx '1 passed, 0 failed'");
}

Test(install, serves_plugins_programs_and_exports_after_a_move) {
    stage game;
    stage_open(&game);
    expect_shell(&game, "cmake --install '" BUILD_FOLDER
                        "' --prefix ../first >/dev/null && mv ../first ../usr");
    build_the_plugin(&game);
    embed_the_core(&game);
    link_the_engine(&game);
    make_a_game_in_c(&game);
    play_the_example_in_c(&game);
    expect_shell(&game, "../usr/bin/rowan export --strict --server ../server && "
                        "../server/Orbits --headless --strict --test tests/orbit.lua");
    expect_shell(&game, "../usr/bin/rowan export --strict ../out && rm -r ../home && "
                        "../out/Orbits --headless --strict --test tests/orbit.lua");
    expect_shell(&game,
                 "grep -A 3 'rowan new DIR' ../usr/share/man/man1/rowan.1 | grep -q template");
    stage_close(&game);
}
