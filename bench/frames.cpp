/* Whole frames of the engine: one in which nothing moves, and one in which everything does. */
#include "game.hpp"
#include "workloads.hpp"

/* The renderer has no public header. */
extern "C" {
#include "modules/render/render.h"
}

#include <cmath>

namespace {

constexpr uint32_t million = 1000000;
constexpr uint32_t shape_count = 100000;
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

/* A square field of shapes, seen from above one corner. */
std::string field_text(uint32_t count, bool has_scripts) {
    const char *const kinds[] = {"cuboid", "ball", "capsule"};
    auto side = static_cast<uint32_t>(std::sqrt(count));
    std::string text = "[[nodes]]\ncamera = { far = 10000 }\nposition = [0, " +
                       std::to_string(side / 8) + ", 0]\nrotation_degrees = [-25, -135, 0]\n";
    for (uint32_t i = 0; i < count; i++) {
        text += "[[nodes]]\nposition = [" + std::to_string(i % side) + ", 0, " +
                std::to_string(i / side) + "]\nshape = '" + kinds[i % 3] +
                "'\ncolor = [0.9, 0.5, 0.5]\n" + (has_scripts ? "script = 'mover.lua'\n" : "");
    }
    return text;
}

void move_by_handle(rw_world *world, const std::vector<rw_node> &nodes) {
    for (rw_node node : nodes) {
        rw_vec3 position = rw_node_transform(world, node).position;
        rw_node_set_position(world, node, {position.x + 1.0 / 60, position.y, position.z});
    }
}

Contestant playing(uint32_t count, bool has_scripts) {
    auto folder = std::make_shared<Folder>();
    folder->write("main.toml", field_text(count, has_scripts));
    folder->write("mover.lua", "local velocity = vec3(1, 0, 0)\n"
                               "function on_update(dt) self.pos = self.pos + velocity * dt end\n");
    Engine engine = start_game(folder->path / "main.toml");
    rw_world *world = rw_engine_world(engine.get());
    std::vector<rw_node> moved;
    rw_node node = rw_node_first_child(world, rw_world_root(world));
    while (!has_scripts && !rw_node_is_null(node = rw_node_next_sibling(world, node)))
        moved.push_back(node);
    auto instances = std::make_shared<uint32_t>();
    auto run = [folder, engine, world, moved, instances](int) {
        move_by_handle(world, moved);
        run_frames(engine, 1);
        require(rw_render_prepare_game(engine.get(), {1280, 720}, instances.get()) == RW_OK,
                "planning");
    };
    return {.name = has_scripts ? "Lua" : "C", .run = run, .result = [instances] {
                return std::vector<double>{static_cast<double>(*instances)};
            }};
}

} // namespace

void measure_idle() {
    print_figures("idle, 1,000 frames",
                  race({idling("Rowan 1M", million), idling("Rowan 1k", 1000)}, 31), 0.5);
}

void measure_scene() {
    std::vector contestants{playing(shape_count, false), playing(shape_count, true)};
    for (const Figure &figure : race(contestants, 41))
        print_figures("scene from " + figure.name, {figure}, 0);
    print_amount("scene", contestants[0].result()[0], "instances, shadows included", INFINITY);
}

std::vector<Growing> growing_frames() {
    return {{"idle, 1,000 frames", million, [](uint32_t count) { return idling("", count); }},
            {"scene from C", shape_count, [](uint32_t count) { return playing(count, false); }}};
}
