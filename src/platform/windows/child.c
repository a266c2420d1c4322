#include "platform/child.h"

#include "platform/windows/command_line.h"

#include <errno.h>
#include <shellapi.h>
#include <shlwapi.h>

static HANDLE inheritable_copy(HANDLE handle) {
    HANDLE copy = NULL;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                    DUPLICATE_SAME_ACCESS);
    return copy;
}

/* It inherits these three alone, since other threads may be making pipes for other children.
 * One that is NULL, or no handle, is NUL. */
static int start(const char *const *words, const HANDLE streams[3], DWORD flags,
                 rw_process *process) {
    rw_windows_command command;
    int error = rw_windows_command_of(words, &command);
    if (error)
        return error;
    HANDLE nothing = CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE,
                                 FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    HANDLE given[3];
    for (size_t i = 0; i < ARRAYSIZE(given); i++)
        given[i] = inheritable_copy(
            streams[i] && GetFileType(streams[i]) != FILE_TYPE_UNKNOWN ? streams[i] : nothing);
    uint64_t attributes[32];
    STARTUPINFOEXW startup = {{.cb = sizeof startup,
                               .dwFlags = STARTF_USESTDHANDLES,
                               .hStdInput = given[0],
                               .hStdOutput = given[1],
                               .hStdError = given[2]},
                              (LPPROC_THREAD_ATTRIBUTE_LIST)attributes};
    PROCESS_INFORMATION started = {0};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &(SIZE_T){sizeof attributes});
    if (UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  given, sizeof given, NULL, NULL) &&
        CreateProcessW(command.program, command.line, NULL, NULL, TRUE,
                       flags | EXTENDED_STARTUPINFO_PRESENT, NULL, NULL, &startup.StartupInfo,
                       &started))
        CloseHandle(started.hThread);
    else
        error = rw_note_last_error();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    for (size_t i = 0; i < ARRAYSIZE(given); i++)
        CloseHandle(given[i]);
    CloseHandle(nothing);
    *process = (rw_process)started.hProcess;
    return error;
}

/* It shares this program's console, so that Ctrl+C reaches it, and never opens one. */
int rw_child_start(const char *const *words, rw_child_errors errors, rw_child *child) {
    HANDLE printed;
    HANDLE streams[3] = {0};
    if (!CreatePipe(&printed, &streams[1], NULL, 1 << 20))
        return rw_note_last_error();
    if (errors != RW_CHILD_ERRORS_DROPPED)
        streams[2] = errors == RW_CHILD_ERRORS_PIPED ? streams[1] : GetStdHandle(STD_ERROR_HANDLE);
    int error = start(words, streams, GetConsoleOutputCP() ? 0 : DETACHED_PROCESS, &child->process);
    CloseHandle(streams[1]);
    if (error)
        CloseHandle(printed);
    child->printed = (intptr_t)printed;
    return error;
}

/* One cannot wait for such a pipe. */
size_t rw_child_read(rw_child *child, char *bytes, size_t room) {
    DWORD size = 0;
    if (PeekNamedPipe((HANDLE)child->printed, NULL, 0, NULL, &size, NULL) && size > 0)
        return ReadFile((HANDLE)child->printed, bytes, (DWORD)room, &size, NULL) ? size : 0;
    WaitForSingleObject((HANDLE)child->process, 10);
    return 0;
}

bool rw_child_has_ended(const rw_child *child, rw_process_result *result) {
    static const DWORD first_exception = 0xC0000000;
    if (WaitForSingleObject((HANDLE)child->process, 0) == WAIT_TIMEOUT)
        return false;
    DWORD code = 1;
    GetExitCodeProcess((HANDLE)child->process, &code);
    result->ending = code >= first_exception ? RW_PROCESS_SIGNALLED : RW_PROCESS_EXITED;
    result->code = (int)code;
    return true;
}

void rw_child_kill(const rw_child *child) {
    TerminateProcess((HANDLE)child->process, 1);
    WaitForSingleObject((HANDLE)child->process, INFINITE);
}

void rw_child_close(const rw_child *child) {
    CloseHandle((HANDLE)child->printed);
    CloseHandle((HANDLE)child->process);
}

int rw_process_launch(const char *const *words, rw_process *process) {
    return start(words, (HANDLE[3]){0}, CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP, process);
}

/* For a program or a script, showing it would be running it. */
int rw_process_show(const char *path, rw_process *process) {
    wchar_t wide[RW_PATH_SIZE];
    *process = 0;
    if (!rw_widen(path, wide, ARRAYSIZE(wide)))
        return errno;
    for (wchar_t *slash = wide; (slash = wcschr(slash, '/'));)
        *slash = '\\';
    bool is_folder = PathIsDirectoryW(wide);
    if (!is_folder && AssocIsDangerous(PathFindExtensionW(wide)))
        return EPERM;
    SHELLEXECUTEINFOW request = {.cbSize = sizeof request,
                                 .fMask = SEE_MASK_NOASYNC,
                                 .lpVerb = is_folder ? L"explore" : NULL,
                                 .lpFile = wide,
                                 .nShow = SW_SHOWNORMAL};
    return ShellExecuteExW(&request) ? 0 : rw_note_last_error();
}

bool rw_process_has_ended(rw_process process) {
    bool has_ended = WaitForSingleObject((HANDLE)process, 0) != WAIT_TIMEOUT;
    if (has_ended)
        CloseHandle((HANDLE)process);
    return has_ended;
}

long rw_process_own_id(void) {
    return (long)GetCurrentProcessId();
}
