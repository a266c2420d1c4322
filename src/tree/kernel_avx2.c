/* Rotations become matrices eight at a time. The products with the parents go one by one, since a
 * parent is often the node just before. */
#include "tree/kernel.h"

#if defined(__x86_64__)

#include <immintrin.h>
#include <stddef.h>

#define AVX2 __attribute__((target("avx2")))

_Static_assert(sizeof(rw_affine) == 64 && offsetof(rw_affine, x_axis) == 24, "one cache line");
_Static_assert(sizeof(rw_transform) == 56, "the load of a scale takes the padding after it");

enum {
    GROUP = 8,
    AHEAD = 16,
};

/* The four floats at `offset` in each of eight local transforms, as four vectors. */
static inline AVX2 void load_transposed(const rw_transform *locals, const uint32_t *slots,
                                        size_t offset, __m256 parts[4]) {
    __m256 rows[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const float *low = (const float *)((const char *)&locals[slots[i]] + offset);
        const float *high = (const float *)((const char *)&locals[slots[i + 4]] + offset);
        rows[i] =
            _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
    }
    __m256 first_low = _mm256_unpacklo_ps(rows[0], rows[1]);
    __m256 first_high = _mm256_unpackhi_ps(rows[0], rows[1]);
    __m256 second_low = _mm256_unpacklo_ps(rows[2], rows[3]);
    __m256 second_high = _mm256_unpackhi_ps(rows[2], rows[3]);
    parts[0] = _mm256_shuffle_ps(first_low, second_low, 0x44);
    parts[1] = _mm256_shuffle_ps(first_low, second_low, 0xEE);
    parts[2] = _mm256_shuffle_ps(first_high, second_high, 0x44);
    parts[3] = _mm256_shuffle_ps(first_high, second_high, 0xEE);
}

/* Writes the nine entries of each of eight local matrices, axis by axis. */
static inline AVX2 void make_matrices(const rw_transform *locals, const uint32_t *slots,
                                      __m256 entries[9]) {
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
}

static inline AVX2 __m128 through(const __m128 axes[3], const float *entries) {
    return axes[0] * _mm_broadcast_ss(entries) + axes[1] * _mm_broadcast_ss(entries + GROUP) +
           axes[2] * _mm_broadcast_ss(entries + GROUP + GROUP);
}

/* A world transform is read in the pieces in which it is written, so that the processor can
 * forward a parent that is still in the store queue:
 *
 *     [px py pz (x0 x1)]  [x2 y0 y1 y2]  [z0 z1 z2 -]
 */
static inline AVX2 void compose(const rw_affine *parent, const rw_vec3 *position,
                                const float *entries, rw_affine *world) {
    const float *from = (const float *)parent;
    __m128 middle = _mm_loadu_ps(from + 8);
    __m128 axes[3] = {_mm_shuffle_ps(_mm_loadu_ps(from + 4), middle, 0x0E),
                      _mm_permute_ps(middle, 0xF9), _mm_loadu_ps(from + 12)};
    __m256d origin = _mm256_blend_pd(_mm256_loadu_pd(&parent->position.x), _mm256_setzero_pd(), 8);
    __m256d moved = _mm256_cvtps_pd(axes[0]) * _mm256_broadcast_sd(&position->x) +
                    _mm256_cvtps_pd(axes[1]) * _mm256_broadcast_sd(&position->y) +
                    _mm256_cvtps_pd(axes[2]) * _mm256_broadcast_sd(&position->z) + origin;
    __m128 x = through(axes, entries);
    __m128 y = through(axes, entries + (size_t)3 * GROUP);
    __m128 z = through(axes, entries + (size_t)6 * GROUP);

    float *to = (float *)world;
    _mm256_storeu_pd(&world->position.x,
                     _mm256_blend_pd(moved, _mm256_broadcastsd_pd(_mm_castps_pd(x)), 8));
    _mm_storeu_ps(to + 8, _mm_insert_ps(_mm_permute_ps(y, 0x90), x, 0x80));
    _mm_storeu_ps(to + 12, _mm_permute_ps(z, 0xA4));
}

AVX2 void rw_kernel_avx2(rw_kernel_columns columns, const uint32_t *slots, uint32_t count) {
    uint32_t done = 0;
    for (; done + GROUP <= count; done += GROUP) {
        __m256 entries[9];
        make_matrices(columns.locals, slots + done, entries);
        __asm__("" : "+m"(entries)); /* a broadcast from memory is cheaper than one from a lane */
        for (uint32_t i = 0; i < GROUP; i++) {
            uint32_t later = slots[done + i + AHEAD];
            __builtin_prefetch(&columns.worlds[columns.parents[later]]);
            __builtin_prefetch(&columns.worlds[later], 1);
            __builtin_prefetch(&columns.locals[later].scale);
            uint32_t slot = slots[done + i];
            compose(&columns.worlds[columns.parents[slot]], &columns.locals[slot].position,
                    (const float *)entries + i, &columns.worlds[slot]);
        }
    }
    _mm256_zeroupper();
    rw_kernel_scalar(columns, slots + done, count - done);
}

#endif
