#include "authoring/document/formatting.h"

#include "core/base/spelling.h"
#include "core/scene/author.h"

static bool is_ron(const rw_fields *fields) {
    return fields->syntax == RW_SYNTAX_RON;
}

static void strip_for_toml(rw_arena *arena, rw_value *value, bool keeps_tags) {
    value->style = RW_STYLE_PLAIN;
    value->key_kind = 0;
    if (value->kind == RW_VALUE_NULL)
        rw_value_assign(value, &(rw_value){.kind = RW_VALUE_TABLE});
    if (!rw_value_has_members(value))
        return;
    rw_value *members = value->first;
    value->first = NULL;
    value->last = NULL;
    value->count = 0;
    for (rw_value *member = members, *next; member; member = next) {
        next = member->next;
        if (member->key && rw_value_is_none(member))
            continue;
        uint32_t key_length = member->key_length;
        strip_for_toml(arena, member, keeps_tags);
        rw_value_append(value, member->key, member);
        member->key_length = key_length;
    }
    const char *tag = value->tag;
    value->tag = NULL;
    if (tag && keeps_tags) {
        rw_value wrapper = {.kind = RW_VALUE_TABLE};
        rw_value_append(&wrapper, tag, rw_arena_copy(arena, value, sizeof *value));
        rw_value_assign(value, &wrapper);
    }
}

static void strip_for_ron(rw_value *value) {
    if ((value->style & RW_STYLE_MASK) < RW_STYLE_PARENTHESES)
        value->style &= RW_STYLE_SOME;
    if (value->kind == RW_VALUE_DATE)
        value->kind = RW_VALUE_STRING;
    for (rw_value *member = rw_value_first(value); member; member = member->next)
        strip_for_ron(member);
}

static rw_value *copy_for_syntax(const rw_fields *fields, const rw_value *value, bool keeps_tags) {
    rw_value *copy = value ? rw_value_copy(fields->arena, value) : NULL;
    if (copy && is_ron(fields))
        strip_for_ron(copy);
    else if (copy)
        strip_for_toml(fields->arena, copy, keeps_tags);
    return copy;
}

/* TOML has no `None`, which is left out; and no tags, so `Spring(k: 1)` is
 * `{ Spring = { k = 1 } }`. */
static rw_value *format_unknown(const rw_fields *fields, const rw_value *value) {
    return copy_for_syntax(fields, value, true);
}

rw_value *rw_format_plain(const rw_fields *fields, const rw_value *value) {
    return copy_for_syntax(fields, value, false);
}

static rw_value *format_vector(const rw_fields *fields, const rw_value *value) {
    rw_value *copy = rw_format_plain(fields, value);
    if (copy && is_ron(fields) && copy->kind == RW_VALUE_ARRAY && copy->count > 1)
        copy->style = RW_STYLE_PARENTHESES;
    return copy;
}

/* An option is spelled as the schema has it, or in RON with capitals. */
static void format_option(const rw_fields *fields, const rw_property *property, rw_value *option) {
    const char *text = option->text;
    for (const char *const *known = property->options; *known; known++) {
        if (rw_same_name(text, *known))
            text = *known;
    }
    text = is_ron(fields) ? rw_camel_case(fields->arena, text) : text;
    rw_value_assign(option, text ? rw_value_new_string(fields->arena, text) : NULL);
    option->style = is_ron(fields) ? RW_STYLE_IDENTIFIER : RW_STYLE_PLAIN;
}

static void format_item(const rw_fields *fields, const rw_property *property, rw_value *item) {
    bool is_vector = rw_type_doubles(property->type) > 1 || property->type == RW_TYPE_COLOR;
    if (property->type == RW_TYPE_ENUM && item->kind == RW_VALUE_STRING)
        format_option(fields, property, item);
    else if (is_vector && is_ron(fields) && item->kind == RW_VALUE_ARRAY && item->count > 1)
        item->style = RW_STYLE_PARENTHESES;
}

rw_value *rw_format_property(const rw_fields *fields, const rw_property *property,
                             const rw_value *value) {
    bool is_nothing = value && value->kind == RW_VALUE_NULL && !is_ron(fields) &&
                      (property->type == RW_TYPE_NODE || property->type == RW_TYPE_ASSET);
    rw_value *copy =
        is_nothing ? rw_value_new_string(fields->arena, "") : rw_format_plain(fields, value);
    if (!copy)
        return NULL;
    if (!(property->flags & RW_PROPERTY_LIST) || copy->kind != RW_VALUE_ARRAY) {
        format_item(fields, property, copy);
        return copy;
    }
    for (rw_value *item = copy->first; item; item = item->next)
        format_item(fields, property, item);
    return copy;
}

static bool is_switch(const rw_schema *schema, const rw_value *value) {
    return value->kind == RW_VALUE_BOOL &&
           !(schema->shorthand && schema->shorthand->type == RW_TYPE_BOOL);
}

/* A table of properties, or a shorthand. */
static rw_value *format_component(const rw_fields *fields, const rw_schema *schema,
                                  const rw_value *value) {
    if (!value || value->kind != RW_VALUE_TABLE) {
        bool is_shorthand = value && schema->shorthand && !is_switch(schema, value);
        return is_shorthand ? rw_format_property(fields, schema->shorthand, value)
                            : rw_format_plain(fields, value);
    }
    rw_value *table = rw_value_new(fields->arena, RW_VALUE_TABLE);
    for (const rw_value *member = value->first; member; member = member->next) {
        const rw_property *property = rw_schema_property(schema, member->key);
        if (property || is_ron(fields) || !rw_value_is_none(member))
            rw_value_append(table, member->key,
                            property ? rw_format_property(fields, property, member)
                                     : format_unknown(fields, member));
    }
    return table;
}

rw_value *rw_format_value(const rw_fields *fields, const char *const *parts, size_t count,
                          const rw_value *value) {
    const rw_schema *schema = rw_fields_schema(fields, parts[0]);
    bool is_node = fields->subject == RW_SUBJECT_NODE;
    if (is_node && count == 1 && rw_is_transform_key(parts[0]))
        return format_vector(fields, value);
    if (schema ? rw_is_script_schema(fields, schema) : is_node && rw_node_key(parts[0]))
        return rw_format_plain(fields, value);
    if (schema && count == 1)
        return format_component(fields, schema, value);
    const rw_property *property =
        schema && count == 2 ? rw_schema_property(schema, parts[1]) : NULL;
    return property ? rw_format_property(fields, property, value) : format_unknown(fields, value);
}

rw_value *rw_format_as_item(const rw_fields *fields, const rw_schema *schema, rw_value *value) {
    if (value && value->kind != RW_VALUE_TABLE) {
        const char *key = schema->shorthand ? schema->shorthand->name : "source";
        rw_value *table = rw_value_new(fields->arena, RW_VALUE_TABLE);
        bool is_empty = value->kind == RW_VALUE_NULL;
        if (!is_empty)
            rw_value_append(table, is_switch(schema, value) ? "enabled" : key, value);
        value = table;
    }
    if (value) {
        value->tag = rw_camel_case(fields->arena, schema->def.key);
        value->style = RW_STYLE_PARENTHESES;
    }
    return value;
}

rw_value *rw_blank_record(rw_arena *arena, rw_syntax syntax) {
    rw_value *record = rw_value_new(arena, RW_VALUE_TABLE);
    if (record && syntax == RW_SYNTAX_RON) {
        record->tag = "Node";
        record->style = RW_STYLE_PARENTHESES | RW_STYLE_LINES;
    }
    return record;
}
