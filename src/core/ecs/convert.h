/* Between loose values and typed components: the one place where files, scripts and overrides
 * agree on what `"#ff8800"` or `[1, 2]` means. */
#ifndef RW_CORE_ECS_CONVERT_H
#define RW_CORE_ECS_CONVERT_H

#include "core/ecs/schema.h"
#include "rowan/extend/reader.h"
#include "rowan/extend/value.h"

/* Reads one property into its field of owned `data`. `aliases` stand beside an enum's options, or
 * are NULL. On failure the field is as it was. */
rw_status rw_read_property(const rw_reader *reader, const char *key, const rw_property *property,
                           const char *const *aliases, const rw_value *value, void *data);

/* Merges a table of properties, or a shorthand, into owned `data`. It complains of every fault,
 * an unknown property being a warning, and keeps the properties that were fine. */
rw_status rw_read_component(const rw_reader *reader, const rw_schema *schema, const rw_value *value,
                            void *data, bool *enabled);

/* What a value means for a component and for its companion. */
typedef struct rw_split_value {
    const rw_value *own;
    rw_component companion; /* 0 unless the value names one of its kinds */
    const rw_value *companion_kind;
} rw_split_value;

rw_status rw_split_companion(const rw_reader *reader, const rw_schema *schema,
                             const rw_value *value, rw_split_value *split);

/* These give NULL when memory runs out. Keys and strings are borrowed from the data. */
rw_value *rw_property_to_value(rw_arena *arena, const rw_property *property, const void *data);

/* The same with the values in effect, where `data` is that of `node`. The component's table lists
 * the optional properties that are not given again under `unset`. */
rw_value *rw_value_in_effect(rw_arena *arena, const rw_schema *schema, const rw_property *property,
                             rw_node node, const void *data);
rw_value *rw_component_to_value(rw_arena *arena, const rw_schema *schema, rw_node node,
                                const void *data);

/* For a script's live view. A list of axes has all three, so that one can be read or changed. */
rw_value *rw_value_in_view(rw_arena *arena, const rw_schema *schema, const rw_property *property,
                           rw_node node, const void *data);

/* A table from each property's name to its type, default, options and marks. */
rw_value *rw_schema_to_value(rw_arena *arena, const rw_schema *schema);

#endif
