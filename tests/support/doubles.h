/* Stand-ins for the engine's doors, and seeded randomness. */
#ifndef TESTS_SUPPORT_DOUBLES_H
#define TESTS_SUPPORT_DOUBLES_H

#include "rowan/base.h"

/* Counts allocations, and fails the one numbered `fail_at` (from 1; 0 for none). */
typedef struct test_memory {
    size_t calls, live, fail_at;
} test_memory;

rw_allocator test_allocator(test_memory *memory);

/* Keeps diagnostics, one a line, as the command line prints them. */
typedef struct test_log {
    char text[16384];
    int errors, warnings;
} test_log;

rw_reporter test_reporter(test_log *log);

/* From 0 up to, but not including, `limit`. */
uint32_t test_random(uint64_t *seed, uint32_t limit);
double test_random_between(uint64_t *seed, double low, double high);

#endif
