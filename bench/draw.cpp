/* The draw calls that one picture of many different shapes takes. Nothing is timed. */
#include "inputs.hpp"
#include "race.hpp"
#include "rowan/rowan.h"
#include "workloads.hpp"

#include <memory>

/* The renderer and the statistics have no public header. */
extern "C" {
#include "plugins/render/render.h"
#include "runtime/stats.h"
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
    rw_engine *made = nullptr;
    require(rw_engine_create((folder.path / "main.toml").c_str(), nullptr, &made) == RW_OK,
            "making the engine");
    std::unique_ptr<rw_engine, void (*)(rw_engine *)> engine(made, rw_engine_destroy);
    require(rw_engine_start(made) == RW_OK, "starting the game");
    require(rw_render_screenshot(made, 1280, 720, (folder.path / "shot.png").c_str()) == RW_OK,
            "drawing");
    rw_allocator allocator = rw_default_allocator();
    rw_arena arena = {&allocator, nullptr, nullptr, 0};
    double calls = 0;
    bool is_counted =
        rw_value_number(rw_value_get(rw_engine_stats(made, &arena), "draw_calls"), &calls);
    rw_arena_free(&arena);
    require(is_counted, "counting the draw calls");
    print_amount("draw", calls, "calls", 20);
}
