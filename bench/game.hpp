/* A started engine on a scene in a temporary folder. */
#ifndef BENCH_GAME_HPP
#define BENCH_GAME_HPP

#include "inputs.hpp"
#include "race.hpp"
#include "rowan/rowan.h"

#include <memory>

/* Every workload but `threads` is for one thread. */
inline rw_engine_options engine_options() {
    rw_engine_options options = rw_default_engine_options();
    options.world.threads = 1;
    return options;
}

using Engine = std::shared_ptr<rw_engine>;

inline Engine start_game(const std::filesystem::path &path,
                         const rw_engine_options &options = engine_options()) {
    rw_engine *made = nullptr;
    require(rw_engine_create(path.c_str(), &options, &made) == RW_OK, "making the engine");
    Engine engine(made, rw_engine_destroy);
    require(rw_engine_start(made) == RW_OK, "starting the game");
    return engine;
}

inline void run_frames(const Engine &engine, int count) {
    for (int frame = 0; frame < count; frame++)
        rw_engine_frame(engine.get(), 1.0 / 60);
    require(rw_engine_exit_status(engine.get()) == 0, "running the game");
}

#endif
