/* A property of particles: constant, drawn from a range at birth, or a curve over their life. */
#ifndef RW_MODULES_PARTICLES_CURVES_H
#define RW_MODULES_PARTICLES_CURVES_H

#include "modules/particles/fields.h"

/* As many of them as the property has. */
typedef struct rw_numbers {
    double items[4];
} rw_numbers;

typedef enum rw_easing {
    RW_EASING_LINEAR,
    RW_EASING_BEZIER,
    RW_EASING_STEP,
} rw_easing;

typedef struct rw_curve_key {
    double life; /* from 0 at birth to 1 at death */
    rw_numbers value;
    rw_easing easing;           /* of the way to the next */
    double slope_in, slope_out; /* of the last number: a size, an alpha or a Z */
} rw_curve_key;

enum {
    RW_CURVE_SUMS = 64,
};

typedef struct rw_varying {
    rw_numbers low, high; /* equal for a constant */
    size_t width;
    const rw_curve_key *keys; /* NULL unless it is a curve */
    uint32_t key_count;
    bool repeats;
    const rw_numbers *sums; /* of a curve, from birth to each of RW_CURVE_SUMS + 1 even steps */
} rw_varying;

rw_varying rw_constant(size_t width, rw_numbers value);

/* Reads a member, if it is there, over a constant that gives its width. */
void rw_varying_read(rw_effect_fields *fields, const char *key, rw_varying *varying);

/* From 0 up to 1, and always the same for one seed and one use. */
double rw_chance(uint64_t seed, uint64_t use);

/* `seed` is that of one property of one particle. A colour lies on the line between its two ends,
 * and a vector anywhere in the box between them. */
rw_numbers rw_varying_at(const rw_varying *varying, uint64_t seed, double life);

/* Its integral from birth. */
rw_numbers rw_varying_sum(const rw_varying *varying, uint64_t seed, double life);

#endif
