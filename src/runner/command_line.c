#include "runner/command_line.h"

#include "core/base/files.h"
#include "core/base/number.h"
#include "core/base/spelling.h"

#include <stdio.h>
#include <string.h>

static const rw_option common_options[] = {
    {"--strict", NULL, "Treat warnings as errors"},
    {"--help", NULL, "Show this"},
    {0},
};

static const rw_option trust_options[] = {
    {"--trust", NULL, "Load the project's native plugins, now and from now on"},
    {0},
};

int rw_usage_error(const rw_cli_command *command, const char *format, ...) {
    const char *name = command ? command->name : "rowan";
    const char *program = command && !(command->flags & RW_COMMAND_IS_PROGRAM) ? "rowan " : "";
    fprintf(stderr, "%s%s: ", program, name);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, "\nTry '%s%s --help'.\n", program, name);
    return RW_EXIT_USAGE;
}

static void print_options(const rw_option *options) {
    for (const rw_option *option = options; option && option->name; option++) {
        char form[64];
        snprintf(form, sizeof form, "%s %s", option->name, option->value ? option->value : "");
        printf("  %-24s%s\n", form, option->help);
    }
}

void rw_print_command_help(const rw_cli_command *command) {
    printf("Usage: %s%s %s%s[OPTION...]\n\n%s.\n\n",
           command->flags & RW_COMMAND_IS_PROGRAM ? "" : "rowan ", command->name, command->operands,
           *command->operands ? " " : "", command->summary);
    print_options(command->options);
    if (command->flags & RW_COMMAND_LOADS_PLUGINS)
        print_options(trust_options);
    print_options(common_options);
    if (command->print_details)
        command->print_details();
}

static int find_option(const rw_cli_command *command, const char *name, size_t length) {
    for (int i = 0; command->options && command->options[i].name; i++) {
        if (strlen(command->options[i].name) == length &&
            strncmp(command->options[i].name, name, length) == 0)
            return i;
    }
    return -1;
}

const char *rw_command_line_option(const rw_command_line *line, const char *name) {
    int index = find_option(line->command, name, strlen(name));
    return index < 0 ? NULL : line->values[index];
}

bool rw_command_line_amount(const rw_command_line *line, const char *name, double least,
                            double *number) {
    const char *text = rw_command_line_option(line, name);
    if (!text ||
        (rw_parse_double(text, strlen(text), number) && *number >= least && *number <= 1e6))
        return true;
    rw_usage_error(line->command, "%s takes a number from %g to a million, not '%s'", name, least,
                   text);
    return false;
}

const char *rw_command_line_path(const rw_command_line *line) {
    bool is_optional = rw_has_prefix(line->command->operands, "[PATH]");
    return is_optional && line->operand_count == line->command->least_operands ? "."
                                                                               : line->operands[0];
}

static void complain_of_option(const rw_cli_command *command, const char *word, size_t length) {
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    rw_speller speller = {.typed = name};
    for (const rw_option *option = command->options; option && option->name; option++)
        rw_speller_offer(&speller, option->name);
    for (const rw_option *option = common_options; option->name; option++)
        rw_speller_offer(&speller, option->name);
    rw_usage_error(command, "unknown option '%s'%s", word, rw_speller_hint(&speller));
}

/* Returns how many words the option took, or 0 after a complaint. */
static int read_option(rw_command_line *line, const char *word, const char *next) {
    const rw_cli_command *command = line->command;
    size_t length = strcspn(word, "=");
    int index = find_option(command, word, length);
    if (index < 0) {
        complain_of_option(command, word, length);
        return 0;
    }
    const rw_option *option = &command->options[index];
    const char *joined = word[length] ? word + length + 1 : NULL;
    if (!option->value) {
        line->values[index] = "";
        if (joined)
            rw_usage_error(command, "%s takes no value", option->name);
        return !joined;
    }
    line->values[index] = joined ? joined : next;
    if (!line->values[index] || !*line->values[index] || (!joined && strncmp(next, "--", 2) == 0)) {
        rw_usage_error(command, "%s needs a value: %s", option->name, option->value);
        return 0;
    }
    return joined ? 1 : 2;
}

bool rw_command_line_read(rw_command_line *line, const rw_cli_command *command, int count,
                          char **words) {
    *line = (rw_command_line){
        .command = command, .operands = words, .engine = rw_default_engine_options()};
    bool takes_options = true;
    for (int i = 0, taken = 1; i < count; i += taken, taken = 1) {
        const char *word = words[i];
        if (!takes_options || word[0] != '-' || word[1] == '\0') {
            if (line->operand_count == command->most_operands) {
                rw_usage_error(command, "'%s' is one argument too many", word);
                return false;
            }
            line->operands[line->operand_count++] = words[i];
        } else if (strcmp(word, "--") == 0) {
            takes_options = false;
        } else if (strcmp(word, "--strict") == 0) {
            line->engine.world.strict = true;
        } else if (strcmp(word, "--trust") == 0 && (command->flags & RW_COMMAND_LOADS_PLUGINS)) {
            line->trusts = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            line->wants_help = true;
            return true;
        } else {
            taken = read_option(line, word, i + 1 < count ? words[i + 1] : NULL);
            if (taken == 0)
                return false;
        }
    }
    if (line->operand_count < command->least_operands)
        rw_usage_error(command, "it needs %s", command->operands);
    return line->operand_count >= command->least_operands;
}

static rw_status write_to_stdout(const rw_buffer *text) {
    bool written = fwrite(rw_buffer_text(text), 1, text->length, stdout) == text->length;
    return fflush(stdout) == 0 && written ? RW_OK : RW_IO;
}

bool rw_cli_emit(rw_buffer *text, const char *path) {
    rw_files files = rw_default_files();
    bool is_stdout = strcmp(path, "-") == 0;
    rw_status status = RW_NO_MEMORY;
    if (!text->failed)
        status = is_stdout ? write_to_stdout(text)
                           : rw_file_replace(&files, path, text->bytes, text->length);
    rw_buffer_free(text);
    if (status != RW_OK)
        fprintf(stderr, "%s: error: cannot write the output: %s\n", is_stdout ? "rowan" : path,
                status == RW_INVALID ? "it is a folder" : rw_status_text(status));
    return status == RW_OK;
}
