/* What a server and a client do alike. */
#include "modules/net/state.h"

#include "core/base/hash.h"
#include "rowan/extend/events.h"
#include "rowan/extend/value.h"

#include <stdio.h>

static const struct {
    const char *name, *text;
} partings[RW_PARTING_COUNT] = {
    [RW_PARTING_LOST] = {"lost", "the connection timed out"},
    [RW_PARTING_QUIT] = {"quit", "its game has ended"},
    [RW_PARTING_KICKED] = {"kicked", "its game has sent this player away"},
    [RW_PARTING_VERSION] = {"version", "it speaks another version of the protocol"},
    [RW_PARTING_PASSWORD] = {"password", "the password is wrong or missing, or it has none"},
    [RW_PARTING_OTHER_GAME] = {"other_game",
                               "its project has other components, layers, actions or tick rate"},
    [RW_PARTING_FULL] = {"full", "it has no room for another player"},
    [RW_PARTING_MALFORMED] = {"malformed", "it was sent a malformed packet"},
    [RW_PARTING_OVERSIZED] = {"oversized", "a packet was too large"},
    [RW_PARTING_FLOODING] = {"flooding", "it was sent too much at once"},
    [RW_PARTING_BEHIND] = {"behind", "this machine could not keep up with it"},
};

const char *rw_parting_text(rw_parting parting) {
    return partings[parting].text;
}

void rw_net_run_out_of_memory(rw_net *net) {
    if (net->is_out_of_memory)
        return;
    net->is_out_of_memory = true;
    rw_report(rw_engine_diagnostics(net->engine), RW_ERROR, (rw_location){0},
              "out of memory for the network");
    rw_engine_quit(net->engine, 1);
}

rw_buffer *rw_net_begin(rw_net *net, rw_packet_kind kind) {
    rw_buffer_clear(&net->packet);
    rw_put_byte(&net->packet, kind);
    return &net->packet;
}

static uint64_t hash_component(uint64_t hash, const rw_component_def *def) {
    hash = rw_hash_text(hash, def->key);
    for (size_t i = 0; i < def->property_count; i++) {
        const rw_property *property = &def->properties[i];
        hash = rw_hash_word(rw_hash_text(hash, property->name), property->type);
        hash = rw_hash_word(hash, property->flags & RW_PROPERTY_LIST);
        hash = rw_hash_word(hash, property->given_offset != 0);
        for (const char *const *option = property->options; option && *option; option++)
            hash = rw_hash_text(hash, *option);
    }
    return hash;
}

uint64_t rw_net_fingerprint(const rw_net *net) {
    const rw_project *project = rw_engine_project(net->engine);
    uint64_t hash = rw_hash_bytes(0, &project->tick_rate, sizeof project->tick_rate);
    const rw_component_def *def;
    for (rw_component component = 1; (def = rw_component_definition(net->world, component));
         component++)
        hash = hash_component(hash, def);
    for (int layer = 0; rw_world_layer_name(net->world, layer); layer++)
        hash = rw_hash_text(hash, rw_world_layer_name(net->world, layer));
    for (uint32_t i = 0; i < project->action_count; i++)
        hash = rw_hash_text(hash, project->actions[i].name);
    return hash;
}

/* The payload is a table of a peer's number and, unless that is NULL, one more value. */
static rw_status emit(rw_net *net, const char *name, const char *peer_key, uint32_t peer,
                      const char *key, const rw_value *value) {
    rw_value table = {.kind = RW_VALUE_TABLE};
    rw_value number = {.kind = RW_VALUE_INT, .integer = peer};
    rw_value member = value ? *value : (rw_value){0};
    rw_value_append(&table, peer_key, &number);
    if (value)
        rw_value_append(&table, key, &member);
    return rw_events_queue(
        net->engine,
        (rw_queued_event){
            .name = name, .payload = &table, .sender = net, .token = peer, .outlasts_pause = true});
}

void rw_net_note_join(rw_net *net, uint32_t number) {
    net->clients |= UINT64_C(1) << number;
    net->held_bytes[number] = 0;
    rw_net_check(net, emit(net, "peer_joined", "peer", number, NULL, NULL) == RW_OK);
}

void rw_net_note_leave(rw_net *net, uint32_t number, rw_parting parting) {
    const char *name = partings[parting].name;
    rw_value reason = {.kind = RW_VALUE_STRING, .text = name, .count = (uint32_t)strlen(name)};
    net->clients &= ~(UINT64_C(1) << number);
    rw_net_check(net, emit(net, "peer_left", "peer", number, "reason", &reason) == RW_OK);
}

/* The prefix keeps a peer from posing as the game's own events. */
rw_status rw_net_deliver(rw_net *net, uint32_t sender, const char *name, const rw_value *data) {
    char event[sizeof "net." + RW_MAX_MESSAGE_NAME];
    snprintf(event, sizeof event, "net.%s", name);
    return emit(net, event, "from", sender, "data", data);
}

uint32_t rw_net_receive_messages(rw_net *net, uint32_t sender, rw_wire *wire) {
    uint32_t count = 0;
    do {
        const char *name = rw_get_text(wire, &net->scratch);
        const rw_value *data = rw_get_value(wire, &net->ids, &net->scratch);
        if (rw_wire_expect(wire, *name && strlen(name) <= RW_MAX_MESSAGE_NAME))
            rw_net_check(net, rw_net_deliver(net, sender, name, data) == RW_OK);
        count++;
    } while (wire->left > 0);
    return count;
}

/* About the memory that it takes. Its depth has been checked. */
static size_t weigh(const rw_value *value) {
    enum {
        BYTES_A_VALUE = 64,
    };
    size_t bytes = BYTES_A_VALUE + (value->kind == RW_VALUE_STRING ? value->count : 0);
    if (value->key)
        bytes += value->key_length ? value->key_length : strlen(value->key);
    for (const rw_value *member = rw_value_first(value); member; member = member->next)
        bytes += weigh(member);
    return bytes;
}

void rw_net_count_held(rw_net *net) {
    if (rw_events_backlog(net->engine) == 0) {
        memset(net->held_bytes, 0, sizeof net->held_bytes);
        net->held_bytes_in_all = 0;
    }
    uint32_t count;
    const rw_queued_event *events = rw_events_current(net->engine, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].sender != net || !events[i].is_held)
            continue;
        size_t bytes = weigh(events[i].payload);
        net->held_bytes[events[i].token] += bytes;
        net->held_bytes_in_all += bytes;
    }
}

void rw_net_release(rw_net *net, void (*on_bound)(rw_net *net, uint64_t id)) {
    rw_nodes dying = rw_engine_dying(net->engine);
    for (uint32_t i = 0; i < dying.count; i++) {
        rw_net_id_entry *entry = rw_net_ids_entry(&net->ids, dying.items[i]);
        if (entry && entry->bond != RW_UNBOUND && on_bound)
            on_bound(net, entry->id);
        if (entry)
            rw_net_ids_forget(&net->ids, entry);
    }
}

rw_status rw_net_add_systems(rw_net *net, const rw_system_def *systems, size_t count) {
    rw_status status = RW_OK;
    for (size_t i = 0; i < count && status == RW_OK; i++) {
        rw_system_def system = {"net", systems[i].phase, systems[i].run, net, .when_paused = true};
        status = rw_engine_add_system(net->engine, &system);
    }
    return status;
}

void rw_net_flush(rw_net *net) {
    rw_transport *transport = net->transport;
    transport->flush(transport);
    rw_net_ids_tidy(&net->ids);
    rw_engine_set_counter(net->engine, "net_bytes_sent", (double)transport->bytes_sent);
    rw_engine_set_counter(net->engine, "net_bytes_received", (double)transport->bytes_received);
}
