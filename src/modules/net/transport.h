/* The door through which packets pass. Each link has one stream that is reliable and ordered, and
 * one in which a packet may be lost or overtaken. A link opens only between those who know the
 * same password. */
#ifndef RW_MODULES_NET_TRANSPORT_H
#define RW_MODULES_NET_TRANSPORT_H

#include "modules/net/protocol.h"
#include "rowan/base.h"

enum {
    RW_MAX_LINKS = 2 * RW_MAX_CLIENTS, /* so that those who are not yet welcome keep nobody out */
    RW_SERVER_LINK = 0,                /* a client's only one */
};

typedef enum rw_delivery {
    RW_RELIABLE,
    RW_UNRELIABLE,
} rw_delivery;

typedef enum rw_arrival_kind {
    RW_ARRIVAL_OPENED,
    RW_ARRIVAL_PACKET,
    RW_ARRIVAL_CLOSED,
} rw_arrival_kind;

typedef struct rw_arrival {
    rw_arrival_kind kind;
    uint32_t link;
    const void *bytes; /* they live until the next poll */
    size_t size;
    rw_parting parting;
} rw_arrival;

/* How far a client has come with joining. */
typedef enum rw_admission {
    RW_ADMISSION_UNANSWERED,
    RW_ADMISSION_ANSWERED, /* a server is there */
    RW_ADMISSION_GRANTED,  /* rw_engine_start now loads the server's scene */
    RW_ADMISSION_FAILED,   /* this has been reported */
} rw_admission;

typedef struct rw_transport rw_transport;

struct rw_transport {
    /* False if nothing has come within that time, which may be 0. */
    bool (*poll)(rw_transport *transport, double seconds, rw_arrival *arrival);
    /* The packet may wait for the next flush. False if the link cannot take it. */
    bool (*send)(rw_transport *transport, uint32_t link, rw_delivery delivery, const void *bytes,
                 size_t size);
    void (*flush)(rw_transport *transport);
    /* The reliable bytes that have been sent and are not known to have arrived. */
    size_t (*backlog)(rw_transport *transport, uint32_t link);
    void (*close)(rw_transport *transport, uint32_t link, rw_parting parting);
    /* Waits at most that long for closing links to deliver what they hold. */
    void (*destroy)(rw_transport *transport, double seconds);

    bool is_answered;                    /* of a client: a server is there, though no link may be */
    uint16_t port;                       /* on which it listens, or 0 */
    uint64_t bytes_sent, bytes_received; /* with every header down to IP's */
};

#endif
