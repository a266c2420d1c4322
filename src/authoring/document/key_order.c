/* Where a new key goes in a record. */
#include "authoring/document/formatting.h"
#include "core/text/write.h"

/* Keys that are not named here come between the two halves. */
static int rank_of(const char *key) {
    static const char *const order[] = {
        "format",         "id",        "name",       "parent",    "prefab",
        "source",         "transform", "position",   "rotation",  "rotation_degrees",
        "rotation_euler", "scale",     "tags",       "layer",     "active",
        "when_paused",    "",          "components", "overrides", "nodes"};
    const char *own = rw_node_key(key);
    int others = 0;
    for (size_t i = 0; i < RW_COUNT(order); i++) {
        if (*order[i] == '\0')
            others = (int)i;
        else if (strcmp(own ? own : key, order[i]) == 0)
            return (int)i;
    }
    return others;
}

/* After the last key that ranks no higher; or in the place of a `None` with this key. */
static rw_value *put(rw_value *table, const char *key, rw_value *value) {
    if (!table || !value)
        return NULL;
    int rank = rank_of(key);
    rw_value *previous = NULL;
    for (rw_value *member = table->first; member; member = member->next) {
        if (strcmp(member->key, key) == 0) {
            rw_value_assign(member, value);
            return member;
        }
        previous = rank_of(member->key) <= rank ? member : previous;
    }
    rw_value_insert(table, previous, key, value);
    return value;
}

/* The record's container under this key, made if need be. */
static rw_value *container_for(rw_fields *fields, const char *key, rw_value_kind kind,
                               uint8_t style) {
    rw_value *found = (rw_value *)rw_value_get_loosely(fields->record, key);
    if (found && (found->kind == kind || (rw_value_has_members(found) && found->first)))
        return found;
    rw_value *made = rw_value_new(fields->arena, kind);
    if (made)
        made->style = style;
    return put(fields->record, found ? found->key : key, made);
}

static bool has_own_transform_key(const rw_value *record) {
    for (const rw_value *member = record->first; member; member = member->next) {
        if (rw_node_key(member->key) && rw_is_transform_key(rw_node_key(member->key)))
            return true;
    }
    return false;
}

static void add_transform_key(rw_fields *fields, const char *key, rw_value *value) {
    bool is_ron = fields->syntax == RW_SYNTAX_RON;
    if (!rw_value_get_loosely(fields->record, "transform") &&
        (!is_ron || has_own_transform_key(fields->record))) {
        put(fields->record, key, value);
        return;
    }
    if (is_ron && strcmp(key, "position") == 0)
        key = "pos";
    else if (is_ron && strcmp(key, "rotation") == 0)
        key = "rot";
    put(container_for(fields, "transform", RW_VALUE_TABLE, 0), key, value);
}

/* Whether RON can write it as `Name(key: ...)`. */
static bool can_be_item(const rw_fields *fields, const rw_value *value) {
    rw_buffer unused = {.allocator = fields->arena->allocator, .failed = true};
    bool can = true;
    for (const rw_value *member = value->kind == RW_VALUE_TABLE ? value->first : NULL; member;
         member = member->next)
        can &= rw_ron_field_name(&unused, member);
    return can;
}

static void add_items(rw_fields *fields, rw_value *list, const rw_schema *schema, rw_value *value) {
    bool is_several = rw_is_script_schema(fields, schema) && value->kind == RW_VALUE_ARRAY;
    for (rw_value *item = is_several ? value->first : value, *next; item; item = next) {
        next = is_several ? item->next : NULL;
        rw_value_append(list, NULL, rw_format_as_item(fields, schema, item));
    }
}

/* False if the record keeps its components as keys of its own, or this one cannot be listed. */
static bool add_to_components(rw_fields *fields, const char *name, rw_value *value) {
    const rw_schema *schema = rw_fields_schema(fields, name);
    const rw_value *present = rw_value_get_loosely(fields->record, "components");
    if (present && present->kind == RW_VALUE_TABLE && present->first)
        return put((rw_value *)present, name, value);
    bool looks_listed = name[0] >= 'A' && name[0] <= 'Z' && value->kind == RW_VALUE_TABLE &&
                        !value->tag && name[strcspn(name, " \"'\\/:#(),")] == '\0';
    if (fields->syntax != RW_SYNTAX_RON || (!schema && !looks_listed) ||
        !can_be_item(fields, value))
        return false;
    rw_value *list = container_for(fields, "components", RW_VALUE_ARRAY, RW_STYLE_LINES);
    if (schema) {
        add_items(fields, list, schema, value);
    } else {
        value->tag = name;
        value->style = RW_STYLE_PARENTHESES;
        rw_value_append(list, NULL, value);
    }
    return true;
}

static void add_placing_key(rw_fields *fields, const char *key, rw_value *value) {
    rw_value *record = fields->record;
    if (fields->syntax == RW_SYNTAX_RON && strcmp(key, "parent") == 0)
        value->style |= RW_STYLE_SOME;
    if (record->tag && strcmp(key, "prefab") == 0) {
        record->tag = "Prefab";
        key = "source";
    }
    put(record, key, value);
}

void rw_fields_add(rw_fields *fields, const char *name, rw_value *value) {
    rw_value *record = fields->record;
    if (!value || !name)
        return;
    if (record->kind != RW_VALUE_TABLE)
        rw_value_assign(record, &(rw_value){.kind = RW_VALUE_TABLE});
    if (fields->subject != RW_SUBJECT_NODE) {
        if (fields->syntax == RW_SYNTAX_TOML && value->kind == RW_VALUE_TABLE &&
            strcmp(name, "pool") != 0 && strcmp(name, "script") != 0)
            value->style = RW_STYLE_HEADER;
        put(record, name, value);
    } else if (strcmp(name, "id") == 0 || strcmp(name, "parent") == 0 ||
               strcmp(name, "prefab") == 0) {
        add_placing_key(fields, name, value);
    } else if (rw_is_transform_key(name)) {
        add_transform_key(fields, name, value);
    } else if (rw_node_key(name) || !add_to_components(fields, name, value)) {
        put(record, name, value);
    }
}

void rw_fields_add_override(rw_fields *fields, const char *target, const char *path,
                            rw_value *value) {
    uint8_t style = RW_STYLE_HEADER;
    if (fields->syntax == RW_SYNTAX_RON)
        style = RW_STYLE_MAP | RW_STYLE_LINES;
    rw_value *overrides = container_for(fields, "overrides", RW_VALUE_TABLE, style);
    const char *key = rw_arena_format(fields->arena, "%s%s%s", target, *target ? "/" : "", path);
    if (key && overrides && overrides->kind == RW_VALUE_TABLE)
        rw_value_append(overrides, key, value);
}
