#include "platform/files.h"

#include "platform/errors.h"
#include "platform/windows/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>

enum {
    SHARED = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    LARGEST_STEP = 1 << 24,
};

static rw_status last_failure(void) {
    rw_note_last_error();
    return rw_last_file_failure();
}

/* After a failure: whether another program may only have the file open, as a virus scanner, a
 * backup or an editor has for a moment. This waits for that, about two seconds in all. */
static bool waits_for_others(const wchar_t *file, int *tries) {
    DWORD error = GetLastError();
    DWORD attributes = GetFileAttributesW(file);
    bool is_in_use = error == ERROR_SHARING_VIOLATION ||
                     (error == ERROR_ACCESS_DENIED &&
                      !(attributes & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)));
    bool waits = is_in_use && ++*tries < 64;
    if (waits)
        Sleep((DWORD)*tries);
    SetLastError(error);
    return waits;
}

/* NULL, with errno, on failure. */
static HANDLE open_file(const char *path, DWORD access, DWORD disposition) {
    wchar_t wide[RW_WIDE_PATH_SIZE];
    if (!rw_path_to_system(path, wide))
        return NULL;
    HANDLE file;
    int tries = 0;
    do
        file = CreateFileW(wide, access, SHARED, NULL, disposition, FILE_ATTRIBUTE_NORMAL, NULL);
    while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION &&
           waits_for_others(wide, &tries));
    return file == INVALID_HANDLE_VALUE && rw_note_last_error() ? NULL : file;
}

static rw_status system_stat(void *user, const char *path, rw_file_info *info) {
    (void)user;
    HANDLE file = rw_open_for_asking(path);
    if (!file)
        return rw_last_file_failure();
    BY_HANDLE_FILE_INFORMATION found = {0};
    FILE_BASIC_INFO times = {0};
    info->kind = RW_FILE_OTHER;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found)) {
        GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
        info->kind =
            found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? RW_FILE_FOLDER : RW_FILE_REGULAR;
    }
    CloseHandle(file);
    info->size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    info->version = rw_version_of_marks((uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
                                        info->size, (uint64_t)times.ChangeTime.QuadPart,
                                        (uint64_t)times.LastWriteTime.QuadPart);
    return RW_OK;
}

static rw_status system_read(void *user, const char *path, void *bytes, size_t *size) {
    (void)user;
    HANDLE file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    if (!file)
        return rw_last_file_failure();
    rw_status status = RW_OK;
    size_t done = 0;
    for (DWORD step = 1; done < *size && step > 0 && status == RW_OK; done += step) {
        if (!ReadFile(file, (char *)bytes + done, (DWORD)min(*size - done, LARGEST_STEP), &step,
                      NULL))
            status = last_failure();
    }
    CloseHandle(file);
    *size = done;
    return status;
}

/* CREATE_ALWAYS would refuse a hidden file. */
static rw_status system_write(void *user, const char *path, const void *bytes, size_t size) {
    (void)user;
    HANDLE file = open_file(path, GENERIC_WRITE, OPEN_ALWAYS);
    if (!file)
        return rw_last_file_failure();
    bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK;
    bool fine = !is_on_disk || SetEndOfFile(file);
    DWORD step = 0;
    for (size_t done = 0; fine && done < size; done += step)
        fine = WriteFile(file, (const char *)bytes + done, (DWORD)min(size - done, LARGEST_STEP),
                         &step, NULL);
    rw_status status = fine && (!is_on_disk || FlushFileBuffers(file)) ? RW_OK : last_failure();
    CloseHandle(file);
    return status;
}

static bool move(const char *from, const char *to, DWORD flags) {
    wchar_t old_name[RW_WIDE_PATH_SIZE];
    wchar_t new_name[RW_WIDE_PATH_SIZE];
    if (!rw_path_to_system(from, old_name) || !rw_path_to_system(to, new_name))
        return false;
    DWORD attributes = GetFileAttributesW(new_name);
    bool is_read_only =
        attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY;
    if (is_read_only)
        SetFileAttributesW(new_name, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    bool is_moved;
    int tries = 0;
    do
        is_moved = MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING | flags);
    while (!is_moved && waits_for_others(new_name, &tries));
    rw_note_last_error();
    if (is_read_only)
        SetFileAttributesW(new_name, attributes);
    return is_moved;
}

/* A file stays read-only. Its other permissions are its folder's. */
static rw_status system_rename(void *user, const char *from, const char *to) {
    (void)user;
    return move(from, to, MOVEFILE_WRITE_THROUGH) ? RW_OK : rw_last_file_failure();
}

/* A file, a link or an empty folder. As elsewhere, being read-only does not keep it. */
static bool remove_entry(const char *path) {
    wchar_t wide[RW_WIDE_PATH_SIZE];
    if (!rw_path_to_system(path, wide))
        return false;
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return !rw_note_last_error();
    if (attributes & FILE_ATTRIBUTE_READONLY)
        SetFileAttributesW(wide, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    for (int tries = 0;
         !(attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(wide) : DeleteFileW(wide));) {
        if (!waits_for_others(wide, &tries))
            return !rw_note_last_error();
    }
    return true;
}

static rw_status system_remove(void *user, const char *path) {
    (void)user;
    return remove_entry(path) ? RW_OK : rw_last_file_failure();
}

static rw_status system_make_folder(void *user, const char *path) {
    (void)user;
    wchar_t wide[RW_WIDE_PATH_SIZE];
    if (!rw_path_to_system(path, wide))
        return rw_last_file_failure();
    return CreateDirectoryW(wide, NULL) ? RW_OK : last_failure();
}

static rw_status system_list(void *user, const char *folder,
                             rw_status (*visit)(void *context, const char *name), void *context) {
    (void)user;
    wchar_t pattern[RW_WIDE_PATH_SIZE + 2];
    if (!rw_path_to_system(folder, pattern))
        return rw_last_file_failure();
    wcscat(pattern, pattern[wcslen(pattern) - 1] == '\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return last_failure();
    rw_status status = RW_OK;
    do {
        char name[3 * MAX_PATH];
        if (rw_narrow(entry.cFileName, name, sizeof name) && strcmp(name, ".") != 0 &&
            strcmp(name, "..") != 0)
            status = visit(context, name);
    } while (status == RW_OK && FindNextFileW(listing, &entry));
    FindClose(listing);
    return status;
}

/* Some virtual drives cannot say a file's final name. They have no links either. */
static rw_status system_resolve(void *user, const char *path, char resolved[RW_PATH_SIZE]) {
    (void)user;
    HANDLE file = rw_open_for_asking(path);
    if (!file)
        return rw_last_file_failure();
    wchar_t wide[RW_WIDE_PATH_SIZE];
    DWORD length = GetFinalPathNameByHandleW(file, wide, ARRAYSIZE(wide), FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (length >= ARRAYSIZE(wide))
        return RW_LIMIT;
    return (length > 0 || rw_path_to_system(path, wide)) && rw_path_from_system(wide, resolved)
               ? RW_OK
               : rw_last_file_failure();
}

rw_files rw_default_files(void) {
    return (rw_files){system_stat,        system_read, system_write,   system_rename, system_remove,
                      system_make_folder, system_list, system_resolve, NULL};
}

/* Files that OneDrive keeps are reparse points too, but their tag says that they stand for no other
 * name. Under wine, a link has no tag. */
rw_entry_kind rw_entry_at(const char *path) {
    wchar_t wide[RW_WIDE_PATH_SIZE];
    DWORD attributes =
        rw_path_to_system(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return RW_ENTRY_NONE;
    WIN32_FIND_DATAW entry = {0};
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        FindClose(FindFirstFileW(wide, &entry));
        if (entry.dwReserved0 == 0 || IsReparseTagNameSurrogate(entry.dwReserved0))
            return RW_ENTRY_LINK;
    }
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? RW_ENTRY_FOLDER : RW_ENTRY_OTHER;
}

static FILE *stream_of(HANDLE file, const char *mode) {
    int descriptor = file ? _open_osfhandle((intptr_t)file, _O_BINARY) : -1;
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (!stream && descriptor >= 0)
        _close(descriptor);
    else if (!stream && file)
        CloseHandle(file);
    return stream;
}

FILE *rw_create_file(const char *path, bool is_program) {
    (void)is_program;
    return stream_of(open_file(path, GENERIC_WRITE, CREATE_NEW), "wb");
}

FILE *rw_open_file(const char *path) {
    return stream_of(open_file(path, GENERIC_READ, OPEN_EXISTING), "rb");
}

bool rw_move_file(const char *from, const char *to) {
    return move(from, to, 0);
}

bool rw_file_is_in_use(const char *path) {
    HANDLE file = open_file(path, GENERIC_WRITE | DELETE, OPEN_EXISTING);
    bool is_in_use = !file && GetLastError() == ERROR_SHARING_VIOLATION;
    if (file)
        CloseHandle(file);
    return is_in_use;
}

bool rw_remove_file(const char *path) {
    rw_entry_kind kind = rw_entry_at(path);
    return kind == RW_ENTRY_NONE || kind == RW_ENTRY_FOLDER || remove_entry(path);
}

void rw_remove_empty_folder(const char *path) {
    if (rw_entry_at(path) == RW_ENTRY_FOLDER)
        remove_entry(path);
}

static rw_status remove_within(void *folder, const char *name) {
    char path[RW_PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s", (const char *)folder, name) < RW_PATH_SIZE)
        rw_remove_tree(path);
    return RW_OK;
}

void rw_remove_tree(const char *path) {
    if (rw_entry_at(path) == RW_ENTRY_FOLDER)
        system_list(NULL, path, remove_within, (void *)path);
    remove_entry(path);
}
