/* Describing a component, and reading any component by its description. */
#ifndef ROWAN_EXTEND_SCHEMA_H
#define ROWAN_EXTEND_SCHEMA_H

#include "rowan/component.h"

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

/* The part of an rw_component_def that says what its data is. `table` is an array. */
#define RW_STRUCT(type, table)                                                                     \
    .size = sizeof(type), .properties = (table), .property_count = RW_COUNT(table)

/* The start of a property whose name is that of its field. */
#define RW_FIELD(owner, field, kind)                                                               \
    .name = #field, .type = (kind), .offset = offsetof(owner, field)

/* The same for an optional one, whose struct has a bool of that name in `given`. */
#define RW_OPTIONAL_FIELD(owner, field, kind)                                                      \
    RW_FIELD(owner, field, kind), .given_offset = offsetof(owner, given.field)

/* Within an rw_property. */
#define RW_RANGE(low, high) .flags = RW_PROPERTY_MIN | RW_PROPERTY_MAX, .min = (low), .max = (high)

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

/* For an optional property that is not given, writes the value in effect into `copy`, a copy of the
 * node's component. A string is borrowed. */
typedef void rw_inherit(void *user, rw_node node, const rw_property *property, void *copy);

/* Scripts, the dump and the inspector then show the values in effect. */
void rw_schema_set_inherit(rw_world *world, rw_component component, rw_inherit *inherit,
                           void *user);

/* Lets a kind of `companion` be given as this component's `kind`, as in `collider = "dynamic"`.
 * That adds the companion, and this one then has `own_kind`, which must be static. */
void rw_schema_set_companion(rw_world *world, rw_component component, rw_component companion,
                             const char *own_kind);

#endif
