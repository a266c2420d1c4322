#include "platform/threads.h"

#include "platform/windows/system.h"

#include <process.h>

void rw_mutex_init(rw_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void rw_mutex_lock(rw_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void rw_mutex_unlock(rw_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void rw_condition_init(rw_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void rw_condition_wait(rw_condition *condition, rw_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void rw_condition_wake_all(rw_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

static unsigned __stdcall enter(void *user) {
    const rw_thread *thread = user;
    thread->run(thread->user);
    return 0;
}

bool rw_thread_start(rw_thread *thread, void (*run)(void *user), void *user) {
    *thread = (rw_thread){run, .user = user};
    thread->storage = _beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->storage != 0;
}

void rw_thread_join(rw_thread *thread) {
    WaitForSingleObject((HANDLE)thread->storage, INFINITE);
    CloseHandle((HANDLE)thread->storage);
}

void rw_thread_yield(void) {
    SwitchToThread();
}

uint32_t rw_processor_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? (uint32_t)__builtin_popcountll(allowed) : 1;
}
