#include "core/ecs/components.h"
#include "core/base/spelling.h"
#include "core/scene/scripts.h"
#include "engine/operations/topics.h"
#include "engine/state.h"
#include "rowan/scripts.h"

static bool is_for_scripts(const rw_call *call, rw_component component) {
    const rw_schema *schema = rw_ecs_schema(&call->world->ecs, component);
    return schema &&
           (schema->def.scope != RW_SCOPE_PRIVATE || component == call->engine->library->script);
}

rw_status rw_call_find_component(rw_call *call, const char *key, rw_component *component) {
    *component = rw_component_find(call->world, key);
    if (is_for_scripts(call, *component))
        return RW_OK;
    rw_speller speller = {.typed = key};
    for (rw_component other = 1; other < call->world->ecs.schemas.count; other++) {
        if (is_for_scripts(call, other))
            rw_speller_offer(&speller, rw_component_definition(call->world, other)->key);
    }
    return rw_call_fail(call, "there is no component '%.100s'%s", key, rw_speller_hint(&speller));
}

/* An owned copy of the node's component, or of the defaults. */
static void copy_component(rw_call *call, rw_node node, rw_component component, void *data) {
    const rw_schema *schema = call->world->ecs.schemas.items[component];
    const void *old = rw_node_get(call->world, node, component);
    memcpy(data, old ? old : schema->def.defaults, schema->def.size);
    rw_schema_retain(schema, data);
}

/* Stores the copy if all has gone well, and otherwise drops it. */
static rw_status commit(rw_call *call, rw_node node, rw_component component, void *data,
                        rw_status status) {
    rw_ecs *ecs = &call->world->ecs;
    if (status == RW_OK)
        return rw_ecs_set_owned(ecs, node, component, data);
    rw_schema_release(ecs, ecs->schemas.items[component], data);
    return status;
}

rw_status rw_call_merge_component(rw_call *call, rw_node node, rw_component component,
                                  const rw_value *value) {
    rw_world *world = call->world;
    bool was_enabled =
        !rw_node_get(world, node, component) || rw_node_enabled(world, node, component);
    bool enabled = was_enabled;
    rw_author author;
    rw_call_author(call, &author);
    rw_component_room data;
    copy_component(call, node, component, &data);
    const rw_schema *schema = world->ecs.schemas.items[component];
    rw_split_value split = {0};
    rw_status status = value ? rw_split_companion(&author.reader, schema, value, &split) : RW_OK;
    if (split.own && component == call->engine->library->script)
        status = rw_scripts_read(&author, value, false, (rw_scripts *)&data);
    else if (split.own)
        status = rw_read_component(&author.reader, schema, split.own, &data, &enabled);
    status = commit(call, node, component, &data, rw_call_verdict(call, &author, status));
    if (status == RW_OK && split.companion)
        status = rw_call_merge_component(call, node, split.companion, split.companion_kind);
    if (status != RW_OK || enabled == was_enabled)
        return status;
    return rw_node_set_enabled(world, node, component, enabled);
}

static rw_status set_component(rw_call *call) {
    rw_component component;
    rw_status status = rw_call_find_component(call, call->arguments[1].text, &component);
    if (status != RW_OK)
        return status;
    return rw_call_merge_component(call, rw_call_self(call), component, rw_call_value(call, 2));
}

static rw_status get_component(rw_call *call) {
    rw_node node = rw_call_self(call);
    rw_component component;
    rw_status status = rw_call_find_component(call, call->arguments[1].text, &component);
    const void *data = status == RW_OK ? rw_node_get(call->world, node, component) : NULL;
    call->result.value = NULL;
    if (!data)
        return status;
    if (component == call->engine->library->script)
        return rw_call_give(call, rw_scripts_to_value(call->arena, data));
    rw_value *table =
        rw_component_to_value(call->arena, call->world->ecs.schemas.items[component], node, data);
    if (!rw_node_enabled(call->world, node, component) &&
        !rw_value_append(table, "enabled", rw_value_new_bool(call->arena, false)))
        return RW_NO_MEMORY;
    return rw_call_give(call, table);
}

static rw_status has_component(rw_call *call) {
    rw_component component = rw_component_find(call->world, call->arguments[1].text);
    call->result.boolean =
        is_for_scripts(call, component) && rw_node_get(call->world, rw_call_self(call), component);
    return RW_OK;
}

static rw_status remove_component(rw_call *call) {
    rw_component component;
    rw_status status = rw_call_find_component(call, call->arguments[1].text, &component);
    if (status == RW_OK)
        status = rw_node_remove(call->world, rw_call_self(call), component);
    call->result.boolean = status == RW_OK;
    return status == RW_NOT_FOUND ? RW_OK : status;
}

/* The keys of a node's components, or with a null node those of all that a node can have. */
static rw_status give_keys(rw_call *call, rw_node node) {
    rw_value *list = rw_value_new(call->arena, RW_VALUE_ARRAY);
    bool fine = true;
    for (rw_component component = 1; component < call->world->ecs.schemas.count; component++) {
        const rw_component_def *def = rw_component_definition(call->world, component);
        if (def->scope == RW_SCOPE_NODE &&
            (rw_node_is_null(node) || rw_node_get(call->world, node, component)))
            fine &= rw_value_append(list, NULL, rw_value_new_string(call->arena, def->key));
    }
    if (rw_node_get(call->world, node, call->engine->library->script))
        fine &= rw_value_append(list, NULL, rw_value_new_string(call->arena, "script"));
    return rw_call_give(call, fine ? list : NULL);
}

RW_GLUE(component_names, give_keys(call, rw_call_self(call)))
RW_GLUE(component_types, give_keys(call, (rw_node){0}))

static rw_status component_schema(rw_call *call) {
    const rw_schema *schema =
        rw_ecs_schema(&call->world->ecs, rw_component_find(call->world, call->arguments[0].text));
    call->result.value = NULL;
    if (!schema || schema->def.scope == RW_SCOPE_PRIVATE)
        return RW_OK;
    return rw_call_give(call, rw_schema_to_value(call->arena, schema));
}

RW_GLUE_GIVING(script_path, text, rw_script_path(call->engine, rw_call_self(call), 0))

rw_status rw_call_append_script(rw_call *call, rw_node node, const rw_value *entry) {
    rw_component script = call->engine->library->script;
    rw_author author;
    rw_call_author(call, &author);
    rw_scripts scripts;
    copy_component(call, node, script, &scripts);
    rw_status status = rw_scripts_read(&author, entry, true, &scripts);
    return commit(call, node, script, &scripts, rw_call_verdict(call, &author, status));
}

RW_GLUE(attach_script, rw_script_attach(call->engine, rw_call_self(call), call->arguments[1].text,
                                        rw_call_value(call, 2)))

static const rw_operation component_rows[] = {
    {.signature = "Node:get(key: string) -> Component?",
     .doc = "A live view: its fields read and write the component's properties and `enabled`.",
     .c = "rw_node_get"},
    {.signature = "Node:add(key: string, values: any?) -> Component",
     .doc = "`set_component`, then `get`.",
     .c = "rw_node_set"},
    {"Node:remove(key: string) -> boolean", remove_component,
     .doc = "The same as `remove_component`.", .c = "rw_node_remove"},
    {"Node:set_component(key: string, values: any?)", set_component,
     .doc = "Merges a table of properties, or a shorthand, adding the component if need be.",
     .c = "rw_node_set"},
    {"Node:get_component(key: string) -> table?", get_component,
     .doc = "A copy of every property. Optional ones that are not given have the value in effect, "
            "and are also under `unset`.",
     .c = "rw_node_get"},
    {"Node:has_component(key: string) -> boolean", has_component, .doc = "Enabled or not.",
     .c = "rw_node_get"},
    {"Node:remove_component(key: string) -> boolean", remove_component,
     .doc = "False if there was none.", .c = "rw_node_remove"},
    {"Node:component_names() -> string[]", component_names, .doc = "In the order of registration.",
     .c = "rw_component_definition"},
    {"scene.component_types() -> string[]", component_types,
     .doc = "Every kind, the game's own included.", .c = "rw_component_definition"},
    {"scene.component_schema(key: string) -> table?", component_schema,
     .doc = "For each property, its `type`, `default` and so on.", .c = "rw_component_definition"},
};

static const rw_operation script_rows[] = {
    {"Node:script_path() -> string?", script_path, .doc = "That of the node's first script.",
     .c = "rw_script_path"},
    {"Node:attach_script(path: string, params: table?)", attach_script,
     .doc = "Adds a script beside any others. Its `on_ready` runs by the end of the frame.",
     .c = "rw_script_attach"},
    {.signature = "Node:call(name: string, ...: any) -> any",
     .doc = "Calls a global function of the first of the node's scripts that has it, and gives its "
            "results; nil if none has.",
     .c = "rw_script_call"},
    {.signature = "require(name: string) -> any",
     .doc = "Runs a module of the project once for the whole game. `a.b` is `a/b.lua`, from the "
            "root or from `scripts/`."},
    {.signature = "print(...: any)", .doc = "Writes a line of output."},
    {.signature = "game.state: table", .doc = "Outlives scene switches and reloads."},
};

const rw_topic rw_component_topic = {"Components", component_rows, RW_COUNT(component_rows)};
const rw_topic rw_script_topic = {"Scripts", script_rows, RW_COUNT(script_rows)};
