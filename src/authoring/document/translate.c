/* A record said afresh, in either syntax. */
#include "authoring/document/formatting.h"

/* A holder's fields as a table, or as a list for scripts. `*next` moves past them. */
static rw_value *gather(const rw_fields *from, uint32_t *next) {
    uint32_t index = (*next)++;
    const rw_field *field = &from->items[index];
    if (!rw_field_holds(field))
        return rw_arena_copy(from->arena, field->meaning, sizeof *field->meaning);
    bool is_list = field->kind == RW_FIELD_SCRIPTS;
    rw_value *result = rw_value_new(from->arena, is_list ? RW_VALUE_ARRAY : RW_VALUE_TABLE);
    while (*next < from->count && from->items[*next].holder == index + 1) {
        const rw_field *inner = &from->items[*next];
        rw_value *value = gather(from, next);
        if (inner->kind == RW_FIELD_PROPERTY)
            rw_value_put(result, inner->name, value);
        else
            rw_value_append(result, is_list ? NULL : inner->name, value);
    }
    return result;
}

/* A node may name a component, or its scripts, more than once. */
static void combine(rw_value *earlier, rw_value *later) {
    for (rw_value *member = later->first, *next; member; member = next) {
        next = member->next;
        if (earlier->kind == RW_VALUE_ARRAY)
            rw_value_append(earlier, NULL, member);
        else
            rw_value_put(earlier, member->key, member);
    }
}

static bool has_only(const rw_value *table, const char *key) {
    return table->kind == RW_VALUE_TABLE && table->count == 1 &&
           strcmp(table->first->key, key) == 0 && table->first->kind != RW_VALUE_TABLE;
}

static void shorten_script(rw_value *entry) {
    const rw_value *params = rw_value_get(entry, "params");
    if (params && !params->first)
        rw_value_remove(entry, params);
    if (has_only(entry, "source"))
        rw_value_assign(entry, entry->first);
}

/* `shape = "ball"` and `script = "a.lua"`, where they say it all. */
static const rw_value *shorten(const rw_field *field, rw_value *value) {
    if (field->kind == RW_FIELD_COMPONENT) {
        const rw_property *shorthand = field->schema->shorthand;
        bool is_short =
            shorthand && has_only(value, shorthand->name) &&
            (value->first->kind == RW_VALUE_BOOL) == (shorthand->type == RW_TYPE_BOOL) &&
            value->first->kind != RW_VALUE_NULL;
        return is_short ? value->first : value;
    }
    if (field->kind == RW_FIELD_SCRIPT)
        shorten_script(value);
    if (field->kind != RW_FIELD_SCRIPTS)
        return value;
    for (rw_value *entry = value->first; entry; entry = entry->next)
        shorten_script(entry);
    return value->count == 1 ? value->first : value;
}

typedef struct top_field {
    const rw_field *field;
    rw_value *value;
} top_field;

static void add_top_field(rw_fields *to, const top_field *top) {
    const rw_field *field = top->field;
    const char *parts[RW_MAX_KEY_PARTS];
    size_t count = rw_key_split(to->arena, field->key, parts);
    const rw_value *value = shorten(field, top->value);
    rw_value *formatted = count ? rw_format_value(to, parts, count, value) : NULL;
    if (formatted && field->kind == RW_FIELD_PLACING)
        formatted->style &= (uint8_t)~RW_STYLE_SOME;
    if (field->target)
        rw_fields_add_override(to, field->target, field->name, formatted);
    else
        rw_fields_add(to, field->name, formatted);
}

static top_field *find_earlier(top_field *tops, uint32_t count, const rw_field *field) {
    bool may_repeat = field->schema || field->kind == RW_FIELD_NODE_KEY;
    for (uint32_t i = 0; may_repeat && i < count; i++) {
        if (strcmp(tops[i].field->key, field->key) == 0 && tops[i].field->kind == field->kind &&
            rw_same_target(tops[i].field->target, field->target))
            return &tops[i];
    }
    return NULL;
}

rw_value *rw_fields_translate(const rw_fields *fields, rw_syntax syntax) {
    rw_fields to = {fields->library, fields->arena, syntax, fields->subject,
                    .record = rw_blank_record(fields->arena, syntax)};
    top_field *tops = rw_arena_alloc(fields->arena, fields->count * sizeof *tops);
    if (!to.record || !tops)
        return NULL;
    uint32_t count = 0;
    for (uint32_t next = 0; next < fields->count;) {
        const rw_field *field = &fields->items[next];
        rw_value *value = gather(fields, &next);
        top_field *earlier = find_earlier(tops, count, field);
        if (!value)
            return NULL;
        if (!earlier)
            tops[count++] = (top_field){field, value};
        else if (rw_field_holds(field))
            combine(earlier->value, value);
        else
            earlier->value = value;
    }
    for (uint32_t i = 0; i < count; i++)
        add_top_field(&to, &tops[i]);
    return fields->arena->failed ? NULL : to.record;
}
