/* Finds what grows faster than the work: each workload at its size, and at ten times that. */
#include "inputs.hpp"
#include "workloads.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace {

constexpr double most_growth = 15;

/* About as much as a node has. */
struct alignas(64) Row {
    uint32_t numbers[32];
};

/* One step for each row, with nothing of Rowan's: all growth beyond ten is the caches'. */
Contestant touching(uint32_t count, bool at_random) {
    auto rows = std::make_shared<std::vector<Row>>(count);
    return {.name = "memory", .run = [=](int round) {
                Random random(round);
                for (uint32_t i = 0; i < count; i++) {
                    Row &row = (*rows)[at_random ? random.below(count) : i];
                    row.numbers[0] += row.numbers[16] + 1;
                }
            }};
}

std::vector<Growing> growing_memory() {
    std::vector<Growing> all;
    for (bool at_random : {false, true}) {
        for (uint32_t size : {10000, 100000, 1000000})
            all.push_back({at_random ? "caches alone, at random" : "caches alone, in order", size,
                           [=](uint32_t count) { return touching(count, at_random); }});
    }
    return all;
}

double time_at(const Growing &growing, uint32_t size) {
    return race({growing.make(size)}, growing.is_slow ? 1 : 5, growing.is_slow ? 0 : 2)[0].value;
}

void print_growth(const Growing &growing, bool has_target) {
    /* GROWTH=TEXT picks the rows whose names hold that text. */
    const char *wanted = std::getenv("GROWTH");
    if (wanted && growing.name.find(wanted) == std::string::npos)
        return;
    double usual = time_at(growing, growing.size);
    double tenfold = time_at(growing, growing.size * 10);
    const char *verdict = tenfold <= most_growth * usual ? "met" : "MISSED";
    std::printf("%-28s %9u %11.3f %11.3f %6.1f %s\n", growing.name.c_str(), growing.size, usual,
                tenfold, tenfold / usual, has_target ? verdict : "");
    std::fflush(stdout);
}

} // namespace

void measure_growth() {
    std::printf("\n%-28s %9s %11s %11s %6s (at most %.0f)\n", "Growth", "Size", "ms", "Tenfold ms",
                "Ratio", most_growth);
    for (auto list : {growing_transforms, growing_structure, growing_components, growing_searches,
                      growing_load, growing_scripts, growing_frames, growing_drawing,
                      growing_physics, growing_operations, growing_edits}) {
        for (const Growing &growing : list())
            print_growth(growing, true);
    }
    for (const Growing &growing : growing_memory())
        print_growth(growing, false);
}
