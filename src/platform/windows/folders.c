#include "platform/folders.h"

#include "platform/paths.h"
#include "platform/windows/system.h"

#include <stdio.h>
#include <string.h>

/* A relative folder is ignored: it would start at the working folder, which is often a project. */
static bool read_folder(const wchar_t *variable, char path[RW_PATH_SIZE]) {
    wchar_t wide[RW_PATH_SIZE];
    DWORD length = GetEnvironmentVariableW(variable, wide, ARRAYSIZE(wide));
    return length > 0 && length < ARRAYSIZE(wide) && rw_path_from_system(wide, path) &&
           rw_path_root_length(path) > 0;
}

/* Only save games roam with their user. The rest names paths of this machine. */
bool rw_user_file(rw_user_folder folder, const char *name, char path[RW_PATH_SIZE]) {
    char data[RW_PATH_SIZE];
    return read_folder(folder == RW_USER_DATA ? L"APPDATA" : L"LOCALAPPDATA", data) &&
           snprintf(path, RW_PATH_SIZE, "%s/rowan/%s", data, name) < RW_PATH_SIZE;
}

bool rw_home_folder(char path[RW_PATH_SIZE]) {
    return read_folder(L"USERPROFILE", path);
}

void rw_temporary_files_folder(char path[RW_PATH_SIZE]) {
    wchar_t wide[MAX_PATH + 1] = L".\\";
    GetTempPathW(ARRAYSIZE(wide), wide);
    wide[wcslen(wide) - 1] = '\0';
    rw_path_from_system(wide, path);
}

bool rw_program_path(char path[RW_PATH_SIZE]) {
    rw_files files = rw_default_files();
    wchar_t wide[RW_PATH_SIZE];
    char started_as[RW_PATH_SIZE];
    return GetModuleFileNameW(NULL, wide, ARRAYSIZE(wide)) < ARRAYSIZE(wide) &&
           rw_path_from_system(wide, started_as) &&
           files.resolve(files.user, started_as, path) == RW_OK;
}
