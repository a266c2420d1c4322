#include "platform/udp.h"

#include <errno.h>
#include <winsock2.h>
#include <ws2tcpip.h>

/* Left on, a peer that has gone makes the next receive fail. */
#define REPORTS_UNREACHABLE _WSAIOW(IOC_VENDOR, 12)

static struct sockaddr_in to_system(rw_address address) {
    return (struct sockaddr_in){AF_INET, htons(address.port), .sin_addr.s_addr = address.host};
}

/* Winsock counts its users, so each call of this has its WSACleanup. */
static bool start_winsock(void) {
    errno = EIO;
    return WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}) == 0;
}

bool rw_address_resolve(const char *host, uint16_t port, rw_address *address) {
    if (!start_winsock())
        return false;
    struct addrinfo *found;
    bool is_found = getaddrinfo(host, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found) == 0;
    if (is_found) {
        *address = (rw_address){((struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr, port};
        freeaddrinfo(found);
    }
    WSACleanup();
    return is_found;
}

static void set_option(SOCKET handle, int option, int value) {
    setsockopt(handle, SOL_SOCKET, option, (const char *)&value, sizeof value);
}

bool rw_udp_open(rw_udp *udp, rw_address own) {
    if (!start_winsock())
        return false;
    struct sockaddr_in address = to_system(own);
    SOCKET handle = WSASocketW(AF_INET, SOCK_DGRAM, 0, NULL, 0, WSA_FLAG_NO_HANDLE_INHERIT);
    *udp = (rw_udp){.handle = (intptr_t)handle};
    set_option(handle, SO_EXCLUSIVEADDRUSE, true);
    if (bind(handle, (const struct sockaddr *)&address, sizeof address) != 0 ||
        getsockname(handle, (struct sockaddr *)&address, &(int){sizeof address}) != 0 ||
        ioctlsocket(handle, (long)FIONBIO, &(u_long){true}) != 0) {
        int reason = WSAGetLastError();
        rw_udp_close(udp);
        errno = reason == WSAEADDRINUSE      ? EADDRINUSE
                : reason == WSAEADDRNOTAVAIL ? EADDRNOTAVAIL
                : reason == WSAEACCES        ? EACCES
                                             : EIO;
        return false;
    }
    udp->port = ntohs(address.sin_port);
    WSAIoctl(handle, REPORTS_UNREACHABLE, &(BOOL){FALSE}, sizeof(BOOL), NULL, 0, &(DWORD){0}, NULL,
             NULL);
    set_option(handle, SO_RCVBUF, RW_UDP_BUFFER_BYTES);
    set_option(handle, SO_SNDBUF, RW_UDP_BUFFER_BYTES);
    return true;
}

void rw_udp_close(rw_udp *udp) {
    closesocket((SOCKET)udp->handle);
    WSACleanup();
}

void rw_udp_send(rw_udp *udp, rw_address to, const void *bytes, size_t size) {
    struct sockaddr_in address = to_system(to);
    if (sendto((SOCKET)udp->handle, bytes, (int)size, 0, (const struct sockaddr *)&address,
               sizeof address) >= 0)
        udp->bytes_sent += size + RW_UDP_HEADER_BYTES;
}

/* One that is too long is cut short, as elsewhere. */
bool rw_udp_receive(rw_udp *udp, rw_address *from, void *bytes, size_t *size) {
    struct sockaddr_in address = {0};
    int length = recvfrom((SOCKET)udp->handle, bytes, (int)*size, 0, (struct sockaddr *)&address,
                          &(int){sizeof address});
    if (length < 0 && WSAGetLastError() != WSAEMSGSIZE)
        return false;
    *from = (rw_address){address.sin_addr.s_addr, ntohs(address.sin_port)};
    *size = length < 0 ? *size : (size_t)length;
    udp->bytes_received += *size + RW_UDP_HEADER_BYTES;
    return true;
}

bool rw_udp_wait(const rw_udp *udp, int milliseconds) {
    return WSAPoll(&(WSAPOLLFD){(SOCKET)udp->handle, .events = POLLIN}, 1, milliseconds) > 0;
}

uint16_t rw_network_order16(uint16_t number) {
    return htons(number);
}

uint32_t rw_network_order32(uint32_t number) {
    return htonl(number);
}
