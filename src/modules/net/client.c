/* Joins a server, hands each of its packets to whoever reads that kind, and sends the input. */
#include "modules/net/client.h"

#include "rowan/extend/engine.h"
#include "rowan/extend/tree.h"

#include <math.h>

enum {
    MOST_ARRIVALS_IN_A_FRAME = 65536,
    SECONDS_FOR_LAST_WORDS = 5,
};

/* However fast the frames are, input takes only half of the packets that a client may send. */
static const double least_seconds_between_input = 0.004;

void rw_client_close(rw_net *net, rw_parting parting) {
    if (!net->client->is_over)
        net->transport->close(net->transport, RW_SERVER_LINK, parting);
    net->client->is_over = true;
}

void rw_client_fail(rw_net *net, const char *format, ...) {
    if (net->client->is_over)
        return;
    va_list values;
    va_start(values, format);
    rw_report_list(rw_engine_diagnostics(net->engine), RW_ERROR, (rw_location){0}, format, values);
    va_end(values);
    rw_client_close(net, RW_PARTING_QUIT);
    rw_engine_quit(net->engine, 1);
}

/* If the link has ended, an arrival will say so. */
static void send_packet(rw_net *net, rw_delivery delivery, const rw_buffer *packet) {
    if (!net->client->is_over && rw_net_check(net, !packet->failed))
        net->transport->send(net->transport, RW_SERVER_LINK, delivery, packet->bytes,
                             packet->length);
}

static void say_hello(rw_net *net) {
    rw_buffer *out = rw_net_begin(net, RW_PACKET_HELLO);
    rw_put_byte(out, RW_PROTOCOL_VERSION);
    rw_put_word(out, rw_net_fingerprint(net));
    send_packet(net, RW_RELIABLE, out);
}

static void hear_goodbye(rw_net *net, rw_parting parting) {
    bool is_playing = net->epoch > 0;
    if (!is_playing || parting != RW_PARTING_QUIT)
        rw_client_fail(net, "%s the server: %s", is_playing ? "cut off from" : "cannot join",
                       rw_parting_text(parting));
    net->client->is_over = true;
    rw_follow_advance(net, INFINITY);
    rw_net_note_leave(net, RW_SERVER, parting);
    rw_engine_quit(net->engine, 0);
}

static uint32_t get_client_number(rw_wire *wire) {
    uint32_t number = (uint32_t)rw_get_count(wire, RW_MAX_CLIENTS);
    rw_wire_expect(wire, number != RW_SERVER);
    return number;
}

static void hear_of_peers(rw_net *net, rw_packet_kind kind, rw_wire *wire) {
    uint32_t number = get_client_number(wire);
    if (kind == RW_PACKET_WELCOME) {
        net->self = number;
        net->clients = rw_get_count(wire, (UINT64_C(1) << RW_EVERY_CLIENT) - 1);
        return;
    }
    rw_parting parting = kind == RW_PACKET_LEFT ? rw_get_count(wire, RW_PARTING_COUNT - 1) : 0;
    if (!rw_wire_end(wire))
        return;
    if (kind == RW_PACKET_JOINED)
        rw_net_note_join(net, number);
    else
        rw_net_note_leave(net, number, parting);
}

static void hear_scene(rw_net *net, rw_wire *wire) {
    rw_client *client = net->client;
    client->next_epoch = rw_get_count(wire, RW_LARGEST_COUNT);
    client->scene_time = rw_get_count(wire, RW_LARGEST_COUNT);
    const char *path = rw_get_text(wire, &net->scratch);
    if (!rw_wire_expect(wire, client->next_epoch > net->epoch))
        return;
    rw_buffer_clear(&client->scene);
    rw_buffer_add(&client->scene, wire->at, wire->left);
    wire->left = 0;
    if (!rw_net_check(net, !client->scene.failed))
        return;
    rw_status status = rw_engine_follow_server(net->engine, path);
    client->awaits_scene = status == RW_OK;
    if (status != RW_OK)
        rw_client_fail(net, "cannot open the server's scene '%.200s': %s", path,
                       rw_engine_last_error(net->engine));
}

/* An unreliable packet may be of a scene that is over, or overtake the news of its own. */
static void hear_within_scene(rw_net *net, rw_packet_kind kind, rw_wire *wire) {
    if (rw_get_count(wire, RW_LARGEST_COUNT) != net->epoch || net->epoch == 0) {
        wire->left = 0;
        return;
    }
    if (kind == RW_PACKET_MESSAGE) {
        rw_net_receive_messages(net, RW_SERVER, wire);
        return;
    }
    uint64_t time = rw_get_count(wire, RW_LARGEST_COUNT);
    rw_playhead_note(net, time, kind != RW_PACKET_CHANGES);
    if (kind == RW_PACKET_CHANGES)
        rw_apply_changes(net, wire, time);
    else if (kind == RW_PACKET_MOTION)
        rw_follow_motion(net, wire, time);
    else
        rw_prediction_correct(net, wire, time);
}

static void check_packet(rw_net *net, rw_wire *wire) {
    if (rw_net_check(net, !net->scratch.failed) && !rw_wire_end(wire))
        rw_client_fail(net, "the server has sent a malformed packet");
}

static void hear(rw_net *net, const rw_arrival *arrival) {
    rw_arena_reset(&net->scratch);
    rw_wire wire = {.at = arrival->bytes, .left = arrival->size};
    rw_packet_kind kind = rw_get_byte(&wire);
    bool is_welcome = net->self != RW_SERVER;
    switch (kind) {
    case RW_PACKET_WELCOME:
    case RW_PACKET_JOINED:
    case RW_PACKET_LEFT:
        if (rw_wire_expect(&wire, is_welcome != (kind == RW_PACKET_WELCOME)))
            hear_of_peers(net, kind, &wire);
        break;
    case RW_PACKET_SCENE:
        if (rw_wire_expect(&wire, is_welcome))
            hear_scene(net, &wire);
        break;
    case RW_PACKET_RELOAD:
        rw_engine_reload_prefabs(net->engine);
        break;
    case RW_PACKET_MESSAGE:
    case RW_PACKET_CHANGES:
    case RW_PACKET_MOTION:
    case RW_PACKET_CORRECTION:
        hear_within_scene(net, kind, &wire);
        break;
    default:
        rw_wire_expect(&wire, false);
    }
    check_packet(net, &wire);
}

static bool is_listening(const rw_net *net) {
    return net->transport && !net->client->is_over && !net->client->awaits_scene;
}

static void take_arrivals(rw_net *net, double seconds) {
    rw_arrival arrival;
    for (int count = 0; count < MOST_ARRIVALS_IN_A_FRAME && is_listening(net) &&
                        net->transport->poll(net->transport, count ? 0 : seconds, &arrival);
         count++) {
        if (arrival.kind == RW_ARRIVAL_OPENED)
            say_hello(net);
        else if (arrival.kind == RW_ARRIVAL_CLOSED)
            hear_goodbye(net, arrival.parting);
        else
            hear(net, &arrival);
    }
}

rw_admission rw_client_await(rw_net *net, double seconds) {
    const rw_client *client = net->client;
    take_arrivals(net, seconds);
    net->transport->flush(net->transport);
    if (client->is_over || net->is_out_of_memory)
        return RW_ADMISSION_FAILED;
    if (client->awaits_scene)
        return RW_ADMISSION_GRANTED;
    return net->transport->is_answered ? RW_ADMISSION_ANSWERED : RW_ADMISSION_UNANSWERED;
}

/* What was destroyed before this machine came must not start, only to say farewell. */
static void silence_the_doomed(rw_net *net) {
    rw_world *world = net->world;
    rw_component script = rw_engine_builtin(net->engine, RW_BUILTIN_SCRIPT);
    for (uint32_t slot = RW_ROOT_SLOT; slot < rw_tree_slot_count(world); slot++) {
        if (rw_node_is_destroying(world, rw_tree_node_at(world, slot)))
            rw_node_remove(world, rw_tree_node_at(world, slot), script);
    }
}

/* The scene's scripts start in a world that is already as the server has it. */
static void enter_scene(void *user) {
    rw_net *net = user;
    rw_client *client = net->client;
    rw_net_ids *ids = &net->ids;
    rw_wire wire = {.at = (const uint8_t *)client->scene.bytes, .left = client->scene.length};
    uint64_t start_shape = rw_get_word(&wire);
    uint64_t first_id = rw_get_count(&wire, RW_LARGEST_COUNT);
    uint64_t shape = rw_get_word(&wire);
    bool is_first = net->epoch == 0;
    net->epoch = client->next_epoch;
    client->awaits_scene = false;
    client->sampler.last_stale = client->sampler.last_taken;
    rw_playhead_reset(net, client->scene_time);
    if (rw_wire_expect(&wire, first_id > RW_ROOT_ID) &&
        (!is_first ||
         rw_apply_check_subtree(net, rw_net_ids_add_start(ids), start_shape, "the autoloads")) &&
        rw_apply_check_subtree(net, rw_net_ids_add_scene(ids, first_id), shape,
                               rw_engine_scene_path(net->engine)))
        rw_apply_changes(net, &wire, client->scene_time);
    silence_the_doomed(net);
    check_packet(net, &wire);
}

static bool protects(void *user, rw_node top) {
    const rw_net *net = user;
    return !net->client->is_obeying && !net->client->awaits_scene &&
           rw_net_ids_holds_bound(&net->ids, top);
}

static void receive(rw_engine *engine, double seconds, void *net) {
    (void)seconds;
    take_arrivals(net, 0);
    rw_follow_advance(net, rw_engine_time(engine)->real_dt);
}

static void restore(rw_engine *engine, double seconds, void *net) {
    (void)engine, (void)seconds;
    rw_follow_restore(net);
}

/* It runs after the tick's scripts, and before its physics. */
static void sample(rw_engine *engine, double seconds, void *user) {
    (void)seconds;
    rw_net *net = user;
    rw_sampler_take(&net->client->sampler, engine, net->aim);
    rw_follow_restore(net);
    if (!rw_engine_time(engine)->paused)
        rw_prediction_record(net);
}

static void release(rw_engine *engine, double seconds, void *net) {
    (void)engine, (void)seconds;
    rw_net_release(net, NULL);
}

static void send_input(rw_net *net) {
    rw_client *client = net->client;
    double now = rw_engine_time(net->engine)->real_now;
    if (client->sampler.last_sent == client->sampler.last_taken ||
        now - client->sampled_at < least_seconds_between_input)
        return;
    client->sampled_at = now;
    rw_buffer *out = rw_net_begin(net, RW_PACKET_INPUT);
    rw_put_count(out, net->epoch);
    rw_sampler_put(&client->sampler, out);
    send_packet(net, RW_UNRELIABLE, out);
}

static void send_messages(rw_net *net) {
    if (!net->client->is_over)
        rw_net_check(net, rw_outbox_send(&net->client->outbox, net->transport,
                                         rw_engine_clock(net->engine), &net->packet));
}

/* What arrives meanwhile is of no more use. */
void rw_client_say_last_words(rw_net *net) {
    rw_client *client = net->client;
    double deadline = rw_engine_clock(net->engine) + SECONDS_FOR_LAST_WORDS;
    send_messages(net);
    for (int waits = 0; rw_outbox_count(&client->outbox) > 0 && !client->is_over &&
                        waits < SECONDS_FOR_LAST_WORDS * 100 &&
                        rw_engine_clock(net->engine) < deadline;) {
        rw_arrival arrival;
        if (!net->transport->poll(net->transport, 0.01, &arrival))
            waits++;
        else if (arrival.kind == RW_ARRIVAL_CLOSED)
            client->is_over = true;
        send_messages(net);
    }
    if (rw_outbox_count(&client->outbox) > 0 && !client->is_over)
        rw_report(rw_engine_diagnostics(net->engine), RW_WARNING, (rw_location){0},
                  "the game has ended with %u messages still waiting for the server",
                  rw_outbox_count(&client->outbox));
}

static void end_frame(rw_engine *engine, double seconds, void *user) {
    (void)seconds;
    rw_net *net = user;
    if (!net->transport)
        return;
    if (net->client->awaits_scene)
        rw_client_fail(net, "cannot follow the server into its scene");
    rw_net_count_held(net);
    if (net->held_bytes_in_all > RW_MAX_HELD_BYTES_IN_ALL)
        rw_client_fail(net, "the server has sent more messages than a pause can hold");
    rw_follow_restore(net);
    send_messages(net);
    send_input(net);
    rw_net_flush(net);
    rw_engine_set_counter(engine, "net_corrections", (double)net->client->correction_count);
}

rw_status rw_client_open(rw_net *net) {
    static const rw_system_def systems[] = {
        {.phase = RW_PHASE_INPUT, .run = receive},
        {.phase = RW_PHASE_FIXED_UPDATE, .run = sample},
        {.phase = RW_PHASE_ANIMATION, .run = restore},
        {.phase = RW_PHASE_RELEASE, .run = release},
        {.phase = RW_PHASE_DRAW, .run = end_frame},
    };
    net->client = rw_alloc_zeroed(net->allocator, sizeof *net->client);
    if (!net->client)
        return RW_NO_MEMORY;
    net->client->scene.allocator = net->allocator;
    net->client->outbox.bytes.allocator = net->allocator;
    rw_status status =
        rw_watch_create(net->world, net->networked, RW_WATCH_MOVEMENT, &net->client->moves);
    if (status != RW_OK)
        return status;
    rw_world_protect(net->world, protects, net);
    status = rw_engine_observe_entries(net->engine, enter_scene, net);
    return status == RW_OK ? rw_net_add_systems(net, systems, RW_COUNT(systems)) : status;
}

void rw_client_free(rw_net *net) {
    rw_client *client = net->client;
    if (!client)
        return;
    rw_world_protect(net->world, NULL, NULL);
    rw_buffer_free(&client->scene);
    rw_outbox_free(&client->outbox);
    rw_array_free(net->allocator, &client->movements);
    rw_array_free(net->allocator, &client->orphans);
    rw_array_free(net->allocator, &client->predictions);
    rw_free(net->allocator, client);
}
