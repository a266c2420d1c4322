/* Each allocation of a session fails in turn. The machine says so, or the client is still right. */
#include "engine/operations/table.h"
#include "net/party.h"

#include <string.h>

PARTY_SUITE(net_failure);

/* Calls a row with one string, so that no language's own allocations are among those that fail. */
static void call_net(machine *caller, const char *name, const char *text) {
    const rw_api_entry *entry = rw_api_entry_at(caller->engine, 0);
    for (uint32_t i = 1; strcmp(entry->owner, "net") != 0 || strcmp(entry->name, name) != 0; i++)
        entry = rw_api_entry_at(caller->engine, i);
    rw_call *call = rw_api_call(caller->engine);
    call->user = entry->user;
    call->given = 1;
    call->arguments[0].text = text;
    entry->row->run(call);
}

static void play_session(void) {
    rw_world *world = rw_engine_world(SERVER->engine);
    step(3);
    call_net(SERVER, "spawn", "Crate");
    call_net(SERVER, "send", "hello");
    for (int frame = 1; frame <= 6; frame++) {
        rw_node_set_position(world, find(SERVER, "Sign"), (rw_vec3){frame, 0, 0});
        step(1);
    }
    rw_node_add_tag(world, find(SERVER, "Sign"), "moved");
    rw_node_destroy(world, find(SERVER, "Doomed"));
    step(20);
}

static void fail_each_allocation(bool is_of_server) {
    write_file("prefabs/crate.toml", "nodes = [{ name = 'Crate', networked = {} }]");
    write_file("scenes/main.toml",
               "[[nodes]]\nname = 'Doomed'\nnetworked = {}\n"
               "[[nodes]]\nname = 'Sign'\ncolor = '#123456'\n"
               "networked = { predicted = true, owner = 1, components = ['color'] }\n");
    int refusals = 0;
    bool has_failed = true;
    for (size_t turn = 1; has_failed; turn++) {
        test_memory memory = {0};
        the_party.memory = is_of_server ? &memory : NULL;
        host();
        the_party.memory = is_of_server ? NULL : &memory;
        const machine *client = knock(".");
        memory.fail_at = memory.calls + turn;
        play_session();
        has_failed = memory.calls >= memory.fail_at;
        memory.fail_at = 0;
        bool has_refused = has_said(SERVER, "error") || has_said(client, "error");
        cr_assert(has_refused || is_converged(client), "allocation %zu", turn);
        refusals += has_refused;
        party_disband();
        cr_assert_eq(memory.live, 0, "allocation %zu", turn);
    }
    cr_expect_gt(refusals, 10);
}

Test(net_failure, a_server_runs_out_of_memory) {
    fail_each_allocation(true);
}

Test(net_failure, a_client_runs_out_of_memory) {
    fail_each_allocation(false);
}
