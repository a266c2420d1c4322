/* Reads a plugin's component through its schema, for code that may not know its struct. */
#ifndef RW_ENGINE_GEOMETRY_PROPERTIES_H
#define RW_ENGINE_GEOMETRY_PROPERTIES_H

#include "rowan/component.h"

typedef struct rw_described {
    const rw_component_def *def;
    const void *data; /* NULL if the node has no such component */
} rw_described;

/* `component` may be 0. The result lives as rw_node_get's does. */
rw_described rw_describe(const rw_world *world, rw_node node, rw_component component);

/* The field of a property. NULL unless it is there, and is one value of this type. */
const void *rw_described_field(rw_described component, const char *name, rw_type type);

/* These give zero, "" or false for a property that is not there. */
double rw_described_number(rw_described component, const char *name);
rw_vec3 rw_described_vector(rw_described component, const char *name);
const char *rw_described_asset(rw_described component, const char *name);
bool rw_described_is(rw_described component, const char *name, const char *option);

#endif
