/* What a server sends to one client over loopback, in bytes for each second of the game.
 * Nothing is timed. */
#include "inputs.hpp"
#include "race.hpp"
#include "rowan/rowan.h"
#include "workloads.hpp"

#include <chrono>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <thread>

/* The plugin has no public header. */
extern "C" {
#include "modules/net/net.h"
#include "modules/net/sockets.h"
}

namespace {

constexpr int node_count = 1000;
constexpr int frames_a_second = 60;
constexpr int seconds_measured = 3;

enum class Activity {
    idle,
    moving,
    turning_too,
};

using Engine = std::unique_ptr<rw_engine, void (*)(rw_engine *)>;

Engine open_engine(const Folder &folder) {
    rw_engine *made = nullptr;
    require(rw_engine_create((folder.path / "main.toml").c_str(), nullptr, &made) == RW_OK,
            "making the engine");
    return {made, rw_engine_destroy};
}

/* Each walks round a circle of its own, in a field 200 m across. */
rw_transform place(int number, int frame, Activity activity) {
    double angle = number + (activity == Activity::idle ? 0 : 1.0 * frame / frames_a_second);
    rw_transform local = rw_identity_transform();
    local.position = {5.0 * (number % 40) - 100 + 3 * std::cos(angle), 1,
                      0.2 * number - 100 + 3 * std::sin(angle)};
    if (activity == Activity::turning_too)
        local.rotation = rw_quat_from_euler({0, -angle, 0});
    return local;
}

template <typename Visit> void for_each_node(rw_engine *engine, Visit visit) {
    rw_world *world = rw_engine_world(engine);
    rw_node node = rw_node_first_child(world, rw_world_root(world));
    for (int number = 0; number < node_count; number++, node = rw_node_next_sibling(world, node))
        visit(world, node, number);
}

void join(rw_engine *server, uint16_t port, rw_engine *client) {
    rw_transport *link = rw_sockets_connect(client, "127.0.0.1", port, "");
    require(link && rw_net_join(client, link) == RW_OK, "connecting");
    for (int tries = 0; tries < 1000 && rw_net_await(client, 0.01) < RW_ADMISSION_GRANTED; tries++)
        rw_engine_frame(server, 1.0 / frames_a_second);
    require(rw_net_await(client, 0) == RW_ADMISSION_GRANTED && rw_engine_start(client) == RW_OK,
            "joining");
}

/* It keeps to real time, since ENet's pings do. */
double bytes_a_second(const Folder &folder, Activity activity) {
    Engine server = open_engine(folder);
    Engine client = open_engine(folder);
    rw_transport *sockets = rw_sockets_listen(server.get(), "127.0.0.1", 0, "");
    if (!sockets)
        throw std::runtime_error("cannot listen on loopback");
    require(rw_net_host(server.get(), sockets) == RW_OK && rw_engine_start(server.get()) == RW_OK,
            "hosting");
    join(server.get(), sockets->port, client.get());
    const int last = (1 + seconds_measured) * frames_a_second;
    auto start = std::chrono::steady_clock::now();
    uint64_t sent_before = 0;
    for (int frame = 1; frame <= last; frame++) {
        for_each_node(server.get(), [&](rw_world *world, rw_node node, int number) {
            rw_transform local = place(number, frame, activity);
            if (frame == 1 || activity != Activity::idle)
                rw_node_set_transform(world, node, &local);
        });
        rw_engine_frame(server.get(), 1.0 / frames_a_second);
        rw_engine_frame(client.get(), 1.0 / frames_a_second);
        sent_before = frame == frames_a_second ? sockets->bytes_sent : sent_before;
        std::this_thread::sleep_until(start +
                                      std::chrono::microseconds(1000000) * frame / frames_a_second);
    }
    for_each_node(client.get(), [&](rw_world *world, rw_node node, int number) {
        rw_vec3 seen = rw_node_world_position(world, node);
        rw_vec3 truth = place(number, last, activity).position;
        require(std::hypot(seen.x - truth.x, seen.z - truth.z) < 1, "the client following");
    });
    return static_cast<double>(sockets->bytes_sent - sent_before) / seconds_measured;
}

} // namespace

void measure_net() {
    Folder folder;
    std::string scene;
    for (int number = 0; number < node_count; number++)
        scene += "[[nodes]]\nnetworked = {}\n";
    folder.write("main.toml", scene);
    const std::pair<const char *, Activity> rows[] = {{"net idle", Activity::idle},
                                                      {"net moving", Activity::moving},
                                                      {"net turning too", Activity::turning_too}};
    for (auto [label, activity] : rows)
        print_amount(label, bytes_a_second(folder, activity), "bytes a second", INFINITY);
}
