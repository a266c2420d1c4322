/* Token buckets that slow down those who are not yet known: one for each host, and one for all. */
#ifndef RW_MODULES_NET_UDP_THROTTLE_H
#define RW_MODULES_NET_UDP_THROTTLE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    RW_THROTTLED_HOSTS = 256,
};

typedef struct rw_rate {
    double per_second, burst;
} rw_rate;

/* Start one zeroed, with its rates. A bucket is the time at which it will be full again. */
typedef struct rw_throttle {
    rw_rate each, all;
    double full_at;
    struct {
        uint32_t host;
        double full_at;
    } hosts[RW_THROTTLED_HOSTS];
} rw_throttle;

bool rw_throttle_allows(const rw_throttle *throttle, uint32_t host, double now);
void rw_throttle_spend(rw_throttle *throttle, uint32_t host, double now);

#endif
