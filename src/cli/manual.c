/* The man page, from the same tables as the help. */
#include "cli/cli.h"

#include <stdio.h>

static const char opening[] =
    ".TH ROWAN 1 \"\" \"Rowan " RW_VERSION "\"\n"
    ".SH NAME\n"
    "rowan \\- make, play, test and export games\n"
    ".SH SYNOPSIS\n"
    ".B rowan\n"
    ".IR COMMAND \" [\" ARGUMENT \"...] [\" OPTION ...]\n"
    ".SH DESCRIPTION\n"
    "Rowan is a game scene engine. Scenes are TOML or RON text, scripts are Lua or AngelScript, "
    "and every game also runs headless.\n"
    ".PP\n"
    ".I PATH\n"
    "is a project's folder or a scene file, and defaults to the working folder. Every command "
    "takes \\fB\\-\\-help\\fR, and \\fB\\-\\-strict\\fR, which treats warnings as errors. One that "
    "opens a project takes \\fB\\-\\-trust\\fR, which lets it load its native plugins from now "
    "on.\n"
    ".SH COMMANDS\n";

static const char closing[] = ".SH EXIT STATUS\n"
                              "0 if all is well, 1 for an error in the user's files or scripts, "
                              "and 2 for wrong usage.\n"
                              ".SH FILES\n"
                              ".TP\n"
                              ".I $XDG_DATA_HOME/rowan/\n"
                              "Save games, by title. The default is under \\fI~/.local/share\\fR.\n"
                              ".TP\n"
                              ".I $XDG_CONFIG_HOME/rowan/\n"
                              "The trusted projects, and the editor's preferences. The default is "
                              "under \\fI~/.config\\fR.\n"
                              ".SH EXAMPLES\n"
                              ".nf\n"
                              "rowan new comet\n"
                              "rowan run comet\n"
                              "rowan test comet\n"
                              "rowan export comet dist\n"
                              ".fi\n"
                              ".SH SEE ALSO\n"
                              "The manual, in \\fIshare/doc/rowan\\fR where Rowan is installed.\n";

static void print_escaped(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    for (; *text; text++) {
        if (*text == '-' || *text == '\\')
            putchar('\\');
        putchar(*text);
    }
    fputs(after, stdout);
}

void rw_print_manual(const rw_cli_command *const *commands, size_t count) {
    fputs(opening, stdout);
    for (size_t i = 0; i < count; i++) {
        print_escaped(".SS \"rowan ", commands[i]->name, " ");
        print_escaped("", commands[i]->operands, "\"\n");
        print_escaped("\\&", commands[i]->summary, ".\n");
        for (const rw_option *option = commands[i]->options; option && option->name; option++) {
            print_escaped(".TP\n\\fB", option->name, "\\fR");
            if (option->value)
                print_escaped(" \\fI", option->value, "\\fR");
            print_escaped("\n\\&", option->help, ".\n");
        }
    }
    fputs(closing, stdout);
}
