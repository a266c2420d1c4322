/* A server and its clients in one process, on one project, frame by frame. */
#ifndef TESTS_NET_PARTY_H
#define TESTS_NET_PARTY_H

#include "lua/stage.h"
#include "modules/net/net.h"
#include "net/wires.h"
#include "rowan/rowan.h"
#include "support/doubles.h"

#include <criterion/criterion.h>

typedef struct machine {
    rw_engine *engine;
    rw_transport *transport;
    rw_buffer output; /* what it has printed and reported */
    rw_admission admission;
    bool has_started;
} machine;

typedef struct party {
    stage project;
    wires wires;
    machine machines[RW_MAX_LINKS]; /* the first is the server */
    int count;
    int orders;
    bool hot_reloads;
    test_memory *memory; /* of the next machine to be added; NULL for the system's */
} party;

/* The one of the running test, and its first machines. */
extern party the_party;
#define SERVER (&the_party.machines[0])
#define CLIENT(number) (&the_party.machines[number])

void party_open(void);
void party_close(void);
#define PARTY_SUITE(name) TestSuite(name, .init = party_open, .fini = party_close, .timeout = 120)

/* Ends every machine, and keeps the project. */
void party_disband(void);

void write_file(const char *path, const char *text);

/* An engine that has not started, and joins the party's frames once it has been admitted. */
machine *add_machine(const char *folder);

/* These use the wires. `join` runs frames until there is an answer. */
void host(void);
machine *knock(const char *folder);
machine *join(void);

/* Runs frames of a sixtieth on every machine. */
void step(int frames);

/* Runs a frame, at the start of which one machine runs some Lua. An error fails the test. */
void order(machine *target, const char *code);

/* Whether a line of the machine's output has this text. */
bool has_said(const machine *speaker, const char *text);
void expect_said(const machine *speaker, const char *text);

/* Runs frames until every client's dump is the server's, and fails if that takes over 5 s. */
bool is_converged(const machine *client);
void converge(void);

rw_node find(const machine *holder, const char *text);
rw_vec3 position_of(const machine *holder, const char *text);
double counter_of(const machine *holder, const char *name);
void press(machine *player, const char *key, double strength);

#endif
