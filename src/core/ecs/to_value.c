#include "core/ecs/convert.h"

#include "core/base/number.h"

static rw_value *borrow_text(rw_arena *arena, const char *text) {
    rw_value *value = rw_value_new(arena, RW_VALUE_STRING);
    if (value) {
        value->text = text;
        value->count = (uint32_t)strlen(text);
    }
    return value;
}

static rw_value *color_to_value(rw_arena *arena, const rw_color *color) {
    double channels[] = {rw_widen_float(color->r), rw_widen_float(color->g),
                         rw_widen_float(color->b), rw_widen_float(color->a)};
    return rw_value_new_numbers(arena, "color", channels, 4);
}

static rw_value *node_to_value(rw_arena *arena, const rw_node *node) {
    rw_value *value = rw_value_new(arena, node->generation ? RW_VALUE_NODE : RW_VALUE_NULL);
    if (value)
        value->node = *node;
    return value;
}

static rw_value *item_to_value(rw_arena *arena, const rw_property *property, const void *item) {
    switch (property->type) {
    case RW_TYPE_FLOAT:
        return rw_value_new_float(arena, *(const double *)item);
    case RW_TYPE_INT:
        return rw_value_new_int(arena, *(const int64_t *)item);
    case RW_TYPE_BOOL:
        return rw_value_new_bool(arena, *(const bool *)item);
    case RW_TYPE_STRING:
    case RW_TYPE_ASSET:
        return borrow_text(arena, *(const char *const *)item);
    case RW_TYPE_ENUM: {
        /* A C system may have written anything into its column. */
        char problem[RW_PROBLEM_SIZE];
        bool is_option = rw_property_allows(property, item, problem);
        return borrow_text(arena, property->options[is_option ? *(const int32_t *)item : 0]);
    }
    case RW_TYPE_COLOR:
        return color_to_value(arena, item);
    case RW_TYPE_NODE:
        return node_to_value(arena, item);
    default:
        return rw_value_new_numbers(arena, rw_type_name(property->type), item,
                                    rw_type_doubles(property->type));
    }
}

rw_value *rw_property_to_value(rw_arena *arena, const rw_property *property, const void *data) {
    rw_list list = rw_property_items(property, data);
    if (!(property->flags & RW_PROPERTY_LIST))
        return item_to_value(arena, property, list.items);
    rw_value *array = rw_value_new(arena, RW_VALUE_ARRAY);
    for (size_t i = 0; i < list.count; i++) {
        const char *item = (const char *)list.items + i * rw_type_size(property->type);
        if (!rw_value_append(array, NULL, item_to_value(arena, property, item)))
            return NULL;
    }
    return array;
}

rw_value *rw_value_in_effect(rw_arena *arena, const rw_schema *schema, const rw_property *property,
                             rw_node node, const void *data) {
    if (!schema->inherit || rw_property_is_given(property, data))
        return rw_property_to_value(arena, property, data);
    rw_component_room copy;
    memcpy(&copy, data, schema->def.size);
    schema->inherit(schema->inherit_user, node, property, &copy);
    return rw_property_to_value(arena, property, &copy);
}

rw_value *rw_value_in_view(rw_arena *arena, const rw_schema *schema, const rw_property *property,
                           rw_node node, const void *data) {
    rw_value *value = rw_value_in_effect(arena, schema, property, node, data);
    if (!value || !(property->flags & RW_PROPERTY_AXES) || value->kind != RW_VALUE_ARRAY)
        return value;
    bool is_all = value->count == 1 && value->first->boolean;
    while (value->count < 3) {
        if (!rw_value_append(value, NULL, rw_value_new_bool(arena, is_all)))
            return NULL;
    }
    return value;
}

rw_value *rw_component_to_value(rw_arena *arena, const rw_schema *schema, rw_node node,
                                const void *data) {
    rw_value *table = rw_value_new(arena, RW_VALUE_TABLE);
    rw_value *unset = NULL;
    for (size_t i = 0; i < schema->def.property_count; i++) {
        const rw_property *property = &schema->def.properties[i];
        rw_value *value = rw_value_in_effect(arena, schema, property, node, data);
        if (!rw_value_append(table, property->name, value))
            return NULL;
        if (rw_property_is_given(property, data))
            continue;
        unset = unset ? unset : rw_value_new(arena, RW_VALUE_TABLE);
        if (!rw_value_append(unset, property->name, rw_value_copy(arena, value)))
            return NULL;
    }
    return !unset || rw_value_append(table, "unset", unset) ? table : NULL;
}

static rw_value *options_to_value(rw_arena *arena, const char *const *options) {
    rw_value *array = rw_value_new(arena, RW_VALUE_ARRAY);
    for (; *options; options++) {
        if (!rw_value_append(array, NULL, borrow_text(arena, *options)))
            return NULL;
    }
    return array;
}

static bool describe_flags(rw_arena *arena, const rw_property *property, rw_value *entry) {
    static const struct {
        uint32_t flag;
        const char *key;
    } marks[] = {{RW_PROPERTY_POSITIVE, "positive"},
                 {RW_PROPERTY_SHORTHAND, "shorthand"},
                 {RW_PROPERTY_READONLY, "readonly"}};
    bool fine = true;
    if (property->flags & RW_PROPERTY_MIN)
        fine &= rw_value_append(entry, "min", rw_value_new_float(arena, property->min));
    if (property->flags & RW_PROPERTY_MAX)
        fine &= rw_value_append(entry, "max", rw_value_new_float(arena, property->max));
    if (property->given_offset)
        fine &= rw_value_append(entry, "optional", rw_value_new_bool(arena, true));
    for (size_t i = 0; i < RW_COUNT(marks); i++) {
        if (property->flags & marks[i].flag)
            fine &= rw_value_append(entry, marks[i].key, rw_value_new_bool(arena, true));
    }
    return fine;
}

static rw_value *describe(rw_arena *arena, const rw_property *property, const void *defaults) {
    rw_value *entry = rw_value_new(arena, RW_VALUE_TABLE);
    bool is_list = property->flags & RW_PROPERTY_LIST;
    const char *type = rw_type_name(property->type);
    bool fine = rw_value_append(entry, "type", borrow_text(arena, is_list ? "list" : type));
    if (is_list)
        fine &= rw_value_append(entry, "of", borrow_text(arena, type));
    fine &= rw_value_append(entry, "default", rw_property_to_value(arena, property, defaults));
    if (property->options)
        fine &= rw_value_append(entry, "options", options_to_value(arena, property->options));
    fine &= describe_flags(arena, property, entry);
    if (property->doc)
        fine &= rw_value_append(entry, "doc", borrow_text(arena, property->doc));
    return fine ? entry : NULL;
}

rw_value *rw_schema_to_value(rw_arena *arena, const rw_schema *schema) {
    rw_value *table = rw_value_new(arena, RW_VALUE_TABLE);
    for (size_t i = 0; i < schema->def.property_count; i++) {
        const rw_property *property = &schema->def.properties[i];
        if (!rw_value_append(table, property->name,
                             describe(arena, property, schema->def.defaults)))
            return NULL;
    }
    return table;
}
