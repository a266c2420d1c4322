/* DTLS endpoints in memory, with a path between them that listens and meddles. */
#include "modules/net/udp/dtls.h"
#include "rowan/extend/buffer.h"
#include "support/doubles.h"

#include <criterion/criterion.h>
#include <string.h>

enum {
    MOST_DATAGRAMS = 8192,
    MOST_ENDS = 64,
};

static const rw_address server_address = {1, 7777};
static const rw_address client_address = {2, 50000};
static const double step_seconds = 0.02;

typedef struct datagram {
    rw_address from, to;
    size_t size;
    uint8_t bytes[512];
} datagram;

typedef struct endpoint {
    rw_dtls *dtls;
    rw_address address;
    rw_buffer heard;
    bool is_gone;
} endpoint;

static struct {
    rw_allocator allocator;
    endpoint ends[MOST_ENDS]; /* the server is first */
    int end_count;
    datagram sent[MOST_DATAGRAMS];
    int sent_count, delivered;
    int loss, damage, repeats; /* in percent */
    uint64_t seed;
    double now;
} path;

#define SERVER (&path.ends[0])

static void close_path(void) {
    for (int i = 0; i < path.end_count; i++) {
        rw_dtls_destroy(path.ends[i].dtls);
        rw_buffer_free(&path.ends[i].heard);
    }
    path.end_count = path.sent_count = path.delivered = 0;
}

TestSuite(net_dtls, .fini = close_path);

static void post(void *user, rw_address to, const void *bytes, size_t size) {
    cr_assert(path.sent_count < MOST_DATAGRAMS && size <= sizeof path.sent[0].bytes);
    datagram *next = &path.sent[path.sent_count++];
    *next = (datagram){((const endpoint *)user)->address, to, size, {0}};
    memcpy(next->bytes, bytes, size);
}

static endpoint *add_end(rw_address address, const char *password) {
    path.allocator = rw_default_allocator();
    endpoint *end = &path.ends[path.end_count++];
    *end = (endpoint){.address = address, .heard.allocator = &path.allocator};
    end->dtls = rw_dtls_create(&(rw_dtls_def){&path.allocator, password,
                                              end == SERVER ? NULL : &server_address, post, end});
    cr_assert(end->dtls);
    return end;
}

static void deliver(const datagram *given) {
    for (endpoint *end = path.ends; end < path.ends + path.end_count; end++) {
        char plain[512];
        if (rw_address_equal(end->address, given->to) && !end->is_gone)
            rw_buffer_add(&end->heard, plain,
                          rw_dtls_receive(end->dtls, given->from, given->bytes, given->size, plain,
                                          sizeof plain));
    }
}

static bool happens(int percent) {
    return (int)test_random(&path.seed, 100) < percent;
}

static void step(void) {
    path.now += step_seconds;
    for (endpoint *end = path.ends; end < path.ends + path.end_count; end++) {
        if (!end->is_gone)
            rw_dtls_advance(end->dtls, path.now);
    }
    for (int last = path.sent_count; path.delivered < last; path.delivered++) {
        datagram copy = path.sent[path.delivered];
        if (happens(path.damage))
            copy.bytes[test_random(&path.seed, (uint32_t)copy.size)] ^=
                (uint8_t)(1 << test_random(&path.seed, 8));
        if (!happens(path.loss))
            deliver(&copy);
        if (happens(path.repeats))
            deliver(&path.sent[test_random(&path.seed, (uint32_t)path.delivered + 1)]);
    }
}

static rw_dtls_stage settle(const endpoint *client) {
    double start = path.now;
    while (rw_dtls_client_stage(client->dtls) < RW_DTLS_OPEN && path.now - start < 20)
        step();
    return rw_dtls_client_stage(client->dtls);
}

static endpoint *open_pair(const char *password) {
    add_end(server_address, password);
    endpoint *client = add_end(client_address, password);
    cr_assert_eq(settle(client), RW_DTLS_OPEN);
    return client;
}

static void expect_talk(endpoint *client) {
    rw_buffer_clear(&SERVER->heard);
    rw_buffer_clear(&client->heard);
    rw_dtls_send(client->dtls, server_address, "meet at dawn", 12);
    rw_dtls_send(SERVER->dtls, client->address, "by the mill", 11);
    step();
    cr_expect_str_eq(rw_buffer_text(&SERVER->heard), "meet at dawn");
    cr_expect_str_eq(rw_buffer_text(&client->heard), "by the mill");
}

static bool was_on_the_path(const void *bytes, size_t size) {
    for (int i = 0; i < path.sent_count; i++) {
        if (memmem(path.sent[i].bytes, path.sent[i].size, bytes, size))
            return true;
    }
    return false;
}

Test(net_dtls, a_listener_hears_neither_messages_nor_the_password) {
    const char *const passwords[] = {"", "correct horse"};
    for (size_t i = 0; i < RW_COUNT(passwords); i++) {
        expect_talk(open_pair(passwords[i]));
        cr_expect(!was_on_the_path("dawn", 4) && !was_on_the_path("mill", 4));
        cr_expect(!was_on_the_path("horse", 5));
        cr_expect_eq(path.sent[path.sent_count - 1].size, 11 + RW_DTLS_OVERHEAD);
        /* The hello offers ECDHE-PSK alone, and no renegotiation. */
        cr_expect(was_on_the_path("\x00\x04\xCC\xAC\x00\xFF", 6));
        close_path();
    }
}

Test(net_dtls, the_passwords_must_be_the_same) {
    const char *const pairs[][2] = {{"sesame", "Sesame"}, {"sesame", ""}, {"", "sesame"}};
    for (size_t i = 0; i < RW_COUNT(pairs); i++) {
        add_end(server_address, pairs[i][0]);
        endpoint *client = add_end(client_address, pairs[i][1]);
        cr_expect_eq(settle(client), RW_DTLS_REFUSED);
        int count = path.sent_count;
        rw_dtls_send(client->dtls, server_address, "x", 1);
        rw_dtls_send(SERVER->dtls, client_address, "x", 1);
        cr_expect_eq(path.sent_count, count);
        close_path();
    }
}

Test(net_dtls, a_changed_or_cut_datagram_is_dropped) {
    endpoint *client = open_pair("");
    rw_dtls_send(client->dtls, server_address, "pay 10", 6);
    const datagram *genuine = &path.sent[path.delivered++];
    for (size_t bit = 0; bit < 8 * genuine->size; bit++) {
        datagram changed = *genuine;
        changed.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        deliver(&changed);
        changed = *genuine;
        changed.size = bit / 8;
        deliver(&changed);
    }
    cr_expect_str_empty(rw_buffer_text(&SERVER->heard));
    deliver(genuine);
    cr_expect_str_eq(rw_buffer_text(&SERVER->heard), "pay 10");
    expect_talk(client);
}

Test(net_dtls, a_whole_session_that_is_repeated_changes_nothing) {
    endpoint *client = open_pair("");
    expect_talk(client);
    for (int i = 0, count = path.sent_count; i < count; i++) {
        deliver(&path.sent[i]);
        step();
    }
    cr_expect_str_eq(rw_buffer_text(&SERVER->heard), "meet at dawn");
    cr_expect_str_eq(rw_buffer_text(&client->heard), "by the mill");
    expect_talk(client);
}

Test(net_dtls, a_handshake_gets_through_loss_damage_and_repeats) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        path.seed = seed;
        path.loss = 15;
        path.damage = 5;
        path.repeats = 30;
        add_end(server_address, "");
        endpoint *client = add_end(client_address, "");
        cr_assert_eq(settle(client), RW_DTLS_OPEN, "seed %d", (int)seed);
        path.loss = path.damage = path.repeats = 0;
        expect_talk(client);
        close_path();
    }
}

Test(net_dtls, a_newcomer_may_have_the_address_of_one_who_has_gone) {
    open_pair("")->is_gone = true;
    endpoint *newcomer = add_end(client_address, "");
    cr_assert_eq(settle(newcomer), RW_DTLS_OPEN);
    expect_talk(newcomer);
}

static int count_refusals(void) {
    const uint8_t alert = 21;
    int count = 0;
    for (int i = 0; i < path.sent_count; i++)
        count += path.sent[i].bytes[0] == alert && path.sent[i].from.port == server_address.port;
    return count;
}

Test(net_dtls, guesses_from_one_host_are_slowed_and_others_come_in) {
    add_end(server_address, "sesame");
    for (uint16_t port = 1; port <= 30; port++)
        add_end((rw_address){9, port}, "");
    while (path.now < 10)
        step();
    cr_expect(count_refusals() >= 15 && count_refusals() <= 20, "%d", count_refusals());
    endpoint *friend = add_end(client_address, "sesame");
    cr_assert_eq(settle(friend), RW_DTLS_OPEN);
    cr_expect_lt(path.now, 10.2);
}

Test(net_dtls, a_full_party_comes_in_at_once_from_one_host) {
    add_end(server_address, "");
    for (uint16_t port = 1; port <= 32; port++)
        add_end((rw_address){9, port}, "");
    for (int i = 1; i <= 32; i++)
        cr_assert_eq(settle(&path.ends[i]), RW_DTLS_OPEN);
    cr_expect_lt(path.now, 0.2);
}

Test(net_dtls, a_hello_from_a_false_address_gets_less_back_than_it_sent) {
    endpoint *client = open_pair("");
    datagram hello = path.sent[2]; /* with the cookie */
    int first = path.sent_count;
    for (uint32_t host = 100; host < 400; host++) {
        hello.from.host = host;
        deliver(&hello);
    }
    for (int i = 0; i < 200; i++)
        step();
    cr_expect_eq(path.sent_count - first, 300);
    for (int i = first; i < path.sent_count; i++)
        cr_expect_lt(path.sent[i].size, hello.size);
    expect_talk(client);
}
