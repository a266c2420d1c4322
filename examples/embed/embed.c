/* Rowan's core inside a program of your own: a tree of nodes, with no window and no scripts.
 *
 *   cc embed.c $(pkg-config --cflags --libs rowan-core) -o embed */
#include <math.h>
#include <rowan/rowan.h>
#include <stdio.h>

static rw_node add(rw_world *world, rw_node parent, const char *name, double distance) {
    rw_node node = rw_node_create(world, parent, name);
    rw_node_set_position(world, node, (rw_vec3){distance, 0, 0});
    return node;
}

static void show(rw_world *world, rw_node node) {
    char path[64];
    rw_node_path(world, node, path, sizeof path);
    rw_vec3 at = rw_node_world_position(world, node);
    printf("%s is at %ld, %ld\n", path, lround(at.x), lround(at.y));
}

int main(void) {
    rw_world *world = rw_world_create(NULL);
    if (!world)
        return 1;
    rw_node sun = add(world, rw_world_root(world), "Sun", 0);
    rw_node earth = add(world, sun, "Earth", 10);
    rw_node moon = add(world, earth, "Moon", 2);
    show(world, moon);

    /* A quarter turn about Z carries the whole subtree. What is read is never stale. */
    rw_node_set_rotation(world, sun, (rw_quat){0, 0, sqrtf(0.5F), sqrtf(0.5F)});
    show(world, moon);

    /* The moon stays where it is, and outlives its planet. */
    rw_node_set_parent(world, moon, sun, RW_KEEP_WORLD);
    rw_node_destroy(world, earth);
    rw_world_flush(world);
    show(world, moon);

    /* A handle of a destroyed node is safe to use, and gives an error. */
    puts(rw_status_text(rw_node_set_name(world, earth, "Terra")));
    rw_world_destroy(world);
    return 0;
}
