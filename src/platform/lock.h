/* Locks between programs, which the system releases when their holder ends, however it ends.
 * A lock is on a file or a folder that exists. It writes nothing, and hinders no reader. */
#ifndef RW_PLATFORM_LOCK_H
#define RW_PLATFORM_LOCK_H

#include "rowan/base.h"

/* Not held when zeroed. */
typedef struct rw_lock {
    intptr_t handle;
    bool is_held;
} rw_lock;

/* Waits up to `seconds`, which may be 0 or infinite. False if another still has it then; that may
 * be another rw_lock of this process. What cannot be locked, such as a path that is not there, can
 * have no other holder either, and gives true. */
bool rw_lock_take(rw_lock *lock, const char *path, double seconds);

/* Nothing happens if it is not held. */
void rw_lock_release(rw_lock *lock);

#endif
