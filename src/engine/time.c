#include "rowan/time.h"

#include "core/base/hash.h"
#include "engine/state.h"

enum {
    FASTEST_TIME = 100,
};

const rw_time *rw_engine_time(const rw_engine *engine) {
    return &engine->time;
}

rw_status rw_engine_set_time_scale(rw_engine *engine, double scale) {
    if (!(scale >= 0 && scale <= FASTEST_TIME))
        return rw_engine_fail(engine, RW_INVALID, "it is from 0 to %d", FASTEST_TIME);
    engine->time.scale = scale;
    return RW_OK;
}

void rw_engine_seed(rw_engine *engine, uint64_t seed) {
    engine->random = seed;
}

double rw_engine_random(rw_engine *engine) {
    engine->random += 0x9E3779B97F4A7C15U;
    return (double)(rw_hash_word(rw_hash_word(0, engine->random), 0) >> 11) * 0x1p-53;
}
