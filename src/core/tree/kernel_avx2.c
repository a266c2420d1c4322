/* Rotations become matrices eight at a time. The products with the parents go one by one, since a
 * parent is often the node just before; only where none is do they go two by two, and siblings
 * eight at a time. */
#include "core/tree/kernel.h"

#if defined(__x86_64__)

#include "rowan/extend/memory.h"

#include <immintrin.h>
#include <stdbool.h>
#include <stddef.h>

#define AVX2 __attribute__((target("avx2")))
#define INLINE static inline __attribute__((always_inline)) AVX2

_Static_assert(sizeof(rw_affine) == 64 && offsetof(rw_affine, x_axis) == 24, "one cache line");
_Static_assert(sizeof(rw_transform) == 56, "the load of a scale takes the padding after it");

enum {
    GROUP = 8,
    HALF = GROUP / 2,
    RUN_AHEAD = RW_KERNEL_SLACK,
    LIST_AHEAD = 16,
    /* World transforms past so many would leave the cache before anything read them. So those of a
     * large family are streamed straight to memory, which saves fetching the old ones. */
    CACHED_SLOTS = 1 << 17,
    NEAR = 4096,
};

/* Within each half of the vectors. */
INLINE void transpose(const __m256 rows[4], __m256 parts[4]) {
    __m256 first_low = _mm256_unpacklo_ps(rows[0], rows[1]);
    __m256 first_high = _mm256_unpackhi_ps(rows[0], rows[1]);
    __m256 second_low = _mm256_unpacklo_ps(rows[2], rows[3]);
    __m256 second_high = _mm256_unpackhi_ps(rows[2], rows[3]);
    parts[0] = _mm256_shuffle_ps(first_low, second_low, 0x44);
    parts[1] = _mm256_shuffle_ps(first_low, second_low, 0xEE);
    parts[2] = _mm256_shuffle_ps(first_high, second_high, 0x44);
    parts[3] = _mm256_shuffle_ps(first_high, second_high, 0xEE);
}

/* The four floats at `offset` in each of eight local transforms, as four vectors. */
INLINE void load_transposed(const rw_transform *locals, const uint32_t *slots, size_t offset,
                            __m256 parts[4]) {
    __m256 rows[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const float *low = (const float *)((const char *)&locals[slots[i]] + offset);
        const float *high = (const float *)((const char *)&locals[slots[i + 4]] + offset);
        rows[i] =
            _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
    }
    transpose(rows, parts);
}

/* Writes the nine entries of each of eight local matrices, axis by axis. */
INLINE void make_matrices(const rw_transform *locals, const uint32_t *slots, __m256 entries[9]) {
    __m256 q[4];
    __m256 scale[4];
    load_transposed(locals, slots, offsetof(rw_transform, rotation), q);
    load_transposed(locals, slots, offsetof(rw_transform, scale), scale);
    __m256 one = _mm256_set1_ps(1);
    __m256 twice_x = q[0] + q[0];
    __m256 twice_y = q[1] + q[1];
    __m256 twice_z = q[2] + q[2];
    __m256 xx = q[0] * twice_x;
    __m256 yy = q[1] * twice_y;
    __m256 zz = q[2] * twice_z;
    __m256 xy = q[0] * twice_y;
    __m256 xz = q[0] * twice_z;
    __m256 yz = q[1] * twice_z;
    __m256 wx = q[3] * twice_x;
    __m256 wy = q[3] * twice_y;
    __m256 wz = q[3] * twice_z;
    entries[0] = (one - (yy + zz)) * scale[0];
    entries[1] = (xy + wz) * scale[0];
    entries[2] = (xz - wy) * scale[0];
    entries[3] = (xy - wz) * scale[1];
    entries[4] = (one - (xx + zz)) * scale[1];
    entries[5] = (yz + wx) * scale[1];
    entries[6] = (xz + wy) * scale[2];
    entries[7] = (yz - wx) * scale[2];
    entries[8] = (one - (xx + yy)) * scale[2];
    /* Keeps them in memory, from where a broadcast is cheaper than from a lane. */
    __asm__("" : "+m"(*(__m256(*)[9])entries));
}

/* A world transform in registers. The fourth lanes mean nothing. */
typedef struct frame {
    __m256d origin;
    __m128 x, y, z;
} frame;

INLINE __m256d load_origin(const rw_affine *world) {
    /* The two floats after the position can spell a subnormal double, which is slow to add. */
    return _mm256_blend_pd(_mm256_setzero_pd(), _mm256_loadu_pd(&world->position.x), 7);
}

INLINE frame load_frame(const rw_affine *world) {
    return (frame){load_origin(world), _mm_loadu_ps(&world->x_axis.x),
                   _mm_loadu_ps(&world->y_axis.x), _mm_loadu_ps(&world->z_axis.x)};
}

/* Each store overwrites the fourth lane of the one before. */
INLINE void store_frame(rw_affine *world, frame value) {
    _mm256_storeu_pd(&world->position.x, value.origin);
    _mm_storeu_ps(&world->x_axis.x, value.x);
    _mm_storeu_ps(&world->y_axis.x, value.y);
    _mm_storeu_ps(&world->z_axis.x, value.z);
}

INLINE __m256d place(frame parent, const rw_vec3 *position) {
    return _mm256_cvtps_pd(parent.x) * _mm256_set1_pd(position->x) +
           _mm256_cvtps_pd(parent.y) * _mm256_set1_pd(position->y) +
           _mm256_cvtps_pd(parent.z) * _mm256_set1_pd(position->z) + parent.origin;
}

INLINE __m128 through(frame parent, const __m256 axis[3], size_t lane) {
    return parent.x * _mm_broadcast_ss((const float *)&axis[0] + lane) +
           parent.y * _mm_broadcast_ss((const float *)&axis[1] + lane) +
           parent.z * _mm_broadcast_ss((const float *)&axis[2] + lane);
}

INLINE frame compose(frame parent, const rw_transform *local, const __m256 entries[9],
                     size_t lane) {
    return (frame){place(parent, &local->position), through(parent, entries, lane),
                   through(parent, entries + 3, lane), through(parent, entries + 6, lane)};
}

INLINE void prefetch(rw_kernel_columns columns, size_t slot) {
    __builtin_prefetch(&columns.worlds[columns.parents[slot]]);
    __builtin_prefetch(&columns.worlds[slot], 1);
    __builtin_prefetch(&columns.locals[slot].scale);
}

AVX2 void rw_kernel_avx2(rw_kernel_columns columns, const uint32_t *slots, uint32_t count) {
    const uint32_t *end = slots + count - count % GROUP;
    size_t last_slot = 0;
    frame last = load_frame(&columns.worlds[0]);
    for (; slots < end; slots += GROUP) {
        __m256 entries[9];
        make_matrices(columns.locals, slots, entries);
        for (size_t i = 0; i < GROUP; i++) {
            prefetch(columns, slots[i + LIST_AHEAD]);
            size_t slot = slots[i];
            size_t parent = columns.parents[slot];
            if (parent != last_slot)
                last = load_frame(&columns.worlds[parent]);
            last = compose(last, &columns.locals[slot], entries, i);
            last_slot = slot;
            store_frame(&columns.worlds[slot], last);
        }
    }
    _mm256_zeroupper();
    rw_kernel_scalar(columns, slots, count % GROUP);
}

/* Eight slots in a row. `columns` start at the first of them. */
typedef struct group {
    rw_kernel_columns columns;
    const rw_affine *all_worlds;
    const __m256 *entries;
} group;

INLINE void prefetch_beyond(group nodes, size_t lane) {
    __builtin_prefetch(&nodes.columns.worlds[lane + RUN_AHEAD], 1);
    __builtin_prefetch(&nodes.columns.locals[lane + RUN_AHEAD]);
}

INLINE __m256 through_pair(const __m256 axes[3], const __m256 axis[3], __m256i lane) {
    return axes[0] * _mm256_permutevar_ps(axis[0], lane) +
           axes[1] * _mm256_permutevar_ps(axis[1], lane) +
           axes[2] * _mm256_permutevar_ps(axis[2], lane);
}

/* The nodes in `lane` of each half of the group. */
INLINE void compose_pair(group nodes, int lane, frame low, frame high) {
    __m256 axes[3] = {_mm256_set_m128(high.x, low.x), _mm256_set_m128(high.y, low.y),
                      _mm256_set_m128(high.z, low.z)};
    rw_affine *first = &nodes.columns.worlds[lane];
    rw_affine *second = first + HALF;
    _mm256_storeu_pd(&first->position.x, place(low, &nodes.columns.locals[lane].position));
    _mm256_storeu_pd(&second->position.x, place(high, &nodes.columns.locals[lane + HALF].position));
    __m256i picked = _mm256_set1_epi32(lane);
    _mm256_storeu2_m128(&second->x_axis.x, &first->x_axis.x,
                        through_pair(axes, nodes.entries, picked));
    _mm256_storeu2_m128(&second->y_axis.x, &first->y_axis.x,
                        through_pair(axes, nodes.entries + 3, picked));
    _mm256_storeu2_m128(&second->z_axis.x, &first->z_axis.x,
                        through_pair(axes, nodes.entries + 6, picked));
    prefetch_beyond(nodes, lane);
    prefetch_beyond(nodes, lane + HALF);
}

/* With one parent, the products go eight at a time too. */
INLINE void compose_siblings(group nodes, bool streams) {
    const rw_affine *above = &nodes.all_worlds[nodes.columns.parents[0]];
    const float *axes = (const float *)((const char *)above + offsetof(rw_affine, x_axis));
    __m256 entries[10];
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        const __m256 *axis = nodes.entries + i / 3 * 3;
        entries[i] = _mm256_broadcast_ss(axes + i % 3) * axis[0] +
                     _mm256_broadcast_ss(axes + 3 + i % 3) * axis[1] +
                     _mm256_broadcast_ss(axes + 6 + i % 3) * axis[2];
    }
    entries[9] = _mm256_setzero_ps();
    __m256 middles[4];
    __m256 ends[4];
    transpose(entries + 2, middles);
    transpose(entries + 6, ends);
    __m256d starts[2] = {_mm256_castps_pd(_mm256_unpacklo_ps(entries[0], entries[1])),
                         _mm256_castps_pd(_mm256_unpackhi_ps(entries[0], entries[1]))};
    __asm__("" : "+m"(starts));
    frame parent = load_frame(above);
#pragma GCC unroll 8
    for (int lane = 0; lane < GROUP; lane++) {
        rw_affine *world = &nodes.columns.worlds[lane];
        const double *start = (const double *)&starts[lane / 2 % 2] + lane / HALF * 2 + lane % 2;
        __m256d origin = place(parent, &nodes.columns.locals[lane].position);
        __m256d front = _mm256_blend_pd(origin, _mm256_broadcast_sd(start), 8);
        __m256 back = lane < HALF
                          ? _mm256_permute2f128_ps(middles[lane % HALF], ends[lane % HALF], 0x20)
                          : _mm256_permute2f128_ps(middles[lane % HALF], ends[lane % HALF], 0x31);
        if (streams) {
            _mm256_stream_pd(&world->position.x, front);
            _mm256_stream_ps(&world->x_axis.z, back);
            __builtin_prefetch(&nodes.columns.locals[lane + RUN_AHEAD]);
        } else {
            _mm256_storeu_pd(&world->position.x, front);
            _mm256_storeu_ps(&world->x_axis.z, back);
            prefetch_beyond(nodes, lane);
        }
    }
}

INLINE void compose_strangers(group nodes) {
    const uint32_t *parents = nodes.columns.parents;
#pragma GCC unroll 4
    for (int lane = 0; lane < HALF; lane++) {
        __builtin_prefetch(&nodes.all_worlds[parents[lane + RUN_AHEAD]]);
        __builtin_prefetch(&nodes.all_worlds[parents[lane + HALF + RUN_AHEAD]]);
        compose_pair(nodes, lane, load_frame(&nodes.all_worlds[parents[lane]]),
                     load_frame(&nodes.all_worlds[parents[lane + HALF]]));
    }
}

/* A parent that is the node just before stays in registers. `is_chained` has a bit for each node
 * with such a parent. */
INLINE void compose_relatives(group nodes, int is_chained) {
    frame last = load_frame(&nodes.all_worlds[nodes.columns.parents[0]]);
#pragma GCC unroll 8
    for (size_t lane = 0; lane < GROUP; lane++) {
        if (lane > 0 && RW_UNLIKELY(!(is_chained >> lane & 1)))
            last = load_frame(&nodes.all_worlds[nodes.columns.parents[lane]]);
        last = compose(last, &nodes.columns.locals[lane], nodes.entries, lane);
        store_frame(&nodes.columns.worlds[lane], last);
        prefetch_beyond(nodes, lane);
    }
}

INLINE int lanes_of(__m256i comparison) {
    return _mm256_movemask_ps(_mm256_castsi256_ps(comparison));
}

AVX2 void rw_run_kernel_avx2(rw_kernel_columns columns, uint32_t start, uint32_t end) {
    static const uint32_t in_turn[GROUP] = {0, 1, 2, 3, 4, 5, 6, 7};
    for (size_t first = start; first < end; first += GROUP) {
        __m256 entries[9];
        group nodes = {{columns.locals + first, columns.parents + first, columns.worlds + first},
                       columns.worlds,
                       entries};
        make_matrices(nodes.columns.locals, in_turn, entries);
        __m256i parents = _mm256_loadu_si256((const __m256i *)nodes.columns.parents);
        __m256i before = _mm256_set1_epi32((int)first - 1);
        __m256i first_parent = _mm256_set1_epi32((int)nodes.columns.parents[0]);
        if (lanes_of(_mm256_cmpgt_epi32(parents, before))) {
            __m256i previous =
                _mm256_add_epi32(before, _mm256_loadu_si256((const __m256i *)in_turn));
            compose_relatives(nodes, lanes_of(_mm256_cmpeq_epi32(parents, previous)));
        } else if (lanes_of(_mm256_cmpeq_epi32(parents, first_parent)) == 0xFF) {
            if (first >= CACHED_SLOTS && first - nodes.columns.parents[0] > NEAR)
                compose_siblings(nodes, true);
            else
                compose_siblings(nodes, false);
        } else {
            compose_strangers(nodes);
        }
    }
    /* Only after this may another thread be told of what has been streamed. */
    _mm_sfence();
}

#endif
