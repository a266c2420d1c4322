/* Decides in which of a view's pictures a drawable shows. */
#ifndef RW_MODULES_RENDER_DRAWS_CULLING_H
#define RW_MODULES_RENDER_DRAWS_CULLING_H

#include "modules/render/draws/shadows.h"

typedef struct rw_sieve {
    rw_volume view;
    const rw_shadows *shadows;
} rw_sieve;

typedef struct rw_sighting {
    bool is_seen;
    uint32_t cascades; /* a bit for each in which it casts a shadow */
} rw_sighting;

rw_sighting rw_sift(const rw_sieve *sieve, const rw_drawable *drawable);

#endif
