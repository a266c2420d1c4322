/* What the glue of the engine's own rows, and of the languages, shares. */
#ifndef RW_ENGINE_OPERATIONS_GLUE_H
#define RW_ENGINE_OPERATIONS_GLUE_H

#include "core/scene/author.h"
#include "engine/operations/table.h"

/* Readies an author for a script's values. It needs no freeing. */
void rw_call_author(rw_call *call, rw_author *author);

/* The status of what the author did, with its first complaint as the script's error. */
rw_status rw_call_verdict(rw_call *call, const rw_author *author, rw_status status);

/* The component that scripts know by `key`; else the script's error is set. */
rw_status rw_call_find_component(rw_call *call, const char *key, rw_component *component);

/* Merges a table of properties, or a shorthand, into a node's component, adding it if need be.
 * A fault changes nothing. */
rw_status rw_call_merge_component(rw_call *call, rw_node node, rw_component component,
                                  const rw_value *value);

/* The same for a table that names one more script. */
rw_status rw_call_append_script(rw_call *call, rw_node node, const rw_value *entry);

#endif
