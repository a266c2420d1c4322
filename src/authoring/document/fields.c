/* Lists a record's fields. It mirrors what core/scene/node_keys.c and core/scene/overrides.c read.
 */
#include "authoring/document/fields.h"

#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/scene/draft.h"
#include "core/scene/overrides.h"

static const rw_property asset_property = {.name = "source", .type = RW_TYPE_ASSET};
static const rw_property class_property = {.name = "class", .type = RW_TYPE_STRING};
static const rw_property enabled_property = {.name = "enabled", .type = RW_TYPE_BOOL};

/* Adds a field that is like `draft`, and gives a draft of the fields that it holds. */
static rw_field add(rw_fields *fields, rw_field draft) {
    if (fields->count == fields->capacity) {
        uint32_t capacity = 2 * fields->capacity + 16;
        rw_field *items = rw_arena_alloc(fields->arena, capacity * sizeof *items);
        if (!items)
            return draft;
        if (fields->count > 0)
            memcpy(items, fields->items, fields->count * sizeof *items);
        fields->items = items;
        fields->capacity = capacity;
    }
    draft.meaning = draft.meaning ? draft.meaning : draft.value;
    fields->items[fields->count++] = draft;
    return (rw_field){.target = draft.target,
                      .key = draft.key,
                      .holder = fields->count,
                      .schema = draft.schema,
                      .script = draft.script};
}

/* A draft of the field `name` within what `outer` was made for. */
static rw_field within(const rw_fields *fields, rw_field outer, const char *name, rw_value *value,
                       rw_value *container) {
    outer.key = rw_key_join(fields->arena, outer.key, name);
    outer.name = name;
    outer.value = value;
    outer.container = container;
    return outer;
}

static rw_field of_kind(rw_field draft, rw_field_kind kind, const rw_property *property) {
    draft.kind = kind;
    draft.property = property;
    return draft;
}

static bool is_listed(const rw_field *field) {
    return field->container && field->container->kind == RW_VALUE_ARRAY;
}

/* What a component's value is, without the `Name(...)` that a list puts around it. */
static rw_value *unwrap(const rw_field *field, rw_value **container) {
    rw_value *value = field->value;
    bool is_wrapped =
        is_listed(field) && value->tag && value->kind == RW_VALUE_ARRAY && value->count == 1;
    *container = is_wrapped ? value : NULL;
    return is_wrapped ? value->first : value;
}

static const rw_value *without_tag(const rw_fields *fields, const rw_value *value) {
    rw_value *copy = rw_arena_copy(fields->arena, value, sizeof *value);
    if (copy)
        copy->tag = NULL;
    return copy;
}

static void list_unknown(rw_fields *fields, rw_field draft, int depth) {
    rw_value *container;
    rw_value *value = unwrap(&draft, &container);
    bool is_tag_its_name = is_listed(&draft) && !container;
    if (is_tag_its_name && value->kind == RW_VALUE_STRING) {
        add(fields, of_kind(draft, RW_FIELD_UNKNOWN_TABLE, NULL));
        return;
    }
    bool has_plain_keys = value->kind == RW_VALUE_TABLE && (!value->tag || is_tag_its_name);
    for (rw_value *member = has_plain_keys ? value->first : NULL; member; member = member->next)
        has_plain_keys &= !member->key_kind && strlen(member->key) == member->key_length;
    if (!has_plain_keys || depth == RW_MAX_KEY_PARTS / 2) {
        draft.meaning = is_tag_its_name ? without_tag(fields, value) : value;
        add(fields, of_kind(draft, RW_FIELD_UNKNOWN, NULL));
        return;
    }
    draft.table = value;
    rw_field inner = add(fields, of_kind(draft, RW_FIELD_UNKNOWN_TABLE, NULL));
    for (rw_value *member = value->first; member; member = member->next)
        list_unknown(fields, within(fields, inner, member->key, member, value), depth + 1);
}

/* Components */

static void list_members(rw_fields *fields, rw_field inner, rw_value *table);

static void list_property(rw_fields *fields, rw_field inner, const rw_property *property,
                          rw_value *value, rw_value *container) {
    rw_field draft = within(fields, inner, property->name, value, container);
    bool has_payload =
        property->type == RW_TYPE_ENUM && value->tag && value->kind == RW_VALUE_TABLE;
    if (has_payload)
        draft.meaning = rw_value_new_string(fields->arena, value->tag);
    else if (value->tag && !container)
        draft.meaning = without_tag(fields, value);
    add(fields, of_kind(draft, RW_FIELD_PROPERTY, property));
    if (has_payload)
        list_members(fields, inner, value);
}

static void list_members(rw_fields *fields, rw_field inner, rw_value *table) {
    for (rw_value *member = table->first; member; member = member->next) {
        const rw_property *property = rw_schema_property(inner.schema, member->key);
        if (!property && rw_same_name(member->key, "enabled"))
            property = &enabled_property;
        if (property)
            list_property(fields, inner, property, member, table);
        else
            add(fields,
                of_kind(within(fields, inner, member->key, member, table), RW_FIELD_UNKNOWN, NULL));
    }
}

static void list_component(rw_fields *fields, rw_field draft) {
    const rw_property *shorthand = draft.schema->shorthand;
    rw_value *container;
    rw_value *value = unwrap(&draft, &container);
    bool names_option = value->tag && shorthand && shorthand->type == RW_TYPE_ENUM &&
                        rw_fields_schema(fields, value->tag) != draft.schema;
    draft.table = value->kind == RW_VALUE_TABLE && !names_option ? value : NULL;
    rw_field inner = add(fields, of_kind(draft, RW_FIELD_COMPONENT, NULL));
    bool is_bare_name = is_listed(&draft) && draft.value->kind == RW_VALUE_STRING;
    if (draft.table)
        list_members(fields, inner, value);
    else if (value->kind == RW_VALUE_BOOL && !(shorthand && shorthand->type == RW_TYPE_BOOL))
        list_property(fields, inner, &enabled_property, value, container);
    else if (shorthand && !is_bare_name && value->kind != RW_VALUE_NULL)
        list_property(fields, inner, shorthand, value, container);
}

/* Scripts */

/* A file's stem, numbered from 2 where a node has it several times. */
static const char *name_script(const rw_fields *fields, const rw_field *scripts,
                               const rw_value *source) {
    char clean[RW_PATH_SIZE];
    char stem[RW_PATH_SIZE] = "";
    if (source && source->kind == RW_VALUE_STRING && rw_path_clean(source->text, clean) == RW_OK)
        rw_path_stem(clean, stem);
    size_t length = strlen(stem);
    unsigned repeats = 0;
    for (uint32_t i = 0; i < fields->count; i++) {
        const rw_field *other = &fields->items[i];
        repeats += other->kind == RW_FIELD_SCRIPT &&
                   rw_same_target(other->target, scripts->target) &&
                   strncmp(other->name, stem, length) == 0 && strchr("#", other->name[length]);
    }
    const char *name = repeats ? rw_arena_format(fields->arena, "%s#%u", stem, repeats + 1)
                               : rw_arena_text(fields->arena, stem, length);
    return name ? name : "";
}

static void list_params(rw_fields *fields, rw_field draft) {
    draft.table = draft.value->kind == RW_VALUE_TABLE ? draft.value : NULL;
    rw_field inner = add(fields, of_kind(draft, RW_FIELD_PARAMS, NULL));
    for (rw_value *member = draft.table ? draft.table->first : NULL; member; member = member->next)
        add(fields,
            of_kind(within(fields, inner, member->key, member, draft.table), RW_FIELD_PARAM, NULL));
}

static void list_script_member(rw_fields *fields, rw_field inner, rw_value *member,
                               rw_value *table) {
    if (rw_same_name(member->key, "params"))
        list_params(fields, within(fields, inner, "params", member, table));
    else if (rw_same_name(member->key, "source"))
        list_property(fields, inner, &asset_property, member, table);
    else if (rw_same_name(member->key, "class"))
        list_property(fields, inner, &class_property, member, table);
    else if (rw_same_name(member->key, "enabled"))
        list_property(fields, inner, &enabled_property, member, table);
    else
        add(fields,
            of_kind(within(fields, inner, member->key, member, table), RW_FIELD_UNKNOWN, NULL));
}

static const rw_value *source_of(const rw_value *entry) {
    return entry->kind == RW_VALUE_TABLE ? rw_value_get_loosely(entry, "source") : entry;
}

static void list_script_as(rw_fields *fields, rw_field draft, rw_value *entry, rw_value *wrapper) {
    bool is_table = entry->kind == RW_VALUE_TABLE;
    const rw_value *source = source_of(entry);
    draft.table = is_table ? entry : NULL;
    draft.meaning = source;
    draft.script = source && source->kind == RW_VALUE_STRING ? source->text : NULL;
    rw_field inner = add(fields, of_kind(draft, RW_FIELD_SCRIPT, NULL));
    if (!is_table)
        list_property(fields, inner, &asset_property, entry, wrapper);
    for (rw_value *member = is_table ? entry->first : NULL; member; member = member->next)
        list_script_member(fields, inner, member, entry);
}

/* `entry` lies in `container`, or is the whole of `scripts` if that is NULL. */
static void list_script(rw_fields *fields, rw_field scripts, rw_value *entry, rw_value *container,
                        rw_value *wrapper) {
    const char *name = name_script(fields, &scripts, source_of(entry));
    list_script_as(fields, within(fields, scripts, name, wrapper ? wrapper : entry, container),
                   entry, wrapper);
}

static void list_scripts(rw_fields *fields, rw_field draft) {
    rw_value *wrapper;
    rw_value *value = unwrap(&draft, &wrapper);
    rw_field inner = add(fields, of_kind(draft, RW_FIELD_SCRIPTS, NULL));
    if (value->kind != RW_VALUE_ARRAY && value->kind != RW_VALUE_NULL)
        list_script(fields, inner, value, NULL, wrapper);
    for (rw_value *entry = value->kind == RW_VALUE_ARRAY ? value->first : NULL; entry;
         entry = entry->next)
        list_script(fields, inner, entry, value, NULL);
}

/* A record's keys */

static void list_transform(rw_fields *fields, rw_field draft) {
    rw_field unknown = {0};
    for (rw_value *member = draft.value->first; member; member = member->next) {
        const char *key = rw_node_key(member->key);
        if (rw_value_is_none(member))
            continue;
        if (key && rw_is_transform_key(key)) {
            rw_field top = {.target = draft.target};
            add(fields,
                of_kind(within(fields, top, key, member, draft.value), RW_FIELD_NODE_KEY, NULL));
            continue;
        }
        draft.table = draft.value;
        if (!unknown.holder)
            unknown = add(fields, of_kind(draft, RW_FIELD_UNKNOWN_TABLE, NULL));
        list_unknown(fields, within(fields, unknown, member->key, member, draft.value), 1);
    }
}

static bool overrides_a_script_in_part(const rw_field *draft) {
    return draft->target && draft->value->kind == RW_VALUE_TABLE &&
           !rw_value_get_loosely(draft->value, "source");
}

static void list_key(rw_fields *fields, const char *target, const char *name, rw_value *value,
                     rw_value *container) {
    bool is_node = fields->subject == RW_SUBJECT_NODE;
    const char *own = is_node ? rw_node_key(name) : NULL;
    const rw_schema *schema = own ? NULL : rw_fields_schema(fields, name);
    if (schema)
        own = schema->def.key;
    rw_field draft = within(fields, (rw_field){.target = target, .schema = schema},
                            own ? own : rw_snake_case(fields->arena, name), value, container);
    if (!draft.key)
        return;
    draft.name = own ? own : name;
    if (schema && !rw_is_script_schema(fields, schema))
        list_component(fields, draft);
    else if (schema && !overrides_a_script_in_part(&draft))
        list_scripts(fields, draft);
    else if (own && !schema && !is_listed(&draft))
        add(fields, of_kind(draft, RW_FIELD_NODE_KEY, NULL));
    else if (is_node && value->kind == RW_VALUE_TABLE && rw_same_name(name, "transform"))
        list_transform(fields, draft);
    else
        list_unknown(fields, draft, 1);
}

static void list_components(rw_fields *fields, rw_value *list) {
    for (rw_value *item = list->first; item; item = item->next) {
        const char *name = item->kind == RW_VALUE_STRING ? item->text : item->tag;
        if (list->kind == RW_VALUE_TABLE)
            name = item->key;
        if (name && !rw_value_is_none(item))
            list_key(fields, NULL, name, item, list);
    }
}

/* A script's stem and a parameter's name may hold dots. */
static const char *tidy_override(const rw_fields *fields, const char *path) {
    if (strncasecmp(path, "script.", 7) != 0)
        return rw_key_tidy(fields, path);
    const char *rest = path + 7;
    size_t length = rw_override_stem_length(rest);
    const char *stem = rw_arena_text(fields->arena, rest, length);
    const char *key = length && stem ? rw_key_join(fields->arena, "script", stem) : "script";
    rest += length + (length > 0 && rest[length]);
    if (!key || *rest == '\0')
        return key;
    if (rw_has_prefix(rest, "params."))
        return rw_key_join(fields->arena, rw_key_join(fields->arena, key, "params"),
                           rest + strlen("params."));
    key = rw_arena_format(fields->arena, "%s.%s", key, rest);
    return key ? rw_key_tidy(fields, key) : NULL;
}

static void list_override(rw_fields *fields, rw_value *member, rw_value *overrides) {
    const char *slash = strrchr(member->key, '/');
    const char *path = slash ? slash + 1 : member->key;
    const char *target =
        rw_arena_text(fields->arena, member->key, slash ? (size_t)(slash - member->key) : 0);
    if (!target)
        return;
    if (!strchr(path, '.')) {
        list_key(fields, target, path, member, overrides);
        return;
    }
    const char *parts[RW_MAX_KEY_PARTS];
    const char *key = tidy_override(fields, path);
    size_t count = rw_key_split(fields->arena, key, parts);
    rw_field draft = {RW_FIELD_UNKNOWN,
                      target,
                      count ? key : rw_key_join(fields->arena, NULL, path),
                      path,
                      .value = member,
                      .container = overrides};
    draft.schema = count ? rw_fields_schema(fields, parts[0]) : NULL;
    if (draft.schema && rw_is_script_schema(fields, draft.schema) && count == 2 &&
        rw_override_stem_length(parts[1]) > 0 && source_of(member) &&
        source_of(member)->kind == RW_VALUE_STRING) {
        list_script_as(fields, draft, member, NULL);
        return;
    }
    if (count && rw_node_key(parts[0]))
        draft.kind = RW_FIELD_NODE_KEY;
    else if (draft.schema && !rw_is_script_schema(fields, draft.schema) && count == 2)
        draft.property = rw_schema_property(draft.schema, parts[1]);
    else if (draft.schema && count > 2 && strcmp(parts[count - 2], "params") == 0)
        draft.kind = RW_FIELD_PARAM;
    else if (draft.schema && strcmp(parts[count - 1], "source") == 0)
        draft.property = &asset_property;
    add(fields, draft.property ? of_kind(draft, RW_FIELD_PROPERTY, draft.property) : draft);
}

static const char *placing_key(const rw_value *record, const char *key) {
    if (strcmp(key, "source") == 0 && record->tag && rw_same_name(record->tag, "Prefab"))
        return "prefab";
    bool places =
        strcmp(key, "id") == 0 || strcmp(key, "parent") == 0 || strcmp(key, "prefab") == 0;
    return places ? key : NULL;
}

static void list_node_member(rw_fields *fields, rw_value *member) {
    const char *placing = placing_key(fields->record, member->key);
    if (placing) {
        rw_field draft = within(fields, (rw_field){0}, placing, member, fields->record);
        add(fields,
            of_kind(draft, RW_FIELD_PLACING, strcmp(placing, "prefab") ? NULL : &asset_property));
    } else if (strcmp(member->key, "overrides") == 0 && rw_value_has_members(member)) {
        for (rw_value *override = member->first; override && override->key;
             override = override->next)
            list_override(fields, override, member);
    } else if (rw_same_name(member->key, "components") && rw_value_has_members(member)) {
        list_components(fields, member);
    } else {
        list_key(fields, NULL, member->key, member, fields->record);
    }
}

bool rw_fields_list(rw_fields *fields) {
    fields->count = 0;
    rw_value *record = fields->record;
    for (rw_value *member = record && record->kind == RW_VALUE_TABLE ? record->first : NULL;
         member && !fields->arena->failed; member = member->next) {
        if (rw_value_is_none(member))
            continue;
        if (fields->subject == RW_SUBJECT_NODE)
            list_node_member(fields, member);
        else if (fields->subject == RW_SUBJECT_DATA || strcmp(member->key, "nodes") != 0)
            list_key(fields, NULL, member->key, member, record);
    }
    if (fields->arena->failed)
        fields->count = 0;
    return !fields->arena->failed;
}

rw_field *rw_fields_find(const rw_fields *fields, const char *target, const char *key) {
    for (uint32_t i = fields->count; i-- > 0;) {
        rw_field *field = &fields->items[i];
        if (strcmp(field->key, key) == 0 && rw_same_target(field->target, target))
            return field;
    }
    return NULL;
}

const rw_prefab *rw_prefab_of_fields(const rw_fields *fields) {
    const rw_value *named = rw_draft_prefab_key(fields->record);
    const char *name = named && named->kind == RW_VALUE_STRING ? named->text : NULL;
    rw_prefab *prefab = NULL;
    bool is_built = name &&
                    rw_library_entry((rw_library *)fields->library, name, &prefab) == RW_OK &&
                    rw_draft_build(prefab) == RW_OK && rw_prefab_index_names(prefab);
    return is_built ? prefab : NULL;
}
