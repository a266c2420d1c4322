#include "platform/folders.h"

#include <stdio.h>
#include <stdlib.h>

/* A relative folder is ignored: it would start at the working folder, which is often a project. */
bool rw_user_file(rw_user_folder folder, const char *name, char path[RW_PATH_SIZE]) {
    static const struct {
        const char *variable, *within_home;
    } places[] = {
        [RW_USER_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [RW_USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [RW_USER_STATE] = {"XDG_STATE_HOME", ".local/state"},
    };
    const char *chosen = getenv(places[folder].variable);
    const char *home = getenv("HOME");
    if (chosen && chosen[0] == '/')
        return snprintf(path, RW_PATH_SIZE, "%s/rowan/%s", chosen, name) < RW_PATH_SIZE;
    return home && home[0] == '/' &&
           snprintf(path, RW_PATH_SIZE, "%s/%s/rowan/%s", home, places[folder].within_home, name) <
               RW_PATH_SIZE;
}

bool rw_home_folder(char path[RW_PATH_SIZE]) {
    const char *home = getenv("HOME");
    return home && snprintf(path, RW_PATH_SIZE, "%s", home) < RW_PATH_SIZE;
}

void rw_temporary_files_folder(char path[RW_PATH_SIZE]) {
    const char *folder = getenv("TMPDIR");
    snprintf(path, RW_PATH_SIZE, "%s", folder && *folder ? folder : "/tmp");
}

bool rw_program_path(char path[RW_PATH_SIZE]) {
    rw_files files = rw_default_files();
    return files.resolve(files.user, "/proc/self/exe", path) == RW_OK;
}
