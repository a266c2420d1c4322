/* Shared libraries. */
#ifndef RW_PLATFORM_LIBRARIES_H
#define RW_PLATFORM_LIBRARIES_H

#include <stdbool.h>

#ifdef _WIN32
#define RW_SHARED_LIBRARY_EXTENSION ".dll"
#else
#define RW_SHARED_LIBRARY_EXTENSION ".so"
#endif

enum {
    RW_LOADER_REASON_SIZE = 512,
};

typedef struct rw_shared_library rw_shared_library;

/* `file` is an absolute path. Unless it `is_lazy`, every function that the library asks for must be
 * there. NULL, with the loader's reason, on failure. */
rw_shared_library *rw_shared_library_open(const char *file, bool is_lazy,
                                          char reason[RW_LOADER_REASON_SIZE]);
void rw_shared_library_close(rw_shared_library *library);

/* NULL if it defines none of that name. */
void *rw_shared_library_symbol(rw_shared_library *library, const char *name);

#endif
