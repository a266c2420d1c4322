/* A list of words as the one line that Windows starts a program with. */
#ifndef RW_PLATFORM_WINDOWS_COMMAND_LINE_H
#define RW_PLATFORM_WINDOWS_COMMAND_LINE_H

#include "platform/windows/system.h"

enum {
    RW_COMMAND_LINE_SIZE = 32767,
};

typedef struct rw_windows_command {
    wchar_t program[RW_WIDE_PATH_SIZE];
    wchar_t line[RW_COMMAND_LINE_SIZE];
} rw_windows_command;

/* A bare name is looked for on the PATH alone: the working folder may be a stranger's project.
 * Gives errno or 0. A batch file cannot be given `%`, `"` or a line break, which would be code. */
int rw_windows_command_of(const char *const *words, rw_windows_command *command);

#endif
