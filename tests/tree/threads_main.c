/* The program that `./dev test --threads` runs under ThreadSanitizer. */
#include "tree/threads.h"

#include <stdio.h>

int main(void) {
    uint32_t wrong = 0;
    for (uint32_t threads = 2; threads <= 5; threads += 3)
        wrong += trial_of_propagation(threads) + trial_of_queries(threads);
    printf("With threads, %u nodes came out wrong.\n", wrong);
    return wrong != 0;
}
