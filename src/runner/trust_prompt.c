#include "runner/trust_prompt.h"

#include "engine/project/project_root.h"
#include "engine/project/trust.h"
#include "platform/folders.h"
#include "platform/terminal.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

bool rw_cli_remember_trust(const char *path, bool trusted) {
    rw_files files = rw_default_files();
    rw_status status = rw_project_set_trusted(&files, path, trusted);
    if (status != RW_OK)
        fprintf(stderr, "%s: error: cannot change the project's trust: %s\n", path,
                status == RW_DENIED ? RW_CONFIG_VARIABLES
                    " must name a folder of yours outside the project"
                                    : rw_status_text(status));
    return status == RW_OK;
}

static bool user_agrees(const rw_files *files, const char *path) {
    rw_project_root root;
    char real[RW_PATH_SIZE];
    if (rw_find_project_root(files, path, &root) != RW_OK ||
        files->resolve(files->user, root.folder, real) != RW_OK)
        return false;
    for (char *letter = real; *letter; letter++)
        *letter = (unsigned char)*letter < ' ' ? '?' : *letter;
    fprintf(stderr,
            "The project in %s has native plugins, which can do anything that you can.\n"
            "Trust it from now on? [y/N] ",
            real);
    char answer[256];
    return fgets(answer, sizeof answer, stdin) &&
           (strcasecmp(answer, "y\n") == 0 || strcasecmp(answer, "yes\n") == 0);
}

bool rw_cli_settle_trust(const rw_command_line *line) {
    rw_files files = rw_default_files();
    const char *path = rw_command_line_path(line);
    bool can_ask = rw_is_terminal(stdin) && rw_is_terminal(stderr);
    if (!(line->command->flags & RW_COMMAND_LOADS_PLUGINS) || !(line->trusts || can_ask) ||
        !rw_project_wants_trust(&files, path))
        return true;
    return !(line->trusts || user_agrees(&files, path)) || rw_cli_remember_trust(path, true);
}
