/* A script's live view of a component. */
#include "core/base/spelling.h"
#include "core/ecs/convert.h"
#include "core/tree/world.h"
#include "engine/operations/glue.h"
#include "script/host/host.h"

rw_status rw_view_find(rw_call *call, const char *key, rw_component *component) {
    rw_status status = rw_call_find_component(call, key, component);
    if (status == RW_OK && *component == rw_engine_library(call->engine)->script)
        return rw_call_fail(call, "scripts have no live view; use call, state or get_component");
    return status;
}

rw_status rw_view_property(rw_call *call, rw_component component, const char *name,
                           const rw_property **property) {
    const rw_schema *schema = call->world->ecs.schemas.items[component];
    *property = rw_schema_property(schema, name);
    if (*property || strcmp(name, "enabled") == 0)
        return RW_OK;
    rw_speller speller = {.typed = name};
    rw_speller_offer(&speller, "enabled");
    for (size_t i = 0; i < schema->def.property_count; i++)
        rw_speller_offer(&speller, schema->def.properties[i].name);
    return rw_call_fail(call, "%s has no property '%.100s'%s", schema->def.key, name,
                        rw_speller_hint(&speller));
}

static rw_status refuse_absent(rw_call *call, rw_node node, const rw_schema *schema) {
    return rw_call_fail(call, "%s: the node %s", schema->def.key,
                        rw_node_is_valid(call->world, node) ? "no longer has this component"
                                                            : "has been destroyed");
}

rw_status rw_view_read(rw_call *call, rw_node node, rw_component component, const char *name) {
    const rw_schema *schema = call->world->ecs.schemas.items[component];
    const void *data = rw_node_get(call->world, node, component);
    const rw_property *property = NULL;
    rw_status status = data ? rw_view_property(call, component, name, &property)
                            : refuse_absent(call, node, schema);
    if (status != RW_OK)
        return status;
    rw_arena_reset(call->arena);
    call->result.value =
        property ? rw_value_in_view(call->arena, schema, property, node, data)
                 : rw_value_new_bool(call->arena, rw_node_enabled(call->world, node, component));
    return call->result.value ? RW_OK : RW_NO_MEMORY;
}

rw_status rw_view_write(rw_call *call, rw_node node, rw_component component, const char *name,
                        rw_value *value) {
    const rw_schema *schema = call->world->ecs.schemas.items[component];
    const rw_property *property;
    if (!rw_node_get(call->world, node, component))
        return refuse_absent(call, node, schema);
    if (!rw_schema_is_unset_key(schema, name) &&
        rw_view_property(call, component, name, &property) != RW_OK)
        return RW_INVALID;
    rw_value changes = {.kind = RW_VALUE_TABLE};
    rw_value_append(&changes, name, value);
    return rw_call_merge_component(call, node, component, &changes);
}
