#include "rowan/extend/node_checks.h"

#include "core/scene/template.h"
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

void rw_node_checks_run_on_file(rw_engine *engine, const char *path) {
    for (uint32_t i = 0; i < engine->node_checks.count; i++) {
        const rw_node_check *check = &engine->node_checks.items[i];
        if (check->run_on_file)
            check->run_on_file(engine, path, check->user);
    }
}

const void *rw_checked_component(const rw_checked_node *node, uint32_t index, rw_builtin builtin) {
    rw_component component = rw_engine_builtin(node->engine, builtin);
    const rw_part *part = component ? rw_template_part(&node->file->nodes[index], component) : NULL;
    return part ? part->data : NULL;
}

uint32_t rw_checked_parent(const rw_checked_node *node, uint32_t index) {
    return node->file->nodes[index].parent;
}
