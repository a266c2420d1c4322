/* Values to and from the engine's own, through which they also reach other languages. */
#include "core/ecs/convert.h"
#include "core/tree/world.h"
#include "script/angelscript/problems.h"
#include "script/angelscript/values.h"

#include <string.h>

enum {
    DEEPEST = 100,
    MOST_MEMBERS = 4000000,
    BYTES_IN_A_MEMBER = 256,
};

static const char *const vector_tags[] = {"vec2", "vec3", "quat"};

static bool import_vector(const rw_value *loose, rw_as_value *value) {
    if (!loose->tag || loose->kind != RW_VALUE_ARRAY || loose->count < 2 || loose->count > 4 ||
        strcmp(loose->tag, vector_tags[loose->count - 2]) != 0)
        return false;
    rw_as_value vector = {.kind = (rw_as_kind)(RW_AS_IS_VEC2 + loose->count - 2)};
    double *part = vector.parts;
    for (const rw_value *member = loose->first; member; member = member->next) {
        if (!rw_value_number(member, part++))
            return false;
    }
    *value = vector;
    return true;
}

static bool import_member(rw_as_host *host, const rw_value *member, rw_as_table *table) {
    rw_as_value item;
    rw_as_value key = {0};
    bool is_fine = rw_as_import(host, member, &item);
    if (is_fine && table->is_list)
        is_fine = rw_as_list_insert(table, table->members.count, item);
    else if (is_fine)
        is_fine = rw_as_make_string(host, member->key,
                                    member->key_length ? member->key_length : strlen(member->key),
                                    &key) &&
                  rw_as_table_set(table, key.text, item);
    rw_as_release(key);
    rw_as_release(item);
    return is_fine;
}

static bool import_members(rw_as_host *host, const rw_value *loose, rw_as_value *value) {
    if (!rw_as_make_table(host, loose->kind == RW_VALUE_ARRAY, value))
        return false;
    rw_as_charge(host, loose->count);
    for (const rw_value *member = loose->first; member; member = member->next) {
        if (!import_member(host, member, value->table)) {
            rw_as_release(*value);
            *value = (rw_as_value){0};
            return false;
        }
    }
    return true;
}

bool rw_as_import(rw_as_host *host, const rw_value *loose, rw_as_value *value) {
    *value = (rw_as_value){0};
    rw_value_kind kind = loose ? (rw_value_kind)loose->kind : RW_VALUE_NULL;
    if (kind == RW_VALUE_STRING || kind == RW_VALUE_DATE)
        return rw_as_make_string(host, loose->text,
                                 loose->count ? loose->count : strlen(loose->text), value);
    if (kind == RW_VALUE_ARRAY || kind == RW_VALUE_TABLE)
        return import_vector(loose, value) || import_members(host, loose, value);
    if (kind == RW_VALUE_BOOL)
        *value = (rw_as_value){.kind = RW_AS_IS_BOOL, .boolean = loose->boolean};
    else if (kind == RW_VALUE_INT)
        *value = (rw_as_value){.kind = RW_AS_IS_INT, .integer = loose->integer};
    else if (kind == RW_VALUE_FLOAT)
        *value = (rw_as_value){.kind = RW_AS_IS_NUMBER, .number = loose->number};
    else if (kind == RW_VALUE_NODE && rw_node_is_valid(host->world, loose->node))
        *value = (rw_as_value){.kind = RW_AS_IS_NODE, .node = loose->node};
    return true;
}

typedef struct exporter {
    rw_as_host *host;
    rw_arena *arena;
    int64_t members_left;
    bool is_refused;
} exporter;

static rw_value *export_value(exporter *job, rw_as_value value, int depth);

static rw_value *export_members(exporter *job, const rw_as_table *table, int depth) {
    job->members_left -= table->members.count;
    rw_as_charge(job->host, table->members.count);
    if (depth > DEEPEST || job->members_left < 0) {
        job->is_refused = true;
        if (depth > DEEPEST)
            rw_as_refuse(job->host, "the table holds itself, or is nested more than %d deep",
                         DEEPEST);
        else
            rw_as_refuse(job->host, "the table has more than %d values", MOST_MEMBERS);
        return NULL;
    }
    rw_value *made = rw_value_new(job->arena, table->is_list ? RW_VALUE_ARRAY : RW_VALUE_TABLE);
    for (uint32_t i = 0; made && i < table->members.count; i++) {
        rw_as_member member = table->members.items[i];
        if (!table->is_list && member.value.kind == RW_AS_IS_NIL)
            continue;
        job->members_left -= (int64_t)rw_as_length(member.key) / BYTES_IN_A_MEMBER;
        const char *key =
            rw_arena_text(job->arena, rw_as_bytes(member.key), rw_as_length(member.key));
        if (!key || !rw_value_append(made, table->is_list ? NULL : key,
                                     export_value(job, member.value, depth + 1)))
            return NULL;
    }
    return made;
}

static rw_value *export_string(exporter *job, const rw_as_text *text) {
    job->members_left -= (int64_t)rw_as_length(text) / BYTES_IN_A_MEMBER;
    rw_value *made =
        job->members_left > -MOST_MEMBERS ? rw_value_new(job->arena, RW_VALUE_STRING) : NULL;
    if (!made)
        return NULL;
    made->count = (uint32_t)rw_as_length(text);
    made->text = rw_arena_text(job->arena, rw_as_bytes(text), made->count);
    return made->text ? made : NULL;
}

/* A view leaves as a copy of what it shows. */
static rw_value *export_component(exporter *job, rw_as_value view) {
    const rw_world *world = job->host->world;
    const void *data = rw_node_get(world, view.node, view.component);
    if (!data)
        return rw_value_new(job->arena, RW_VALUE_NULL);
    const rw_value *borrowed = rw_component_to_value(
        job->arena, world->ecs.schemas.items[view.component], view.node, data);
    return borrowed ? rw_value_copy(job->arena, borrowed) : NULL;
}

static rw_value *export_value(exporter *job, rw_as_value value, int depth) {
    int parts = rw_as_part_count(value.kind);
    if (parts > 0)
        return rw_value_new_numbers(job->arena, vector_tags[parts - 2], value.parts, (size_t)parts);
    if (value.kind == RW_AS_IS_BOOL)
        return rw_value_new_bool(job->arena, value.boolean);
    if (value.kind == RW_AS_IS_INT)
        return rw_value_new_int(job->arena, value.integer);
    if (value.kind == RW_AS_IS_NUMBER)
        return rw_value_new_number(job->arena, value.number);
    if (value.kind == RW_AS_IS_STRING)
        return export_string(job, value.text);
    if (value.kind == RW_AS_IS_TABLE)
        return export_members(job, value.table, depth);
    if (value.kind == RW_AS_IS_COMPONENT)
        return export_component(job, value);
    bool is_node = value.kind == RW_AS_IS_NODE;
    rw_value *made = rw_value_new(job->arena, is_node ? RW_VALUE_NODE : RW_VALUE_NULL);
    if (made && is_node)
        made->node = value.node;
    return made;
}

rw_value *rw_as_export(rw_as_host *host, rw_arena *arena, rw_as_value value) {
    exporter job = {host, arena, MOST_MEMBERS, false};
    rw_value *made = export_value(&job, value, 1);
    if (!made && !job.is_refused)
        rw_as_refuse(host, "the value is too large to pass on");
    return made;
}
