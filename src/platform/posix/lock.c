#include "platform/lock.h"

#include "platform/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

bool rw_lock_take(rw_lock *lock, const char *path, double seconds) {
    static const double pause = 0.005;
    *lock = (rw_lock){0};
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return true;
    while (flock(file, isinf(seconds) ? LOCK_EX : LOCK_EX | LOCK_NB) != 0) {
        bool is_taken = errno == EWOULDBLOCK || errno == EINTR;
        if (!is_taken || seconds <= 0) {
            close(file);
            return !is_taken;
        }
        rw_sleep(pause);
        seconds -= pause;
    }
    *lock = (rw_lock){file, true};
    return true;
}

/* Closing alone would leave it held by any child that has been forked since. */
void rw_lock_release(rw_lock *lock) {
    if (lock->is_held) {
        flock((int)lock->handle, LOCK_UN);
        close((int)lock->handle);
    }
    *lock = (rw_lock){0};
}
