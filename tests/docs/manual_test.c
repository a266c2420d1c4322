/* The manual is held to the program: generated pages are current, and examples run. */
#include "core/base/files.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROWAN BUILD_FOLDER "/rowan"

static char folder[] = "/tmp/rowan-manual-XXXXXX";

static int run(char *const *words, const char *output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t child;
    int status = 0;
    cr_assert_eq(posix_spawnp(&child, words[0], &actions, NULL, words, environ), 0);
    cr_assert_eq(waitpid(child, &status, 0), child);
    posix_spawn_file_actions_destroy(&actions);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void enter_folder(void) {
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static void remove_folder(void) {
    run((char *[]){"rm", "-r", folder, NULL}, "/dev/null");
}

TestSuite(manual, .init = enter_folder, .fini = remove_folder);

static char *read_text(const char *path) {
    rw_files files = rw_default_files();
    rw_allocator allocator = rw_default_allocator();
    char *text = NULL;
    size_t size;
    cr_assert_eq(rw_file_read(&files, &allocator, path, &text, &size), RW_OK, "%s", path);
    return text;
}

static void expect_current(const char *page, char *option) {
    cr_assert_eq(run((char *[]){ROWAN, "schema", option, NULL}, "page.md"), 0);
    char *written = read_text("page.md");
    char *kept = read_text(page);
    cr_expect(strcmp(written, kept) == 0, "%s is stale: write it with `rowan schema %s`", page,
              option);
    free(written);
    free(kept);
}

Test(manual, the_api_page_is_current) {
    expect_current(SOURCE_FOLDER "/docs/api.md", "--api");
}

Test(manual, the_components_page_is_current) {
    expect_current(SOURCE_FOLDER "/docs/components.md", "--components");
}

static char c_api[] = SOURCE_FOLDER "/.ci/c-api";

Test(manual, the_c_reference_is_current) {
    cr_assert_eq(run((char *[]){c_api, NULL}, "page.md"), 0);
    cr_expect_eq(
        run((char *[]){"cmp", "page.md", SOURCE_FOLDER "/docs/c-api.md", NULL}, "/dev/null"), 0,
        "write it with `.ci/c-api > docs/c-api.md`");
}

Test(manual, the_c_reference_refuses_a_function_without_a_comment) {
    static const char header[] = "/* Both. */\nvoid rw_a(void);\nvoid rw_b(void);\n\n"
                                 "void rw_c(void); /* its own */\nvoid rw_d(void);\n";
    rw_files files = rw_default_files();
    cr_assert_eq(rw_file_replace(&files, "a.h", header, strlen(header)), RW_OK);
    cr_expect_neq(run((char *[]){"sh", "-c", "\"$0\" a.h 2>&1 >/dev/null", c_api, NULL}, "out"), 0);
    char *errors = read_text("out");
    cr_expect_str_eq(errors, "a.h:6: error: this function has no comment\n");
    free(errors);
}

/* The install's test builds and plays the example. A quote may be indented less. */
Test(manual, the_c_page_quotes_its_example) {
    static char folder_of_pegs[] = SOURCE_FOLDER "/examples/pegs";
    static char c_page[] = SOURCE_FOLDER "/docs/c.md";
    run((char *[]){"sh", "-c", "sed 's/^ *//' \"$0\"/*.c", folder_of_pegs, NULL}, "source");
    run((char *[]){"sed", "s/^ *//", c_page, NULL}, "page");
    char *source = read_text("source"), *page = read_text("page");
    int count = 0;
    for (char *quote = page, *end; (quote = strstr(quote, "```c\n")); quote = end + 1, count++) {
        quote += strlen("```c");
        cr_assert_not_null(end = strstr(quote, "```"));
        *end = 0;
        cr_expect_not_null(strstr(source, quote), "the example does not have:%s", quote);
    }
    cr_expect_gt(count, 10);
    free(source);
    free(page);
}

/* Each fenced block starts with a comment that names its file. Returns how many there were. */
static int write_examples(const char *page) {
    rw_files files = rw_default_files();
    char *text = read_text(page);
    int count = 0;
    for (char *fence = strstr(text, "\n```"); fence; fence = strstr(fence + 1, "\n```")) {
        bool is_file = strncmp(fence, "\n```lua", 7) == 0 || strncmp(fence, "\n```toml", 8) == 0 ||
                       strncmp(fence, "\n```angelscript", 15) == 0;
        char *start = strchr(fence + 1, '\n') + 1;
        fence = strstr(start, "\n```");
        cr_assert_not_null(fence);
        if (!is_file)
            continue;
        char name[128];
        cr_assert(sscanf(start, "%*[-#/] %127s", name) == 1 && strchr(name, '.'),
                  "no file name: %.40s", start);
        cr_assert_eq(rw_file_replace(&files, name, start, (size_t)(fence + 1 - start)), RW_OK);
        count++;
    }
    free(text);
    return count;
}

static int run_test(char *project, char *test) {
    char program[] = ROWAN;
    char *words[] = {program,    "run",   project,  "--headless", "--strict",
                     "--frames", "20000", "--test", test,         NULL};
    return run(words, "/dev/null");
}

Test(manual, the_scripting_page_is_a_game_that_passes_its_test) {
    cr_assert_gt(write_examples(SOURCE_FOLDER "/docs/scripting.md"), 10);
    cr_expect_eq(run_test(".", "tests/win.lua"), 0);
}

Test(manual, the_angelscript_page_is_a_game_that_passes_its_test) {
    cr_assert_eq(write_examples(SOURCE_FOLDER "/docs/angelscript.md"), 4);
    cr_expect_eq(run_test(".", "tests/chase.as"), 0);
}

Test(manual, the_physics_page_is_a_game_that_passes_its_test) {
    cr_assert_eq(write_examples(SOURCE_FOLDER "/docs/physics.md"), 4);
    cr_expect_eq(run_test(".", "tests/coin.lua"), 0);
}

Test(manual, the_ui_page_is_a_game_that_passes_its_test) {
    cr_assert_eq(write_examples(SOURCE_FOLDER "/docs/ui.md"), 3);
    cr_expect_eq(run_test(".", "tests/menu.lua"), 0);
}

Test(manual, the_multiplayer_page_is_a_game_that_passes_its_test) {
    cr_assert_eq(write_examples(SOURCE_FOLDER "/docs/multiplayer.md"), 5);
    cr_expect_eq(run_test(".", "tests/alone.lua"), 0);
}

Test(manual, the_readme_example_runs) {
    cr_assert_eq(write_examples(SOURCE_FOLDER "/README.md"), 3);
    cr_expect_eq(run_test("scenes/main.toml", "tests/spin.lua"), 0);
}

static char rowan[] = ROWAN;
static char arena[] = SOURCE_FOLDER "/examples/arena";

Test(manual, the_platformer_can_be_won_and_lost_at_any_frame_rate) {
    static char platformer[] = SOURCE_FOLDER "/examples/platformer";
    cr_expect_eq(run((char *[]){rowan, "test", "--vary", platformer, NULL}, "/dev/null"), 0);
}

Test(manual, the_arena_can_be_lost_at_any_frame_rate) {
    char *words[] = {rowan, "test", "--vary", "--only", "lose", arena, NULL};
    cr_expect_eq(run(words, "/dev/null"), 0);
}

Test(manual, the_arena_has_no_faults) {
    cr_expect_eq(run((char *[]){rowan, "check", "--strict", arena, NULL}, "/dev/null"), 0);
}

Test(manual, the_arena_is_won_by_its_recorded_keys) {
    char *words[] = {
        rowan,    "run",           arena, "--headless", "--strict", "--input", "tests/win.input",
        "--test", "tests/win.lua", NULL};
    cr_expect_eq(run(words, "/dev/null"), 0);
}

Test(manual, the_arena_can_be_lost_and_that_replays) {
    char *play[] = {rowan,      "run",  arena, "--headless", "--strict", "--test", "tests/lose.lua",
                    "--record", "lost", NULL};
    char *replay[] = {rowan, "run", arena, "--headless", "--replay", "lost", NULL};
    cr_assert_eq(run(play, "/dev/null"), 0);
    cr_expect_eq(run(replay, "/dev/null"), 0);
}
