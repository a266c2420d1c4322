/* What a schema says about the bytes of a component. */
#ifndef RW_CORE_ECS_SCHEMA_H
#define RW_CORE_ECS_SCHEMA_H

#include "core/ecs/ecs.h"

#include <string.h>

/* Most components are a few words, for which a call to memcpy costs more than the copy. */
static inline void rw_copy_struct(void *to, const void *from, size_t size) {
    char *target = to;
    const char *source = from;
    if (size >= 16 && size <= 32) {
        memcpy(target, source, 16);
        memcpy(target + size - 16, source + size - 16, 16);
    } else if (size >= 8 && size < 16) {
        memcpy(target, source, 8);
        memcpy(target + size - 8, source + size - 8, 8);
    } else {
        memcpy(target, source, size);
    }
}

/* Whether two owned structs hold the same value. */
static inline bool rw_property_is_same(const rw_property *property, const void *one,
                                       const void *other) {
    return memcmp((const char *)one + property->offset, (const char *)other + property->offset,
                  rw_property_size(property)) == 0;
}

/* Beside its properties, the table of a component with optional ones may have `unset`. */
static inline bool rw_schema_is_unset_key(const rw_schema *schema, const char *key) {
    return schema->has_optionals && strcmp(key, "unset") == 0;
}

/* Returns a property of owned data to its default, as if it had never been given. */
void rw_property_unset(rw_ecs *ecs, const rw_schema *schema, const rw_property *property,
                       void *data);

/* For owned data that C has filled in: an optional property that it has changed is given. `old` is
 * what the data replaces, or NULL. */
void rw_schema_settle_given(rw_ecs *ecs, const rw_schema *schema, const void *old, void *data);

/* By name or alias, loosely. NULL if there is none. */
const rw_property *rw_schema_property(const rw_schema *schema, const char *name);

/* Registers, and on a fault reports it at `where`, which has the definition's location and then
 * one for each property; or is NULL. */
rw_status rw_schema_register(rw_ecs *ecs, const rw_component_def *def, const rw_location *where,
                             rw_component *component);

/* Whether the schema allows one value of a property. If not, `problem` says why. */
bool rw_property_allows(const rw_property *property, const void *item,
                        char problem[RW_PROBLEM_SIZE]);

/* The first property whose value the schema does not allow, or NULL. */
const rw_property *rw_schema_find_fault(const rw_schema *schema, const void *data,
                                        char problem[RW_PROBLEM_SIZE]);

/* Stored data "owns its references": each string and list in it is interned and counted. */

/* Turns a copy of a caller's struct into owned data. On failure it owns nothing. */
bool rw_schema_own(rw_ecs *ecs, const rw_schema *schema, void *data);
bool rw_property_own(rw_ecs *ecs, const rw_property *property, void *data);

/* Makes a bytewise copy of owned data own its references too. */
void rw_schema_retain(const rw_schema *schema, const void *data);
void rw_property_retain(const rw_property *property, const void *data);
void rw_schema_release(rw_ecs *ecs, const rw_schema *schema, const void *data);
void rw_property_release(rw_ecs *ecs, const rw_property *property, const void *data);

/* Replaces each non-null node in owned data. On failure the data is still owned. */
bool rw_schema_map_nodes(rw_ecs *ecs, const rw_schema *schema, void *data,
                         rw_node (*map)(void *context, rw_node node), void *context);

#endif
