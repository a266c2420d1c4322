#include "core/base/workers.h"

#include "rowan/extend/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

enum {
    SPINS_BEFORE_YIELDING = 256,
};

typedef struct job {
    rw_task *task;
    void *user;
    uint32_t count;
    _Atomic uint32_t next;
} job;

typedef struct rw_crew {
    pthread_mutex_t lock;
    pthread_cond_t has_news, is_resting;
    job *open_job; /* NULL once its last task has been taken: nobody waits for a late riser */
    uint32_t busy, count;
    bool is_dismissed;
    pthread_t threads[RW_MAX_THREADS];
} rw_crew;

static void take_tasks(job *work) {
    for (uint32_t number;
         (number = atomic_fetch_add_explicit(&work->next, 1, memory_order_relaxed)) < work->count;)
        work->task(work->user, number);
}

static void *serve(void *user) {
    rw_crew *crew = user;
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_dismissed) {
        job *work = crew->open_job;
        if (!work) {
            pthread_cond_wait(&crew->has_news, &crew->lock);
            continue;
        }
        crew->busy++;
        pthread_mutex_unlock(&crew->lock);
        take_tasks(work);
        pthread_mutex_lock(&crew->lock);
        crew->open_job = NULL;
        if (--crew->busy == 0)
            pthread_cond_signal(&crew->is_resting);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

static rw_crew *hire(const rw_allocator *allocator, uint32_t count) {
    rw_crew *crew = rw_alloc(allocator, sizeof *crew);
    if (!crew)
        return NULL;
    *crew = (rw_crew){.lock = PTHREAD_MUTEX_INITIALIZER,
                      .has_news = PTHREAD_COND_INITIALIZER,
                      .is_resting = PTHREAD_COND_INITIALIZER};
    /* Signals are for the program's own threads. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (crew->count < count && crew->count < RW_MAX_THREADS - 1 &&
           pthread_create(&crew->threads[crew->count], NULL, serve, crew) == 0)
        crew->count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return crew;
}

void rw_workers_run(rw_workers *workers, const rw_allocator *allocator, uint32_t count,
                    rw_task *task, void *user) {
    job work = {.task = task, .user = user, .count = count};
    if (!workers->crew && workers->threads > 1 && count > 1)
        workers->crew = hire(allocator, workers->threads - 1);
    rw_crew *crew = workers->crew;
    if (!crew || count < 2) {
        take_tasks(&work);
        return;
    }
    pthread_mutex_lock(&crew->lock);
    crew->open_job = &work;
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->has_news);
    take_tasks(&work);
    pthread_mutex_lock(&crew->lock);
    crew->open_job = NULL;
    while (crew->busy > 0)
        pthread_cond_wait(&crew->is_resting, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

void rw_workers_await(const _Atomic uint32_t *number, uint32_t wanted) {
    for (uint32_t spins = 0; atomic_load_explicit(number, memory_order_acquire) != wanted;
         spins++) {
        if (spins >= SPINS_BEFORE_YIELDING)
            sched_yield();
    }
}

void rw_workers_free(rw_workers *workers, const rw_allocator *allocator) {
    rw_crew *crew = workers->crew;
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->is_dismissed = true;
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->has_news);
    for (uint32_t i = 0; i < crew->count; i++)
        pthread_join(crew->threads[i], NULL);
    rw_free(allocator, crew);
    workers->crew = NULL;
}

uint32_t rw_processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}
