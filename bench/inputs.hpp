/* What every contestant is given: the same trees, transforms and random numbers. */
#ifndef BENCH_INPUTS_HPP
#define BENCH_INPUTS_HPP

#include "rowan/maths.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

class Random {
  public:
    explicit Random(uint64_t seed) : state(seed) {
    }

    uint32_t below(uint32_t limit) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        return static_cast<uint32_t>((state >> 32) * limit >> 32);
    }

    double between(double low, double high) {
        return low + (high - low) * below(1U << 30) / (1U << 30);
    }

    rw_vec3 vector(double low, double high) {
        return {between(low, high), between(low, high), between(low, high)};
    }

  private:
    uint64_t state;
};

constexpr uint32_t no_parent = UINT32_MAX;
constexpr uint32_t rig_size = 50;

/* Each node's parent, which is an earlier node or `no_parent`. */
using Parents = std::vector<uint32_t>;

Parents wide_tree(uint32_t count);
Parents bushy_tree(uint32_t count);
Parents rigs(uint32_t count);

/* Few enough transforms to stay in the cache, so that making them is not what is measured. */
class Poses {
  public:
    Poses();

    const rw_transform &operator[](size_t number) const {
        return poses[number % poses.size()];
    }

  private:
    std::array<rw_transform, 256> poses;
};

/* A new temporary folder, removed with the object. */
class Folder {
  public:
    Folder();
    Folder(const Folder &) = delete;
    ~Folder();

    void write(const std::string &name, const std::string &text) const;

    std::filesystem::path path;
};

#endif
