/* Finds the values of a record that mean other nodes. */
#include "authoring/commands/naming.h"
#include "core/base/path.h"
#include "core/scene/overrides.h"
#include "core/scene/scripts.h"

static const char *tidy_path(const rw_fields *fields, const char *path) {
    char clean[RW_PATH_SIZE];
    return rw_path_clean(path, clean) == RW_OK ? rw_arena_string(fields->arena, clean) : NULL;
}

/* `stem` is NULL for the first. */
static const char *script_in_prefab(const rw_fields *fields, const char *target, const char *stem) {
    const rw_prefab *prefab = rw_prefab_of_fields(fields);
    if (!prefab)
        return NULL;
    uint32_t index =
        *target ? rw_prefab_find_node(prefab, target, strlen(target)) : prefab->compiled.root;
    const rw_part *part = rw_template_part(&prefab->compiled.nodes[index], fields->library->script);
    const rw_scripts *scripts = part && (index || !*target) ? part->data : NULL;
    size_t place;
    return scripts && rw_scripts_find(scripts, stem, &place) ? rw_scripts_source(scripts, place)
                                                             : NULL;
}

/* False unless the field overrides something of one script. `*stem` is NULL for the first. */
static bool find_stem(const rw_fields *fields, const rw_field *field, const char **stem) {
    const char *parts[RW_MAX_KEY_PARTS];
    size_t count = field->target ? rw_key_split(fields->arena, field->key, parts) : 0;
    if (count < 2 || strcmp(parts[0], "script") != 0)
        return false;
    *stem = rw_override_stem_length(parts[1]) > 0 ? parts[1] : NULL;
    return true;
}

const char *rw_inherited_script(const rw_fields *fields, const rw_field *field) {
    const char *stem;
    return find_stem(fields, field, &stem) ? script_in_prefab(fields, field->target, stem) : NULL;
}

/* The first script that the record itself gives the target; with `replaces`, only if it does so in
 * the place of the prefab's. An override comes after a plain key. */
static const rw_field *first_given(const rw_fields *fields, const char *target, bool replaces) {
    const rw_field *found = NULL;
    for (uint32_t i = 0; i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        if (field->kind == RW_FIELD_SCRIPT && (field->holder != 0) == replaces &&
            strcmp(field->target ? field->target : "", target) == 0 &&
            (!found || (field->target && !found->target)))
            found = field;
    }
    return found;
}

const char *rw_script_of_field(const rw_fields *fields, const rw_field *field) {
    if (field->script)
        return tidy_path(fields, field->script);
    const char *stem;
    if (!find_stem(fields, field, &stem))
        return NULL;
    const char *key = stem ? rw_key_join(fields->arena, "script", stem) : NULL;
    const rw_field *given =
        key ? rw_fields_find(fields, field->target, key) : first_given(fields, field->target, true);
    if (!given && key && !*field->target)
        given = rw_fields_find(fields, NULL, key);
    const char *inherited = rw_inherited_script(fields, field);
    if (!given && !key && !inherited)
        given = first_given(fields, field->target, false);
    return given && given->meaning && given->meaning->kind == RW_VALUE_STRING
               ? tidy_path(fields, given->meaning->text)
               : inherited;
}

static bool says(const rw_value *table, const char *key, const char *text) {
    const rw_value *value = rw_value_get(table, key);
    return value && value->kind == RW_VALUE_STRING && strcmp(value->text, text) == 0;
}

/* Where the script cannot be read, a string is taken for a node if it could be one. */
static bool is_node_param(rw_session *session, const rw_fields *fields, const rw_field *field) {
    const char *parts[RW_MAX_KEY_PARTS];
    size_t count = rw_key_split(fields->arena, field->key, parts);
    if (count < 3 || strcmp(parts[0], "script") != 0 || strcmp(parts[count - 2], "params") != 0)
        return false;
    const char *script = rw_script_of_field(fields, field);
    const rw_value *defaults =
        script && session ? rw_session_script_defaults(session, script) : NULL;
    if (!defaults)
        return field->value->kind == RW_VALUE_STRING;
    const rw_value *entry = rw_value_get(defaults, parts[count - 1]);
    return says(entry, "type", "node") ||
           (says(entry, "type", "list") && says(entry, "of", "node"));
}

typedef struct mapping {
    rw_arena *arena;
    rw_reference_map *map;
    void *context;
} mapping;

/* In `INSTANCE/ID` it is the instance that may change. */
static const char *map_text(const mapping *job, const rw_value *value) {
    const char *text = value->kind == RW_VALUE_STRING ? value->text : NULL;
    if (value->kind == RW_VALUE_INT)
        text = rw_arena_format(job->arena, "%lld", (long long)value->integer);
    const char *mapped = text && *text ? job->map(job->context, text) : NULL;
    const char *slash = text && !mapped ? strchr(text, '/') : NULL;
    const char *outer = slash ? rw_arena_text(job->arena, text, (size_t)(slash - text)) : NULL;
    outer = outer ? job->map(job->context, outer) : NULL;
    return outer ? rw_arena_format(job->arena, "%s%s", outer, slash) : mapped;
}

static bool would_map(const mapping *job, const rw_value *value) {
    bool would = map_text(job, value) != NULL;
    for (const rw_value *item = value->kind == RW_VALUE_ARRAY ? value->first : NULL; item && !would;
         item = item->next)
        would = map_text(job, item) != NULL;
    return would;
}

static void map_value(const mapping *job, rw_value *value) {
    for (rw_value *item = value->kind == RW_VALUE_ARRAY ? value->first : NULL; item;
         item = item->next)
        map_value(job, item);
    const char *text = map_text(job, value);
    uint8_t some = value->style & RW_STYLE_SOME;
    if (!text)
        return;
    rw_value_assign(value, rw_value_new_string(job->arena, text));
    value->style = some;
}

void rw_map_references(rw_session *session, rw_fields *fields, rw_reference_map *map,
                       void *context) {
    mapping job = {fields->arena, map, context};
    for (uint32_t i = 0; i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        bool is_node = field->kind == RW_FIELD_PLACING
                           ? strcmp(field->key, "parent") == 0
                           : field->property && field->property->type == RW_TYPE_NODE;
        bool may_be_param =
            field->kind == RW_FIELD_PARAM || (field->kind == RW_FIELD_UNKNOWN && field->target);
        if (is_node || (may_be_param && would_map(&job, field->value) &&
                        is_node_param(session, fields, field)))
            map_value(&job, field->value);
    }
}

rw_status rw_remap_record(rw_session *session, rw_piece *record, rw_reference_map *map,
                          void *context) {
    rw_excerpt excerpt;
    rw_excerpt_start(&excerpt, &session->document);
    rw_status status = record ? RW_OK : rw_document_evict_guests(&session->document, NULL);
    if (status == RW_OK)
        status = rw_excerpt_open(&excerpt, record);
    if (status == RW_OK) {
        rw_map_references(session, &excerpt.fields, map, context);
        status = rw_excerpt_commit(&excerpt);
    }
    rw_excerpt_free(&excerpt);
    return status;
}
