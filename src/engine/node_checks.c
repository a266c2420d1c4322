#include "engine/node_checks.h"

#include "engine/state.h"

rw_status rw_engine_add_node_check(rw_engine *engine, const rw_node_check *check) {
    bool is_kept = rw_array_push(rw_engine_allocator(engine), &engine->node_checks, *check);
    return is_kept ? RW_OK : RW_NO_MEMORY;
}

void rw_node_checks_run(const rw_checked_node *node) {
    for (uint32_t i = 0; i < node->engine->node_checks.count; i++) {
        const rw_node_check *check = &node->engine->node_checks.items[i];
        const rw_part *part = rw_template_part(&node->file->nodes[node->index], check->component);
        if (part)
            check->run(node, part->data, check->user);
    }
}

rw_described rw_checked_part(const rw_checked_node *node, uint32_t index, const char *key) {
    const rw_world *world = node->engine->world;
    rw_component component = rw_component_find(world, key);
    const rw_part *part = component ? rw_template_part(&node->file->nodes[index], component) : NULL;
    return part ? (rw_described){rw_component_definition(world, component), part->data}
                : (rw_described){0};
}
