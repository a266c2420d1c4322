#include "platform/windows/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

int rw_note_last_error(void) {
    static const struct {
        DWORD code;
        int error;
    } errors[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},
        {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_NAME, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},
        {ERROR_BAD_PATHNAME, ENOENT},
        {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},
        {ERROR_NO_UNICODE_TRANSLATION, ENOENT},
        {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
        {ERROR_ACCESS_DENIED, EACCES},
        {ERROR_SHARING_VIOLATION, EACCES},
        {ERROR_LOCK_VIOLATION, EACCES},
        {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_DISK_FULL, ENOSPC},
        {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
        {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
        {ERROR_OUTOFMEMORY, ENOMEM},
        {ERROR_BAD_EXE_FORMAT, ENOEXEC},
    };
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++) {
        if (errors[i].code == code)
            errno = errors[i].error;
    }
    return errno;
}

bool rw_widen(const char *text, wchar_t *wide, size_t room) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, (int)room) ||
           !rw_note_last_error();
}

bool rw_narrow(const wchar_t *wide, char *text, size_t room) {
    return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, text, (int)room, NULL,
                               NULL) ||
           !rw_note_last_error();
}

/* A separator at its end keeps Windows from taking a save game called `con.ron` for the console. */
bool rw_path_to_system(const char *path, wchar_t wide[RW_WIDE_PATH_SIZE]) {
    enum {
        PREFIX_ROOM = 8
    };
    wchar_t given[RW_PATH_SIZE + 1];
    wchar_t full[RW_WIDE_PATH_SIZE - PREFIX_ROOM];
    errno = ENOENT;
    if (!*path || !rw_widen(_stricmp(path, "nul") == 0 ? "//./nul" : path, given, RW_PATH_SIZE))
        return false;
    DWORD length = GetFullPathNameW(wcscat(given, L"\\"), ARRAYSIZE(full), full, NULL);
    errno = ENAMETOOLONG;
    if (length < 2 || length >= ARRAYSIZE(full))
        return false;
    if (full[length - 2] != ':')
        full[length - 1] = '\0';
    bool is_on_drive = full[0] != '\\';
    bool has_prefix = !is_on_drive && (full[2] == '?' || full[2] == '.') && full[3] == '\\';
    wcscpy(wide, has_prefix ? L"" : is_on_drive ? L"\\\\?\\" : L"\\\\?\\UNC");
    wcscat(wide, has_prefix || is_on_drive ? full : full + 1);
    return true;
}

bool rw_path_from_system(const wchar_t *wide, char path[RW_PATH_SIZE]) {
    bool is_shared = wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0;
    if (wcsncmp(wide, L"\\\\?\\", 4) == 0)
        wide += is_shared ? 6 : 4;
    if (!rw_narrow(wide, path, RW_PATH_SIZE))
        return false;
    if (is_shared)
        path[0] = '/';
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}

HANDLE rw_open_for_asking(const char *path) {
    wchar_t wide[RW_WIDE_PATH_SIZE];
    if (!rw_path_to_system(path, wide))
        return NULL;
    HANDLE file = CreateFileW(wide, FILE_READ_ATTRIBUTES,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return file == INVALID_HANDLE_VALUE && rw_note_last_error() ? NULL : file;
}
