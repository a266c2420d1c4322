/* Windows cannot lock a folder. So the lock is an object that is named after the file's identity,
 * and exists for as long as its maker holds it. */
#include "platform/lock.h"

#include "platform/clock.h"
#include "platform/windows/system.h"

#include <stdio.h>

bool rw_lock_take(rw_lock *lock, const char *path, double seconds) {
    static const double pause = 0.005;
    *lock = (rw_lock){0};
    BY_HANDLE_FILE_INFORMATION found;
    HANDLE file = rw_open_for_asking(path);
    bool is_known = file && GetFileInformationByHandle(file, &found);
    if (file)
        CloseHandle(file);
    if (!is_known)
        return true;
    char name[64];
    snprintf(name, sizeof name, "Global\\rowan-lock-%08lx-%08lx%08lx", found.dwVolumeSerialNumber,
             found.nFileIndexHigh, found.nFileIndexLow);
    for (;;) {
        SetLastError(ERROR_SUCCESS);
        HANDLE held = CreateEventA(NULL, TRUE, FALSE, name);
        /* Another user's is denied. */
        if (GetLastError() != ERROR_ALREADY_EXISTS && GetLastError() != ERROR_ACCESS_DENIED) {
            *lock = (rw_lock){(intptr_t)held, held != NULL};
            return true;
        }
        if (held)
            CloseHandle(held);
        if (seconds <= 0)
            return false;
        rw_sleep(pause);
        seconds -= pause;
    }
}

void rw_lock_release(rw_lock *lock) {
    if (lock->is_held)
        CloseHandle((HANDLE)lock->handle);
    *lock = (rw_lock){0};
}
