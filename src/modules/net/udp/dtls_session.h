/* One end of one DTLS connection, and the settings that all of an endpoint's share. */
#ifndef RW_MODULES_NET_UDP_DTLS_SESSION_H
#define RW_MODULES_NET_UDP_DTLS_SESSION_H

#include "modules/net/udp/dtls_def.h"

#include <mbedtls/ctr_drbg.h>
#include <mbedtls/entropy.h>
#include <mbedtls/ssl.h>

enum {
    RW_HELLO_RANDOM_BYTES = 32,
};

typedef struct rw_dtls_setup {
    rw_dtls_def def; /* its password and server are not kept */
    mbedtls_entropy_context entropy;
    mbedtls_ctr_drbg_context random;
    mbedtls_ssl_config config;
    double now;
} rw_dtls_setup;

/* It must stay where it is, and be closed even if this fails. */
bool rw_dtls_setup_open(rw_dtls_setup *setup, const rw_dtls_def *def);
void rw_dtls_setup_close(rw_dtls_setup *setup);

typedef struct rw_dtls_record {
    const uint8_t *bytes; /* from its header on */
    size_t size;
} rw_dtls_record;

typedef struct rw_dtls_session {
    const rw_dtls_setup *setup;
    mbedtls_ssl_context ssl;
    rw_address peer;
    bool is_open;
    bool is_muted;                               /* what it sends is thrown away */
    uint8_t hello_random[RW_HELLO_RANDOM_BYTES]; /* on a server: tells a new hello from a repeat */
    double heard_at;
    double timer_due; /* INFINITY while it is off */
    rw_dtls_record unread;
} rw_dtls_session;

/* NULL when memory runs out. */
rw_dtls_session *rw_dtls_session_create(const rw_dtls_setup *setup, rw_address peer);
void rw_dtls_session_destroy(rw_dtls_session *session);

/* Goes on with the handshake, given a record or an empty one. Returns mbedTLS's error, or 0 if it
 * has ended or must wait. */
int rw_dtls_session_shake(rw_dtls_session *session, rw_dtls_record record);

/* Of an open one. Returns the length of the plain text. */
size_t rw_dtls_session_read(rw_dtls_session *session, rw_dtls_record record, void *plain,
                            size_t room);

#endif
