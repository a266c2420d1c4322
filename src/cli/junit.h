/* Test results as JUnit XML, which CI services read. */
#ifndef RW_CLI_JUNIT_H
#define RW_CLI_JUNIT_H

#include "rowan/extend/buffer.h"

/* The texts may hold any bytes. What XML cannot carry becomes U+FFFD. */
typedef struct rw_junit_case {
    const char *name;
    double seconds;
    const char *failure; /* one line; NULL if it has passed */
    const rw_buffer *details;
} rw_junit_case;

void rw_junit_begin(rw_buffer *out, size_t tests, size_t failures, double seconds);
void rw_junit_add(rw_buffer *out, const rw_junit_case *test);
void rw_junit_end(rw_buffer *out);

#endif
