/* Sets and removes one key of a record, in the spelling that the record already has. */
#include "authoring/document/formatting.h"
#include "core/base/spelling.h"
#include "core/ecs/convert.h"

typedef struct assignment {
    rw_fields *fields;
    const char *target, *key;
    const char *parts[RW_MAX_KEY_PARTS];
    size_t count;
} assignment;

static rw_field *holder_of(const rw_fields *fields, const rw_field *field) {
    return field->holder ? &fields->items[field->holder - 1] : NULL;
}

static bool is_listed(const rw_field *field) {
    return field->container && field->container->kind == RW_VALUE_ARRAY &&
           (!field->holder || field->value->tag);
}

static bool has_payload(const rw_field *field) {
    return field->property && field->property->type == RW_TYPE_ENUM && field->value->tag;
}

/* Rewrites a holder as a plain table of its fields. They must then be listed again. */
static void open_up(rw_fields *fields, const rw_field *holder) {
    rw_value table = {.kind = RW_VALUE_TABLE};
    bool is_item = is_listed(holder) || (holder->kind == RW_FIELD_SCRIPT && holder->value->tag);
    if (is_item && (holder->value->tag || holder->kind != RW_FIELD_SCRIPT))
        table.tag = holder->value->tag ? holder->value->tag : holder->value->text;
    uint32_t index = (uint32_t)(holder - fields->items) + 1;
    for (uint32_t i = index; i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        if (field->holder != index)
            continue;
        rw_value_put(&table, field->name,
                     field->property ? rw_format_property(fields, field->property, field->meaning)
                                     : rw_value_copy(fields->arena, field->meaning));
    }
    rw_value_assign(holder->value, &table);
}

static bool is_key_of_record(const rw_fields *fields, const rw_value *value) {
    const rw_value *member = fields->record->first;
    while (member && member != value)
        member = member->next;
    return member != NULL;
}

/* `components`, `transform` and `overrides` go with their last member, and so do scripts. */
static void remove_field(rw_fields *fields, const rw_field *field) {
    const rw_field *holder = holder_of(fields, field);
    bool is_last = field->container && field->container->count == 1;
    bool is_last_script =
        holder && field->kind == RW_FIELD_SCRIPT && (is_last || !field->container);
    if (is_last_script || (is_last && holder && holder->kind == RW_FIELD_PARAMS)) {
        remove_field(fields, holder);
    } else if (!field->container || has_payload(field) ||
               (holder && !holder->table && field->kind != RW_FIELD_SCRIPT)) {
        open_up(fields, holder);
    } else if (is_last && !holder && is_key_of_record(fields, field->container)) {
        rw_value_remove(fields->record, field->container);
    } else {
        rw_value_remove(field->container, field->value);
    }
}

static bool is_covered(const assignment *job, const rw_field *field) {
    return rw_same_target(field->target, job->target) &&
           (strcmp(field->key, job->key) == 0 || rw_key_is_within(field->key, job->key) ||
            (rw_key_is_rotation(field->key) && rw_key_is_rotation(job->key)));
}

static bool lies_in(const rw_fields *fields, const rw_field *field, const rw_value *value) {
    while (field && field->value != value)
        field = holder_of(fields, field);
    return field != NULL;
}

/* Removes every field that says something of the key, but those in `spared`. */
static bool remove_covered(const assignment *job, const rw_value *spared) {
    rw_fields *fields = job->fields;
    bool has_removed = false;
    for (uint32_t i = 0; i < fields->count;) {
        const rw_field *field = &fields->items[i++];
        if (!is_covered(job, field) || lies_in(fields, field, spared))
            continue;
        remove_field(fields, field);
        rw_fields_list(fields);
        has_removed = true;
        i = 0;
    }
    return has_removed;
}

static rw_field *find_deciding(const assignment *job) {
    for (uint32_t i = job->fields->count; i-- > 0;) {
        rw_field *field = &job->fields->items[i];
        if (is_covered(job, field) && !rw_key_is_within(field->key, job->key))
            return field;
    }
    return NULL;
}

static bool says_same_option(const rw_field *field, const rw_value *value) {
    return field->property && field->property->type == RW_TYPE_ENUM &&
           value->kind == RW_VALUE_STRING && field->meaning->kind == RW_VALUE_STRING &&
           rw_same_name(value->text, field->meaning->text);
}

/* Another kind of rotation takes the place of the one that is there. */
static void rename_rotation(const assignment *job, const rw_field *field) {
    const char *old = field->value->key;
    const char *end = strrchr(old, '.') > strrchr(old, '/') ? strrchr(old, '.') : strrchr(old, '/');
    int kept = field->target && end ? (int)(end + 1 - old) : 0;
    bool is_short = job->fields->syntax == RW_SYNTAX_RON && strcmp(job->key, "rotation") == 0 &&
                    !field->target && field->container != job->fields->record;
    const char *key =
        rw_arena_format(job->fields->arena, "%.*s%s", kept, old, is_short ? "rot" : job->key);
    if (key)
        rw_value_set_key(field->value, key);
}

static void replace_item(const assignment *job, const rw_field *field, rw_value *value) {
    rw_fields *fields = job->fields;
    const char *tag = field->value->tag ? field->value->tag : field->value->text;
    if (field->schema) {
        value = rw_format_as_item(fields, field->schema, value);
    } else if (value->kind != RW_VALUE_TABLE || value->tag) {
        rw_value *wrapper = rw_value_new(fields->arena, RW_VALUE_ARRAY);
        value = rw_value_append(wrapper, NULL, value) ? wrapper : NULL;
    }
    if (value) {
        value->tag = tag;
        value->style = RW_STYLE_PARENTHESES;
    }
    rw_value_assign(field->value, value);
}

/* False if the field's holder has had to be opened up instead. */
static bool replace(const assignment *job, const rw_field *field, rw_value *value) {
    const rw_field *holder = holder_of(job->fields, field);
    bool is_short = !field->container && field->kind == RW_FIELD_PROPERTY;
    if (says_same_option(field, value))
        return true;
    if (has_payload(field) && value->kind == RW_VALUE_STRING) {
        field->value->tag = value->text;
    } else if (is_short && (is_listed(holder) || value->kind == RW_VALUE_TABLE)) {
        open_up(job->fields, holder);
        return false;
    } else if ((!holder && is_listed(field)) ||
               (field->kind == RW_FIELD_SCRIPT && field->value->tag)) {
        replace_item(job, field, value);
    } else {
        value->style |= field->value->style & RW_STYLE_SOME;
        rw_value_assign(field->value, value);
    }
    if (strcmp(field->key, job->key) != 0)
        rename_rotation(job, field);
    return true;
}

/* `value` within a table for each part of the key from `first` on. */
static rw_value *nest(const assignment *job, size_t first, rw_value *value) {
    for (size_t i = job->count; i-- > first;) {
        rw_value *table = rw_value_new(job->fields->arena, RW_VALUE_TABLE);
        value = rw_value_append(table, job->parts[i], value) ? table : NULL;
    }
    return value;
}

static void add_script(const assignment *job, const rw_field *scripts, rw_value *entry) {
    rw_fields *fields = job->fields;
    if (is_listed(scripts)) {
        rw_value_insert(scripts->container, scripts->value, NULL,
                        rw_format_as_item(fields, scripts->schema, entry));
        return;
    }
    if (scripts->value->kind != RW_VALUE_ARRAY) {
        rw_value list = {.kind = RW_VALUE_ARRAY};
        rw_value_append(&list, NULL, rw_format_plain(fields, scripts->value));
        rw_value_assign(scripts->value, &list);
    }
    rw_value_append(scripts->value, NULL, entry);
}

static void add_at_top(const assignment *job, rw_value *value) {
    rw_fields *fields = job->fields;
    if (!job->target) {
        rw_fields_add(fields, job->parts[0], nest(job, 1, value));
        return;
    }
    const char *path = job->parts[0];
    for (size_t i = 1; path && i < job->count; i++)
        path = rw_arena_format(fields->arena, "%s.%s", path, job->parts[i]);
    if (path)
        rw_fields_add_override(fields, job->target, path, value);
}

/* The innermost field that the key lies within, and how many parts its own key has. */
static const rw_field *find_outer(const assignment *job, size_t *depth) {
    const char *keys[RW_MAX_KEY_PARTS] = {0};
    for (size_t i = 0; i < job->count; i++)
        keys[i] = rw_key_join(job->fields->arena, i ? keys[i - 1] : NULL, job->parts[i]);
    for (*depth = job->count - 1; *depth > 0 && !job->fields->arena->failed; --*depth) {
        const rw_field *outer = rw_fields_find(job->fields, job->target, keys[*depth - 1]);
        if (outer)
            return outer;
    }
    return NULL;
}

typedef enum outcome {
    DONE,
    REFUSED,
    TRY_AGAIN,
} outcome;

static outcome insert(const assignment *job, rw_value *value) {
    size_t depth;
    const rw_field *outer = find_outer(job, &depth);
    bool is_a_script = strcmp(job->parts[0], "script") == 0 && job->count > 1 &&
                       job->fields->subject != RW_SUBJECT_DATA;
    bool is_in_list = outer && outer->kind == RW_FIELD_SCRIPTS && job->count == 2 &&
                      strcmp(job->parts[1], "enabled") != 0;
    bool is_override = job->target && !is_in_list &&
                       (!outer || outer->kind == RW_FIELD_SCRIPTS || !rw_field_holds(outer));
    if (is_override || (!outer && !is_a_script)) {
        add_at_top(job, value);
    } else if (is_a_script && (!outer || outer->kind == RW_FIELD_SCRIPTS)) {
        if (job->count > 2)
            return REFUSED;
        if (outer)
            add_script(job, outer, value);
        else
            rw_fields_add(job->fields, "script", value);
    } else if (!rw_field_holds(outer)) {
        return REFUSED;
    } else if (!outer->table) {
        open_up(job->fields, outer);
        return TRY_AGAIN;
    } else {
        rw_value_put(outer->table, job->parts[depth], nest(job, depth + 1, value));
    }
    return DONE;
}

static outcome try_to_set(const assignment *job, rw_value *value) {
    rw_field *field = find_deciding(job);
    if (!field || (field->kind == RW_FIELD_SCRIPTS && is_listed(field)))
        return remove_covered(job, NULL) ? TRY_AGAIN : insert(job, value);
    const rw_value *place = field->value;
    if (!replace(job, field, value))
        return TRY_AGAIN;
    rw_fields_list(job->fields);
    remove_covered(job, place);
    return DONE;
}

static bool names_companion(const rw_fields *fields, const rw_field *field) {
    if (field->kind != RW_FIELD_PROPERTY || !field->holder ||
        field->property != field->schema->shorthand)
        return false;
    rw_split_value split;
    rw_reader reader = {.world = fields->library->world, .scratch = fields->arena};
    return field->meaning->kind == RW_VALUE_STRING &&
           rw_split_companion(&reader, field->schema, field->meaning, &split) == RW_OK &&
           split.companion;
}

static void part_companion(rw_fields *fields, const rw_field *field) {
    const rw_schema *schema = field->schema;
    const char *alias = field->property->alias;
    const char *target = field->target;
    const char *key = rw_key_join(fields->arena, schema->companion, field->property->name);
    const rw_value *kind = rw_value_copy(fields->arena, field->meaning);
    const rw_value *usual = rw_value_new_string(fields->arena, schema->kind_with_companion);
    const rw_value *aliased =
        alias ? rw_value_get_loosely(holder_of(fields, field)->table, alias) : NULL;
    if (aliased && aliased != field->value)
        rw_value_remove(field->container, field->value);
    else
        rw_value_assign(field->value, rw_format_property(fields, field->property, usual));
    if (rw_fields_list(fields) && !rw_fields_find(fields, target, key))
        rw_fields_set(fields, target, key, kind);
}

void rw_fields_part_companions(rw_fields *fields, const char *component) {
    for (uint32_t i = 0; i < fields->count; i++) {
        const rw_field *field = &fields->items[i];
        const rw_schema *schema = field->schema;
        if (schema && schema->companion &&
            (!component || strcmp(component, schema->def.key) == 0 ||
             strcmp(component, schema->companion) == 0) &&
            names_companion(fields, field))
            part_companion(fields, field);
    }
}

static bool begin(assignment *job) {
    job->count = rw_key_split(job->fields->arena, job->key, job->parts);
    if (job->count > 0)
        rw_fields_part_companions(job->fields, job->parts[0]);
    return job->count > 0;
}

bool rw_fields_set(rw_fields *fields, const char *target, const char *key, const rw_value *value) {
    assignment job = {fields, target, key, {0}, 0};
    rw_value *formatted =
        value && begin(&job) ? rw_format_value(fields, job.parts, job.count, value) : NULL;
    outcome result = formatted ? TRY_AGAIN : REFUSED;
    if (formatted)
        formatted->style &= (uint8_t)~RW_STYLE_SOME;
    while (result == TRY_AGAIN) {
        result = try_to_set(&job, formatted);
        result = rw_fields_list(fields) ? result : REFUSED;
    }
    return result == DONE;
}

bool rw_fields_unset(rw_fields *fields, const char *target, const char *key) {
    assignment job = {fields, target, key, {0}, 0};
    return begin(&job) && remove_covered(&job, NULL) && !fields->arena->failed;
}
