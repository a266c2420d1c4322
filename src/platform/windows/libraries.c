#include "platform/libraries.h"

#include "platform/windows/system.h"

#include <stdio.h>

static void explain(DWORD error, char reason[RW_LOADER_REASON_SIZE]) {
    const char *text = error == ERROR_MOD_NOT_FOUND     ? "a DLL that it needs is missing"
                       : error == ERROR_PROC_NOT_FOUND  ? "a DLL lacks a function that it needs"
                       : error == ERROR_BAD_EXE_FORMAT  ? "it is not a DLL for 64-bit Windows"
                       : error == ERROR_DLL_INIT_FAILED ? "it has refused to start"
                                                        : "Windows cannot load it";
    snprintf(reason, RW_LOADER_REASON_SIZE, "%s (error %lu)", text, error);
}

/* What it needs is looked for beside it, beside the program, and among the system's. */
rw_shared_library *rw_shared_library_open(const char *file, bool is_lazy,
                                          char reason[RW_LOADER_REASON_SIZE]) {
    (void)is_lazy;
    wchar_t wide[RW_WIDE_PATH_SIZE];
    DWORD mode;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
    HMODULE library =
        rw_path_to_system(file, wide)
            ? LoadLibraryExW(wide, NULL,
                             LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
            : NULL;
    if (!library)
        explain(GetLastError(), reason);
    SetThreadErrorMode(mode, NULL);
    return (rw_shared_library *)library;
}

void rw_shared_library_close(rw_shared_library *library) {
    FreeLibrary((HMODULE)library);
}

void *rw_shared_library_symbol(rw_shared_library *library, const char *name) {
    return (void *)GetProcAddress((HMODULE)library, name);
}
