/* The script rows of multiplayer. */
#include "rowan/extend/operations.h"
#include "modules/net/state.h"

RW_GLUE_GIVING(is_server, boolean, rw_net_is_server(call->engine))
RW_GLUE_GIVING(peer, number, rw_net_peer(call->engine))

static rw_status peers(rw_call *call) {
    uint32_t numbers[RW_MAX_CLIENTS];
    uint32_t count = rw_net_peers(call->engine, numbers);
    rw_value *list = rw_value_new(call->arena, RW_VALUE_ARRAY);
    for (uint32_t i = 0; i < count; i++) {
        if (!rw_value_append(list, NULL, rw_value_new_int(call->arena, numbers[i])))
            return RW_NO_MEMORY;
    }
    return rw_call_give(call, list);
}

static rw_status port(rw_call *call) {
    call->result.number = rw_net_port(call->engine);
    call->gives_nil = call->result.number == 0;
    return RW_OK;
}

/* One that is no peer's number stays so. */
static uint32_t peer_of(double number) {
    return number >= 0 && number <= RW_MAX_CLIENTS && number == (uint32_t)number ? (uint32_t)number
                                                                                 : UINT32_MAX;
}

RW_GLUE(kick, rw_net_kick(call->engine, peer_of(call->arguments[0].number)))

static rw_status send(rw_call *call) {
    uint32_t usual = rw_net_is_server(call->engine) ? RW_EVERY_CLIENT : RW_SERVER;
    return rw_net_send(call->engine, call->arguments[0].text, rw_call_value(call, 1),
                       rw_call_has(call, 2) ? peer_of(call->arguments[2].number) : usual);
}

static rw_status spawn(rw_call *call) {
    const rw_value *options = rw_call_value(call, 2);
    const rw_value *given_owner = rw_value_get(options, "owner");
    double number = -1;
    rw_value_number(given_owner, &number);
    uint32_t owner = peer_of(number);
    rw_spawn_def def = {.prefab = call->arguments[0].text};
    rw_status status = rw_call_check_options(call, options, "owner, parent, params, overrides");
    if (status == RW_OK)
        status = rw_call_read_spawn(call, rw_call_value(call, 1), options, &def);
    return status == RW_OK
               ? rw_net_spawn(call->engine, &def, given_owner ? &owner : NULL, &call->result.node)
               : status;
}

RW_GLUE_GIVING(owner, number, rw_net_owner(call->engine, rw_call_self(call)))
RW_GLUE_GIVING(is_mine, boolean,
               rw_net_owner(call->engine, rw_call_self(call)) == rw_net_peer(call->engine))

static rw_status read_button(rw_call *call, int argument, rw_button *button) {
    return rw_net_owner_button(call->engine, rw_call_self(call), call->arguments[argument].text,
                               button);
}

static rw_status give_state(rw_call *call, size_t field) {
    rw_button button = {0};
    rw_status status = read_button(call, 1, &button);
    call->result.boolean = *(const bool *)((const char *)&button + field);
    return status;
}

RW_GLUE(input_down, give_state(call, offsetof(rw_button, down)))
RW_GLUE(input_pressed, give_state(call, offsetof(rw_button, pressed)))
RW_GLUE(input_released, give_state(call, offsetof(rw_button, released)))

static rw_status input_axis(rw_call *call) {
    rw_button negative;
    rw_button positive = {0};
    rw_status status = read_button(call, 1, &negative);
    if (status == RW_OK)
        status = read_button(call, 2, &positive);
    call->result.number = positive.strength - negative.strength;
    return status;
}

RW_GLUE_GIVING(input_aim, vec3, rw_net_owner_aim(call->engine, rw_call_self(call)))
RW_GLUE(set_aim, rw_net_set_aim(call->engine, call->arguments[0].vec3))

static const rw_operation operations[] = {
    {"net.is_server() -> boolean", is_server, .c = "rw_net_is_server",
     .doc = "False only in a game that has joined another. A game alone is its own server."},
    {"net.peer() -> integer", peer, .c = "rw_net_peer",
     .doc = "This machine's number: 0 for the server, and from 1 for clients."},
    {"net.peers() -> integer[]", peers, .c = "rw_net_peers",
     .doc = "The numbers of all clients, rising."},
    {"net.port() -> integer?", port, .c = "rw_net_port",
     .doc = "The port on which this game hosts."},
    {"net.spawn(prefab: string, at: vec3|Node|table?, options: table?) -> Node", spawn,
     .c = "rw_net_spawn",
     .doc = "On the server: `scene.spawn` on every machine, with one more option, `owner`."},
    {"net.send(name: string, data: any?, to: integer?)", send, .c = "rw_net_send",
     .doc = "Sends the event `net.NAME`, with `{from =, data =}`, reliably and in order: from a "
            "client to the server, and from the server to one peer or else to every client."},
    {"net.kick(peer: integer)", kick, .c = "rw_net_kick",
     .doc = "On the server: drops a client after this frame."},
    {"net.set_aim(aim: vec3)", set_aim, .c = "rw_net_set_aim",
     .doc = "Three numbers that travel with this player's input, such as where the mouse points."},
    {"Node:owner() -> integer", owner, .c = "rw_net_owner",
     .doc = "That of the nearest `networked` at or above the node. With none, `net.peer()`."},
    {"Node:is_mine() -> boolean", is_mine, .c = "rw_net_owner",
     .doc = "Whether this machine is its owner."},
    {"Node:input_down(name: string) -> boolean", input_down, .c = "rw_net_owner_button",
     .doc = "`input.down` of the node's owner. Other clients see nothing pressed."},
    {"Node:input_pressed(name: string) -> boolean", input_pressed, .c = "rw_net_owner_button",
     .doc = "Likewise."},
    {"Node:input_released(name: string) -> boolean", input_released, .c = "rw_net_owner_button",
     .doc = "Likewise."},
    {"Node:input_axis(negative: string, positive: string) -> number", input_axis,
     .c = "rw_net_owner_button", .doc = "Likewise."},
    {"Node:input_aim() -> vec3", input_aim, .c = "rw_net_owner_aim",
     .doc = "Likewise, of `net.set_aim`."},
};

rw_status rw_net_add_operations(rw_net *net) {
    return rw_api_add(net->engine, "Multiplayer", operations, RW_COUNT(operations), NULL);
}
