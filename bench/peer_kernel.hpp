/* The peers' transform arithmetic, in the compiler's vector types: AVX2 and FMA on x86. */
#ifndef BENCH_PEER_KERNEL_HPP
#define BENCH_PEER_KERNEL_HPP

#include "rowan/maths.h"

#include <cstddef>
#include <cstring>

#ifdef __AVX__
#include <immintrin.h>
#endif

/* One cache line. */
struct alignas(64) World {
    rw_vec3 position = {0, 0, 0};
    float axes[10] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0};
};

using Floats = float __attribute__((vector_size(16)));
using Doubles = double __attribute__((vector_size(32)));

inline Floats load_floats(const void *from) {
    Floats floats;
    std::memcpy(&floats, from, sizeof floats);
    return floats;
}

template <int x, int y, int z> Floats pick(Floats from) {
    return __builtin_shufflevector(from, from, x, y, z, 3);
}

inline void add_scaled(Doubles &sum, Floats axis, double factor) {
#ifdef __AVX__
    sum += _mm256_cvtps_pd(axis) * factor; /* GCC 12 makes three instructions of the other form */
#else
    sum += __builtin_convertvector(axis, Doubles) * factor;
#endif
}

inline void compose(const World &parent, const rw_transform &local, World &world) {
    /* The rotation matrix, as its diagonal and the two cycles of entries beside it. */
    Floats q = load_floats(&local.rotation);
    Floats twice = q + q;
    Floats squares = q * twice;
    Floats diagonal = 1 - pick<1, 2, 0>(squares) - pick<2, 0, 1>(squares);
    Floats pairs = q * pick<1, 2, 0>(twice);
    Floats turned = pick<2, 0, 1>(twice);
    Floats scale =
        load_floats(reinterpret_cast<const char *>(&local) + offsetof(rw_transform, scale));
    Floats sums = (pairs + turned * local.rotation.w) * scale;
    Floats differences = (pairs - turned * local.rotation.w) * pick<1, 2, 0>(scale);
    diagonal *= scale;

    Floats x = load_floats(parent.axes);
    Floats y = load_floats(parent.axes + 3);
    Floats z = load_floats(parent.axes + 6);
    Doubles position;
    std::memcpy(&position, &parent, sizeof position);
    position = __builtin_shufflevector(position, Doubles{}, 0, 1, 2, 7);
    add_scaled(position, x, local.position.x);
    add_scaled(position, y, local.position.y);
    add_scaled(position, z, local.position.z);
    Floats new_x = x * diagonal[0] + y * sums[0] + z * differences[2];
    Floats new_y = x * differences[0] + y * diagonal[1] + z * sums[1];
    Floats new_z = x * sums[2] + y * differences[1] + z * diagonal[2];
    /* Each store overwrites the spare lane of the one before. */
    std::memcpy(static_cast<void *>(&world), &position, sizeof position);
    std::memcpy(world.axes, &new_x, sizeof new_x);
    std::memcpy(world.axes + 3, &new_y, sizeof new_y);
    new_z = __builtin_shufflevector(new_z, Floats{}, 0, 1, 2, 7);
    std::memcpy(world.axes + 6, &new_z, sizeof new_z);
}

#endif
