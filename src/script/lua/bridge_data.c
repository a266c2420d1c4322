/* Values, components and script parameters. A slot is always that of a live node. */
#include "core/ecs/components.h"
#include "core/scene/game_components.h"
#include "engine/operations/glue.h"
#include "rowan/extend/engine.h"
#include "script/lua/bridge.h"

#include <math.h>

static void reset_values(rw_call *call) {
    rw_arena_reset(call->arena);
}

/* Appends to `container` unless that is NULL. */
static rw_value *new_value(rw_call *call, rw_value *container, const char *key, int key_length,
                           int kind) {
    rw_value *value = rw_value_new(call->arena, (rw_value_kind)kind);
    if (!value || !container)
        return value;
    const char *copy = key ? rw_arena_text(call->arena, key, (size_t)key_length) : NULL;
    if (key && !copy)
        return NULL;
    rw_value_append(container, copy, value);
    value->key_length = (uint32_t)key_length;
    return value;
}

static const char *copy_text(rw_call *call, const char *text, size_t length) {
    return rw_arena_text(call->arena, text, length);
}

static rw_node node_at(const rw_call *call, int slot) {
    return rw_world_node_at(call->world, (uint32_t)slot);
}

static const rw_schema *schema_of(const rw_call *call, int component) {
    return call->world->ecs.schemas.items[component];
}

static const char *component_key(const rw_call *call, int component) {
    return schema_of(call, component)->def.key;
}

/* Gives its index, its type and its offset. Each is -1 where Lua cannot use it. */
static rw_status find_property(rw_call *call, int component, const char *name, int found[3]) {
    const rw_property *property;
    rw_status status = rw_view_property(call, (rw_component)component, name, &property);
    found[0] = property ? (int)(property - schema_of(call, component)->def.properties) : -1;
    found[1] = property && !(property->flags & RW_PROPERTY_LIST) ? (int)property->type : -1;
    found[2] = property && !property->given_offset ? (int)property->offset : -1;
    return status;
}

static rw_status read_view(rw_call *call, int slot, int generation, int component,
                           const char *name) {
    return rw_view_read(call, (rw_node){slot, generation}, (rw_component)component, name);
}

static rw_status write_view(rw_call *call, int slot, int generation, int component,
                            const char *name, rw_value *value) {
    return rw_view_write(call, (rw_node){slot, generation}, (rw_component)component, name, value);
}

static const void *component_data(const rw_call *call, int slot, int component) {
    return rw_node_get(call->world, node_at(call, slot), (rw_component)component);
}

/* The quick way to write a float, an int, a vec2 or a vec3. False leaves it to the general one,
 * which can say what is wrong. */
static bool write_numbers(rw_call *call, int slot, int component, int index, double x, double y,
                          double z) {
    const rw_schema *schema = schema_of(call, component);
    const rw_property *property = &schema->def.properties[index];
    char *data = (char *)component_data(call, slot, component);
    union {
        double numbers[3];
        int64_t integer;
    } given = {{x, y, z}};
    if (property->type == RW_TYPE_INT) {
        if (!(fabs(x) < 0x1p63) || x != floor(x))
            return false;
        given.integer = (int64_t)x;
    }
    char problem[RW_PROBLEM_SIZE];
    if (!data || !rw_property_allows(property, &given, problem))
        return false;
    rw_copy_struct(data + property->offset, &given, rw_type_size(property->type));
    rw_property_mark(property, data, true);
    rw_ecs *ecs = &call->world->ecs;
    rw_ecs_lock(ecs);
    rw_ecs_announce_change(ecs, schema, node_at(call, slot), data);
    rw_ecs_unlock(ecs);
    return true;
}

typedef struct param_reader {
    rw_author author; /* first, so that its reader's user is this too */
    const rw_script_host *host;
    rw_node node;
} param_reader;

/* A miss is nil. */
static rw_status find_referent(void *user, const rw_value *name, rw_node *node) {
    param_reader *params = user;
    const char *text;
    rw_status status = rw_read_text(&params->author.reader, name, "node", &text);
    if (status == RW_OK)
        *node = rw_host_referent(params->host, params->node, text);
    return status;
}

/* `entry` is a schema entry with the parameter's name as its key, and `given` may be NULL.
 * The result is the parameter's value. */
static rw_status convert_param(const rw_script_host *host, int slot, const rw_value *entry,
                               const rw_value *given) {
    rw_call *call = rw_api_call(host->engine);
    param_reader params = {.host = host, .node = node_at(call, slot)};
    rw_call_author(call, &params.author);
    rw_reader *reader = &params.author.reader;
    reader->find_node = find_referent;
    rw_property property;
    const char *subject = rw_arena_format(call->arena, "defaults.%s", entry->key);
    rw_status status =
        subject ? rw_read_schema_entry(reader, subject, entry, &property) : RW_NO_MEMORY;
    if (status != RW_OK)
        return rw_call_verdict(call, &params.author, status);
    rw_vec4 field = {0};
    rw_set_plain_default(&property, &field);
    if (!rw_property_own(rw_world_ecs(reader->world), &property, &field))
        return RW_NO_MEMORY;
    const rw_value *value = given ? given : rw_value_get(entry, "default");
    if (value)
        status =
            rw_read_property(reader, given ? "params" : "defaults", &property, NULL, value, &field);
    const rw_value *borrowed =
        status == RW_OK ? rw_property_to_value(call->arena, &property, &field) : NULL;
    if (status == RW_OK)
        status = rw_call_give(call, borrowed ? rw_value_copy(call->arena, borrowed) : NULL);
    rw_property_release(rw_world_ecs(reader->world), &property, &field);
    return rw_call_verdict(call, &params.author, status);
}

const rw_lua_function rw_lua_data_functions[] = {
    RW_LUA_FUNCTION(reset_values, "void (*)(rw_call *)"),
    RW_LUA_FUNCTION(new_value, "rw_value *(*)(rw_call *, rw_value *, const char *, int, int)"),
    RW_LUA_FUNCTION(copy_text, "const char *(*)(rw_call *, const char *, size_t)"),
    RW_LUA_FUNCTION(component_key, "const char *(*)(rw_call *, int)"),
    RW_LUA_FUNCTION(find_property, "int (*)(rw_call *, int, const char *, int *)"),
    RW_LUA_FUNCTION(component_data, "const char *(*)(rw_call *, int, int)"),
    RW_LUA_FUNCTION(rw_view_find, "int (*)(rw_call *, const char *, int *)"),
    RW_LUA_FUNCTION(read_view, "int (*)(rw_call *, int, int, int, const char *)"),
    RW_LUA_FUNCTION(write_view, "int (*)(rw_call *, int, int, int, const char *, rw_value *)"),
    RW_LUA_FUNCTION(write_numbers, "bool (*)(rw_call *, int, int, int, double, double, double)"),
    RW_LUA_FUNCTION(convert_param, "int (*)(void *, int, const rw_value *, const rw_value *)"),
    {0},
};
