/* What a schema says about the bytes of a component. */
#ifndef RW_CORE_ECS_SCHEMA_H
#define RW_CORE_ECS_SCHEMA_H

#include "core/ecs/ecs.h"

#include <string.h>

enum {
    RW_MAX_COMPONENTS = 4096,
    RW_MAX_COMPONENT_SIZE = 8192,
    RW_TYPE_COUNT = RW_TYPE_NODE + 1,
    RW_PROBLEM_SIZE = 512,
};

/* Room on the stack for any component. */
typedef struct rw_component_room {
    _Alignas(16) char bytes[RW_MAX_COMPONENT_SIZE];
} rw_component_room;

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

const char *rw_type_name(rw_type type);
size_t rw_type_size(rw_type type);

/* How many doubles a float or a vector is; 0 for the other types. */
size_t rw_type_doubles(rw_type type);

static inline bool rw_type_is_text(rw_type type) {
    return type == RW_TYPE_STRING || type == RW_TYPE_ASSET;
}

/* A property's values in a struct: the items of a list, or the one field. */
static inline rw_list rw_property_items(const rw_property *property, const void *data) {
    const void *field = (const char *)data + property->offset;
    return property->flags & RW_PROPERTY_LIST ? *(const rw_list *)field : (rw_list){field, 1};
}

static inline size_t rw_property_size(const rw_property *property) {
    return property->flags & RW_PROPERTY_LIST ? sizeof(rw_list) : rw_type_size(property->type);
}

/* A property with a `given_offset` is optional. While it is not given its field holds the default,
 * and the component takes the value from elsewhere. Any other property counts as given. */
static inline bool rw_property_is_given(const rw_property *property, const void *data) {
    return !property->given_offset || ((const bool *)data)[property->given_offset];
}

static inline void rw_property_mark(const rw_property *property, void *data, bool is_given) {
    if (property->given_offset)
        ((bool *)data)[property->given_offset] = is_given;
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

/* Scripts, the dump and the inspector then show the values in effect. */
void rw_schema_set_inherit(rw_world *world, rw_component component, rw_inherit *inherit,
                           void *user);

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
bool rw_schema_allows(const rw_schema *schema, const void *data);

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
