#include "platform/udp.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

static struct sockaddr_in to_system(rw_address address) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr.s_addr = address.host};
}

uint16_t rw_network_order16(uint16_t number) {
    return htons(number);
}

uint32_t rw_network_order32(uint32_t number) {
    return htonl(number);
}

bool rw_address_resolve(const char *host, uint16_t port, rw_address *address) {
    struct addrinfo *found;
    if (getaddrinfo(host, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found) != 0)
        return false;
    *address = (rw_address){((const struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr, port};
    freeaddrinfo(found);
    return true;
}

bool rw_udp_open(rw_udp *udp, rw_address own) {
    struct sockaddr_in address = to_system(own);
    *udp = (rw_udp){.handle = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
    if (udp->handle < 0)
        return false;
    if (bind((int)udp->handle, (const struct sockaddr *)&address, sizeof address) != 0 ||
        getsockname((int)udp->handle, (struct sockaddr *)&address, &(socklen_t){sizeof address})) {
        int reason = errno;
        rw_udp_close(udp);
        errno = reason;
        return false;
    }
    udp->port = ntohs(address.sin_port);
    setsockopt((int)udp->handle, SOL_SOCKET, SO_RCVBUF, &(int){RW_UDP_BUFFER_BYTES}, sizeof(int));
    setsockopt((int)udp->handle, SOL_SOCKET, SO_SNDBUF, &(int){RW_UDP_BUFFER_BYTES}, sizeof(int));
    return true;
}

void rw_udp_close(rw_udp *udp) {
    close((int)udp->handle);
}

void rw_udp_send(rw_udp *udp, rw_address to, const void *bytes, size_t size) {
    struct sockaddr_in address = to_system(to);
    if (sendto((int)udp->handle, bytes, size, 0, (const struct sockaddr *)&address,
               sizeof address) >= 0)
        udp->bytes_sent += size + RW_UDP_HEADER_BYTES;
}

bool rw_udp_receive(rw_udp *udp, rw_address *from, void *bytes, size_t *size) {
    struct sockaddr_in address = {0};
    ssize_t length = recvfrom((int)udp->handle, bytes, *size, 0, (struct sockaddr *)&address,
                              &(socklen_t){sizeof address});
    if (length < 0)
        return false;
    *from = (rw_address){address.sin_addr.s_addr, ntohs(address.sin_port)};
    *size = (size_t)length;
    udp->bytes_received += *size + RW_UDP_HEADER_BYTES;
    return true;
}

bool rw_udp_wait(const rw_udp *udp, int milliseconds) {
    return poll(&(struct pollfd){.fd = (int)udp->handle, .events = POLLIN}, 1, milliseconds) > 0;
}
