/* Each case of scripts/operations.lua. These are measured for their growth alone. */
#include "scripting.hpp"
#include "workloads.hpp"

namespace {

constexpr uint32_t usual_count = 2000;

const char *const map = R"(<map orientation="orthogonal" infinite="1" width="1" height="1"
  tilewidth="8" tileheight="8"><tileset firstgid="1" name="t" tilewidth="8" tileheight="8">
  <tile id="0"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup>
  <image source="tile.png"/></tile></tileset><layer name="L"><data encoding="csv"/></layer></map>)";

/* The arena lends its effects, sounds and a picture. */
std::shared_ptr<Folder> write_game(const std::string &main) {
    namespace files = std::filesystem;
    auto folder = std::make_shared<Folder>();
    for (const char *part : {"vfx", "sounds", "art"})
        files::copy(files::path(EXAMPLES_FOLDER "/arena") / part, folder->path / part,
                    files::copy_options::recursive);
    files::copy(EXAMPLES_FOLDER "/platformer/art/tiles.png", folder->path / "tile.png");
    write_file(folder->path / "map.tmx", map);
    write_file(folder->path / "operations.lua", read_script("operations.lua"));
    write_file(folder->path / "thing.lua", "function size() return params.size end");
    write_file(folder->path / "prefabs/thing.toml", "nodes = [{ script = 'thing.lua' }]");
    write_file(folder->path / "scenes/main.toml", "script = 'main.lua'");
    write_file(folder->path / "main.lua", "local cases = require('operations')\n" + main);
    return folder;
}

Contestant calling(const std::string &name, uint32_t count) {
    auto folder = write_game("local count = " + std::to_string(count) + " local act = cases['" +
                             name + R"('](count)
        function on_update()
          for number = 1, time.frame == 4 and count or 0 do act(number) end
        end)");
    auto engine = std::make_shared<Engine>();
    auto prepare = [=](int) {
        rw_engine_options options = engine_options();
        options.script_seconds = 1000;
        engine->reset();
        *engine = start_game(folder->path, options);
        run_frames(*engine, 3);
    };
    return {"Rowan", [=](int) { run_frames(*engine, 3); }, prepare};
}

} // namespace

std::vector<Growing> growing_operations() {
    std::vector<Growing> all;
    rw_engine_options options = engine_options();
    options.user = &all;
    options.print = [](void *user, const char *line, size_t length) {
        std::string name(line, length);
        name.erase(name.find_last_not_of('\n') + 1);
        static_cast<std::vector<Growing> *>(user)->push_back(
            {"Lua: " + name, usual_count, [name](uint32_t count) { return calling(name, count); },
             true});
    };
    auto folder = write_game("for name in pairs(cases) do print(name) end");
    run_frames(start_game(folder->path, options), 1);
    return all;
}
