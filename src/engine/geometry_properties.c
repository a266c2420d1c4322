#include "engine/geometry_properties.h"

#include <string.h>

rw_described rw_describe(const rw_world *world, rw_node node, rw_component component) {
    if (!component)
        return (rw_described){0};
    return (rw_described){rw_component_definition(world, component),
                          rw_node_get(world, node, component)};
}

static const rw_property *find(rw_described component, const char *name, rw_type type) {
    for (size_t i = 0; component.data && i < component.def->property_count; i++) {
        const rw_property *property = &component.def->properties[i];
        if (property->type == type && !(property->flags & RW_PROPERTY_LIST) &&
            strcmp(property->name, name) == 0)
            return property;
    }
    return NULL;
}

const void *rw_described_field(rw_described component, const char *name, rw_type type) {
    const rw_property *property = find(component, name, type);
    return property ? (const char *)component.data + property->offset : NULL;
}

double rw_described_number(rw_described component, const char *name) {
    const double *number = rw_described_field(component, name, RW_TYPE_FLOAT);
    return number ? *number : 0;
}

rw_vec3 rw_described_vector(rw_described component, const char *name) {
    const rw_vec3 *vector = rw_described_field(component, name, RW_TYPE_VEC3);
    return vector ? *vector : (rw_vec3){0};
}

const char *rw_described_asset(rw_described component, const char *name) {
    const char *const *path = rw_described_field(component, name, RW_TYPE_ASSET);
    return path && *path ? *path : "";
}

bool rw_described_is(rw_described component, const char *name, const char *option) {
    const rw_property *property = find(component, name, RW_TYPE_ENUM);
    if (!property)
        return false;
    const int32_t *index = (const void *)((const char *)component.data + property->offset);
    const char *names = property->options[*index];
    size_t length = strcspn(names, "|");
    return length == strlen(option) && strncmp(names, option, length) == 0;
}
