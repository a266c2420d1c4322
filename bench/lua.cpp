/* What the sandbox costs ordinary Lua, and what the JIT costs a scene switch. */
#include "scripting.hpp"
#include "workloads.hpp"

#include <ctime>
#include <regex>

namespace {

constexpr int rounds = 5;

/* Gives the ratio of processor times. Both run the case once more first, which is not timed. */
double measure_case(const std::string &name, double target) {
    Folder folder;
    write_file(folder.path / "ordinary.lua", read_script("ordinary.lua"));
    std::string opening = "local run = require('ordinary')['" + name + "']\n";
    write_file(folder.path / "main.lua", opening + "function on_update() print(run()) end");
    write_file(folder.path / "scenes/main.toml", "script = 'main.lua'");
    write_file(
        folder.path / "bare.lua",
        opening + "io.write('result ', run()) for _ = 1, " + std::to_string(rounds) +
            " do local start = os.clock() run() io.write(' ', (os.clock() - start) * 1000) end");
    std::vector<double> printed;
    Engine engine = start_game(folder.path, options_printing_to(printed));
    run_frames(engine, 1);
    std::vector<double> times;
    for (int round = 0; round < rounds; round++) {
        std::clock_t start = std::clock();
        run_frames(engine, 1);
        times.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    std::vector<Figure> figures = {{"Rowan", median(times)}};
    if (HAS_LUAJIT) {
        std::vector<double> bare = run_peer(folder.path, "'" LUAJIT "' bare.lua");
        require(bare.size() == 1 + rounds && printed == std::vector{bare[0]},
                "agreeing with LuaJIT");
        figures.push_back({"LuaJIT", median({bare.begin() + 1, bare.end()})});
    }
    return print_figures("lua, " + name, figures, target);
}

void remove_scripts(const std::filesystem::path &folder) {
    const std::regex naming_a_script("\n(script|overrides) = [^\n]*script[^\n]*");
    for (const char *part : {"scenes", "prefabs"}) {
        for (const auto &file : std::filesystem::directory_iterator(folder / part))
            write_file(file,
                       std::regex_replace(read_file(file).insert(0, 1, '\n'), naming_a_script, ""));
    }
}

/* A glimpse of the match loads its assets, and is too short for any of its code to be compiled. */
double longest_frame_of_switch(const std::filesystem::path &folder) {
    Engine engine = start_game(folder);
    double longest = 0;
    for (auto [scene, frames] : {std::pair{"main", 2}, {"title", 120}, {"main", 120}}) {
        require(rw_engine_load_scene(engine.get(), scene) == RW_OK, "switching the scene");
        longest = std::ranges::max(time_frames(engine, frames));
    }
    return longest;
}

} // namespace

void measure_lua() {
    std::vector<double> ratios;
    for (const char *name : {"changing strings", "changing tables", "same strings", "same tables",
                             "next", "A*", "pcall", "find text", "find pattern", "gmatch", "sort"})
        ratios.push_back(measure_case(name, 0.1));
    print_geometric_mean("lua", ratios, 0.4);
    for (const char *name : {"drain", "closures", "sums in tables"})
        measure_case(name, 0);
}

void measure_switch() {
    Folder with;
    Folder without;
    for (const Folder *folder : {&with, &without})
        std::filesystem::copy(EXAMPLES_FOLDER "/arena", folder->path,
                              std::filesystem::copy_options::recursive);
    remove_scripts(without.path);
    std::vector<double> ours;
    std::vector<double> theirs;
    for (int round = 0; round < rounds; round++) {
        ours.push_back(longest_frame_of_switch(with.path));
        theirs.push_back(longest_frame_of_switch(without.path));
    }
    print_figures("switch", {{"Rowan", median(ours)}, {"no scripts", median(theirs)}}, 0.5);
}
