/* Trials of the threaded paths. They use no test library, so that ThreadSanitizer can run them in a
 * program of their own. Each gives the number of nodes that came out wrong. */
#ifndef TESTS_TREE_THREADS_H
#define TESTS_TREE_THREADS_H

#include <stdint.h>

/* Moves, reparents and replaces nodes, in a world with these threads and in a scalar one alone. */
uint32_t trial_of_propagation(uint32_t threads);

uint32_t trial_of_queries(uint32_t threads);

#endif
