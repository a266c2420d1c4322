/* The beginning and the end of the plugin, and of a session. */
#include "modules/net/net.h"
#include "modules/net/client.h"
#include "modules/net/server.h"
#include "rowan/extend/engine.h"

static rw_status setup(rw_engine *engine, void *state) {
    rw_net *net = state;
    rw_world *world = rw_engine_world(engine);
    const rw_allocator *allocator = rw_engine_allocator(engine);
    *net = (rw_net){.engine = engine,
                    .world = world,
                    .allocator = allocator,
                    .misspellings = {.texts.allocator = allocator,
                                     .diagnostics = rw_engine_diagnostics(engine)},
                    .ids = {.world = world, .allocator = allocator},
                    .packet.allocator = allocator,
                    .scratch.allocator = allocator};
    rw_status status = rw_networked_register(engine, &net->misspellings, &net->networked);
    return status == RW_OK ? rw_net_add_operations(net) : status;
}

static void close_session(rw_net *net, double seconds) {
    if (net->server)
        rw_server_close(net);
    if (net->client)
        rw_client_close(net, RW_PARTING_QUIT);
    net->transport->destroy(net->transport, seconds);
    net->transport = NULL;
}

static void teardown(rw_engine *engine, void *state) {
    (void)engine;
    rw_net *net = state;
    if (net->transport)
        close_session(net, 0);
    rw_map_free(net->allocator, &net->misspellings.keys);
    rw_arena_free(&net->misspellings.texts);
    rw_server_free(net);
    rw_client_free(net);
    rw_net_ids_free(&net->ids);
    rw_buffer_free(&net->packet);
    rw_arena_free(&net->scratch);
}

const rw_plugin rw_net_plugin = {"net", sizeof(rw_net), setup, teardown};

static const char *obstacle(const rw_net *net) {
    if (!net)
        return "the engine lacks the net plugin";
    if (net->server || net->client || *rw_engine_scene_path(net->engine))
        return "an engine has one session at most, from before its start";
    return NULL;
}

static rw_status open_session(rw_engine *engine, rw_transport *transport,
                              rw_status (*take_role)(rw_net *net)) {
    rw_net *net = rw_engine_plugin_state(engine, &rw_net_plugin);
    const char *fault = obstacle(net);
    if (fault) {
        rw_report(rw_engine_diagnostics(engine), RW_ERROR, (rw_location){0}, "%s", fault);
        transport->destroy(transport, 0);
        return RW_INVALID;
    }
    net->transport = transport;
    rw_status status = take_role(net);
    rw_net_check(net, status == RW_OK);
    return status;
}

rw_status rw_net_host(rw_engine *engine, rw_transport *transport) {
    return open_session(engine, transport, rw_server_open);
}

rw_status rw_net_join(rw_engine *engine, rw_transport *transport) {
    return open_session(engine, transport, rw_client_open);
}

rw_admission rw_net_await(rw_engine *engine, double seconds) {
    rw_net *net = rw_engine_plugin_state(engine, &rw_net_plugin);
    return net && net->client && net->transport ? rw_client_await(net, seconds)
                                                : RW_ADMISSION_FAILED;
}

void rw_net_leave(rw_engine *engine, double seconds) {
    rw_net *net = rw_engine_plugin_state(engine, &rw_net_plugin);
    if (!net || !net->transport)
        return;
    if (net->server && net->clients)
        rw_server_say_last_words(net);
    if (net->client)
        rw_client_say_last_words(net);
    close_session(net, seconds);
}
