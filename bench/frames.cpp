/* Whole frames of the engine in which nothing moves. */
#include "game.hpp"
#include "workloads.hpp"

namespace {

constexpr uint32_t million = 1000000;
constexpr int idle_frames = 1000;

Contestant idling(const char *name, uint32_t count) {
    auto folder = std::make_shared<Folder>();
    folder->write("main.toml", "script = 'main.lua'\n[[nodes]]\nbody = 'static'\ncollider = {}\n");
    folder->write("main.lua", "function on_update() end\n");
    Engine engine = start_game(folder->path / "main.toml");
    rw_world *world = rw_engine_world(engine.get());
    std::vector<rw_node> nodes;
    for (uint32_t parent : rigs(count))
        nodes.push_back(rw_node_create(
            world, parent == no_parent ? rw_world_root(world) : nodes[parent], nullptr));
    return {.name = name, .run = [folder, engine](int) { run_frames(engine, idle_frames); }};
}

} // namespace

void measure_idle() {
    print_figures("idle, 1,000 frames",
                  race({idling("Rowan 1M", million), idling("Rowan 1k", 1000)}, 31), 0.5);
}

std::vector<Growing> growing_frames() {
    return {{"idle, 1,000 frames", million, [](uint32_t count) { return idling("", count); }}};
}
