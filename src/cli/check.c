#include "authoring/check/check.h"
#include "cli/cli.h"
#include "core/text/write.h"

#include <string.h>

typedef struct listing {
    rw_buffer text;
    const char *path;
    size_t count;
} listing;

static void add_to_list(void *user, const rw_diagnostic *diagnostic) {
    listing *list = user;
    const char *file = diagnostic->file ? diagnostic->file : list->path;
    rw_buffer_add_text(&list->text, list->count++ ? ",\n  {\"file\": " : "\n  {\"file\": ");
    rw_json_string(&list->text, file, strlen(file));
    rw_buffer_format(
        &list->text, ", \"line\": %u, \"column\": %u, \"severity\": \"%s\", \"message\": ",
        diagnostic->line ? diagnostic->line : 1, diagnostic->column ? diagnostic->column : 1,
        diagnostic->severity == RW_ERROR ? "error" : "warning");
    rw_json_string(&list->text, diagnostic->message, strlen(diagnostic->message));
    rw_buffer_add_char(&list->text, '}');
}

static int run(const rw_command_line *line) {
    rw_engine_options options = line->engine;
    listing list = {{.allocator = &options.world.allocator}, rw_command_line_path(line), 0};
    bool is_json = rw_command_line_option(line, "--json") != NULL;
    if (is_json) {
        options.world.reporter = (rw_reporter){add_to_list, &list};
        rw_buffer_add_char(&list.text, '[');
    }
    bool fine = rw_check(list.path, &options) == 0;
    if (is_json) {
        rw_buffer_add_text(&list.text, list.count ? "\n]\n" : "]\n");
        fine &= rw_cli_emit(&list.text, "-");
    }
    return fine ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static const rw_option options[] = {
    {"--json", NULL, "Print a list of file, line, column, severity and message"},
    {0},
};

const rw_cli_command rw_check_command = {
    "check",
    "[PATH]",
    0,
    1,
    "Report every fault of a project or a scene, without running it",
    .options = options,
    .run = run,
    .flags = RW_COMMAND_LOADS_PLUGINS};
