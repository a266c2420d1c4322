/* The system's randomness. Nothing that must replay may use it. */
#ifndef RW_PLATFORM_RANDOM_H
#define RW_PLATFORM_RANDOM_H

#include <stdint.h>

/* A number that differs from run to run. */
uint64_t rw_unpredictable_number(void);

#endif
