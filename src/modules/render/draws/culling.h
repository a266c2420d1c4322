/* Decides in which of a view's pictures a solid shows, and in what detail. It goes by the solid's
 * bounds along the world's axes, four planes at a time, and errs toward showing it. */
#ifndef RW_MODULES_RENDER_DRAWS_CULLING_H
#define RW_MODULES_RENDER_DRAWS_CULLING_H

#include "modules/render/draws/shadows.h"
#include "modules/render/list/instances.h"

#include <string.h>

typedef float rw_float4 __attribute__((vector_size(16)));
typedef int32_t rw_int4 __attribute__((vector_size(16)));

/* A sighting has a bit for each cascade in which something casts a shadow, and this one. */
enum {
    RW_SEEN = 1 << RW_MAX_CASCADES,
};

/* Four directions: their X, Y and Z, and the sizes of those. */
typedef struct rw_directions {
    rw_float4 parts[3], sizes[3];
} rw_directions;

/* Lengths are from the view's position. It has no padding, so its bytes say whether it has changed.
 */
typedef struct rw_sieve {
    rw_directions sides; /* of the view */
    rw_float4 side_distances;
    rw_directions axes;  /* the light's three, and the view's forward */
    rw_float4 low, high; /* along those: around all cascades, and the view's depths */
    rw_float4 cascade_low[3], cascade_high[3]; /* along each of the light's, for each cascade */
    double origin[3], forward[3];
    float pixels_per_metre; /* in perspective, at a distance of 1 */
    uint32_t is_orthographic;
    uint32_t all_cascades, unused;
} rw_sieve;

rw_sieve rw_sieve_of(const rw_view *view, const rw_shadows *shadows);

/* A box, from the view's position. The fourth lanes are zero. */
typedef struct rw_view_box {
    rw_float4 x, y, z, offset;
} rw_view_box;

static inline rw_float4 rw_float4_sizes(rw_float4 vector) {
    return (rw_float4)((rw_int4)vector & INT32_MAX);
}

/* A bit for each lane in which a comparison holds. */
static inline uint32_t rw_true_lanes(rw_int4 comparison) {
#ifdef __SSE__
    return (uint32_t)__builtin_ia32_movmskps((rw_float4)comparison);
#else
    return (uint32_t)((comparison[0] & 1) | (comparison[1] & 2) | (comparison[2] & 4) |
                      (comparison[3] & 8));
#endif
}

/* Shuffled as words, a vector needs no copy first. */
#define RW_SHUFFLE(vector, a, b, c, d)                                                             \
    ((rw_float4)__builtin_shufflevector((rw_int4)(vector), (rw_int4)(vector), a, b, c, d))
#define RW_LANE(vector, lane) RW_SHUFFLE(vector, lane, lane, lane, lane)

static inline rw_float4 rw_sieve_offset(const rw_sieve *sieve, rw_vec3 position) {
    return (rw_float4){(float)(position.x - sieve->origin[0]),
                       (float)(position.y - sieve->origin[1]),
                       (float)(position.z - sieve->origin[2])};
}

/* An affine has room for a fourth float after each axis. */
static inline rw_float4 rw_axis_at(const rw_affine *affine, size_t offset) {
    rw_int4 loaded;
    memcpy(&loaded, (const char *)affine + offset, sizeof loaded);
    return (rw_float4)(loaded & (rw_int4){-1, -1, -1, 0});
}

static inline rw_view_box rw_view_box_of(const rw_sieve *sieve, const rw_affine *box) {
    return (rw_view_box){
        rw_axis_at(box, offsetof(rw_affine, x_axis)), rw_axis_at(box, offsetof(rw_affine, y_axis)),
        rw_axis_at(box, offsetof(rw_affine, z_axis)), rw_sieve_offset(sieve, box->position)};
}

static inline rw_float4 rw_dots(const rw_float4 directions[3], rw_float4 vector) {
    return directions[0] * RW_LANE(vector, 0) + directions[1] * RW_LANE(vector, 1) +
           directions[2] * RW_LANE(vector, 2);
}

/* The pictures that bounds reach into. With their half size negated, those that hold all of them.
 */
static inline __attribute__((always_inline)) uint32_t
rw_sift_bounds(const rw_sieve *sieve, rw_float4 offset, rw_float4 half) {
    rw_float4 nearest = rw_dots(sieve->sides.parts, offset) - rw_dots(sieve->sides.sizes, half);
    rw_float4 middle = rw_dots(sieve->axes.parts, offset);
    rw_float4 reach = rw_dots(sieve->axes.sizes, half);
    rw_float4 low = middle - reach;
    rw_float4 high = middle + reach;
    uint32_t within = rw_true_lanes((high >= sieve->low) & (low <= sieve->high));
    uint32_t seen =
        (rw_true_lanes(nearest <= sieve->side_distances) & (within | 7)) == 15 ? RW_SEEN : 0;
    if ((within & 7) != 7)
        return seen;
    return seen | rw_true_lanes((RW_LANE(high, 0) >= sieve->cascade_low[0]) &
                                (RW_LANE(low, 0) <= sieve->cascade_high[0]) &
                                (RW_LANE(high, 1) >= sieve->cascade_low[1]) &
                                (RW_LANE(low, 1) <= sieve->cascade_high[1]) &
                                (RW_LANE(low, 2) <= sieve->cascade_high[2]));
}

/* The pictures that a solid can show in at all. */
static inline uint32_t rw_pictures_for(const rw_sieve *sieve, const rw_pass_traits *traits) {
    return RW_SEEN | (traits->casts_shadow ? sieve->all_cascades : 0);
}

/* Widened by the outline, and by more than floats can be off. */
static inline rw_float4 rw_widened(rw_float4 half, rw_float4 offset, const rw_pass_traits *traits) {
    return half + (half + rw_float4_sizes(offset)) * 4e-6F + traits->margin;
}

static inline __attribute__((always_inline)) uint32_t
rw_sift(const rw_sieve *sieve, const rw_view_box *box, const rw_pass_traits *traits) {
    if (RW_UNLIKELY(traits->is_unbounded))
        return rw_pictures_for(sieve, traits);
    rw_float4 half = rw_float4_sizes(box->x) + rw_float4_sizes(box->y) + rw_float4_sizes(box->z);
    return rw_sift_bounds(sieve, box->offset, rw_widened(half, box->offset, traits)) &
           rw_pictures_for(sieve, traits);
}

/* The level of detail for curves of some radius, at a gap from the view. */
static inline uint32_t rw_level_at(const rw_sieve *sieve, const rw_mesh_levels *levels, float curve,
                                   float gap) {
    rw_float4 most_pixels;
    memcpy(&most_pixels, levels->most_pixels, sizeof most_pixels);
    float spread = sieve->is_orthographic ? 1 : gap;
    return (uint32_t)__builtin_ctz(
        ~rw_true_lanes(curve * sieve->pixels_per_metre < most_pixels * spread));
}

/* A solid has one level in every pass, or it would shadow itself. */
static inline __attribute__((always_inline)) uint32_t rw_level_of_box(const rw_sieve *sieve,
                                                                      const rw_mesh_levels *levels,
                                                                      const rw_view_box *box,
                                                                      float cap) {
    if (levels->most_pixels[0] == 0)
        return 0;
    rw_float4 x = box->x * box->x;
    rw_float4 y = box->y * box->y;
    rw_float4 z = box->z * box->z;
    rw_float4 offset = box->offset * box->offset;
    rw_float4 first =
        __builtin_shufflevector(x, z, 0, 4, 1, 5) + __builtin_shufflevector(x, z, 2, 6, 3, 7);
    rw_float4 second = __builtin_shufflevector(y, offset, 0, 4, 1, 5) +
                       __builtin_shufflevector(y, offset, 2, 6, 3, 7);
    rw_float4 squares = __builtin_shufflevector(first, second, 0, 1, 4, 5) +
                        __builtin_shufflevector(first, second, 2, 3, 6, 7);
#ifdef __SSE__
    rw_float4 lengths = __builtin_ia32_sqrtps(squares);
#else
    rw_float4 lengths = {sqrtf(squares[0]), sqrtf(squares[1]), sqrtf(squares[2]),
                         sqrtf(squares[3])};
#endif
    float width = lengths[0] > lengths[1] ? lengths[0] : lengths[1];
    float height = lengths[2];
    float curve = width > height * cap ? width : height * cap;
    return rw_level_at(sieve, levels, curve, lengths[3] - (width > height ? width : height));
}

#endif
