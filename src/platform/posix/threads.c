#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(rw_mutex), "a mutex must fit");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(rw_condition), "a condition must fit");
_Static_assert(sizeof(pthread_t) <= sizeof(uint64_t), "a thread must fit");

void rw_mutex_init(rw_mutex *mutex) {
    pthread_mutex_init((pthread_mutex_t *)mutex, NULL);
}

void rw_mutex_lock(rw_mutex *mutex) {
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void rw_mutex_unlock(rw_mutex *mutex) {
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void rw_condition_init(rw_condition *condition) {
    pthread_cond_init((pthread_cond_t *)condition, NULL);
}

void rw_condition_wait(rw_condition *condition, rw_mutex *mutex) {
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

void rw_condition_wake_all(rw_condition *condition) {
    pthread_cond_broadcast((pthread_cond_t *)condition);
}

static void *enter(void *user) {
    const rw_thread *thread = user;
    thread->run(thread->user);
    return NULL;
}

bool rw_thread_start(rw_thread *thread, void (*run)(void *user), void *user) {
    *thread = (rw_thread){run, .user = user};
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool has_started = pthread_create((pthread_t *)&thread->storage, NULL, enter, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}

void rw_thread_join(rw_thread *thread) {
    pthread_join(*(pthread_t *)&thread->storage, NULL);
}

void rw_thread_yield(void) {
    sched_yield();
}
