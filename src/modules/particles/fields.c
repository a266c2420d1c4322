#include "modules/particles/fields.h"

#include "core/base/spelling.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

rw_effect_fields rw_effect_fields_of(const rw_effect_fields *outer, const rw_value *value,
                                     const char *subject) {
    rw_effect_fields fields = {outer->file, .is_out_of_memory = outer->is_out_of_memory};
    if (value && value->kind == RW_VALUE_ARRAY && value->tag && value->count == 1)
        value = value->first;
    if (value && value->kind == RW_VALUE_TABLE)
        fields.table = value;
    else if (value && value->kind != RW_VALUE_STRING && value->kind != RW_VALUE_NULL)
        rw_reader_refuse(&outer->file->reader, value, subject, "expected named values, not %s",
                         rw_value_kind_text(value));
    return fields;
}

void rw_effect_fields_close(const rw_effect_fields *fields) {
    for (const rw_value *member = fields->table ? fields->table->first : NULL; member;
         member = member->next) {
        rw_speller speller = {.typed = member->key};
        size_t known = 0;
        for (; known < fields->asked_count && strcmp(fields->asked[known], member->key) != 0;
             known++)
            rw_speller_offer(&speller, fields->asked[known]);
        if (known == fields->asked_count)
            rw_source_report(&fields->file->source, RW_WARNING, member->key_start,
                             "unknown key '%s'%s", member->key, rw_speller_hint(&speller));
    }
}

const rw_value *rw_effect_field(rw_effect_fields *fields, const char *key) {
    assert(fields->asked_count < RW_MOST_FIELDS);
    fields->asked[fields->asked_count++] = key;
    const rw_value *member = rw_value_get(fields->table, key);
    return member && member->kind != RW_VALUE_NULL ? member : NULL;
}

void rw_effect_field_number(rw_effect_fields *fields, const char *key, double least, double most,
                            double *number) {
    const rw_value *member = rw_effect_field(fields, key);
    double given;
    if (!member)
        return;
    if (rw_value_number(member, &given) && given >= least && given <= most)
        *number = given;
    else
        rw_reader_refuse(&fields->file->reader, member, key, "expected a number from %g to %g",
                         least, most);
}

void rw_effect_field_bool(rw_effect_fields *fields, const char *key, bool *flag) {
    const rw_value *member = rw_effect_field(fields, key);
    if (member)
        rw_read_bool(&fields->file->reader, member, key, flag);
}

static bool is_one_of(const char *name, const char *spellings) {
    for (const char *at = spellings; *at; at += *at == '|') {
        char spelling[32];
        size_t length = strcspn(at, "|");
        snprintf(spelling, sizeof spelling, "%.*s", (int)length, at);
        if (rw_same_name(name, spelling))
            return true;
        at += length;
    }
    return false;
}

int rw_choice_of(const rw_effect_fields *fields, const rw_value *value, const char *subject,
                 const char *const *names, int otherwise) {
    if (!value)
        return otherwise;
    const char *name = value->kind == RW_VALUE_STRING ? value->text : value->tag;
    char choices[256] = "";
    for (int i = 0; names[i]; i++) {
        if (name && is_one_of(name, names[i]))
            return i;
        size_t length = strlen(choices);
        snprintf(choices + length, sizeof choices - length, "%s%.*s", i ? ", " : "",
                 (int)strcspn(names[i], "|"), names[i]);
    }
    rw_reader_refuse(&fields->file->reader, value, subject, "expected one of %s", choices);
    return otherwise;
}

int rw_effect_field_choice(rw_effect_fields *fields, const char *key, const char *const *names,
                           int otherwise) {
    return rw_choice_of(fields, rw_effect_field(fields, key), key, names, otherwise);
}

const rw_value *rw_effect_field_list(rw_effect_fields *fields, const char *key, uint32_t *count) {
    const rw_value *member = rw_effect_field(fields, key);
    bool is_list = member && member->kind == RW_VALUE_ARRAY;
    if (member && !is_list)
        rw_reader_refuse(&fields->file->reader, member, key, "expected a list, not %s",
                         rw_value_kind_text(member));
    *count = is_list ? member->count : 0;
    return is_list ? member->first : NULL;
}

void *rw_effect_fields_allocate(const rw_effect_fields *fields, size_t size) {
    void *room = rw_arena_zeroed(fields->file->job->arena, size);
    *fields->is_out_of_memory |= !room;
    return room;
}
