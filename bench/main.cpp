#include "race.hpp"
#include "workloads.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string_view>
#include <sys/wait.h>
#include <unistd.h>

namespace {

struct Peer {
    const char *name;
    bool is_installed;
};

constexpr Peer entt = {"EnTT", HAS_ENTT};
constexpr Peer toml = {"toml++", HAS_TOML};
constexpr Peer godot = {"Godot", HAS_GODOT};

struct Workload {
    const char *name;
    void (*measure)();
    Peer peer;
};

constexpr Workload workloads[] = {
    {"frame", measure_frame, entt},
    {"propagate", measure_propagate, entt},
    {"read", measure_read, entt},
    {"threads", measure_threads, {"Rowan", true}},
    {"sparse", measure_sparse, entt},
    {"idle", measure_idle, {"Rowan", true}},
    {"churn", measure_churn, entt},
    {"reparent", measure_reparent, entt},
    {"iterate", measure_iterate, entt},
    {"system", measure_system, entt},
    {"add-remove", measure_add_remove, entt},
    {"load", measure_load, toml},
    {"scripts", measure_scripts, godot},
    {"scripts-mixed", measure_scripts_mixed, godot},
    {"lua", measure_lua, {"LuaJIT", HAS_LUAJIT}},
    {"switch", measure_switch, {"Rowan", true}},
    {"crowd", measure_crowd, godot},
    {"scene", measure_scene, {"Rowan", true}},
    {"still", measure_still, {"Rowan", true}},
    {"sprites", measure_sprites, {"LÖVE", HAS_LOVE}},
    {"physics", measure_physics, {"Bullet", true}},
    {"memory", measure_memory, entt},
    {"draw", measure_draw, {"", true}},
    {"edit", measure_edit, {"Rowan", true}},
    {"panels", measure_panels, {"Rowan", true}},
    {"net", measure_net, {"", true}},
    {"growth", measure_growth, {"Rowan", true}},
};

std::vector<Workload> choose(const std::vector<std::string_view> &names) {
    if (names.empty())
        return {std::begin(workloads), std::end(workloads)};
    std::vector<Workload> chosen;
    for (std::string_view name : names) {
        const Workload *found = std::find_if(std::begin(workloads), std::end(workloads),
                                             [&](const Workload &one) { return name == one.name; });
        if (found == std::end(workloads))
            throw std::runtime_error("no workload is named '" + std::string(name) +
                                     "'; --list names them");
        chosen.push_back(*found);
    }
    return chosen;
}

/* In a process of its own, since the heap that one workload leaves would change the next. */
void measure_apart(const Workload &workload) {
    std::fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        workload.measure();
        std::exit(0);
    }
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0, workload.name);
}

void run(const std::vector<std::string_view> &arguments) {
    if (arguments.size() == 1 && arguments[0] == "--list") {
        for (const Workload &workload : workloads)
            std::puts(workload.name);
        return;
    }
    std::vector<Workload> chosen = choose(arguments);
    print_heading();
    for (const Workload &workload : chosen) {
        if (!workload.peer.is_installed)
            std::printf("%s: skipping %s, which is not installed\n", workload.name,
                        workload.peer.name);
        measure_apart(workload);
    }
}

} // namespace

int main(int count, char **arguments) {
    try {
        run({arguments + 1, arguments + count});
    } catch (const std::exception &error) {
        std::fprintf(stderr, "rowan-bench: %s\n", error.what());
        return 1;
    }
    return 0;
}
