#include "cli/cli.h"
#include "core/base/spelling.h"
#include "platform/terminal.h"
#include "runner/trust_prompt.h"

#include <rowan_switches.h>
#include <stdio.h>
#include <string.h>

static const rw_cli_command *const commands[] = {
    &rw_new_command,    &rw_run_command,
#if ROWAN_WITH_WINDOW
    &rw_edit_command,
#endif
    &rw_test_command,   &rw_check_command,     &rw_tree_command,    &rw_schema_command,
    &rw_parse_command,  &rw_apply_command,     &rw_convert_command, &rw_diff_command,
    &rw_merge_command,  &rw_git_setup_command, &rw_mv_command,      &rw_trust_command,
    &rw_export_command,
};

static void print_help(FILE *stream) {
    fputs("Rowan, a game scene engine.\n\nUsage: rowan COMMAND [ARGUMENT...]\n\n", stream);
    for (size_t i = 0; i < RW_COUNT(commands); i++) {
        char form[64];
        snprintf(form, sizeof form, "%s %s", commands[i]->name, commands[i]->operands);
        fprintf(stream, "  %-27s%s\n", form, commands[i]->summary);
    }
    fputs("\nPATH is a project's folder or a scene file, and defaults to the working folder.\n"
          "'rowan COMMAND --help' lists a command's options.\n",
          stream);
}

static int run_command(const char *name, int count, char **words) {
    rw_speller speller = {.typed = name};
    for (size_t i = 0; i < RW_COUNT(commands); i++) {
        rw_speller_offer(&speller, commands[i]->name);
        if (strcmp(name, commands[i]->name) != 0)
            continue;
        rw_command_line line;
        if (!rw_command_line_read(&line, commands[i], count, words))
            return RW_EXIT_USAGE;
        if (!line.wants_help)
            return rw_cli_settle_trust(&line) ? commands[i]->run(&line) : RW_EXIT_FAULT;
        rw_print_command_help(commands[i]);
        return RW_EXIT_FINE;
    }
    return rw_usage_error(NULL, "unknown command '%s'%s", name, rw_speller_hint(&speller));
}

int main(int count, char **words) {
    rw_streams_open();
    if (count < 2) {
        print_help(stderr);
        return RW_EXIT_USAGE;
    }
    if (strcmp(words[1], "help") == 0 && count > 2)
        return run_command(words[2], 1, (char *[]){"--help"});
    if (strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0 ||
        strcmp(words[1], "help") == 0) {
        print_help(stdout);
        return RW_EXIT_FINE;
    }
    if (strcmp(words[1], "--man") == 0) {
        rw_print_manual(commands, RW_COUNT(commands));
        return RW_EXIT_FINE;
    }
    if (strcmp(words[1], "--version") == 0) {
        puts("rowan " RW_VERSION);
        return RW_EXIT_FINE;
    }
    if (strcmp(words[1], "--editor") == 0)
        return run_command("edit", count - 2, words + 2);
    if (words[1][0] == '-')
        return rw_usage_error(NULL, "'%s' is no command; options follow the command", words[1]);
    return run_command(words[1], count - 2, words + 2);
}
