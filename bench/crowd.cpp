/* Whole frames of characters that walk in circles on a hilly mesh, in Rowan and in Godot. */
#include "scripting.hpp"
#include "workloads.hpp"

#include <cmath>
#include <numeric>

namespace {

constexpr int heats = 3;
constexpr int frames = 140;
constexpr int warm_up_frames = 20;
constexpr int side = 128; /* in metres, and in squares */

/* Three floats for each corner of each triangle. */
std::string level_corners() {
    std::vector<float> numbers;
    for (int square = 0; square < side * side; square++) {
        for (int corner : {0, 2, 1, 1, 2, 3}) {
            int x = square % side + corner % 2;
            int z = square / side + corner / 2;
            double height = std::sin(x * 0.3) * std::cos(z * 0.23);
            numbers.insert(numbers.end(), {static_cast<float>(x), static_cast<float>(height),
                                           static_cast<float>(z)});
        }
    }
    return {reinterpret_cast<const char *>(numbers.data()), numbers.size() * sizeof(float)};
}

/* One folder is both engines' project. */
void write_game(const std::filesystem::path &folder) {
    std::string corners = level_corners();
    std::string size = std::to_string(corners.size());
    write_file(folder / "level.bin", corners);
    write_file(folder / "level.gltf",
               R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                   "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                   "buffers": [{"uri": "level.bin", "byteLength": )" +
                   size + R"(}], "bufferViews": [{"buffer": 0, "byteLength": )" + size +
                   R"(}], "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3",
                   "count": )" +
                   std::to_string(side * side * 6) + "}]}");
    for (const char *name : {"crowd.lua", "crowd.gd"})
        write_file(folder / name, read_script(name));
    write_file(folder / "project.godot", "config_version=4\n");
    write_file(folder / "scenes/main.toml",
               "script = { source = 'crowd.lua', params = { frames = " + std::to_string(frames) +
                   " } }\nnodes = [{ collider = { kind = 'mesh', mesh = 'level.gltf' } }]\n");
}

double frame_time(const std::vector<double> &times) {
    return std::accumulate(times.end() - (frames - warm_up_frames), times.end(), 0.0) /
           (frames - warm_up_frames);
}

} // namespace

void measure_crowd() {
    Folder folder;
    write_game(folder.path);
    std::vector<double> ours;
    std::vector<double> theirs;
    for (int heat = 0; heat < heats; heat++) {
        std::vector<double> middle;
        Engine engine = start_game(folder.path, options_printing_to(middle));
        ours.push_back(frame_time(time_frames(engine, frames)));
        run_frames(engine, 1);
        require(middle.size() == 3, "printing the result");
        if (!HAS_GODOT)
            continue;
        std::vector<double> godot = run_peer(
            folder.path, "'" GODOT "' --fixed-fps 60 --script crowd.gd " + std::to_string(frames));
        require(godot.size() == 3 + frames, "reading Godot's result");
        theirs.push_back(frame_time(godot));
        /* They take slopes differently, so the crowd's middle agrees only nearly. */
        for (size_t axis = 0; axis < 3; axis++)
            require(std::abs(middle[axis] - godot[axis]) < 0.25, "agreeing with Godot");
    }
    std::vector<Figure> figures = {{"Rowan", median(ours)}};
    if (HAS_GODOT)
        figures.push_back({"Godot", median(theirs)});
    print_figures("crowd", figures, 2);
}
