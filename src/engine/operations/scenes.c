#include "engine/scenes.h"
#include "core/base/files.h"
#include "core/base/path.h"
#include "core/base/spelling.h"
#include "core/scene/pool.h"
#include "core/scene/spawn.h"
#include "engine/operations/operations.h"
#include "engine/state.h"
#include "rowan/transform.h"

static rw_status root(rw_call *call) {
    call->result.node = rw_world_root(call->world);
    return RW_OK;
}

static rw_status find(rw_call *call) {
    call->result.node = rw_world_find(call->world, call->arguments[0].text);
    return RW_OK;
}

static rw_status find_tagged(rw_call *call) {
    return rw_world_find_tagged(call->world, call->arguments[0].text, &call->result.nodes);
}

static rw_status explain_spawning(rw_call *call, rw_status status) {
    return status == RW_LIMIT ? rw_call_fail(call, "a world holds at most 16 million nodes")
                              : status;
}

static rw_status make_node(rw_call *call, rw_node parent, const char *name) {
    rw_status status = rw_world_reserve(call->world, 1);
    if (status != RW_OK)
        return explain_spawning(call, status);
    call->result.node = rw_node_create(call->world, parent, name);
    return rw_node_is_null(call->result.node) ? RW_NO_MEMORY : RW_OK;
}

static rw_status create(rw_call *call) {
    return make_node(call, (rw_node){0}, rw_call_has(call, 0) ? call->arguments[0].text : NULL);
}

static rw_status open_prefab(rw_call *call, const char *name, rw_prefab **prefab) {
    rw_library *library = call->engine->library;
    rw_status status = rw_library_prefab(library, name, prefab);
    if (status == RW_OK || status == RW_NO_MEMORY)
        return status;
    char hint[RW_PATH_SIZE] = "";
    if (status == RW_NOT_FOUND && rw_library_resolve(library, "prefabs", name, hint) != status)
        hint[0] = '\0';
    bool has_faults = status == RW_INVALID || status == RW_CYCLE || status == RW_LIMIT;
    return rw_call_fail(call, "cannot open the prefab '%.200s': %s%.200s", name,
                        has_faults ? "its file has faults" : rw_library_failure_text(status), hint);
}

static rw_status read_parent(rw_call *call, const rw_value *value, rw_node *parent) {
    if (value->kind != RW_VALUE_NODE)
        return rw_call_fail(call, "parent: expected a node, not %s", rw_value_kind_text(value));
    *parent = value->node;
    return rw_world_has(call->world, *parent) ? RW_OK : RW_DEAD_NODE;
}

static rw_status refuse_option(rw_call *call, const char *key, const char *known) {
    return rw_call_fail(call, "'%.60s' is not one of the options %s", key, known);
}

static rw_status read_options(rw_call *call, const rw_value *table, rw_spawn_options *options) {
    if (!rw_value_has_members(table) || (table->first && table->kind != RW_VALUE_TABLE))
        return rw_call_fail(call, "the options must be a table of parent, params and overrides");
    rw_status status = RW_OK;
    for (const rw_value *member = table->first; member && status == RW_OK; member = member->next) {
        if (strcmp(member->key, "parent") == 0)
            status = read_parent(call, member, &options->parent);
        else if (strcmp(member->key, "params") == 0 && rw_value_has_members(member))
            options->params = member;
        else if (strcmp(member->key, "overrides") == 0)
            options->overrides = member;
        else
            status = refuse_option(call, member->key, "parent, params (a table) and overrides");
    }
    return status;
}

static rw_status read_place(rw_call *call, rw_author *author, const rw_value *at, rw_vec3 *position,
                            rw_spawn_options *options) {
    if (at->kind == RW_VALUE_TABLE && !rw_value_get(at, "x") && !rw_value_get(at, "y") &&
        !rw_value_get(at, "z")) {
        options->transform = at;
        return RW_OK;
    }
    options->position = position;
    if (at->kind == RW_VALUE_NODE) {
        rw_affine above = rw_node_world_affine(call->world, options->parent);
        if (!rw_world_has(call->world, at->node))
            return RW_DEAD_NODE;
        return rw_affine_inverse_point(&above, rw_node_world_position(call->world, at->node),
                                       position)
                   ? RW_OK
                   : RW_SINGULAR;
    }
    double xyz[3] = {0, 0, 0};
    rw_status status = rw_read_numbers(&author->reader, at, "at", xyz, 2, 3);
    *position = (rw_vec3){xyz[0], xyz[1], xyz[2]};
    return status;
}

static rw_status spawn_empty(rw_call *call, const rw_value *table) {
    rw_node parent = rw_world_root(call->world);
    const char *name = NULL;
    rw_status status = RW_OK;
    for (const rw_value *member = table->first; member && status == RW_OK; member = member->next) {
        if (strcmp(member->key, "parent") == 0)
            status = read_parent(call, member, &parent);
        else if (strcmp(member->key, "name") == 0 && member->kind == RW_VALUE_STRING)
            name = member->text;
        else
            status = refuse_option(call, member->key, "name (a string) and parent");
    }
    return status == RW_OK ? make_node(call, parent, name) : status;
}

rw_status rw_call_spawn(rw_call *call, const char *name, const rw_value *at, const rw_value *table,
                        rw_prefab **prefab) {
    rw_author author;
    rw_call_author(call, &author);
    rw_vec3 position;
    rw_spawn_options options = {.parent = rw_world_root(call->world)};
    rw_status status = open_prefab(call, name, prefab);
    if (status == RW_OK && table)
        status = read_options(call, table, &options);
    if (status == RW_OK && at)
        status = read_place(call, &author, at, &position, &options);
    if (status == RW_OK)
        status = explain_spawning(call,
                                  rw_spawn_changed(&author, *prefab, &options, &call->result.node));
    return rw_call_verdict(call, &author, status);
}

static rw_status spawn(rw_call *call) {
    const rw_value *what = call->arguments[0].value;
    if (what->kind == RW_VALUE_TABLE)
        return spawn_empty(call, what);
    if (what->kind != RW_VALUE_STRING)
        return rw_call_fail(call, "expected a prefab's name, not %s", rw_value_kind_text(what));
    rw_prefab *prefab;
    return rw_call_spawn(call, what->text, rw_call_has(call, 1) ? call->arguments[1].value : NULL,
                         rw_call_has(call, 2) ? call->arguments[2].value : NULL, &prefab);
}

static rw_status instantiate(rw_call *call) {
    const char *name = call->arguments[0].text;
    char path[RW_PATH_SIZE];
    if (rw_library_resolve(call->engine->library, "scenes", name, path) == RW_OK)
        name = path;
    rw_prefab *prefab;
    rw_status status = open_prefab(call, name, &prefab);
    if (status != RW_OK)
        return status;
    rw_author author;
    rw_call_author(call, &author);
    rw_spawn_options options = {.parent = rw_call_has(call, 1) ? call->arguments[1].node
                                                               : rw_world_root(call->world),
                                .as_scene = true};
    return explain_spawning(call, rw_spawn_changed(&author, prefab, &options, &call->result.node));
}

static rw_status prewarm(rw_call *call) {
    double count = rw_call_has(call, 1) ? call->arguments[1].number : 0;
    if (count < 0 || count > RW_MAX_NODES)
        return rw_call_fail(call, "the count is from 0 to 16 million");
    rw_prefab *prefab;
    rw_status status = open_prefab(call, call->arguments[0].text, &prefab);
    return status == RW_OK ? explain_spawning(call, rw_pool_warm(prefab, (uint32_t)count)) : status;
}

/* A scene that is not there is reported like any other that fails to load: the caller runs on. */
static rw_status load(rw_call *call) {
    if (call->engine->follows_server)
        return rw_call_fail(call, "only the server switches scenes");
    const char *name = call->arguments[0].text;
    rw_status status = rw_engine_load_scene(call->engine, name);
    call->result.boolean = status == RW_OK;
    if (status == RW_OK || status == RW_NO_MEMORY)
        return status;
    char hint[RW_PATH_SIZE];
    if (status == RW_NOT_FOUND &&
        rw_library_resolve(call->engine->library, "scenes", name, hint) == status)
        return rw_call_report(call, RW_ERROR, "cannot open the scene '%.200s': no such file%.200s",
                              name, hint);
    return rw_call_fail(call, "cannot open the scene '%.200s': %s", name,
                        rw_library_failure_text(status));
}

static const char *stem_of(rw_call *call, const char *path) {
    char stem[RW_PATH_SIZE];
    rw_path_stem(path, stem);
    return rw_arena_string(call->arena, stem);
}

static rw_status current(rw_call *call) {
    call->result.text = stem_of(call, call->engine->scene_path);
    return call->result.text ? RW_OK : RW_NO_MEMORY;
}

static rw_status list(rw_call *call) {
    char folder[RW_PATH_SIZE];
    rw_listing listing = {0};
    rw_status status = RW_OK;
    if (rw_library_locate(call->engine->library, "scenes", folder) == RW_OK)
        status = rw_folder_list(&call->world->files, call->arena, folder, &listing);
    rw_value *stems = rw_value_new(call->arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; stems && i < listing.count; i++) {
        if (!rw_path_is_toml_or_ron(listing.names[i]))
            continue;
        const char *stem = stem_of(call, listing.names[i]);
        if (stem && stems->last && strcmp(stems->last->text, stem) == 0)
            continue;
        if (!stem || !rw_value_append(stems, NULL, rw_value_new_string(call->arena, stem)))
            return RW_NO_MEMORY;
    }
    return status == RW_OK ? rw_call_give(call, stems) : status;
}

static rw_status paused(rw_call *call) {
    call->result.boolean = rw_engine_is_paused(call->engine);
    return RW_OK;
}

static rw_status set_paused(rw_call *call) {
    rw_engine_set_paused(call->engine, call->arguments[0].boolean);
    return RW_OK;
}

static rw_status quit(rw_call *call) {
    double status = rw_call_has(call, 0) ? call->arguments[0].number : 0;
    if (status < 0 || status > 255)
        return rw_call_fail(call, "an exit status is from 0 to 255");
    rw_engine_quit(call->engine, (int)status);
    return RW_OK;
}

static const rw_operation finding_rows[] = {
    {"scene.root() -> Node", root,
     .doc = "The parent of the scene's top nodes, and its script's `self`."},
    {"scene.find(text: string) -> Node?", find,
     .doc = "Tries a path, then a name, then a tag, and gives the first in scene order, active or "
            "not."},
    {"scene.find_tagged(tag: string) -> Node[]", find_tagged, .doc = "A new list, in scene order."},
    {"find_tagged(tag: string) -> Node[]", find_tagged, .doc = "The same."},
    {"scene.spawn(prefab: string|table, at: vec3|Node|table?, options: table?) -> Node", spawn,
     .doc = "Makes an instance. `at` is a position or a transform within the parent, or a node to "
            "stand at. The options are `parent`, `params` and `overrides`. "
            "`scene.spawn{name =, parent =}` makes an empty node."},
    {.signature = "spawn(prefab: string, at: vec3|Node|table?, callback: function?) -> Node",
     .doc = "`scene.spawn`, then `callback(node)`, which comes before the instance's `on_ready`."},
    {"scene.create(name: string?) -> Node", create, .doc = "Makes a detached node."},
    {"scene.instantiate(path: string, parent: Node?) -> Node", instantiate,
     .doc = "Makes a node, named by the file's stem, that holds a scene and its script."},
    {"scene.prewarm(prefab: string, count: integer?)", prewarm,
     .doc = "Reads the prefab now and fills its pool, raising the capacity to `count`."},
};

static const rw_operation scene_rows[] = {
    {"scene.load(name: string) -> boolean", load,
     .doc = "Switches scenes at the end of the frame. One that is missing (false) or has faults is "
            "reported, and the current one runs on."},
    {"scene.current() -> string", current, .doc = "The stem of the scene's file."},
    {"scene.list() -> string[]", list, .doc = "The stems of the files in `scenes/`, sorted."},
    {.signature = "scene.lighting: Component", .doc = "A live view of the scene's `lighting`."},
    {"scene.paused: boolean", paused,
     "While true, only subtrees marked `when_paused` run. A scene switch clears it.", set_paused},
    {"scene.quit(status: integer?)", quit, .doc = "Ends the game after this frame."},
};

rw_status rw_operations_add_scenes(rw_engine *engine) {
    rw_status status =
        rw_api_add(engine, "Finding and making", finding_rows, RW_COUNT(finding_rows), NULL);
    return status == RW_OK ? rw_api_add(engine, "Scenes", scene_rows, RW_COUNT(scene_rows), NULL)
                           : status;
}
