/* `ECS::` and `Scene::`, for scripts that know nodes as numbers. An id is given out when a script
 * first asks, and never again. 0 is none, and the top nodes of the scene have no parent. */
#include "script/angelscript/bindings/bindings.h"

static rw_node node_of(const rw_as_frame *frame, int argument) {
    uint32_t id = RW_AS_ARGUMENT(uint32_t, argument);
    const rw_as_host *host = frame->host;
    return id > 0 && id <= host->nodes_by_id.count ? host->nodes_by_id.items[id - 1] : (rw_node){0};
}

static bool give_id(rw_as_frame *frame, rw_node node) {
    rw_as_host *host = frame->host;
    RW_AS_RESULT(uint32_t) = 0;
    if (!rw_node_is_valid(host->world, node))
        return true;
    rw_as_record *record = rw_as_record_of(host, node);
    if (!record || (!record->id && !rw_array_push(&host->memory, &host->nodes_by_id, node)))
        return rw_as_refuse_memory(host);
    if (!record->id)
        record->id = host->nodes_by_id.count;
    RW_AS_RESULT(uint32_t) = record->id;
    return true;
}

static rw_node parent_of(const rw_as_frame *frame) {
    const rw_world *world = frame->host->world;
    rw_node parent = rw_node_parent(world, node_of(frame, 0));
    return rw_node_equal(parent, rw_world_root(world)) ? (rw_node){0} : parent;
}

static bool is_valid(rw_as_frame *frame) {
    RW_AS_RESULT(bool) = rw_node_is_valid(frame->host->world, node_of(frame, 0));
    return true;
}

static bool has_parent(rw_as_frame *frame) {
    RW_AS_RESULT(bool) = !rw_node_is_null(parent_of(frame));
    return true;
}

static bool get_parent(rw_as_frame *frame) {
    return give_id(frame, parent_of(frame));
}

static bool get_id(rw_as_frame *frame) {
    return give_id(frame, RW_AS_ARGUMENT(rw_node, 0));
}

static bool get_node(rw_as_frame *frame) {
    RW_AS_RESULT(rw_node) = node_of(frame, 0);
    return true;
}

/* Its user is `Node:set_parent`. */
static bool set_parent(rw_as_frame *frame) {
    rw_as_host *host = frame->host;
    bool has_one = frame->count > 1 && RW_AS_ARGUMENT(uint32_t, 1) != 0;
    rw_node child = node_of(frame, 0);
    rw_node parent = has_one ? node_of(frame, 1) : rw_world_root(host->world);
    if (!rw_node_is_valid(host->world, child) || !rw_node_is_valid(host->world, parent))
        return rw_as_refuse(host, "there is no entity %u; ECS::IsValid tells beforehand",
                            RW_AS_ARGUMENT(uint32_t, rw_node_is_valid(host->world, child)));
    return rw_as_operate(&(rw_as_frame){.host = host,
                                        .user = frame->user,
                                        .self = &child,
                                        .count = 1,
                                        .arguments = {{RW_AS_NODE, 0, &parent}}});
}

/* Its user is `scene.instantiate`. A failure is reported, and the script goes on with 0. */
static bool load(rw_as_frame *frame) {
    rw_node root = {0};
    rw_as_frame inner = *frame;
    inner.result = (rw_as_place){RW_AS_NODE, 0, &root};
    if (!rw_as_operate(&inner))
        rw_as_tell_here(frame->host, RW_ERROR);
    return give_id(frame, root);
}

bool rw_as_bind_entities(rw_as_host *host) {
    const rw_as_operation *reparent = rw_as_operation_named(host, "Node", "set_parent");
    const rw_as_operation *instantiate = rw_as_operation_named(host, "scene", "instantiate");
    const rw_as_row rows[] = {
        {"ECS::", "bool IsValid(uint entity)", .run = is_valid},
        {"ECS::", "bool HasParent(uint child)", .run = has_parent},
        {"ECS::", "uint GetParent(uint child)", .run = get_parent},
        {"ECS::", "void SetParent(uint child, uint parent)", set_parent, reparent},
        {"ECS::", "void ClearParent(uint child)", set_parent, reparent},
        {"ECS::", "uint GetId(const Node &in node)", .run = get_id},
        {"ECS::", "Node GetNode(uint entity)", .run = get_node},
        {"Scene::", "uint Load(const string &in path)", load, instantiate},
    };
    return reparent && instantiate && rw_as_bind_rows(host, rows, RW_COUNT(rows));
}
