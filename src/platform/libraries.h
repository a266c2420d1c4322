/* Shared libraries: loading one, and finding those that a program needs. */
#ifndef RW_PLATFORM_LIBRARIES_H
#define RW_PLATFORM_LIBRARIES_H

#include "rowan/extend/buffer.h"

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

/* Calls `visit` with the name of each library that a program or a library asks for, which lies
 * within `bytes`, until that gives false. False then, and if the file is not for this machine. */
bool rw_each_needed_library(const char *bytes, size_t size,
                            bool (*visit)(void *user, const char *name), void *user);

/* Adds to `listing` where the loader finds all that `file` needs, however indirectly, and runs none
 * of their code. The second looks a name up in such a listing. */
void rw_locate_needed_libraries(const char *file, rw_buffer *listing);
bool rw_located_library(const rw_buffer *listing, const char *name, char file[RW_PATH_SIZE]);

#endif
