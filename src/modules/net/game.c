/* What a game asks of its session, and sends through it. */
#include "core/base/maths.h"
#include "modules/net/client.h"
#include "modules/net/net.h"
#include "modules/net/server.h"
#include "rowan/extend/tree.h"
#include "rowan/extend/value.h"

#include <float.h>

static const rw_net *net_of(const rw_engine *engine) {
    static const rw_net alone = {0};
    const rw_net *net = rw_engine_plugin_state(engine, &rw_net_plugin);
    return net ? net : &alone;
}

bool rw_net_is_server(const rw_engine *engine) {
    return !net_of(engine)->client;
}

uint32_t rw_net_peer(const rw_engine *engine) {
    return net_of(engine)->self;
}

uint32_t rw_net_peers(const rw_engine *engine, uint32_t peers[RW_MAX_CLIENTS]) {
    const rw_net *net = net_of(engine);
    uint32_t count = 0;
    for (uint32_t number = 1; number <= RW_MAX_CLIENTS; number++) {
        if (rw_net_has_client(net, number))
            peers[count++] = number;
    }
    return count;
}

uint16_t rw_net_port(const rw_engine *engine) {
    const rw_net *net = net_of(engine);
    return net->server && net->transport ? net->transport->port : 0;
}

static rw_status refuse_peer(rw_engine *engine, const char *role) {
    return rw_engine_fail(engine, RW_INVALID, "'%s' must be a peer's number, from 0 to %d", role,
                          RW_MAX_CLIENTS);
}

rw_status rw_net_kick(rw_engine *engine, uint32_t peer) {
    rw_net *net = rw_engine_module(engine, &rw_net_plugin);
    if (!net)
        return RW_INVALID;
    if (net->client)
        return rw_engine_fail(engine, RW_DENIED, "only the server can drop a client");
    if (peer > RW_MAX_CLIENTS)
        return refuse_peer(engine, "peer");
    if (rw_net_has_client(net, peer))
        rw_peer_dismiss(rw_server_peer(net, peer), RW_PARTING_KICKED);
    return RW_OK;
}

/* The limits hold without a network too, so that a game meets them while it is being written. */
static rw_status put_within_limits(rw_net *net, const char *role, const rw_value *value) {
    rw_buffer *out = &net->packet;
    size_t start = out->length;
    const char *fault = rw_put_value(out, &net->ids, value);
    if (!fault && out->length - start > RW_MAX_MESSAGE_BYTES)
        fault = "it takes more than 16 KiB";
    if (fault)
        return rw_engine_fail(net->engine, RW_INVALID, "'%s' cannot be sent: %s", role, fault);
    return out->failed ? RW_NO_MEMORY : RW_OK;
}

static rw_status send_to_server(rw_net *net, const char *message, size_t size) {
    rw_status status = rw_outbox_add(&net->client->outbox, net->epoch, message, size);
    if (status == RW_LIMIT)
        return rw_engine_fail(net->engine, status,
                              "8 MiB of messages are waiting for the server already");
    return status;
}

rw_status rw_net_send(rw_engine *engine, const char *name, const rw_value *data, uint32_t to) {
    rw_net *net = rw_engine_module(engine, &rw_net_plugin);
    if (!net)
        return RW_INVALID;
    if (!*name || strlen(name) > RW_MAX_MESSAGE_NAME)
        return rw_engine_fail(engine, RW_INVALID, "'name' must have from 1 to %d bytes",
                              RW_MAX_MESSAGE_NAME);
    if (to > RW_EVERY_CLIENT)
        return refuse_peer(engine, "to");
    if (net->client && to != RW_SERVER)
        return rw_engine_fail(engine, RW_DENIED,
                              "a client can only send to the server, which is 0");
    rw_buffer *out = rw_net_begin(net, RW_PACKET_MESSAGE);
    rw_put_count(out, net->epoch);
    size_t head = out->length;
    rw_put_text(out, name);
    rw_status status = put_within_limits(net, "data", data);
    if (status != RW_OK)
        return status;
    if (net->client)
        return send_to_server(net, out->bytes + head, out->length - head);
    if (to == RW_SERVER)
        return rw_net_deliver(net, RW_SERVER, name, data);
    return !net->clients || rw_server_post(net, to, out) ? RW_OK : RW_NO_MEMORY;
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

/* What clients need to make the same instance, into `packet`. */
static rw_status put_options(rw_net *net, const rw_spawn_def *def, const uint32_t *owner) {
    rw_value members[] = {def->params ? *def->params : (rw_value){0},
                          def->overrides ? *def->overrides : (rw_value){0},
                          rw_value_of_number(NULL, owner ? *owner : 0)};
    rw_value table = {.kind = RW_VALUE_TABLE};
    rw_value_append(&table, "params", def->params ? &members[0] : NULL);
    rw_value_append(&table, "overrides", def->overrides ? &members[1] : NULL);
    rw_value_append(&table, "owner", owner ? &members[2] : NULL);
    rw_buffer_clear(&net->packet);
    return put_within_limits(net, "options", &table);
}

rw_status rw_net_spawn(rw_engine *engine, const rw_spawn_def *def, const uint32_t *owner,
                       rw_node *root) {
    rw_net *net = rw_engine_module(engine, &rw_net_plugin);
    if (!net || def->as_scene)
        return RW_INVALID;
    if (net->client)
        return rw_engine_fail(engine, RW_DENIED, "only the server can spawn for everyone");
    if (owner && *owner > RW_MAX_CLIENTS)
        return refuse_peer(engine, "owner");
    rw_node made = {0};
    rw_prefab *prefab = NULL;
    rw_status status = put_options(net, def, owner);
    if (status == RW_OK)
        status = rw_engine_spawn(engine, def, &made);
    if (root)
        *root = made;
    if (status == RW_OK && owner)
        status = give_owner(net, made, *owner);
    if (status != RW_OK || !net->server || !net->transport)
        return status;
    /* The callbacks of its components may have used the packet since. */
    status = put_options(net, def, owner);
    if (status == RW_OK)
        status = rw_library_prefab(rw_engine_library(engine), def->prefab, &prefab);
    if (status != RW_OK)
        return status;
    rw_put_text(&net->packet, rw_prefab_path(prefab));
    return rw_net_check(net, rw_publish_spawn(net, made, &net->packet)) ? RW_OK : RW_NO_MEMORY;
}

uint32_t rw_net_owner(const rw_engine *engine, rw_node node) {
    const rw_net *net = net_of(engine);
    for (; net->world && !rw_node_is_null(node); node = rw_node_parent(net->world, node)) {
        const rw_networked *networked = rw_networked_of(net, node);
        if (networked)
            return (uint32_t)networked->owner;
    }
    return net->self;
}

/* NULL unless this is the server, and the node's owner is one of its clients. */
static const rw_playback *playback_of(const rw_net *net, uint32_t owner_number) {
    const rw_peer *client = net->server ? rw_server_peer(net, owner_number) : NULL;
    return client ? &client->input : NULL;
}

rw_status rw_net_owner_button(rw_engine *engine, rw_node node, const char *name,
                              rw_button *button) {
    const rw_net *net = net_of(engine);
    uint32_t owner = rw_net_owner(engine, node);
    const rw_playback *playback = playback_of(net, owner);
    rw_status status = playback ? rw_input_button_among(engine, playback->controls, name, button)
                                : rw_input_button(engine, name, button);
    if (!playback && owner != net->self)
        *button = (rw_button){0};
    if (net->client)
        button->strength = rw_strength_as_sent(button->strength);
    return status == RW_OK ? RW_OK : rw_input_refuse_name(engine, name);
}

rw_status rw_net_set_aim(rw_engine *engine, rw_vec3 aim) {
    rw_net *net = rw_engine_module(engine, &rw_net_plugin);
    if (!net)
        return RW_INVALID;
    if (!(fabs(aim.x) <= FLT_MAX && fabs(aim.y) <= FLT_MAX && fabs(aim.z) <= FLT_MAX))
        return rw_engine_fail(engine, RW_INVALID, "'aim' is too large for single precision");
    net->aim = rw_vec3_to_floats(aim);
    return RW_OK;
}

rw_vec3 rw_net_owner_aim(const rw_engine *engine, rw_node node) {
    const rw_net *net = net_of(engine);
    uint32_t owner = rw_net_owner(engine, node);
    const rw_playback *playback = playback_of(net, owner);
    rw_vec3f aim = playback ? playback->aim : (rw_vec3f){0};
    return rw_vec3_from_floats(owner == net->self ? net->aim : aim);
}
