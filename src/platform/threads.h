/* Threads, and what they wait for each other with. */
#ifndef RW_PLATFORM_THREADS_H
#define RW_PLATFORM_THREADS_H

#include <stdbool.h>
#include <stdint.h>

/* Room for the system's own. None of the three may move while it is in use. */
typedef struct rw_mutex {
    uint64_t storage[8];
} rw_mutex;

typedef struct rw_condition {
    uint64_t storage[8];
} rw_condition;

typedef struct rw_thread {
    void (*run)(void *user);
    void *user;
    uint64_t storage;
} rw_thread;

/* Sets a mutex up. It holds nothing to release, and nor does a condition. */
void rw_mutex_init(rw_mutex *mutex);
void rw_mutex_lock(rw_mutex *mutex);
void rw_mutex_unlock(rw_mutex *mutex);

void rw_condition_init(rw_condition *condition);
/* The mutex is unlocked meanwhile. It may return with no cause. */
void rw_condition_wait(rw_condition *condition, rw_mutex *mutex);
void rw_condition_wake_all(rw_condition *condition);

/* The thread takes no signals: those are for the program's own. */
bool rw_thread_start(rw_thread *thread, void (*run)(void *user), void *user);
void rw_thread_join(rw_thread *thread);
void rw_thread_yield(void);

/* How many this process may run on. */
uint32_t rw_processor_count(void);

#endif
