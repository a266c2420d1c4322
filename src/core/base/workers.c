#include "core/base/workers.h"

#include "platform/threads.h"
#include "rowan/extend/memory.h"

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
    rw_mutex lock;
    rw_condition has_news, is_resting;
    job *open_job; /* NULL once its last task has been taken: nobody waits for a late riser */
    uint32_t busy, count;
    bool is_dismissed;
    rw_thread threads[RW_MAX_THREADS];
} rw_crew;

static void take_tasks(job *work) {
    for (uint32_t number;
         (number = atomic_fetch_add_explicit(&work->next, 1, memory_order_relaxed)) < work->count;)
        work->task(work->user, number);
}

static void serve(void *user) {
    rw_crew *crew = user;
    rw_mutex_lock(&crew->lock);
    while (!crew->is_dismissed) {
        job *work = crew->open_job;
        if (!work) {
            rw_condition_wait(&crew->has_news, &crew->lock);
            continue;
        }
        crew->busy++;
        rw_mutex_unlock(&crew->lock);
        take_tasks(work);
        rw_mutex_lock(&crew->lock);
        crew->open_job = NULL;
        if (--crew->busy == 0)
            rw_condition_wake_all(&crew->is_resting);
    }
    rw_mutex_unlock(&crew->lock);
}

static rw_crew *hire(const rw_allocator *allocator, uint32_t count) {
    rw_crew *crew = rw_alloc(allocator, sizeof *crew);
    if (!crew)
        return NULL;
    *crew = (rw_crew){0};
    rw_mutex_init(&crew->lock);
    rw_condition_init(&crew->has_news);
    rw_condition_init(&crew->is_resting);
    while (crew->count < count && crew->count < RW_MAX_THREADS - 1 &&
           rw_thread_start(&crew->threads[crew->count], serve, crew))
        crew->count++;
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
    rw_mutex_lock(&crew->lock);
    crew->open_job = &work;
    rw_mutex_unlock(&crew->lock);
    rw_condition_wake_all(&crew->has_news);
    take_tasks(&work);
    rw_mutex_lock(&crew->lock);
    crew->open_job = NULL;
    while (crew->busy > 0)
        rw_condition_wait(&crew->is_resting, &crew->lock);
    rw_mutex_unlock(&crew->lock);
}

void rw_workers_await(const _Atomic uint32_t *number, uint32_t wanted) {
    for (uint32_t spins = 0; atomic_load_explicit(number, memory_order_acquire) != wanted;
         spins++) {
        if (spins >= SPINS_BEFORE_YIELDING)
            rw_thread_yield();
    }
}

void rw_workers_free(rw_workers *workers, const rw_allocator *allocator) {
    rw_crew *crew = workers->crew;
    if (!crew)
        return;
    rw_mutex_lock(&crew->lock);
    crew->is_dismissed = true;
    rw_mutex_unlock(&crew->lock);
    rw_condition_wake_all(&crew->has_news);
    for (uint32_t i = 0; i < crew->count; i++)
        rw_thread_join(&crew->threads[i]);
    rw_free(allocator, crew);
    workers->crew = NULL;
}
