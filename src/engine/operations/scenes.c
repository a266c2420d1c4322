#include "core/base/maths.h"
#include "core/tree/capacity.h"
#include "engine/operations/topics.h"
#include "engine/spawning.h"
#include "engine/state.h"

RW_GLUE_GIVING(root, node, rw_world_root(call->world))
RW_GLUE_GIVING(find, node, rw_world_find(call->world, call->arguments[0].text))
RW_GLUE(find_tagged,
        rw_world_find_tagged(call->world, call->arguments[0].text, &call->result.nodes))

static rw_status make_node(rw_call *call, rw_node parent, const char *name) {
    rw_status status = rw_world_reserve(call->world, 1);
    if (status != RW_OK)
        return rw_engine_explain_spawning(call->engine, status);
    call->result.node = rw_node_create(call->world, parent, name);
    return rw_node_is_null(call->result.node) ? RW_NO_MEMORY : RW_OK;
}

RW_GLUE(create,
        make_node(call, (rw_node){0}, rw_call_has(call, 0) ? call->arguments[0].text : NULL))

/* The root, unless the options have another. */
static rw_status read_parent(rw_call *call, const rw_value *options, rw_node *parent) {
    const rw_value *given = rw_value_get(options, "parent");
    if (given && given->kind != RW_VALUE_NODE)
        return rw_call_fail(call, "parent: expected a node, not %s", rw_value_kind_text(given));
    *parent = given ? given->node : rw_world_root(call->world);
    return rw_world_has(call->world, *parent) ? RW_OK : RW_DEAD_NODE;
}

static rw_status stand_at(rw_call *call, rw_node node, rw_spawn_def *def) {
    rw_vec3 *position = rw_arena_alloc(call->arena, sizeof *position);
    def->position = position;
    if (!rw_world_has(call->world, node))
        return RW_DEAD_NODE;
    return position ? rw_node_to_local(call->world, def->parent,
                                       rw_node_world_position(call->world, node), position)
                    : RW_NO_MEMORY;
}

/* What a transform leaves out stays as the prefab has it. */
static rw_status read_place(rw_call *call, const rw_value *at, rw_spawn_def *def) {
    rw_prefab *prefab;
    rw_status status = rw_engine_open_prefab(call->engine, def->prefab, &prefab);
    if (status != RW_OK)
        return status;
    const rw_transform *own = &prefab->compiled.nodes[prefab->compiled.root].local;
    rw_transform *transform = rw_arena_copy(call->arena, own, sizeof *own);
    if (!transform)
        return RW_NO_MEMORY;
    status = rw_call_read_transform(call, at, transform);
    bool only_moves =
        rw_quat_equal(transform->rotation, own->rotation) &&
        rw_vec3_equal(rw_vec3_from_floats(transform->scale), rw_vec3_from_floats(own->scale));
    def->position = &transform->position;
    def->transform = only_moves ? NULL : transform;
    return status;
}

rw_status rw_call_read_spawn(rw_call *call, const rw_value *at, const rw_value *options,
                             rw_spawn_def *def) {
    def->params = rw_value_get(options, "params");
    def->overrides = rw_value_get(options, "overrides");
    if (def->params && !rw_value_has_members(def->params))
        return rw_call_fail(call, "params: expected a table, not %s",
                            rw_value_kind_text(def->params));
    rw_status status = read_parent(call, options, &def->parent);
    if (status != RW_OK || !at)
        return status;
    return at->kind == RW_VALUE_NODE ? stand_at(call, at->node, def) : read_place(call, at, def);
}

static rw_status spawn_empty(rw_call *call, const rw_value *table) {
    const rw_value *name = rw_value_get(table, "name");
    if (name && name->kind != RW_VALUE_STRING)
        return rw_call_fail(call, "name: expected a string, not %s", rw_value_kind_text(name));
    rw_node parent = {0};
    rw_status status = rw_call_check_options(call, table, "name, parent");
    if (status == RW_OK)
        status = read_parent(call, table, &parent);
    return status == RW_OK ? make_node(call, parent, name ? name->text : NULL) : status;
}

static rw_status spawn(rw_call *call) {
    const rw_value *what = call->arguments[0].value;
    if (what->kind == RW_VALUE_TABLE)
        return spawn_empty(call, what);
    if (what->kind != RW_VALUE_STRING)
        return rw_call_fail(call, "expected a prefab's name, not %s", rw_value_kind_text(what));
    rw_spawn_def def = {.prefab = what->text};
    rw_status status =
        rw_call_check_options(call, rw_call_value(call, 2), "parent, params, overrides");
    if (status == RW_OK)
        status = rw_call_read_spawn(call, rw_call_value(call, 1), rw_call_value(call, 2), &def);
    return status == RW_OK ? rw_engine_spawn(call->engine, &def, &call->result.node) : status;
}

static rw_status instantiate(rw_call *call) {
    rw_spawn_def def = {
        .prefab = call->arguments[0].text, .parent = rw_call_node(call, 1), .as_scene = true};
    return rw_engine_spawn(call->engine, &def, &call->result.node);
}

static rw_status prewarm(rw_call *call) {
    double count = rw_call_number(call, 1, 0);
    return rw_engine_prewarm(call->engine, call->arguments[0].text,
                             count < 0 || count > UINT32_MAX ? UINT32_MAX : (uint32_t)count);
}

/* A scene that is not there is reported like any other that fails to load: the caller runs on. */
static rw_status load(rw_call *call) {
    rw_status status = rw_engine_load_scene(call->engine, call->arguments[0].text);
    call->result.boolean = status == RW_OK;
    return status == RW_NOT_FOUND ? RW_CALL_COMPLAINS : status;
}

static rw_status current(rw_call *call) {
    call->result.text = rw_engine_current_scene(call->engine);
    return call->result.text ? RW_OK : RW_NO_MEMORY;
}

static rw_status list(rw_call *call) {
    rw_names stems;
    rw_status status = rw_engine_list_scenes(call->engine, &stems);
    return status == RW_OK ? rw_call_give_names(call, stems) : status;
}

RW_GLUE_GIVING(paused, boolean, rw_engine_is_paused(call->engine))

static rw_status set_paused(rw_call *call) {
    rw_engine_set_paused(call->engine, call->arguments[0].boolean);
    return RW_OK;
}

static rw_status quit(rw_call *call) {
    double status = rw_call_number(call, 0, 0);
    if (status < 0 || status > 255)
        return rw_call_fail(call, "an exit status is from 0 to 255");
    rw_engine_quit(call->engine, (int)status);
    return RW_OK;
}

static const rw_operation finding_rows[] = {
    {"scene.root() -> Node", root,
     .doc = "The parent of the scene's top nodes, and its script's `self`.", .c = "rw_world_root"},
    {"scene.find(text: string) -> Node?", find,
     .doc = "Tries a path, then a name, then a tag, and gives the first in scene order, active or "
            "not.",
     .c = "rw_world_find"},
    {"scene.find_tagged(tag: string) -> Node[]", find_tagged, .doc = "A new list, in scene order.",
     .c = "rw_world_find_tagged"},
    {"find_tagged(tag: string) -> Node[]", find_tagged, .doc = "The same.",
     .c = "rw_world_find_tagged"},
    {"scene.spawn(prefab: string|table, at: vec3|Node|table?, options: table?) -> Node", spawn,
     .doc = "Makes an instance. `at` is a position or a transform within the parent, or a node to "
            "stand at. The options are `parent`, `params` and `overrides`. "
            "`scene.spawn{name =, parent =}` makes an empty node.",
     .c = "rw_engine_spawn"},
    {.signature = "spawn(prefab: string, at: vec3|Node|table?, callback: function?) -> Node",
     .doc = "`scene.spawn`, then `callback(node)`, which comes before the instance's `on_ready`.",
     .c = "rw_engine_spawn"},
    {"scene.create(name: string?) -> Node", create, .doc = "Makes a detached node.",
     .c = "rw_node_create"},
    {"scene.instantiate(path: string, parent: Node?) -> Node", instantiate,
     .doc = "Makes a node, named by the file's stem, that holds a scene and its script.",
     .c = "rw_engine_spawn"},
    {"scene.prewarm(prefab: string, count: integer?)", prewarm,
     .doc = "Reads the prefab now and fills its pool, raising the capacity to `count`.",
     .c = "rw_engine_prewarm"},
};

static const rw_operation scene_rows[] = {
    {"scene.load(name: string) -> boolean", load,
     .doc = "Switches scenes at the end of the frame. One that is missing (false) or has faults is "
            "reported, and the current one runs on.",
     .c = "rw_engine_load_scene"},
    {"scene.current() -> string", current, .doc = "The stem of the scene's file.",
     .c = "rw_engine_current_scene"},
    {"scene.list() -> string[]", list, .doc = "The stems of the files in `scenes/`, sorted.",
     .c = "rw_engine_list_scenes"},
    {.signature = "scene.lighting: Component",
     .doc = "A live view of the scene's `lighting`.",
     .c = "rw_node_get"},
    {"scene.paused: boolean", paused,
     "While true, only subtrees marked `when_paused` run. A scene switch clears it.", set_paused,
     .c = "rw_engine_set_paused"},
    {"scene.quit(status: integer?)", quit, .doc = "Ends the game after this frame.",
     .c = "rw_engine_quit"},
};

const rw_topic rw_finding_topic = {"Finding and making", finding_rows, RW_COUNT(finding_rows)};
const rw_topic rw_scene_topic = {"Scenes", scene_rows, RW_COUNT(scene_rows)};
