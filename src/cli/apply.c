#include "authoring/commands/commands.h"
#include "cli/cli.h"
#include "core/base/spelling.h"
#include "platform/files.h"
#include "platform/random.h"
#include "platform/terminal.h"
#include "runner/temporary.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool run_one(rw_session *session, const char *text, const char *kind, long number) {
    if (rw_edit_run(session, text) == RW_OK)
        return true;
    fprintf(stderr, "rowan apply: %s %ld failed, so nothing was written: %.*s\n", kind, number,
            (int)strcspn(text, "\r\n") < 200 ? (int)strcspn(text, "\r\n") : 200, text);
    return false;
}

/* All of it comes first, so that the project is not locked while somebody types. */
static bool read_input(rw_buffer *input) {
    if (rw_is_terminal(stdin))
        fputs("Type editing commands, one a line. Ctrl+D runs them and saves, and Ctrl+C leaves "
              "the files alone.\n",
              stderr);
    char block[4096];
    while (!feof(stdin) && !ferror(stdin))
        rw_buffer_add(input, block, fread(block, 1, sizeof block, stdin));
    bool fine = !ferror(stdin) && !input->failed;
    if (!fine)
        fputs("rowan apply: cannot read the commands, so nothing was written\n", stderr);
    return fine;
}

static bool run_lines(rw_session *session, rw_buffer *input) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    bool fine = true;
    long number = 1;
    for (size_t done = 0; fine && done < input->length; number++) {
        char *text = input->bytes + done;
        char *end = memchr(text, '\n', input->length - done);
        done = end ? (size_t)(end + 1 - input->bytes) : input->length;
        if (end)
            end[end > text && end[-1] == '\r' ? -1 : 0] = '\0';
        bool has_mark = rw_has_prefix(text, byte_order_mark);
        fine = run_one(session, text + (has_mark ? strlen(byte_order_mark) : 0), "line", number);
    }
    return fine;
}

static int run(const rw_command_line *line) {
    char save_folder[RW_PATH_SIZE];
    rw_temporary_folder_name(save_folder);
    rw_session_options options = {.engine = line->engine, .is_under_lock = true};
    options.engine.seed = rw_unpredictable_number();
    options.engine.save_folder = save_folder;
    rw_buffer input = {.allocator = &options.engine.world.allocator};
    bool fine = line->operand_count > 1 || read_input(&input);
    rw_lock lock = rw_cli_lock_project(line->operands[0]);
    rw_session *session = NULL;
    fine = fine && rw_session_open(line->operands[0], &options, &session) == RW_OK;
    for (int i = 1; fine && i < line->operand_count; i++)
        fine = run_one(session, line->operands[i], "command", i);
    fine = fine && run_lines(session, &input);
    if (fine && !rw_session_would_load(session)) {
        fputs("rowan apply: the scene still has errors, so nothing was written\n", stderr);
        fine = false;
    }
    fine = fine && rw_session_save(session) == RW_OK;
    rw_session_close(session);
    rw_lock_release(&lock);
    rw_buffer_free(&input);
    rw_remove_tree(save_folder);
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

const rw_cli_command rw_apply_command = {"apply",
                                         "SCENE [COMMAND...]",
                                         1,
                                         INT_MAX,
                                         "Run editing commands on a scene, then save it",
                                         .run = run,
                                         .print_details = print_commands,
                                         .flags = RW_COMMAND_LOADS_PLUGINS};
