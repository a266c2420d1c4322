#include "core/tree/capacity.h"
#include "engine/operations/topics.h"
#include "engine/state.h"

RW_GLUE_GIVING(is_destroying, boolean, rw_node_is_destroying(call->world, rw_call_self(call)))
RW_GLUE_GIVING(name, text, rw_node_name(call->world, rw_call_self(call)))
RW_GLUE(set_name, rw_node_set_name(call->world, rw_call_self(call), call->arguments[1].text))

static rw_status path(rw_call *call) {
    size_t size = rw_node_path(call->world, rw_call_self(call), NULL, 0) + 1;
    char *text = rw_arena_alloc(call->arena, size);
    if (!text)
        return RW_NO_MEMORY;
    rw_node_path(call->world, rw_call_self(call), text, size);
    call->result.text = text;
    return RW_OK;
}

RW_GLUE_GIVING(get_node, node,
               rw_node_find(call->world, rw_call_self(call), call->arguments[1].text))
RW_GLUE_GIVING(parent, node, rw_node_parent(call->world, rw_call_self(call)))

static rw_status children(rw_call *call) {
    const rw_world *world = call->world;
    uint32_t first = world->links[rw_call_self(call).index].first;
    uint32_t count = 0;
    for (uint32_t slot = first; slot; slot = world->links[slot].next)
        count++;
    rw_node *nodes = rw_arena_alloc(call->arena, count * sizeof *nodes);
    if (!nodes)
        return RW_NO_MEMORY;
    call->result.nodes = (rw_nodes){nodes, count};
    for (uint32_t slot = first; slot; slot = world->links[slot].next)
        *nodes++ = rw_world_node_at(world, slot);
    return RW_OK;
}

static rw_status refuse_destruction(rw_call *call, rw_node node) {
    return rw_call_fail(call, "'%s' is replicated, so only the server can destroy it",
                        rw_node_name(call->world, node));
}

/* The tree's warning of lost shear is passed on, so that it gets the script's line. */
static rw_status move(rw_call *call, rw_node node, rw_node parent, rw_keep keep) {
    rw_world *world = call->world;
    rw_call_listener listener;
    rw_call_listen(call, &listener);
    rw_status status =
        rw_call_stop_listening(&listener, rw_node_set_parent(world, node, parent, keep));
    if (status == RW_DENIED)
        return refuse_destruction(call, node);
    if (status == RW_CYCLE)
        return rw_call_fail(call, "parent cycle: '%s' cannot go under '%s', which is inside it",
                            rw_node_name(world, node), rw_node_name(world, parent));
    if (status == RW_SINGULAR)
        return rw_call_fail(call,
                            "'%s' has a scale of zero, so '%s' cannot keep its place under it",
                            rw_node_name(world, parent), rw_node_name(world, node));
    return status == RW_INVALID ? rw_call_fail(call, "the root cannot be moved") : status;
}

static rw_status add_child(rw_call *call) {
    const rw_value *child = call->arguments[1].value;
    if (child->kind == RW_VALUE_NODE) {
        call->result.node = child->node;
        return move(call, child->node, rw_call_self(call), RW_KEEP_LOCAL);
    }
    if (child->kind != RW_VALUE_STRING)
        return rw_call_fail(call, "expected a name or a node, not %s", rw_value_kind_text(child));
    rw_status status = rw_world_reserve(call->world, 1);
    if (status != RW_OK)
        return status;
    call->result.node = rw_node_create(call->world, rw_call_self(call), child->text);
    return rw_node_is_null(call->result.node) ? RW_NO_MEMORY : RW_OK;
}

static rw_status set_parent(rw_call *call) {
    bool keeps_world = rw_call_has(call, 2) && call->arguments[2].boolean;
    return move(call, rw_call_self(call), rw_call_node(call, 1),
                keeps_world ? RW_KEEP_WORLD : RW_KEEP_LOCAL);
}

RW_GLUE(detach, move(call, rw_call_self(call), (rw_node){0}, RW_KEEP_LOCAL))
RW_GLUE(clear_children, rw_node_detach_children(call->world, rw_call_self(call)))

static rw_status move_before(rw_call *call) {
    rw_node sibling = rw_call_node(call, 1);
    rw_status status = rw_node_move_before(call->world, rw_call_self(call), sibling);
    return status == RW_INVALID ? rw_call_fail(call, "the nodes need the same parent") : status;
}

static rw_status destroy(rw_call *call) {
    rw_status status = rw_node_destroy(call->world, rw_call_self(call));
    if (status == RW_DENIED)
        return refuse_destruction(call, rw_call_self(call));
    return status == RW_INVALID ? rw_call_fail(call, "the root cannot be destroyed") : status;
}

static rw_status destroy_children(rw_call *call) {
    rw_status status = rw_node_destroy_children(call->world, rw_call_self(call));
    rw_node child = rw_node_first_child(call->world, rw_call_self(call));
    while (status == RW_DENIED && rw_node_is_destroying(call->world, child))
        child = rw_node_next_sibling(call->world, child);
    return status == RW_DENIED ? refuse_destruction(call, child) : status;
}

RW_GLUE_GIVING(has_tag, boolean,
               rw_node_has_tag(call->world, rw_call_self(call), call->arguments[1].text))

static rw_status add_tag(rw_call *call) {
    rw_status status = rw_node_add_tag(call->world, rw_call_self(call), call->arguments[1].text);
    return status == RW_INVALID ? rw_call_fail(call, "a tag cannot be empty") : status;
}

RW_GLUE(remove_tag, rw_node_remove_tag(call->world, rw_call_self(call), call->arguments[1].text))

static rw_status tags(rw_call *call) {
    rw_value *list = rw_value_new(call->arena, RW_VALUE_ARRAY);
    uint32_t cursor = 0;
    for (const char *tag; (tag = rw_node_next_tag(call->world, rw_call_self(call), &cursor));) {
        if (!rw_value_append(list, NULL, rw_value_new_string(call->arena, tag)))
            return RW_NO_MEMORY;
    }
    return rw_call_give(call, list);
}

static rw_status set_tags(rw_call *call) {
    rw_node node = rw_call_self(call);
    rw_author author;
    rw_call_author(call, &author);
    rw_template_node read = rw_template_blank_node();
    rw_status status = rw_author_apply_key(&author, &read, "tags", call->arguments[1].value);
    for (const char *tag;
         status == RW_OK && (tag = rw_node_next_tag(call->world, node, &(uint32_t){0}));)
        rw_node_remove_tag(call->world, node, tag);
    for (size_t i = 0; status == RW_OK && i < read.tags.count; i++)
        status = rw_node_add_tag(call->world, node, ((const char *const *)read.tags.items)[i]);
    rw_template_release_node(&call->world->ecs, &read);
    return rw_call_verdict(call, &author, status);
}

RW_GLUE_GIVING(layer, text,
               rw_world_layer_name(call->world, rw_node_layer(call->world, rw_call_self(call))))

static rw_status set_layer(rw_call *call) {
    int found;
    rw_status status = rw_engine_find_layer(call->engine, call->arguments[1].text, &found);
    return status == RW_OK ? rw_node_set_layer(call->world, rw_call_self(call), found) : status;
}

RW_GLUE_GIVING(active, boolean, rw_node_active(call->world, rw_call_self(call)))
RW_GLUE(set_active, rw_node_set_active(call->world, rw_call_self(call), call->arguments[1].boolean))
RW_GLUE_GIVING(when_paused, boolean, rw_node_when_paused(call->world, rw_call_self(call)))
RW_GLUE(set_when_paused,
        rw_node_set_when_paused(call->world, rw_call_self(call), call->arguments[1].boolean))

static const rw_operation rows[] = {
    {.signature = "Node:is_valid() -> boolean",
     .doc = "False once the node has been destroyed. Any other use of it is then an error.",
     .c = "rw_node_is_valid"},
    {"Node:is_destroying() -> boolean", is_destroying,
     .doc = "Whether it will be destroyed at the end of this frame.", .c = "rw_node_is_destroying"},
    {"Node:name() -> string", name, .doc = "Names need not be unique.", .c = "rw_node_name"},
    {"Node:set_name(name: string)", set_name, .doc = "Renames the node.", .c = "rw_node_set_name"},
    {"Node:path() -> string", path, .doc = "The names from the root down, as in `A/B/C`.",
     .c = "rw_node_path"},
    {"Node:get_node(path: string) -> Node?", get_node,
     .doc = "Follows a path from this node: `..` is the parent, and a leading `/` the root.",
     .c = "rw_node_find"},
    {"Node:parent() -> Node?", parent, .doc = "Nil for the root and for a detached node.",
     .c = "rw_node_parent"},
    {"Node:children() -> Node[]", children, .doc = "A new list, in order.",
     .c = "rw_node_first_child"},
    {"Node:add_child(child: string|Node) -> Node", add_child,
     .doc = "Makes a last child of that name, or moves a node here with its local transform.",
     .c = "rw_node_create"},
    {"Node:set_parent(parent: Node?, keep_world: boolean?)", set_parent,
     .doc = "Moves the node, keeping its local transform unless `keep_world`. A cycle is an error.",
     .c = "rw_node_set_parent"},
    {"Node:move_before(sibling: Node?)", move_before, .doc = "Reorders the node; nil puts it last.",
     .c = "rw_node_move_before"},
    {"Node:detach()", detach, .doc = "Takes the subtree out of the scene without destroying it.",
     .c = "rw_node_set_parent"},
    {"Node:clear_children()", clear_children, .doc = "Detaches every child. They live on.",
     .c = "rw_node_detach_children"},
    {"Node:destroy_children()", destroy_children,
     .doc = "Destroys the children that it has now, at the end of the frame.",
     .c = "rw_node_destroy_children"},
    {"Node:destroy()", destroy, .doc = "Destroys the subtree at the end of the frame.",
     .c = "rw_node_destroy"},
    {"Node:queue_free()", destroy, .doc = "The same as `destroy`.", .c = "rw_node_destroy"},
    {"destroy(node: Node)", destroy, .doc = "The same as `node:destroy()`.",
     .c = "rw_node_destroy"},
    {"Node:has_tag(tag: string) -> boolean", has_tag, .doc = "Tags are free text.",
     .c = "rw_node_has_tag"},
    {"Node:add_tag(tag: string)", add_tag, .doc = "Does nothing if the node has it.",
     .c = "rw_node_add_tag"},
    {"Node:remove_tag(tag: string)", remove_tag, .doc = "Does nothing if the node lacks it.",
     .c = "rw_node_remove_tag"},
    {"Node.tags: string[]", tags, "Reading gives a copy; writing replaces them all.", set_tags,
     .c = "rw_node_next_tag"},
    {"Node.layer: string", layer, "One of the project's layers. Children do not inherit it.",
     set_layer, .c = "rw_node_layer"},
    {"Node.active: boolean", active, "An inactive node and its subtree take no part.", set_active,
     .c = "rw_node_active"},
    {"Node.when_paused: boolean", when_paused,
     "Whether the subtree runs while `scene.paused`. Children inherit it.", set_when_paused,
     .c = "rw_node_when_paused"},
    {.signature = "Node.state: table",
     .doc = "One table for the node, shared by its scripts. It outlives a reload."},
};

const rw_topic rw_tree_topic = {"The tree", rows, RW_COUNT(rows)};
