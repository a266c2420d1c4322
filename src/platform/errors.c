#include "platform/errors.h"

#include <errno.h>
#include <string.h>

/* Windows' C library has no words for those of sockets. */
const char *rw_error_text(int error) {
    switch (error) {
    case EADDRINUSE:
        return "Address already in use";
    case EADDRNOTAVAIL:
        return "Cannot assign requested address";
    default:
        return strerror(error);
    }
}

rw_status rw_last_file_failure(void) {
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
        return RW_NOT_FOUND;
    case EEXIST:
        return RW_EXISTS;
    case EACCES:
    case EPERM:
    case EROFS:
        return RW_DENIED;
    case ENOSPC:
#ifdef EDQUOT
    case EDQUOT:
#endif
        return RW_NO_SPACE;
    case ENAMETOOLONG:
        return RW_LIMIT;
    case ENOMEM:
        return RW_NO_MEMORY;
    default:
        return RW_IO;
    }
}
