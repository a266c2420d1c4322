#include "editor/properties.h"

#include "core/ecs/convert.h"

rw_value *rw_member_at(const rw_value *list, size_t index) {
    rw_value *member = list && rw_value_has_members(list) ? list->first : NULL;
    for (; member && index > 0; index--)
        member = member->next;
    return member;
}

bool rw_has_component(const rw_editor *editor, rw_node node, const char *component) {
    return rw_node_get(editor->world, node, rw_component_find(editor->world, component)) != NULL;
}

/* A scene that does not give one of its own keys has the defaults. */
rw_value *rw_property_of(rw_editor *editor, rw_node node, const char *component, const char *name) {
    rw_component found = rw_component_find(editor->world, component);
    const rw_schema *schema = rw_ecs_schema(rw_world_ecs(editor->world), found);
    const rw_property *property = schema ? rw_schema_property(schema, name) : NULL;
    const void *data = rw_node_get(editor->world, node, found);
    if (!data && schema && schema->def.scope == RW_SCOPE_SCENE)
        data = schema->def.defaults;
    const rw_value *borrowed =
        property && data ? rw_value_in_effect(&editor->frame, schema, property, node, data) : NULL;
    return borrowed ? rw_value_copy(&editor->frame, borrowed) : NULL;
}

double rw_number_of(rw_editor *editor, rw_node node, const char *component, const char *name) {
    double number = 0;
    rw_value_number(rw_property_of(editor, node, component, name), &number);
    return number;
}

const char *rw_text_of(rw_editor *editor, rw_node node, const char *component, const char *name) {
    const rw_value *value = rw_property_of(editor, node, component, name);
    return value && value->kind == RW_VALUE_STRING ? value->text : "";
}

rw_vec3 rw_vector_of(rw_editor *editor, rw_node node, const char *component, const char *name) {
    return rw_value_vector(rw_property_of(editor, node, component, name));
}

rw_vec3 rw_value_vector(const rw_value *value) {
    double parts[3] = {0};
    for (size_t i = 0; i < RW_COUNT(parts); i++)
        rw_value_number(rw_member_at(value, i), &parts[i]);
    return (rw_vec3){parts[0], parts[1], parts[2]};
}
