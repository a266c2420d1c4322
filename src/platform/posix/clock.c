#include "platform/clock.h"

#include <math.h>
#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double rw_clock_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double rw_thread_seconds(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void rw_sleep(double seconds) {
    double whole;
    double fraction = modf(fmax(seconds, 0), &whole);
    nanosleep(&(struct timespec){(time_t)whole, (long)(fraction * 1e9)}, NULL);
}
