#include "platform/random.h"

#include <time.h>
#include <unistd.h>

uint64_t rw_unpredictable_number(void) {
    uint64_t number;
    if (getentropy(&number, sizeof number) == 0)
        return number;
    return (uint64_t)getpid() << 32 ^ (uint64_t)time(NULL);
}
