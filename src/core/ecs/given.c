/* Which of a component's optional properties are given. */
#include "core/ecs/schema.h"

void rw_property_unset(rw_ecs *ecs, const rw_schema *schema, const rw_property *property,
                       void *data) {
    rw_property_retain(property, schema->def.defaults);
    rw_property_release(ecs, property, data);
    memcpy((char *)data + property->offset, (const char *)schema->def.defaults + property->offset,
           rw_property_size(property));
    rw_property_mark(property, data, false);
}

void rw_schema_settle_given(rw_ecs *ecs, const rw_schema *schema, const void *old, void *data) {
    for (size_t i = 0; i < schema->def.property_count; i++) {
        const rw_property *property = &schema->def.properties[i];
        if (rw_property_is_given(property, data) ||
            rw_property_is_same(property, data, schema->def.defaults))
            continue;
        if (old && rw_property_is_same(property, data, old))
            rw_property_unset(ecs, schema, property, data);
        else
            rw_property_mark(property, data, true);
    }
}

void rw_schema_set_inherit(rw_world *world, rw_component component, rw_inherit *inherit,
                           void *user) {
    rw_schema *schema = rw_world_ecs(world)->schemas.items[component];
    schema->inherit = inherit;
    schema->inherit_user = user;
}
