#include "core/ecs/watch.h"
#include "core/tree/world.h"

#include <string.h>

rw_status rw_world_add_layer(rw_world *world, const char *name) {
    if (!name || !*name)
        return RW_INVALID;
    if (rw_world_find_layer(world, name) >= 0)
        return RW_EXISTS;
    for (int layer = 0; layer < RW_MAX_LAYERS; layer++) {
        if (!world->layers[layer]) {
            world->layers[layer] = rw_intern_text(&world->ecs.strings, name);
            return world->layers[layer] ? RW_OK : RW_NO_MEMORY;
        }
    }
    return RW_LIMIT;
}

int rw_world_find_layer(const rw_world *world, const char *name) {
    for (int layer = 0; name && layer < RW_MAX_LAYERS && world->layers[layer]; layer++) {
        if (strcmp(world->layers[layer], name) == 0)
            return layer;
    }
    return -1;
}

const char *rw_world_layer_name(const rw_world *world, int layer) {
    return layer >= 0 && layer < RW_MAX_LAYERS ? world->layers[layer] : NULL;
}

rw_status rw_node_set_layer(rw_world *world, rw_node node, int layer) {
    if (!rw_world_has(world, node))
        return RW_DEAD_NODE;
    if (!rw_world_layer_name(world, layer))
        return RW_NOT_FOUND;
    if (world->links[node.index].layer != layer) {
        world->links[node.index].layer = (uint8_t)layer;
        rw_watches_notify_node(&world->ecs, RW_WATCH_LAYER, node.index);
    }
    return RW_OK;
}

int rw_node_layer(const rw_world *world, rw_node node) {
    return rw_world_has(world, node) ? world->links[node.index].layer : 0;
}
