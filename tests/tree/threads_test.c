#include "tree/threads.h"

#include "tree/fixture.h"

#ifndef _WIN32
#include <dirent.h>
#endif

Test(threads, propagation_gives_the_same_bits_with_any_number) {
    cr_expect_eq(trial_of_propagation(2), 0);
    cr_expect_eq(trial_of_propagation(7), 0);
}

Test(threads, a_parallel_query_visits_each_row_once_and_tells_the_watches) {
    cr_expect_eq(trial_of_queries(1), 0);
    cr_expect_eq(trial_of_queries(3), 0);
}

#ifndef _WIN32
static int count_threads(void) {
    DIR *folder = opendir("/proc/self/task");
    cr_assert_not_null(folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

static rw_node grow(rw_world *world, int count) {
    rw_node last = {0};
    for (int i = 0; i < count; i++) {
        last = rw_node_create(world, rw_world_root(world), NULL);
        rw_node_set_position(world, last, (rw_vec3){i, 0, 0});
    }
    return last;
}

Test(threads, only_a_large_scene_starts_them_and_it_can_do_without) {
    test_memory memory = {0};
    rw_world_options options = rw_default_world_options();
    options.allocator = test_allocator(&memory);
    options.threads = 4;
    int before = count_threads();
    rw_world *world = rw_world_create(&options);
    grow(world, 10000);
    rw_world_propagate(world);
    cr_expect_eq(count_threads(), before);

    rw_node last = grow(world, 40000);
    memory.fail_at = memory.calls + 1;
    cr_expect_eq(rw_world_affines(world)[last.index].position.x, 39999);
    cr_expect_eq(count_threads(), before);

    grow(world, 10000);
    rw_world_propagate(world);
    cr_expect_eq(count_threads(), before + 3);
    rw_world_destroy(world);
    cr_expect_eq(memory.live, 0);
}
#endif
