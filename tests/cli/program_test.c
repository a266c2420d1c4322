/* Runs the program as a user does. */
#include "scene/workshop.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

WORKSHOP_SUITE(program);

typedef struct outcome {
    int status;
    char out[65536], err[4096];
} outcome;

static void read_file(const char *path, char *text, size_t size) {
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "%s", path);
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

/* `line` is the arguments, with spaces between. */
static void run(outcome *result, const char *line) {
    char text[256];
    snprintf(text, sizeof text, "%s", line);
    char *words[16] = {BUILD_FOLDER "/rowan"};
    char *rest = *text ? text : NULL;
    for (size_t count = 1; rest && count < RW_COUNT(words) - 1; count++)
        words[count] = strsep(&rest, " ");
    pid_t child = fork();
    if (child == 0) {
        dup2(open("stdout", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
        dup2(open("stderr", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        execv(words[0], words);
        _exit(127);
    }
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    result->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    read_file("stdout", result->out, sizeof result->out);
    read_file("stderr", result->err, sizeof result->err);
}

static void expect_output(const char *line, const char *part) {
    outcome result;
    run(&result, line);
    cr_expect_eq(result.status, 0, "%s", line);
    expect_same(result.err, "");
    expect_text(result.out, part);
}

static void expect_complaint(const char *line, int status, const char *part) {
    outcome result;
    run(&result, line);
    cr_expect_eq(result.status, status, "%s gave %d", line, result.status);
    expect_text(result.err, part);
}

Test(program, every_command_has_help) {
    expect_output("--help", "Usage: rowan COMMAND");
    expect_output("--version", "rowan " RW_VERSION);
    expect_output("help tree", "Usage: rowan tree");
    expect_output("run --help", "--headless");
    expect_output("tree --help", "--strict");
    expect_output("schema -h", "--json");
    expect_output("parse --help", "--tagged");
}

Test(program, wrong_usage_exits_with_2) {
    expect_complaint("", 2, "Usage:");
    expect_complaint("tere", 2, "did you mean 'tree'?");
    expect_complaint("--strict tree", 2, "options follow the command");
    expect_complaint("tree --jsno", 2, "did you mean '--json'?");
    expect_complaint("tree --strcit", 2, "did you mean '--strict'?");
    expect_complaint("run --frame=100000", 2, "did you mean '--frames'?");
    expect_complaint("tree --json=yes", 2, "takes no value");
    expect_complaint("tree a b", 2, "'b' is one argument too many");
    expect_complaint("run --frames --headless", 2, "--frames needs a value");
    expect_complaint("parse", 2, "it needs FILE");
    expect_complaint("schema --json --api", 2, "cannot go with another form");
}

Test(program, a_fault_in_the_users_files_exits_with_1) {
    expect_complaint("tree", 1, "has no scene");
    expect_complaint("tree nowhere", 1, "nowhere: error: cannot open it");
    expect_complaint("parse nowhere.toml", 1, "nowhere.toml: error: cannot read the file");
    workshop_write("scenes/main.toml", "[[nodes]]\nname = A\n");
    expect_complaint("tree", 1, "scenes/main.toml:2:8: error: ");
    expect_complaint("parse scenes/main.toml", 1, "scenes/main.toml:2:8: error: ");
    workshop_write("components/health.toml", "team = 1");
    expect_complaint("schema", 1, "component 'health', property 'team'");
}

Test(program, strict_turns_a_warning_into_an_error) {
    workshop_write("scenes/main.toml", "[[nodes]]\nshaep = 'ball'\n");
    expect_complaint("tree", 0, "scenes/main.toml:2:1: warning: ");
    expect_complaint("tree --strict", 1, "scenes/main.toml:2:1: error: ");
    expect_complaint("run --headless --frames 1 --strict", 1, "scenes/main.toml:2:1: error: ");
}

Test(program, tree_shows_a_scene_without_opening_its_scripts) {
    workshop_write("scenes/main.toml",
                   "nodes = [{ id = 1, name = 'A', light = {}, script = 'a.lua' },"
                   "{ parent = 1, active = false }, { name = 'C' }]");
    expect_output("tree", "A  #1  [light, a.lua]\n  (unnamed)  (inactive)\nC\n");
    expect_output("tree --json -- scenes/main.toml",
                  "{\"scene\": \"main\", \"frame\": 0, \"nodes\": [");
}

Test(program, tree_shows_a_scene_whose_prefab_is_missing_and_exits_with_1) {
    workshop_write("scenes/main.toml", "nodes = [{ name = 'A', prefab = 'gone' }]");
    outcome result;
    run(&result, "tree");
    cr_expect_eq(result.status, 1);
    expect_same(result.out, "A\n");
}

Test(program, parse_and_schema_print_json) {
    workshop_write("a.toml", "a = 1");
    workshop_write("b.ron", "(b: true)");
    workshop_write("components/health.toml", "current = { type = 'float', default = 17 }");
    expect_output("parse a.toml --tagged", "\"type\": \"integer\"");
    expect_output("parse b.ron", "\"b\": true");
    expect_output("schema --json", "\"default\": 17");
}
