#include "base/spelling.h"
#include "cli/cli.h"
#include "cli/temporary.h"
#include "edit/commands.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool run_one(rw_session *session, const char *text, const char *kind, long number) {
    if (rw_edit_run(session, text) == RW_OK)
        return true;
    fprintf(stderr, "rowan apply: %s %ld failed, so nothing was written: %.*s\n", kind, number,
            (int)strcspn(text, "\r\n") < 200 ? (int)strcspn(text, "\r\n") : 200, text);
    return false;
}

static bool run_lines(rw_session *session) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *text = NULL;
    size_t room = 0;
    bool fine = true;
    if (isatty(STDIN_FILENO))
        fputs(
            "Type editing commands, one a line. Ctrl+D saves, and Ctrl+C leaves the files alone.\n",
            stderr);
    for (long number = 1; fine && getline(&text, &room, stdin) >= 0; number++) {
        bool has_mark = rw_has_prefix(text, byte_order_mark);
        fine = run_one(session, text + (has_mark ? strlen(byte_order_mark) : 0), "line", number);
    }
    free(text);
    return fine && !ferror(stdin);
}

static int run(const rw_command_line *line) {
    char save_folder[RW_PATH_SIZE];
    rw_temporary_folder_name(save_folder);
    rw_session_options options = {.engine = rw_default_engine_options()};
    options.engine.world.strict = line->strict;
    options.engine.seed = rw_unpredictable_number();
    options.engine.save_folder = save_folder;
    rw_session *session;
    bool fine = rw_session_open(line->operands[0], &options, &session) == RW_OK;
    for (int i = 1; fine && i < line->operand_count; i++)
        fine = run_one(session, line->operands[i], "command", i);
    if (fine && line->operand_count == 1)
        fine = run_lines(session);
    if (fine && !rw_session_would_load(session)) {
        fputs("rowan apply: the scene still has errors, so nothing was written\n", stderr);
        fine = false;
    }
    fine = fine && rw_session_save(session) == RW_OK;
    rw_session_close(session);
    rw_temporary_folder_remove(save_folder);
    return fine ? RW_EXIT_FINE : RW_EXIT_FAULT;
}

static void print_commands(void) {
    rw_allocator allocator = rw_default_allocator();
    rw_buffer text = {.allocator = &allocator};
    rw_buffer_add_text(
        &text, "\nCommands, one for each argument, or else one for each line of stdin:\n\n");
    rw_edit_describe(&text);
    rw_buffer_add_text(
        &text, "\nNODE is a path such as World/Ball, or #id; / is the root. A word with spaces\n"
               "takes double quotes. VALUE is the rest of the line, in TOML.\n");
    rw_cli_emit(&text, "-");
}

static const rw_option options[] = {{0}};

const rw_cli_command rw_apply_command = {
    "apply",
    "SCENE [COMMAND...]",
    1,
    INT_MAX,
    "Run editing commands on a scene, then save it",
    options,
    run,
    print_commands,
};
