/* Hands each record to the session that it is for, and decides who may begin one.
 *
 * An address may have an open session and a handshake at once, and keeps the first until the second
 * has ended well. Records in the clear never reach an open one. So nothing that a stranger sends or
 * repeats can end a session. */
#include "modules/net/udp/dtls.h"

#include "modules/net/udp/dtls_session.h"
#include "modules/net/udp/throttle.h"
#include "rowan/extend/memory.h"

#include <math.h>
#include <mbedtls/ssl_cookie.h>
#include <string.h>

enum {
    MOST_SESSIONS = 256,
    SECONDS_OF_SILENCE = 30, /* more than any link bears */
    /* A handshake that was changed on its way fails as one with a wrong password does. */
    MOST_REFUSALS = 3,

    /* Places in a record. */
    AT_EPOCH = 3,
    AT_LENGTH = 11,
    AT_BODY = 13,
    AT_HELLO_RANDOM = AT_BODY + 14,
};

struct rw_dtls {
    rw_dtls_setup setup;
    rw_dtls_session *sessions[MOST_SESSIONS];
    int count;

    bool is_client;
    rw_address server;
    rw_dtls_stage stage;
    int refusals;
    double retry_at;

    mbedtls_ssl_cookie_ctx cookies;
    rw_dtls_session
        *greeter;          /* reads each new hello, and becomes a session if that may begin one */
    bool has_passed_hello; /* that the greeter is reading */
    rw_throttle handshakes, guesses;
};

static unsigned number_at(const uint8_t *bytes) {
    return (unsigned)bytes[0] << 8 | bytes[1];
}

static bool is_encrypted(rw_dtls_record record) {
    return number_at(record.bytes + AT_EPOCH) > 0;
}

static bool is_hello(rw_dtls_record record) {
    return record.bytes[0] == MBEDTLS_SSL_MSG_HANDSHAKE && !is_encrypted(record) &&
           record.size >= AT_HELLO_RANDOM + RW_HELLO_RANDOM_BYTES &&
           record.bytes[AT_BODY] == MBEDTLS_SSL_HS_CLIENT_HELLO;
}

static rw_dtls_session *find(const rw_dtls *dtls, rw_address peer, bool is_open) {
    for (int i = 0; i < dtls->count; i++) {
        if (rw_address_equal(dtls->sessions[i]->peer, peer) &&
            dtls->sessions[i]->is_open == is_open)
            return dtls->sessions[i];
    }
    return NULL;
}

static void end(rw_dtls *dtls, rw_dtls_session *session) {
    for (int i = 0; session && i < dtls->count; i++) {
        if (dtls->sessions[i] == session)
            dtls->sessions[i] = dtls->sessions[--dtls->count];
    }
    rw_dtls_session_destroy(session);
}

/* At the cost of the oldest handshake, if need be. */
static bool make_room(rw_dtls *dtls) {
    rw_dtls_session *oldest = NULL;
    for (int i = 0; dtls->count == MOST_SESSIONS && i < dtls->count; i++) {
        rw_dtls_session *session = dtls->sessions[i];
        if (!session->is_open && (!oldest || session->heard_at < oldest->heard_at))
            oldest = session;
    }
    end(dtls, oldest);
    return dtls->count < MOST_SESSIONS;
}

static void note_failure(rw_dtls *dtls, rw_address peer, int error, rw_dtls_record record) {
    if (!dtls->is_client && error != MBEDTLS_ERR_SSL_TIMEOUT)
        rw_throttle_spend(&dtls->guesses, peer.host, dtls->setup.now);
    bool is_refusal = error == MBEDTLS_ERR_SSL_FATAL_ALERT_MESSAGE && record.size == AT_BODY + 2 &&
                      record.bytes[AT_BODY + 1] == MBEDTLS_SSL_ALERT_MSG_BAD_RECORD_MAC;
    if (dtls->is_client && is_refusal && ++dtls->refusals == MOST_REFUSALS)
        dtls->stage = RW_DTLS_REFUSED;
}

static void shake(rw_dtls *dtls, rw_dtls_session *session, rw_dtls_record record) {
    rw_dtls_session *earlier = find(dtls, session->peer, true);
    int error = rw_dtls_session_shake(session, record);
    if (error) {
        note_failure(dtls, session->peer, error, record);
        end(dtls, session);
    } else if (session->is_open) {
        session->heard_at = dtls->setup.now;
        dtls->stage = RW_DTLS_OPEN;
        end(dtls, earlier);
    }
}

static int write_cookie(void *user, unsigned char **at, unsigned char *limit,
                        const unsigned char *id, size_t id_size) {
    return mbedtls_ssl_cookie_write(&((rw_dtls *)user)->cookies, at, limit, id, id_size);
}

/* A cookie shows that the sender has its address. Only then does a hello cost it anything, and
 * only after this does it cost the server much. */
static int check_cookie(void *user, const unsigned char *cookie, size_t size,
                        const unsigned char *id, size_t id_size) {
    rw_dtls *dtls = user;
    uint32_t host = dtls->greeter->peer.host;
    if (mbedtls_ssl_cookie_check(&dtls->cookies, cookie, size, id, id_size) != 0)
        return -1;
    dtls->greeter->is_muted = !rw_throttle_allows(&dtls->handshakes, host, dtls->setup.now) ||
                              !rw_throttle_allows(&dtls->guesses, host, dtls->setup.now) ||
                              !make_room(dtls);
    if (dtls->greeter->is_muted)
        return -1;
    rw_throttle_spend(&dtls->handshakes, host, dtls->setup.now);
    dtls->has_passed_hello = true;
    return 0;
}

static void greet(rw_dtls *dtls, rw_address from, rw_dtls_record hello) {
    if (!dtls->greeter)
        dtls->greeter = rw_dtls_session_create(&dtls->setup, from);
    rw_dtls_session *greeter = dtls->greeter;
    const uint32_t id[] = {from.host, from.port};
    if (!greeter || mbedtls_ssl_session_reset(&greeter->ssl) ||
        mbedtls_ssl_set_client_transport_id(&greeter->ssl, (const unsigned char *)id, sizeof id))
        return;
    greeter->peer = from;
    greeter->is_muted = false;
    dtls->has_passed_hello = false;
    if (rw_dtls_session_shake(greeter, hello) || !dtls->has_passed_hello)
        return;
    end(dtls, find(dtls, from, false));
    memcpy(greeter->hello_random, hello.bytes + AT_HELLO_RANDOM, RW_HELLO_RANDOM_BYTES);
    greeter->heard_at = dtls->setup.now;
    dtls->sessions[dtls->count++] = greeter;
    dtls->greeter = NULL;
}

static bool is_new_hello(const rw_dtls_session *handshake, rw_dtls_record record) {
    return is_hello(record) &&
           (!handshake || memcmp(handshake->hello_random, record.bytes + AT_HELLO_RANDOM,
                                 RW_HELLO_RANDOM_BYTES) != 0);
}

static size_t take_record(rw_dtls *dtls, rw_address from, rw_dtls_record record, void *plain,
                          size_t room) {
    rw_dtls_session *handshake =
        record.bytes[0] == MBEDTLS_SSL_MSG_APPLICATION_DATA ? NULL : find(dtls, from, false);
    if (!dtls->is_client && is_new_hello(handshake, record)) {
        greet(dtls, from, record);
    } else if (handshake) {
        if (dtls->stage == RW_DTLS_UNANSWERED)
            dtls->stage = RW_DTLS_ANSWERED;
        /* Any record may be the one that tests a password. */
        if (rw_throttle_allows(&dtls->guesses, from.host, dtls->setup.now))
            shake(dtls, handshake, record);
    } else if (is_encrypted(record) && find(dtls, from, true)) {
        return rw_dtls_session_read(find(dtls, from, true), record, plain, room);
    }
    return 0;
}

size_t rw_dtls_receive(rw_dtls *dtls, rw_address from, const void *datagram, size_t size,
                       void *plain, size_t room) {
    enum {
        MOST_RECORDS = 4, /* in a flight */
    };
    const uint8_t *at = datagram;
    size_t length = 0;
    for (int count = 0; count < MOST_RECORDS && length == 0 && size > AT_BODY; count++) {
        rw_dtls_record record = {at, AT_BODY + number_at(at + AT_LENGTH)};
        if (record.size > size)
            break;
        length = take_record(dtls, from, record, plain, room);
        at += record.size;
        size -= record.size;
    }
    return length;
}

void rw_dtls_send(rw_dtls *dtls, rw_address to, const void *plain, size_t size) {
    rw_dtls_session *session = find(dtls, to, true);
    if (session)
        mbedtls_ssl_write(&session->ssl, plain, size);
}

static void connect_if_due(rw_dtls *dtls) {
    const double least_seconds_between = 0.1;
    if (dtls->count > 0 || dtls->stage >= RW_DTLS_OPEN || dtls->setup.now < dtls->retry_at)
        return;
    dtls->retry_at = dtls->setup.now + least_seconds_between;
    rw_dtls_session *session = rw_dtls_session_create(&dtls->setup, dtls->server);
    if (!session)
        return;
    dtls->sessions[dtls->count++] = session;
    shake(dtls, session, (rw_dtls_record){0});
}

void rw_dtls_advance(rw_dtls *dtls, double now) {
    dtls->setup.now = now;
    for (int i = dtls->count; i-- > 0;) {
        rw_dtls_session *session = dtls->sessions[i];
        if (!dtls->is_client && now - session->heard_at > SECONDS_OF_SILENCE)
            end(dtls, session);
        else if (!session->is_open && now >= session->timer_due)
            shake(dtls, session, (rw_dtls_record){0});
    }
    if (dtls->is_client)
        connect_if_due(dtls);
}

rw_dtls_stage rw_dtls_client_stage(const rw_dtls *dtls) {
    return dtls->stage;
}

rw_dtls *rw_dtls_create(const rw_dtls_def *def) {
    rw_dtls *dtls = rw_alloc_zeroed(def->allocator, sizeof *dtls);
    if (!dtls)
        return NULL;
    dtls->is_client = def->server != NULL;
    dtls->server = def->server ? *def->server : (rw_address){0};
    /* A whole party may join from behind one address. */
    dtls->handshakes = (rw_throttle){.each = {8, 64}, .all = {40, 128}};
    dtls->guesses = (rw_throttle){.each = {1, 10}, .all = {10, 100}};
    mbedtls_ssl_cookie_init(&dtls->cookies);
    if (!rw_dtls_setup_open(&dtls->setup, def) ||
        mbedtls_ssl_cookie_setup(&dtls->cookies, mbedtls_ctr_drbg_random, &dtls->setup.random)) {
        rw_dtls_destroy(dtls);
        return NULL;
    }
    mbedtls_ssl_conf_dtls_cookies(&dtls->setup.config, write_cookie, check_cookie, dtls);
    return dtls;
}

void rw_dtls_destroy(rw_dtls *dtls) {
    if (!dtls)
        return;
    while (dtls->count > 0)
        end(dtls, dtls->sessions[0]);
    rw_dtls_session_destroy(dtls->greeter);
    mbedtls_ssl_cookie_free(&dtls->cookies);
    rw_dtls_setup_close(&dtls->setup);
    rw_free(dtls->setup.def.allocator, dtls);
}
