/* Each workload prints its own rows. docs/performance.md describes them. */
#ifndef BENCH_WORKLOADS_HPP
#define BENCH_WORKLOADS_HPP

#include "race.hpp"

#include <cstdint>

void measure_frame();
void measure_propagate();
void measure_read();
void measure_threads();
void measure_sparse();
void measure_idle();
void measure_churn();
void measure_reparent();
void measure_iterate();
void measure_system();
void measure_add_remove();
void measure_load();
void measure_scripts();
void measure_scripts_mixed();
void measure_lua();
void measure_switch();
void measure_crowd();
void measure_scene();
void measure_still();
void measure_sprites();
void measure_physics();
void measure_memory();
void measure_draw();
void measure_edit();
void measure_panels();
void measure_net();
void measure_growth();

/* Rowan's side of a workload, which can be made at any size. */
struct Growing {
    std::string name;
    uint32_t size; /* its usual one */
    std::function<Contestant(uint32_t size)> make;
    bool is_slow = false; /* one round is then enough */
};

std::vector<Growing> growing_transforms();
std::vector<Growing> growing_structure();
std::vector<Growing> growing_components();
std::vector<Growing> growing_load();
std::vector<Growing> growing_scripts();
std::vector<Growing> growing_frames();
std::vector<Growing> growing_drawing();
std::vector<Growing> growing_physics();
std::vector<Growing> growing_operations();
std::vector<Growing> growing_edits();
std::vector<Growing> growing_searches();

#endif
