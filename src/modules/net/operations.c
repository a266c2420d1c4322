/* The `net` functions, and a node's view of its owner's input. */
#include "rowan/extend/operations.h"
#include "core/base/maths.h"
#include "modules/net/client.h"
#include "modules/net/server.h"
#include "rowan/extend/tree.h"

#include <float.h>

static rw_status is_server(rw_call *call) {
    const rw_net *net = call->user;
    call->result.boolean = !net->client;
    return RW_OK;
}

static rw_status peer(rw_call *call) {
    call->result.number = ((const rw_net *)call->user)->self;
    return RW_OK;
}

static rw_status peers(rw_call *call) {
    rw_value *list = rw_value_new(call->arena, RW_VALUE_ARRAY);
    for (uint32_t number = 1; number <= RW_MAX_CLIENTS; number++) {
        if (rw_net_has_client(call->user, number) &&
            !rw_value_append(list, NULL, rw_value_new_int(call->arena, number)))
            return RW_NO_MEMORY;
    }
    return rw_call_give(call, list);
}

static rw_status port(rw_call *call) {
    const rw_net *net = call->user;
    call->gives_nil = !net->server || !net->transport;
    call->result.number = call->gives_nil ? 0 : net->transport->port;
    return RW_OK;
}

static rw_status read_peer(rw_call *call, const char *role, double number, uint32_t *peer_number) {
    if (!(number >= 0 && number <= RW_MAX_CLIENTS) || number != (uint32_t)number)
        return rw_call_fail(call, "'%s' must be a peer's number, from 0 to %d", role,
                            RW_MAX_CLIENTS);
    *peer_number = (uint32_t)number;
    return RW_OK;
}

static rw_status kick(rw_call *call) {
    const rw_net *net = call->user;
    uint32_t number = 0;
    if (net->client)
        return rw_call_fail(call, "only the server can drop a client");
    rw_status status = read_peer(call, "peer", call->arguments[0].number, &number);
    if (status == RW_OK && rw_net_has_client(net, number))
        rw_peer_dismiss(rw_server_peer(net, number), RW_PARTING_KICKED);
    return status;
}

/* The limits hold without a network too, so that a script meets them while it is being written. */
static rw_status put_within_limits(rw_call *call, rw_buffer *out, const char *role,
                                   const rw_value *value) {
    const rw_net *net = call->user;
    size_t start = out->length;
    const char *fault = rw_put_value(out, &net->census, value);
    if (!fault && out->length - start > RW_MAX_MESSAGE_BYTES)
        fault = "it takes more than 16 KiB";
    if (fault)
        return rw_call_fail(call, "'%s' cannot be sent: %s", role, fault);
    return out->failed ? RW_NO_MEMORY : RW_OK;
}

static rw_status send_to_server(rw_call *call, const char *message, size_t size) {
    rw_net *net = call->user;
    rw_status status = rw_outbox_add(&net->client->outbox, net->epoch, message, size);
    if (status == RW_LIMIT)
        return rw_call_fail(call, "8 MiB of messages are waiting for the server already");
    return status;
}

static rw_status send(rw_call *call) {
    rw_net *net = call->user;
    const char *name = call->arguments[0].text;
    const rw_value *data = rw_call_has(call, 1) ? call->arguments[1].value : NULL;
    uint32_t recipient = net->client ? RW_SERVER : RW_EVERY_CLIENT;
    if (!*name || strlen(name) > RW_MAX_MESSAGE_NAME)
        return rw_call_fail(call, "'name' must have from 1 to %d bytes", RW_MAX_MESSAGE_NAME);
    if (rw_call_has(call, 2) && read_peer(call, "to", call->arguments[2].number, &recipient))
        return RW_INVALID;
    if (net->client && recipient != RW_SERVER)
        return rw_call_fail(call, "a client can only send to the server, which is 0");
    rw_buffer *out = rw_net_begin(net, RW_PACKET_MESSAGE);
    rw_put_count(out, net->epoch);
    size_t head = out->length;
    rw_put_text(out, name);
    rw_status status = put_within_limits(call, out, "data", data);
    if (status != RW_OK)
        return status;
    if (net->client)
        return send_to_server(call, out->bytes + head, out->length - head);
    if (recipient == RW_SERVER)
        return rw_net_deliver(net, RW_SERVER, name, data);
    if (net->clients && !rw_server_post(net, recipient, out))
        return RW_NO_MEMORY;
    return RW_OK;
}

/* The options of net.spawn, sorted by who needs them. */
typedef struct spawn_request {
    rw_value for_scene, for_clients;
    const rw_value *owner;
    uint32_t owner_number;
} spawn_request;

static bool add_copy(rw_call *call, rw_value *table, const rw_value *member) {
    return rw_value_append(table, member->key, rw_arena_copy(call->arena, member, sizeof *member));
}

static rw_status read_spawn_option(rw_call *call, const rw_value *member, spawn_request *request) {
    if (strcmp(member->key, "owner") == 0) {
        double number = -1;
        request->owner = member;
        rw_value_number(member, &number);
        return read_peer(call, "owner", number, &request->owner_number);
    }
    bool is_parent = strcmp(member->key, "parent") == 0;
    if (!is_parent && strcmp(member->key, "params") != 0 && strcmp(member->key, "overrides") != 0)
        return rw_call_fail(call,
                            "'%.60s' is not one of the options owner, parent, params and overrides",
                            member->key);
    bool is_kept = add_copy(call, &request->for_scene, member) &&
                   (is_parent || add_copy(call, &request->for_clients, member));
    return is_kept ? RW_OK : RW_NO_MEMORY;
}

static rw_status read_spawn_request(rw_call *call, spawn_request *request) {
    *request =
        (spawn_request){.for_scene.kind = RW_VALUE_TABLE, .for_clients.kind = RW_VALUE_TABLE};
    if (!rw_call_has(call, 2))
        return RW_OK;
    const rw_value *table = call->arguments[2].value;
    if (table->kind != RW_VALUE_TABLE)
        return rw_call_fail(call, "'options' must be a table, not %s", rw_value_kind_text(table));
    rw_status status = RW_OK;
    for (const rw_value *member = table->first; member && status == RW_OK; member = member->next)
        status = read_spawn_option(call, member, request);
    return status;
}

static rw_status give_owner(const rw_net *net, rw_node node, uint32_t owner) {
    const rw_networked *given = rw_node_get_latest(net->world, node, net->networked);
    rw_networked networked =
        given
            ? *given
            : *(const rw_networked *)rw_component_definition(net->world, net->networked)->defaults;
    networked.owner = owner;
    return rw_node_set(net->world, node, net->networked, &networked);
}

static rw_status spawn(rw_call *call) {
    rw_net *net = call->user;
    if (net->client)
        return rw_call_fail(call, "only the server can spawn for everyone");
    spawn_request request;
    rw_prefab *prefab = NULL;
    rw_buffer *recipe = &net->packet;
    rw_buffer_clear(recipe);
    rw_status status = read_spawn_request(call, &request);
    if (status == RW_OK)
        status = put_within_limits(call, recipe, "options", &request.for_clients);
    rw_spawn_def def = {.prefab = call->arguments[0].text};
    if (status == RW_OK)
        status = rw_call_read_spawn(call, rw_call_value(call, 1), &request.for_scene, &def);
    if (status == RW_OK)
        status = rw_engine_spawn(call->engine, &def, &call->result.node);
    if (status == RW_OK && request.owner)
        status = give_owner(net, call->result.node, request.owner_number);
    if (status == RW_OK)
        status = rw_library_prefab(rw_engine_library(call->engine), def.prefab, &prefab);
    if (status != RW_OK || !net->server || !net->transport)
        return status;
    rw_put_text(recipe, rw_prefab_path(prefab));
    return rw_net_check(net, rw_publish_spawn(net, call->result.node, recipe)) ? RW_OK
                                                                               : RW_NO_MEMORY;
}

/* That of the nearest `networked` at or above it. Without one the node is this machine's own. */
static uint32_t owner_of(const rw_net *net, rw_node node) {
    for (; !rw_node_is_null(node); node = rw_node_parent(net->world, node)) {
        const rw_networked *networked = rw_networked_of(net, node);
        if (networked)
            return (uint32_t)networked->owner;
    }
    return net->self;
}

static rw_status owner(rw_call *call) {
    call->result.number = owner_of(call->user, rw_call_self(call));
    return RW_OK;
}

static rw_status is_mine(rw_call *call) {
    const rw_net *net = call->user;
    call->result.boolean = owner_of(net, rw_call_self(call)) == net->self;
    return RW_OK;
}

/* NULL unless this is the server, and the node's owner is one of its clients. */
static const rw_playback *playback_of(const rw_net *net, uint32_t owner_number) {
    const rw_peer *client = net->server ? rw_server_peer(net, owner_number) : NULL;
    return client ? &client->input : NULL;
}

static rw_status read_button(rw_call *call, int argument, rw_button *button) {
    const rw_net *net = call->user;
    const char *name = call->arguments[argument].text;
    uint32_t owner_number = owner_of(net, rw_call_self(call));
    const rw_playback *playback = playback_of(net, owner_number);
    rw_status status = playback
                           ? rw_input_button_among(call->engine, playback->controls, name, button)
                           : rw_input_button(call->engine, name, button);
    if (!playback && owner_number != net->self)
        *button = (rw_button){0};
    if (net->client)
        button->strength = rw_strength_as_sent(button->strength);
    return status == RW_OK ? RW_OK : rw_input_refuse_name(call->engine, name);
}

static rw_status input_down(rw_call *call) {
    rw_button button;
    rw_status status = read_button(call, 1, &button);
    call->result.boolean = button.down;
    return status;
}

static rw_status input_pressed(rw_call *call) {
    rw_button button;
    rw_status status = read_button(call, 1, &button);
    call->result.boolean = button.pressed;
    return status;
}

static rw_status input_released(rw_call *call) {
    rw_button button;
    rw_status status = read_button(call, 1, &button);
    call->result.boolean = button.released;
    return status;
}

static rw_status input_axis(rw_call *call) {
    rw_button negative;
    rw_button positive = {0};
    rw_status status = read_button(call, 1, &negative);
    if (status == RW_OK)
        status = read_button(call, 2, &positive);
    call->result.number = positive.strength - negative.strength;
    return status;
}

static rw_status input_aim(rw_call *call) {
    const rw_net *net = call->user;
    uint32_t owner_number = owner_of(net, rw_call_self(call));
    const rw_playback *playback = playback_of(net, owner_number);
    rw_vec3f aim = playback ? playback->aim : (rw_vec3f){0};
    call->result.vec3 = rw_vec3_from_floats(owner_number == net->self ? net->aim : aim);
    return RW_OK;
}

static rw_status set_aim(rw_call *call) {
    rw_vec3 aim = call->arguments[0].vec3;
    if (fmax(fabs(aim.x), fmax(fabs(aim.y), fabs(aim.z))) > FLT_MAX)
        return rw_call_fail(call, "'aim' is too large for single precision");
    ((rw_net *)call->user)->aim = rw_vec3_to_floats(aim);
    return RW_OK;
}

static const rw_operation operations[] = {
    {"net.is_server() -> boolean", is_server,
     .doc = "False only in a game that has joined another. A game alone is its own server."},
    {"net.peer() -> integer", peer,
     .doc = "This machine's number: 0 for the server, and from 1 for clients."},
    {"net.peers() -> integer[]", peers, .doc = "The numbers of all clients, rising."},
    {"net.port() -> integer?", port, .doc = "The port on which this game hosts."},
    {"net.spawn(prefab: string, at: vec3|Node|table?, options: table?) -> Node", spawn,
     .doc = "On the server: `scene.spawn` on every machine, with one more option, `owner`."},
    {"net.send(name: string, data: any?, to: integer?)", send,
     .doc = "Sends the event `net.NAME`, with `{from =, data =}`, reliably and in order: from a "
            "client to the server, and from the server to one peer or else to every client."},
    {"net.kick(peer: integer)", kick, .doc = "On the server: drops a client after this frame."},
    {"net.set_aim(aim: vec3)", set_aim,
     .doc = "Three numbers that travel with this player's input, such as where the mouse points."},
    {"Node:owner() -> integer", owner,
     .doc = "That of the nearest `networked` at or above the node. With none, `net.peer()`."},
    {"Node:is_mine() -> boolean", is_mine, .doc = "Whether this machine is its owner."},
    {"Node:input_down(name: string) -> boolean", input_down,
     .doc = "`input.down` of the node's owner. Other clients see nothing pressed."},
    {"Node:input_pressed(name: string) -> boolean", input_pressed, .doc = "Likewise."},
    {"Node:input_released(name: string) -> boolean", input_released, .doc = "Likewise."},
    {"Node:input_axis(negative: string, positive: string) -> number", input_axis,
     .doc = "Likewise."},
    {"Node:input_aim() -> vec3", input_aim, .doc = "Likewise, of `net.set_aim`."},
};

rw_status rw_net_add_operations(rw_net *net) {
    return rw_engine_add_operations(net->engine, "Multiplayer", operations, RW_COUNT(operations),
                                    net);
}
