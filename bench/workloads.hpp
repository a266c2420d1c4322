/* Each workload prints its own rows. docs/performance.md describes them. */
#ifndef BENCH_WORKLOADS_HPP
#define BENCH_WORKLOADS_HPP

void measure_frame();
void measure_propagate();
void measure_read();
void measure_sparse();
void measure_churn();
void measure_reparent();
void measure_iterate();
void measure_add_remove();
void measure_load();
void measure_scripts();
void measure_scripts_mixed();
void measure_physics();
void measure_memory();
void measure_draw();
void measure_edit();
void measure_panels();
void measure_net();

#endif
