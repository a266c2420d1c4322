/* A few threads that share out numbered tasks. None is started until there is work for it. */
#ifndef RW_CORE_BASE_WORKERS_H
#define RW_CORE_BASE_WORKERS_H

#include "rowan/base.h"

#include <stdatomic.h>

enum {
    RW_MAX_THREADS = 64,
};

typedef struct rw_workers {
    uint32_t threads; /* the caller's included */
    struct rw_crew *crew;
} rw_workers;

typedef void rw_task(void *user, uint32_t number);

/* Runs the tasks from 0 up to `count`, and returns when all are done. They are begun in order, so
 * one may wait for an earlier one. If no thread can be started, the caller does them all. */
void rw_workers_run(rw_workers *workers, const rw_allocator *allocator, uint32_t count,
                    rw_task *task, void *user);

/* For a task: returns once an earlier task has stored `wanted`. */
void rw_workers_await(const _Atomic uint32_t *number, uint32_t wanted);

void rw_workers_free(rw_workers *workers, const rw_allocator *allocator);

#endif
