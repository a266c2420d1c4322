#include "modules/net/udp/throttle.h"

#include <math.h>

/* The host's own entry, or else the one that has least to remember. */
static int entry_for(const rw_throttle *throttle, uint32_t host) {
    int fullest = 0;
    for (int i = 0; i < RW_THROTTLED_HOSTS; i++) {
        if (throttle->hosts[i].host == host)
            return i;
        if (throttle->hosts[i].full_at < throttle->hosts[fullest].full_at)
            fullest = i;
    }
    return fullest;
}

static bool has_token(double full_at, rw_rate rate, double now) {
    return (full_at - now) * rate.per_second <= rate.burst - 1;
}

bool rw_throttle_allows(const rw_throttle *throttle, uint32_t host, double now) {
    int entry = entry_for(throttle, host);
    return has_token(throttle->full_at, throttle->all, now) &&
           (throttle->hosts[entry].host != host ||
            has_token(throttle->hosts[entry].full_at, throttle->each, now));
}

void rw_throttle_spend(rw_throttle *throttle, uint32_t host, double now) {
    int entry = entry_for(throttle, host);
    double full_at = throttle->hosts[entry].host == host ? throttle->hosts[entry].full_at : now;
    throttle->hosts[entry].host = host;
    throttle->hosts[entry].full_at = fmax(full_at, now) + 1 / throttle->each.per_second;
    throttle->full_at = fmax(throttle->full_at, now) + 1 / throttle->all.per_second;
}
