/* Workloads on trees whose shape stays the same: frame, propagate, read, threads, sparse, memory.
 */
#include "rowan_tree.hpp"
#include "workloads.hpp"

#if HAS_ENTT
#include "entt_trees.hpp"
#endif

#include <cmath>
#include <cstring>
#include <fstream>
#include <malloc.h>
#include <memory>
#include <thread>
#include <unistd.h>

namespace {

constexpr uint32_t million = 1000000;

constexpr struct {
    const char *name;
    Parents (*make)(uint32_t count);
} shapes[] = {{" wide", wide_tree}, {" bushy", bushy_tree}, {" rigs", rigs}};

/* Calls `measure` for each of three shapes at two sizes, and returns its ratios. */
template <class Measure> std::vector<double> on_six_trees(const char *workload, Measure measure) {
    std::vector<double> ratios;
    for (bool is_large : {false, true}) {
        for (const auto &shape : shapes) {
            std::string label = std::string(workload) + shape.name + (is_large ? " 1M" : " 100k");
            Parents parents = shape.make(is_large ? million : million / 10);
            ratios.push_back(measure(label, parents, is_large ? 15 : 61));
        }
    }
    return ratios;
}

template <class Tree> Contestant frame(const Parents &parents, const Poses &poses) {
    auto tree = std::make_shared<Tree>(parents);
    return {.name = Tree::name,
            .run =
                [tree, &poses](int round) {
                    set_every_local(*tree, poses, round);
                    tree->propagate();
                },
            .result = [tree] { return world_positions(*tree); }};
}

template <class Tree, class... Options>
Contestant propagation(const Parents &parents, const Poses &poses, Options... options) {
    auto tree = std::make_shared<Tree>(parents, options...);
    return {.name = Tree::name,
            .run = [tree](int) { tree->propagate(); },
            .prepare = [tree, &poses](int round) { set_every_local(*tree, poses, round); },
            .result = [tree] { return world_positions(*tree); }};
}

/* Moves as many bytes as a propagation must: a local and a parent in, a world transform out. */
Contestant copying(size_t count, bool has_two_threads = false) {
    size_t size = count * (sizeof(rw_transform) + sizeof(uint32_t) + sizeof(rw_affine)) / 2;
    auto from = std::make_shared<std::vector<char>>(size);
    auto to = std::make_shared<std::vector<char>>(size);
    auto run = [=](int) {
        size_t own = has_two_threads ? size / 2 : size;
        std::jthread other;
        if (has_two_threads)
            other = std::jthread(std::memcpy, to->data() + own, from->data() + own, size - own);
        std::memcpy(to->data(), from->data(), own);
    };
    return {.name = has_two_threads ? "memcpy, two" : "memcpy",
            .run = run,
            .prepare = [=](int round) { std::memset(from->data(), round, size); }};
}

template <class Tree> Contestant reading(const Parents &parents, const Poses &poses) {
    auto tree = std::make_shared<Tree>(parents);
    auto total = std::make_shared<double>();
    set_every_local(*tree, poses, 0);
    tree->propagate();
    auto run = [tree, total](int) {
        double sum = 0;
        for (auto handle : tree->handles) {
            rw_vec3 position = tree->position(handle);
            sum += position.x + position.y + position.z;
        }
        *total = sum / static_cast<double>(tree->handles.size());
    };
    return {.name = Tree::name, .run = run, .result = [total] { return std::vector{*total}; }};
}

template <class Tree> Contestant sparse(const Parents &parents, const Poses &poses) {
    auto tree = std::make_shared<Tree>(parents);
    set_every_local(*tree, poses, 0);
    tree->propagate();
    auto run = [tree, &poses](int round) {
        Random random(round);
        auto roots = static_cast<uint32_t>(tree->handles.size() / rig_size);
        for (uint32_t i = 0; i < roots / 100; i++)
            tree->set(tree->handles[random.below(roots) * rig_size], poses[i + round]);
        tree->propagate();
    };
    return {.name = Tree::name, .run = run, .result = [tree] { return world_positions(*tree); }};
}

double resident_bytes() {
    malloc_trim(0);
    std::ifstream file("/proc/self/statm");
    double size = 0;
    double resident = 0;
    require(static_cast<bool>(file >> size >> resident), "reading /proc/self/statm");
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

template <class Tree> void print_memory(const Parents &parents, double most) {
    Poses poses;
    double before = resident_bytes();
    Tree tree(parents);
    set_every_local(tree, poses, 0);
    tree.propagate();
    tree.handles = decltype(tree.handles)();
    double each = (resident_bytes() - before) / static_cast<double>(parents.size());
    print_amount(std::string("memory ") + Tree::name, each, "resident bytes a node", most);
}

} // namespace

void measure_frame() {
    Poses poses;
    auto measure = [&](const std::string &label, const Parents &parents, int rounds) {
        std::vector contestants{frame<RowanTree>(parents, poses)};
#if HAS_ENTT
        contestants.push_back(frame<TunedTree>(parents, poses));
#endif
        return print_figures(label, race(contestants, rounds), 1.1);
    };
    print_geometric_mean("frame", on_six_trees("frame", measure), 1.4);
}

void measure_propagate() {
    Poses poses;
    auto measure = [&](const std::string &label, const Parents &parents, int rounds) {
        std::vector contestants{propagation<RowanTree>(parents, poses)};
#if HAS_ENTT
        contestants.push_back(propagation<TunedTree>(parents, poses));
#endif
        contestants.push_back(copying(parents.size()));
        return print_figures(label, race(contestants, rounds), 0);
    };
    std::vector<double> ratios = on_six_trees("propagate", measure);
    if (HAS_ENTT)
        print_geometric_mean("propagate", ratios, 1.6);
}

void measure_read() {
    Poses poses;
    auto measure = [&](const std::string &label, const Parents &parents, int rounds) {
        std::vector contestants{reading<RowanTree>(parents, poses)};
#if HAS_ENTT
        contestants.push_back(reading<ListTree>(parents, poses));
#endif
        return print_figures(label, race(contestants, rounds), 0);
    };
    print_geometric_mean("read", on_six_trees("read", measure), 1.0);
}

void measure_threads() {
    Poses poses;
    rw_world_options options = rw_default_world_options();
    options.threads = 2;
    for (const auto &shape : shapes) {
        Parents parents = shape.make(million);
        std::vector contestants{propagation<RowanTree>(parents, poses, &options),
                                propagation<RowanTree>(parents, poses)};
        contestants[1].name = "One thread";
        contestants.push_back(copying(million, true));
        print_figures(std::string("threads") + shape.name, race(contestants, 31),
                      shape.make == rigs ? 1.6 : 0);
    }
}

void measure_sparse() {
    Poses poses;
    Parents parents = rigs(million);
    std::vector contestants{sparse<RowanTree>(parents, poses)};
#if HAS_ENTT
    contestants.push_back(sparse<ListTree>(parents, poses));
#endif
    print_figures("sparse", race(contestants, 201), 1.5);
}

void measure_memory() {
    Parents parents = rigs(million);
    print_memory<RowanTree>(parents, 200);
#if HAS_ENTT
    print_memory<TunedTree>(parents, INFINITY);
#endif
}

std::vector<Growing> growing_transforms() {
    static const Poses poses;
    static rw_world_options two_threads = rw_default_world_options();
    two_threads.threads = 2;
    const std::pair<const char *, Contestant (*)(const Parents &, const Poses &)> workloads[] = {
        {"frame", frame<RowanTree>},
        {"propagate", propagation<RowanTree>},
        {"read", reading<RowanTree>}};
    std::vector<Growing> all;
    for (const auto &workload : workloads) {
        for (const auto &shape : shapes)
            all.push_back({std::string(workload.first) + shape.name, million, [=](uint32_t count) {
                               return workload.second(shape.make(count), poses);
                           }});
    }
    all.push_back({"threads", million, [](uint32_t count) {
                       return propagation<RowanTree>(rigs(count), poses, &two_threads);
                   }});
    all.push_back(
        {"sparse", million, [](uint32_t count) { return sparse<RowanTree>(rigs(count), poses); }});
    return all;
}
