/* A script's params: the public fields of its class, or else its globals. */
#include "core/base/spelling.h"
#include "core/scene/library.h"
#include "script/angelscript/instances.h"

#include <stdio.h>

static bool can_be_param(rw_as_host *host, rw_as_place place) {
    if (place.type == RW_AS_ARRAY)
        return can_be_param(host, rw_as_array_item(host->machine, place, 0));
    return place.type != RW_AS_OTHER;
}

/* Start with `*cursor` at 0. False past the last. */
static bool next_param(rw_as_host *host, const rw_as_body *body, int *cursor,
                       rw_as_variable *param) {
    while (rw_as_variable_at(host->machine, body->module, body->object, (*cursor)++, param)) {
        if (param->is_public && !param->is_constant && param->name[0] != '_' &&
            param->place.address && can_be_param(host, param->place))
            return true;
    }
    return false;
}

static bool find_param(rw_as_host *host, const rw_as_body *body, rw_speller *name,
                       rw_as_variable *param) {
    for (int cursor = 0; next_param(host, body, &cursor, param);) {
        if (strcmp(param->name, name->typed) == 0)
            return true;
    }
    for (int cursor = 0; next_param(host, body, &cursor, param);)
        rw_speller_offer(name, param->name);
    return false;
}

static void adapt(rw_as_host *host, const rw_as_body *body, rw_arena *arena, rw_as_place place,
                  rw_value *given) {
    bool has_parts = place.type >= RW_AS_VEC2 && place.type <= RW_AS_QUAT;
    if (place.type == RW_AS_ARRAY && given->kind == RW_VALUE_ARRAY) {
        for (rw_value *item = given->first; item; item = item->next)
            adapt(host, body, arena, rw_as_array_item(host->machine, place, 0), item);
    } else if (place.type != RW_AS_VALUE && place.type != RW_AS_ENUM) {
        rw_param_adapt(&host->shared, body->node,
                       place.type == RW_AS_NODE                 ? RW_TYPE_NODE
                       : place.type == RW_AS_BOOL               ? RW_TYPE_BOOL
                       : place.type == RW_AS_STRING             ? RW_TYPE_STRING
                       : has_parts || place.type == RW_AS_ARRAY ? RW_TYPE_VEC3
                                                                : RW_TYPE_FLOAT,
                       arena, given);
    }
}

/* Where a scene names the script, which is where its params are given. */
static rw_location origin_of(rw_as_host *host, const rw_as_body *body) {
    const rw_script_file *file = body->code->file;
    rw_location origin = rw_library_asset_origin(rw_engine_library(host->engine), file->path);
    return (rw_location){origin.file ? origin.file : file->shown, origin.file ? origin.line : 1, 0};
}

static bool apply_one(rw_as_host *host, rw_as_body *body, rw_arena *arena, rw_value *given) {
    rw_speller name = {.typed = given->key};
    rw_as_variable param;
    if (!find_param(host, body, &name, &param)) {
        rw_as_tell(host, body->code, RW_WARNING, origin_of(host, body),
                   "%s has no parameter '%.100s'%s", body->code->file->path, given->key,
                   rw_speller_hint(&name));
        return true;
    }
    adapt(host, body, arena, param.place, given);
    rw_as_value value;
    bool is_fine = rw_as_import(host, given, &value) && rw_as_store(host, param.place, value);
    rw_as_release(value);
    if (!is_fine)
        rw_as_tell(host, body->code, RW_ERROR, origin_of(host, body),
                   "node '%.200s': params.%s of %s: %s", rw_node_name(host->world, body->node),
                   param.name, body->code->file->path, host->problem);
    return is_fine;
}

bool rw_as_apply_params(rw_as_host *host, rw_as_body *body) {
    if (!body->instance->has_params)
        return true;
    rw_arena arena = {.allocator = host->allocator};
    rw_value *table = rw_instance_params(&host->shared, body->instance, &arena);
    bool is_fine = table != NULL;
    if (!table)
        rw_as_tell(host, body->code, RW_ERROR, origin_of(host, body), "out of memory for params");
    for (rw_value *given = table ? table->first : NULL; given; given = given->next)
        is_fine &= apply_one(host, body, &arena, given);
    rw_arena_free(&arena);
    if (!is_fine)
        rw_as_body_stop(host, body, false);
    return is_fine;
}

/* A list of them in their order, since the code that will read it is the same. */
void rw_as_note_defaults(rw_as_host *host, rw_as_body *body) {
    rw_as_variable param;
    for (int cursor = 0; next_param(host, body, &cursor, &param);) {
        if (body->defaults.kind == RW_AS_IS_NIL && !rw_as_make_table(host, true, &body->defaults))
            return;
        rw_as_value value;
        rw_as_load(host, param.place, &value);
        rw_as_list_insert(body->defaults.table, body->defaults.table->members.count, value);
        rw_as_release(value);
    }
}

static bool is_same(rw_as_value first, rw_as_value second, bool is_array) {
    if (!is_array || first.kind != RW_AS_IS_TABLE || second.kind != RW_AS_IS_TABLE)
        return first.kind != RW_AS_IS_TABLE && rw_as_equal(first, second);
    bool is_equal = first.table->members.count == second.table->members.count;
    for (uint32_t i = 0; is_equal && i < first.table->members.count; i++)
        is_equal =
            rw_as_equal(first.table->members.items[i].value, second.table->members.items[i].value);
    return is_equal;
}

/* One whose type has changed too much starts over. */
void rw_as_carry_params(rw_as_host *host, const rw_as_body *old, const rw_as_body *body) {
    const rw_as_table *defaults = old->defaults.kind == RW_AS_IS_TABLE ? old->defaults.table : NULL;
    rw_as_variable before;
    uint32_t index = 0;
    for (int cursor = 0;
         defaults && index < defaults->members.count && next_param(host, old, &cursor, &before);
         index++) {
        rw_speller name = {.typed = before.name};
        rw_as_variable after;
        rw_as_value value;
        if (rw_as_load(host, before.place, &value) && find_param(host, body, &name, &after) &&
            !is_same(value, defaults->members.items[index].value, before.place.type == RW_AS_ARRAY))
            rw_as_store(host, after.place, value);
        rw_as_release(value);
    }
}

static rw_value *value_of(rw_as_host *host, rw_arena *arena, rw_as_place place) {
    rw_as_value value;
    rw_value *made = rw_as_load(host, place, &value) ? rw_as_export(host, arena, value) : NULL;
    rw_as_release(value);
    return made;
}

rw_value *rw_as_params_of(rw_as_host *host, const rw_as_body *body, rw_arena *arena) {
    rw_value *table = rw_instance_params(&host->shared, body->instance, arena);
    rw_as_variable param;
    for (int cursor = 0; next_param(host, body, &cursor, &param);) {
        const char *key = rw_arena_format(arena, "%s", param.name);
        if (key)
            rw_value_put(table, key, value_of(host, arena, param.place));
    }
    return table;
}

/* NULL for a type that no schema has. */
static const char *schema_type(rw_as_type type) {
    static const char *const names[RW_AS_OTHER + 1] = {
        [RW_AS_BOOL] = "bool",     [RW_AS_FLOAT] = "float", [RW_AS_DOUBLE] = "float",
        [RW_AS_STRING] = "string", [RW_AS_NODE] = "node",   [RW_AS_VEC2] = "vec2",
        [RW_AS_VEC3] = "vec3",     [RW_AS_ENUM] = "enum"};
    return type >= RW_AS_INT8 && type <= RW_AS_UINT64 ? "int" : names[type];
}

static rw_value *options_of(rw_as_host *host, rw_arena *arena, rw_as_place place) {
    rw_value *options = rw_value_new(arena, RW_VALUE_ARRAY);
    int number;
    const char *name;
    for (int i = 0; (name = rw_as_enum_option(host->machine, place, i, &number)); i++)
        rw_value_append(options, NULL, rw_value_new_string(arena, name));
    return options;
}

static rw_value *entry_of(rw_as_host *host, rw_arena *arena, rw_as_place place) {
    bool is_list = place.type == RW_AS_ARRAY;
    rw_as_place item = is_list ? rw_as_array_item(host->machine, place, 0) : place;
    const char *type = schema_type(item.type);
    rw_value *value = value_of(host, arena, place);
    if (!type)
        return value && value->kind != RW_VALUE_NULL ? value : NULL;
    rw_value *entry = rw_value_new(arena, RW_VALUE_TABLE);
    rw_value_append(entry, "type", rw_value_new_string(arena, is_list ? "list" : type));
    if (is_list)
        rw_value_append(entry, "of", rw_value_new_string(arena, type));
    if (item.type == RW_AS_ENUM)
        rw_value_append(entry, "options", options_of(host, arena, item));
    if (item.type >= RW_AS_UINT8 && item.type <= RW_AS_UINT64)
        rw_value_append(entry, "min", rw_value_new_int(arena, 0));
    if (item.type != RW_AS_NODE)
        rw_value_append(entry, "default", value);
    return entry;
}

void rw_as_list_defaults(rw_as_host *host, const rw_as_body *body, rw_arena *arena,
                         rw_value *table) {
    rw_as_variable param;
    for (int cursor = 0; next_param(host, body, &cursor, &param);) {
        const char *key = rw_arena_format(arena, "%s", param.name);
        if (key && !rw_value_get(table, key))
            rw_value_append(table, key, entry_of(host, arena, param.place));
    }
}
