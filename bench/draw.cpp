/* The draw calls that one picture of many different shapes takes. Nothing is timed. */
#include "game.hpp"
#include "workloads.hpp"

/* The renderer and the statistics have no public header. */
extern "C" {
#include "engine/profile/stats.h"
#include "modules/render/gl/renderer.h"
}

namespace {

constexpr int side = 100;

std::string scene_text() {
    const char *const kinds[] = {"cuboid", "ball", "capsule"};
    std::string text;
    for (int i = 0; i < side * side; i++) {
        text += "[[nodes]]\nposition = [" + std::to_string(i % side) + ", 0, " +
                std::to_string(i / side) + "]\nshape = \"" + kinds[i % 3] + "\"\ncolor = [" +
                std::to_string(static_cast<double>(i) / (side * side)) + ", 0.5, 0.5]\n";
    }
    return text;
}

} // namespace

void measure_draw() {
    Folder folder;
    folder.write("main.toml", scene_text());
    Engine engine = start_game(folder.path / "main.toml");
    rw_engine *made = engine.get();
    require(rw_render_screenshot(made, 1280, 720, (folder.path / "shot.png").c_str()) == RW_OK,
            "drawing");
    rw_allocator allocator = rw_default_allocator();
    rw_arena arena = {};
    arena.allocator = &allocator;
    double calls = 0;
    bool is_counted =
        rw_value_number(rw_value_get(rw_engine_stats(made, &arena), "draw_calls"), &calls);
    rw_arena_free(&arena);
    require(is_counted, "counting the draw calls");
    print_amount("draw", calls, "calls", 20);
}
