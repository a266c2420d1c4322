/* Encrypted and authenticated datagrams: DTLS 1.2 by mbedTLS, with ECDHE-PSK over X25519 and
 * ChaCha20-Poly1305. The key is the password, stretched. It has no socket and no clock of its own.
 */
#ifndef RW_MODULES_NET_UDP_DTLS_H
#define RW_MODULES_NET_UDP_DTLS_H

#include "modules/net/udp/dtls_def.h"

typedef struct rw_dtls rw_dtls;

/* NULL without memory, or without randomness. A password takes about a fifth of a second. */
rw_dtls *rw_dtls_create(const rw_dtls_def *def);
void rw_dtls_destroy(rw_dtls *dtls);

/* Tells the time, in seconds that never fall below 0, and does what has become due. */
void rw_dtls_advance(rw_dtls *dtls, double now);

/* Takes a datagram. Returns the length of the plain text in it: 0 for a part of a handshake, and
 * for whatever is forged, changed or repeated. */
size_t rw_dtls_receive(rw_dtls *dtls, rw_address from, const void *datagram, size_t size,
                       void *plain, size_t room);

/* Without a session, nothing is sent. */
void rw_dtls_send(rw_dtls *dtls, rw_address to, const void *plain, size_t size);

typedef enum rw_dtls_stage {
    RW_DTLS_UNANSWERED,
    RW_DTLS_ANSWERED,
    RW_DTLS_OPEN,
    RW_DTLS_REFUSED, /* the passwords differ */
} rw_dtls_stage;

/* Of a client. It tries again and again until it is open or refused. */
rw_dtls_stage rw_dtls_client_stage(const rw_dtls *dtls);

#endif
