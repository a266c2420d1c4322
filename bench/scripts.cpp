/* Whole frames of scripted nodes: Lua in Rowan, and GDScript in Godot's server build. */
#include "scripting.hpp"
#include "workloads.hpp"

#include <cmath>
#include <numeric>

namespace {

constexpr int heats = 3;
constexpr int frames = 140;
constexpr int warm_up_frames = 20;

struct Game {
    const char *script;
    int nodes, files;
    const char *more_keys; /* of each of Rowan's nodes */
};

/* What the frames came to, and how many milliseconds each took. */
struct Heat {
    std::vector<double> result, times;
};

void write_scripts(const std::filesystem::path &folder, const Game &game,
                   const std::string &ending) {
    for (int kind = 1; kind <= game.files; kind++) {
        std::string text = read_script(game.script + ending);
        size_t place = text.find("KIND = 1");
        if (place != std::string::npos)
            text.replace(place, sizeof "KIND = 1" - 1, "KIND = " + std::to_string(kind));
        write_file(folder / "scripts" / (std::to_string(kind) + ending), text);
    }
    write_file(folder / ("keeper" + ending), read_script("keeper" + ending));
}

/* One folder is both engines' project. */
void write_game(const std::filesystem::path &folder, const Game &game) {
    write_scripts(folder, game, ".lua");
    write_scripts(folder, game, ".gd");
    write_file(folder / "project.godot", "config_version=4\n");
    std::string scene =
        "script = { source = \"keeper.lua\", params = { frames = " + std::to_string(frames) +
        " } }\n";
    for (int node = 0; node < game.nodes; node++) {
        scene += "[[nodes]]\nname = \"" + std::to_string(node) + "\"\nscript = \"scripts/" +
                 std::to_string(node * game.files / game.nodes + 1) + ".lua\"\n" + game.more_keys;
    }
    write_file(folder / "scenes/main.toml", scene);
}

Heat run_rowan(const std::filesystem::path &folder) {
    Heat heat;
    rw_engine_options options = options_printing_to(heat.result);
    options.hot_reload = true;
    Engine engine = start_game(folder, options);
    heat.times = time_frames(engine, frames);
    run_frames(engine, 1);
    require(heat.result.size() == 3, "printing the result");
    return heat;
}

/* With a fixed rate, Godot never sleeps between frames. */
Heat run_godot(const std::filesystem::path &folder, const Game &game) {
    std::vector<double> numbers = run_peer(
        folder, "'" GODOT "' --fixed-fps 60 --script keeper.gd " + std::to_string(game.nodes) +
                    " " + std::to_string(game.files) + " " + std::to_string(frames));
    require(numbers.size() == 3 + frames, "reading Godot's result");
    return {{numbers.begin(), numbers.begin() + 3}, {numbers.begin() + 3, numbers.end()}};
}

/* A mean, so that the collector's pauses count. */
double frame_time(const Heat &heat) {
    return std::accumulate(heat.times.begin() + warm_up_frames, heat.times.end(), 0.0) /
           (frames - warm_up_frames);
}

void measure(const char *label, const Game &game, double target) {
    Folder folder;
    write_game(folder.path, game);
    std::vector<double> ours;
    std::vector<double> theirs;
    for (int number = 0; number < heats; number++) {
        Heat rowan = run_rowan(folder.path);
        ours.push_back(frame_time(rowan));
        if (!HAS_GODOT)
            continue;
        Heat godot = run_godot(folder.path, game);
        theirs.push_back(frame_time(godot));
        /* Godot's positions are floats. */
        auto agree = [](double first, double second) { return std::abs(first - second) < 1e-3; };
        require(std::ranges::equal(rowan.result, godot.result, agree), "agreeing with Godot");
    }
    std::vector<Figure> figures = {{"Rowan", median(ours)}};
    if (HAS_GODOT)
        figures.push_back({"Godot", median(theirs)});
    print_figures(label, figures, target);
}

constexpr Game movers = {.script = "mover", .nodes = 100000, .files = 1, .more_keys = ""};
constexpr Game mixture = {
    .script = "mixed", .nodes = 10000, .files = 20, .more_keys = "light = {}\n"};

Growing growing(const char *name, Game game) {
    return {name, static_cast<uint32_t>(game.nodes), [game](uint32_t count) mutable {
                auto folder = std::make_shared<Folder>();
                game.nodes = static_cast<int>(count);
                write_game(folder->path, game);
                rw_engine_options options = engine_options();
                options.script_bytes *= 4;
                return Contestant{.name = "Rowan",
                                  .run = [folder, engine = start_game(folder->path, options)](int) {
                                      run_frames(engine, 4);
                                  }};
            }};
}

} // namespace

void measure_scripts() {
    measure("scripts", movers, 5);
}

void measure_scripts_mixed() {
    measure("scripts-mixed", mixture, 4);
}

std::vector<Growing> growing_scripts() {
    return {growing("scripts, 4 frames", movers), growing("scripts-mixed, 4 frames", mixture)};
}
