/* The runtime's own rows of the API table, one file for each topic. */
#ifndef RW_ENGINE_OPERATIONS_OPERATIONS_H
#define RW_ENGINE_OPERATIONS_OPERATIONS_H

#include "core/scene/author.h"
#include "engine/operations/table.h"

rw_status rw_operations_add(rw_engine *engine);

rw_status rw_operations_add_tree(rw_engine *engine);
rw_status rw_operations_add_space(rw_engine *engine);
rw_status rw_operations_add_components(rw_engine *engine);
rw_status rw_operations_add_scenes(rw_engine *engine);
rw_status rw_operations_add_saves(rw_engine *engine);
rw_status rw_operations_add_time(rw_engine *engine);
rw_status rw_operations_add_input(rw_engine *engine);

/* A method's node. */
static inline rw_node rw_call_self(const rw_call *call) {
    return call->arguments[0].node;
}

/* Readies an author for a script's values. It needs no freeing. */
void rw_call_author(rw_call *call, rw_author *author);

/* The status of what the author did, with its first complaint as the script's error. */
rw_status rw_call_verdict(rw_call *call, const rw_author *author, rw_status status);

/* A reporter, with the call as its user, that makes each diagnostic the call's message. */
void rw_call_keep_diagnostic(void *call, const rw_diagnostic *diagnostic);

/* Makes `value` the result. NULL means that memory ran out. */
rw_status rw_call_give(rw_call *call, const rw_value *value);

/* The component that scripts know by `key`; else the script's error is set. */
rw_status rw_call_find_component(rw_call *call, const char *key, rw_component *component);

/* The layer of that name; else the script's error lists the layers. */
rw_status rw_call_find_layer(rw_call *call, const char *name, int *found);

/* Merges a table of properties, or a shorthand, into a node's component, adding it if need be.
 * A fault changes nothing. */
rw_status rw_call_merge_component(rw_call *call, rw_node node, rw_component component,
                                  const rw_value *value);

/* As `scene.spawn`, with the instance as the result. `at` and `table`, the options, may be NULL. */
rw_status rw_call_spawn(rw_call *call, const char *name, const rw_value *at, const rw_value *table,
                        rw_prefab **prefab);

/* Fails the call, since `name` is no key or action. */
rw_status rw_call_refuse_control(rw_call *call, const char *name);

#endif
