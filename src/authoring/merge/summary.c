#include "authoring/document/formatting.h"
#include "authoring/merge/matching.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/text/write.h"

void rw_summary_start(rw_summary *summary, rw_document *document) {
    *summary = (rw_summary){0};
    rw_excerpt_start(&summary->excerpt, document);
}

void rw_summary_clear(rw_summary *summary) {
    rw_map_free(summary->excerpt.editor.arena.allocator, &summary->indices);
    summary->facts.count = 0;
}

void rw_summary_free(rw_summary *summary) {
    rw_summary_clear(summary);
    rw_array_free(summary->excerpt.editor.arena.allocator, &summary->facts);
    rw_excerpt_free(&summary->excerpt);
}

const rw_fact *rw_summary_find(const rw_summary *summary, const char *label) {
    const uint32_t *index = rw_map_find(&summary->indices, label);
    return index ? &summary->facts.items[*index] : NULL;
}

void rw_summary_put(rw_summary *summary, rw_fact fact) {
    rw_arena *arena = summary->excerpt.fields.arena;
    const char *key = rw_key_is_rotation(fact.key) ? "rotation" : fact.key;
    fact.label = fact.target ? rw_arena_format(arena, "overrides/%s/%s", fact.target, key) : key;
    if (!fact.label)
        return;
    const uint32_t *earlier = rw_map_find(&summary->indices, fact.label);
    if (earlier)
        summary->facts.items[*earlier] = fact;
    else
        arena->failed |= !rw_array_push(arena->allocator, &summary->facts, fact) ||
                         !rw_map_put(arena->allocator, &summary->indices, fact.label,
                                     strlen(fact.label), summary->facts.count - 1);
}

/* The value is a copy, so that it stands while the record is changed. */
static void add_field(rw_summary *summary, const rw_field *field, rw_value *scripts) {
    static const rw_value empty = {.kind = RW_VALUE_TABLE};
    rw_arena *arena = summary->excerpt.fields.arena;
    rw_fields plain = {summary->excerpt.fields.library, arena, .syntax = RW_SYNTAX_TOML};
    /* An override that replaces all the scripts is one fact. */
    bool is_whole = field->kind == RW_FIELD_SCRIPTS && field->target;
    bool is_implied =
        field->target && rw_field_top(&summary->excerpt.fields, field)->kind != RW_FIELD_SCRIPT
            ? field->script != NULL
            : field->kind == RW_FIELD_SCRIPTS || field->kind == RW_FIELD_PARAMS;
    if (is_implied || (field->kind == RW_FIELD_PLACING && strcmp(field->key, "parent") == 0))
        return;
    rw_fact fact = {NULL,   field->target,   field->key,
                    &empty, field->property, rw_field_holds(field) && !is_whole,
                    false};
    if (field->kind == RW_FIELD_UNKNOWN)
        fact.value = rw_value_copy(arena, field->meaning);
    else if (!fact.is_holder || field->kind == RW_FIELD_SCRIPT)
        fact.value = rw_format_plain(&plain, field->meaning);
    if (field->kind == RW_FIELD_SCRIPT && !field->target)
        rw_value_append(scripts, NULL, rw_value_new_string(arena, field->name));
    if (fact.value)
        rw_summary_put(summary, fact);
}

rw_status rw_summary_read(rw_summary *summary, rw_piece *record) {
    rw_fields *fields = &summary->excerpt.fields;
    rw_summary_clear(summary);
    rw_status status = rw_excerpt_open(&summary->excerpt, record);
    if (status != RW_OK)
        return status;
    rw_fields_part_companions(fields, NULL);
    rw_value *scripts = rw_value_new(fields->arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; i < fields->count; i++)
        add_field(summary, &fields->items[i], scripts);
    if (scripts && scripts->count > 1)
        rw_summary_put(summary,
                       (rw_fact){.key = "script order", .value = scripts, .is_derived = true});
    return fields->arena->failed ? RW_NO_MEMORY : RW_OK;
}

static bool is_same_text(const rw_property *property, const char *first, const char *second) {
    char one[RW_PATH_SIZE];
    char other[RW_PATH_SIZE];
    if (property->type == RW_TYPE_ENUM)
        return rw_same_name(first, second);
    return property->type == RW_TYPE_ASSET && rw_path_clean(first, one) == RW_OK &&
           rw_path_clean(second, other) == RW_OK && strcmp(one, other) == 0;
}

bool rw_same_fact(const rw_fact *first, const rw_fact *second) {
    if (!first || !second || first->is_holder || second->is_holder)
        return first && second ? first->is_holder == second->is_holder : first == second;
    if (strcmp(first->key, second->key) != 0)
        return false;
    return rw_value_equal(first->value, second->value) ||
           (first->property && first->value->kind == RW_VALUE_STRING &&
            second->value->kind == RW_VALUE_STRING &&
            is_same_text(first->property, first->value->text, second->value->text));
}

void rw_fact_write_label(const rw_fact *fact, rw_buffer *out) {
    size_t start = out->length;
    if (fact->target)
        rw_buffer_format(out, "override %s%s", fact->target, *fact->target ? "/" : "");
    rw_buffer_add_text(out, fact->key);
    rw_mask_controls(out, start);
}

void rw_fact_write_value(const rw_fact *fact, rw_buffer *out) {
    if (!fact)
        rw_buffer_add_text(out, "(none)");
    else if (fact->value->tag)
        rw_ron_compact(out, fact->value);
    else
        rw_toml_value(out, fact->value);
}

void rw_mask_controls(rw_buffer *text, size_t start) {
    for (size_t i = start; i < text->length; i++) {
        if ((unsigned char)text->bytes[i] < ' ' || text->bytes[i] == 0x7F)
            text->bytes[i] = ' ';
    }
}
