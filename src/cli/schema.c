#include "runner/schema.h"
#include "cli/cli.h"
#include "core/base/files.h"
#include "platform/process.h"

#include <rowan_switches.h>
#include <stdio.h>

static const rw_option options[] = {
    {"--program", "FILE", "Ask the game's own program, which calls rw_main"},
    {"--json", NULL, "Both, as JSON"},
    {"--components", NULL, "Only the components"},
    {"--api", NULL, "Only the script API"},
#if ROWAN_WITH_LUA
    {"--lua", NULL, "The script API as type stubs for the Lua language server"},
#endif
    {0},
};

static int ask_program(const rw_command_line *line, const char *program, const char *form) {
    rw_files files = rw_default_files();
    char real[RW_PATH_SIZE];
    if (files.resolve(files.user, program, real) != RW_OK) {
        fprintf(stderr, "%s: error: cannot find the program\n", program);
        return RW_EXIT_FAULT;
    }
    const char *words[] = {real, "--schema", form, "--", rw_command_line_path(line), NULL};
    rw_allocator allocator = rw_default_allocator();
    rw_buffer text = {.allocator = &allocator};
    bool has_run = rw_process_run(words, false, &text);
    if (!has_run)
        fprintf(stderr, "%s: error: it has failed with --schema\n", program);
    return rw_cli_emit(&text, "-") && has_run ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static int run(const rw_command_line *line) {
    const char *form = NULL;
    for (size_t i = 1; options[i].name; i++) {
        if (line->values[i] && form)
            return rw_usage_error(line->command, "%s cannot go with another form", options[i].name);
        form = line->values[i] ? options[i].name + 2 : form;
    }
    form = form ? form : "pages";
    const char *program = rw_command_line_option(line, "--program");
    return program ? ask_program(line, program, form)
                   : rw_print_schema(rw_command_line_path(line), &line->engine, form);
}

const rw_cli_command rw_schema_command = {"schema",
                                          "[PATH]",
                                          0,
                                          1,
                                          "Describe the components and the script API",
                                          .options = options,
                                          .run = run,
                                          .flags = RW_COMMAND_LOADS_PLUGINS};
