/* What a DTLS endpoint is made from. */
#ifndef RW_MODULES_NET_UDP_DTLS_DEF_H
#define RW_MODULES_NET_UDP_DTLS_DEF_H

#include "platform/udp.h"
#include "rowan/base.h"

enum {
    RW_DTLS_OVERHEAD = 29, /* bytes that a datagram gains */
};

typedef struct rw_dtls_def {
    const rw_allocator *allocator;
    const char *password;     /* may be empty */
    const rw_address *server; /* to connect to; NULL for a server */
    void (*send)(void *user, rw_address to, const void *bytes, size_t size);
    void *user;
} rw_dtls_def;

#endif
